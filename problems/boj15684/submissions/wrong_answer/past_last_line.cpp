// Also tries rungs to the right of the last line.
// Counterexample: 3 9 9 / 1 1 / 2 2 / 3 1 / 4 2 / 5 1 / 6 2 / 7 1 / 8 1 / 9 2, answer -1
#include <bits/stdc++.h>
using namespace std;

int n, m, h, best = 4;
bool rung[32][12];

bool solved() {
    for (int start = 1; start <= n; start++) {
        int line = start;
        for (int a = 1; a <= h; a++) line += rung[a][line] - rung[a][line - 1];
        if (line != start) return false;
    }
    return true;
}

void search(int row, int gap, int added) {
    if (solved()) best = min(best, added);
    for (int a = row; a <= h; a++) {
        for (int b = a == row ? gap : 1; b <= n && added + 1 < best; b++) {
            if (rung[a][b] || rung[a][b - 1] || rung[a][b + 1]) continue;
            rung[a][b] = true;
            search(a, b + 2, added + 1);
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
