// Drops only two rungs of one gap with no neighbour between them, which misses braids.
// Counterexample: 3 4 / 1 1 / 2 2 / 1 3 / 2 4, answer 2
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    vector<pair<int, int>> rungs(m);
    for (auto &[height, line] : rungs) cin >> line >> height;
    sort(rungs.begin(), rungs.end());
    vector<int> kept;
    for (auto rung : rungs) {
        int line = rung.second;
        auto above = find_if(kept.rbegin(), kept.rend(), [&](int other) { return abs(other - line) <= 1; });
        if (above != kept.rend() && *above == line) kept.erase(next(above).base());
        else kept.push_back(line);
    }
    cout << kept.size() << '\n';
}
