// Takes the rungs in the order of the input.
// Counterexample: 3 3 / 1 1 / 1 11 / 2 2, answer 3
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
    unsigned all = (1u << m) - 1;
    vector<int> goal = result(all);
    int best = m;
    for (unsigned kept = 0; kept < all; kept++) {
        if (result(kept) == goal) best = min(best, __builtin_popcount(kept));
    }
    cout << best << '\n';
}
