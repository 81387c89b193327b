// Has a mask one bit too short, so the fifteenth rung is never kept.
// Counterexample: 10 15 / 8 1 / 3 2 / 5 3 / 2 4 / 7 5 / 1 6 / 7 6 / 2 7 / 2 8 / 2 9 / 8 10 / 9 11 / 2 12 / 3 13 / 6 14, answer 7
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
    for (unsigned kept = 0; kept < min(all, 1u << 14); kept++) {
        if (result(kept) == goal) best = min(best, __builtin_popcount(kept));
    }
    cout << best << '\n';
}
