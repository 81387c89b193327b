// Lets an added rung touch the rung on its left.
// Counterexample: 3 2 3 / 1 1 / 2 2, answer -1
#include <bits/stdc++.h>
using namespace std;

int n, m, h, best = 4;
bool rung[32][12];

bool solved() {
    int order[11] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
    for (int a = 1; a <= h; a++) {
        for (int b = 1; b < n; b++) {
            if (rung[a][b]) swap(order[b], order[b + 1]);
        }
    }
    return is_sorted(order, order + 11);
}

void search(int row, int gap, int added) {
    if (solved()) best = min(best, added);
    for (int a = row; a <= h; a++) {
        for (int b = a == row ? gap : 1; b < n && added + 1 < best; b++) {
            if (rung[a][b] || rung[a][b + 1]) continue;
            rung[a][b] = true;
            search(a, b + 1, added + 1);
            rung[a][b] = false;
        }
    }
}

int main() {
    cin >> n >> m >> h;
    for (int i = 0, a, b; i < m && cin >> a >> b; i++) rung[a][b] = true;
    search(1, 1, 0);
    cout << (best > 3 ? -1 : best) << '\n';
}
