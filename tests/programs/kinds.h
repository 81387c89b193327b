// Five small problems for the text shrinker. KIND chooses one, and FAULTY plants a mistake in its
// solution. With the arguments SEED SIZE it generates an input, and with `check` it validates one.
#include <algorithm>
#include <iostream>
#include <numeric>
#include <random>
#include <string>
#include <vector>
using namespace std;

const string kind = KIND;
bool checking;

void require(bool rule, const char *words) {
    if (checking && !rule) cerr << words << '\n', exit(1);
}

void separator(char after) {
    if (checking) require(cin.get() == after, "bad spacing");
}

long number(long least, long most, char after) {
    long value = 0;
    require(cin.peek() == '-' || isdigit(cin.peek()), "a number is missing");
    cin >> value;
    require(least <= value && value <= most, "a number is out of range");
    separator(after);
    return value;
}

string word(size_t length, const string &letters) {
    string text;
    require(!isspace(cin.peek()), "a word is missing");
    cin >> text;
    require(text.size() == length && text.find_first_not_of(letters) == string::npos, "a bad word");
    separator('\n');
    return text;
}

// The longest strictly rising subsequence. The fault lets it stay level.
long rising() {
    vector<long> tails;
    for (long left = number(1, 1000, '\n'); left--;) {
        long value = number(1, 1000000, left ? ' ' : '\n');
        auto at = FAULTY ? upper_bound(tails.begin(), tails.end(), value) : lower_bound(tails.begin(), tails.end(), value);
        at == tails.end() ? tails.push_back(value) : void(*at = value);
    }
    return tails.size();
}

// Connected components. The fault takes every edge to join two.
long components() {
    long n = number(1, 1000, ' '), m = number(0, 5000, '\n'), count = n;
    vector<long> root(n + 1), seen;
    iota(root.begin(), root.end(), 0);
    while (m--) {
        long a = number(1, n, ' '), b = number(1, n, '\n'), edge = min(a, b) * 1001 + max(a, b);
        require(a != b && find(seen.begin(), seen.end(), edge) == seen.end(), "not a simple graph");
        seen.push_back(edge);
        while (root[a] != a) a = root[a];
        while (root[b] != b) b = root[b];
        count -= FAULTY || a != b;
        root[a] = b;
    }
    return count;
}

// Islands of `#`. The fault never floods upwards.
long islands() {
    long rows = number(1, 100, ' '), columns = number(1, 100, '\n'), count = 0;
    vector<string> grid;
    for (long row = 0; row < rows; row++) grid.push_back(word(columns, ".#"));
    auto flood = [&](auto &flood, long r, long c) -> bool {
        if (r < 0 || c < 0 || r >= rows || c >= columns || grid[r][c] != '#') return false;
        grid[r][c] = '.';
        flood(flood, r + 1, c), flood(flood, r, c - 1), flood(flood, r, c + 1);
        if (!FAULTY) flood(flood, r - 1, c);
        return true;
    };
    for (long cell = 0; cell < rows * columns; cell++) count += flood(flood, cell / columns, cell % columns);
    return count;
}

// Occurrences of `aba`. The fault misses those that overlap.
long occurrences() {
    string text = word(number(1, 1000, '\n'), "abc");
    long count = 0;
    for (size_t at = 0; (at = text.find("aba", at)) != string::npos; at += FAULTY ? 3 : 1) count++;
    return count;
}

// Even the smallest size is large, so that only shrinking can reach a small input.
void generate(mt19937 &random, long n) {
    if (kind == "graph") {
        cout << n << ' ' << 2 * (n - 5) << '\n';
        for (long a = 1; a <= n - 5; a++) cout << a << ' ' << a + 1 + random() % 2 << '\n' << a + 3 + random() % 3 << ' ' << a << '\n';
        return;
    }
    if (kind == "grid") n /= 2, cout << n << ' ';
    cout << n << '\n';
    for (long row = 0; row < (kind == "grid" ? n : 1); row++, cout << '\n') {
        for (long i = 0; i < n; i++) {
            if (kind == "grid") cout << ".#"[random() % 2];
            else if (kind == "string") cout << "aabbc"[random() % 5];
            else cout << (i ? " " : "") << 1000 + random() % 90 * 997;
        }
    }
}

int main(int argc, char **argv) {
    checking = argc == 2;
    long tests = kind != "tests" ? 1 : argc == 3 ? (cout << "9\n", 9) : number(1, 20, '\n');
    mt19937 random(argc == 3 ? stoul(argv[1]) : 0);
    while (tests--) {
        if (argc == 3) generate(random, 50 + stol(argv[2]));
        else cout << (kind == "graph" ? components() : kind == "grid" ? islands() : kind == "string" ? occurrences() : rising()) << '\n';
    }
    require(argc == 3 || cin.peek() == EOF, "text after the end");
}
