// Tries 0, 1, 2 and 3 added rungs, each search resuming at the row of the last rung.
#include <bits/stdc++.h>
using namespace std;

int n, m, h;
bool rung[31][11];  // rung[a][b]: in row a, between lines b and b+1

bool solved() {
    for (int start = 1; start <= n; start++) {
        int line = start;
        for (int a = 1; a <= h; a++) {
            if (rung[a][line]) line++;
            else if (rung[a][line - 1]) line--;
        }
        if (line != start) return false;
    }
    return true;
}

bool search(int row, int left) {
    if (left == 0) return solved();
    for (int a = row; a <= h; a++) {
        for (int b = 1; b < n; b++) {
            if (rung[a][b] || rung[a][b - 1] || rung[a][b + 1]) continue;
            rung[a][b] = true;
            bool found = search(a, left - 1);
            rung[a][b] = false;
            if (found) return true;
        }
    }
    return false;
}

int main() {
    cin >> n >> m >> h;
    for (int i = 0; i < m; i++) {
        int a, b;
        cin >> a >> b;
        rung[a][b] = true;
    }
    for (int count = 0; count <= 3; count++) {
        if (search(1, count)) {
            cout << count << '\n';
            return 0;
        }
    }
    cout << -1 << '\n';
}
