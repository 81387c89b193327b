// Takes the lower bound, lines minus cycles, for the answer.
// Counterexample: 2 1 1 / 1 1, answer -1
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m, h, swaps = 0;
    cin >> n >> m >> h;
    vector<pair<int, int>> rungs(m);
    for (auto &[a, b] : rungs) cin >> a >> b;
    sort(rungs.begin(), rungs.end());
    vector<int> order(n + 1);
    iota(order.begin(), order.end(), 0);
    for (auto [a, b] : rungs) swap(order[b], order[b + 1]);
    for (int line = 1; line <= n; line++) {
        for (; order[line] != line; swaps++) swap(order[line], order[order[line]]);
    }
    cout << (swaps > 3 ? -1 : swaps) << '\n';
}
