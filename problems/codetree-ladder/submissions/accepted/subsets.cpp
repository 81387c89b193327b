// Tries every subset of the rungs.
#include <bits/stdc++.h>
using namespace std;

int n, m;
vector<pair<int, int>> rungs;  // height, then line

vector<int> result(unsigned kept) {
    vector<int> order(n + 1);
    iota(order.begin(), order.end(), 0);
    for (int i = 0; i < m; i++) {
        if (kept >> i & 1) swap(order[rungs[i].second], order[rungs[i].second + 1]);
    }
    return order;
}

int main() {
    cin >> n >> m;
    rungs.resize(m);
    for (auto &rung : rungs) cin >> rung.second >> rung.first;
    sort(rungs.begin(), rungs.end());
    vector<int> goal = result((1u << m) - 1);
    int best = m;
    for (unsigned kept = 0; kept < 1u << m; kept++) {
        if (result(kept) == goal) best = min(best, __builtin_popcount(kept));
    }
    cout << best << '\n';
}
