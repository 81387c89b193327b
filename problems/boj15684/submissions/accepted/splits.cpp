// A rung swaps the two walkers that pass it, so it splits or joins one cycle of the permutation.
// That bounds the search tightly enough to need no time at all.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

struct Slot {
    int row, gap, left, right;
};

int n, m, h, order[12];
bool rung[31][12];
std::vector<Slot> slots;

int swaps_needed() {
    int swaps = 0;
    bool seen[12] = {};
    for (int first = 1; first <= n; first++) {
        for (int at = first; !seen[at]; at = order[at]) seen[at] = true, swaps += at != first;
    }
    return swaps;
}

bool search(size_t from, int left, const Slot *last) {
    if (swaps_needed() > left) return false;
    if (left == 0) return true;
    for (size_t i = from; i < slots.size(); i++) {
        const Slot &slot = slots[i];
        if (last && last->row == slot.row && last->gap + 1 == slot.gap) continue;
        std::swap(order[slot.left], order[slot.right]);
        bool found = search(i + 1, left - 1, &slot);
        std::swap(order[slot.left], order[slot.right]);
        if (found) return true;
    }
    return false;
}

int main() {
    if (scanf("%d %d %d", &n, &m, &h) != 3) return 1;
    for (int a, b; scanf("%d %d", &a, &b) == 2;) rung[a][b] = true;
    std::iota(order, order + 12, 0);
    for (int a = 1; a <= h; a++) {
        for (int b = 1; b < n; b++) {
            if (rung[a][b]) std::swap(order[b], order[b + 1]);
            else if (!rung[a][b - 1] && !rung[a][b + 1]) slots.push_back({a, b, order[b], order[b + 1]});
        }
    }
    int count = m % 2;
    while (count <= 3 && !search(0, count, nullptr)) count += 2;
    printf("%d\n", count > 3 ? -1 : count);
}
