// Always keeps at least one rung.
// Counterexample: 2 2 / 1 1 / 1 2, answer 0
#include <bits/stdc++.h>
using namespace std;

int n, m;
vector<pair<int, int>> rungs;  // height, then line

vector<int> result(unsigned kept) {
    vector<int> order(n + 1);
    iota(order.begin(), order.end(), 0);
    for (int i = 0; i < m; i++) {
        if (kept >> i & 1) swap(order.at(rungs[i].second), order.at(rungs[i].second + 1));
    }
    return order;
}

int main() {
    cin >> n >> m;
    rungs.resize(m);
    for (auto &[height, line] : rungs) cin >> line >> height;
    sort(rungs.begin(), rungs.end());
    unsigned all = (1u << m) - 1;
    vector<int> goal = result(all);
    int best = m;
    for (unsigned kept = 1; kept < all; kept++) {
        if (result(kept) == goal) best = min(best, __builtin_popcount(kept));
    }
    cout << best << '\n';
}
