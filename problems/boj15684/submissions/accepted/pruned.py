"""The textbook search, pruned: one rung can send at most two walkers home."""


def misplaced(rung: list[list[bool]], lines: int) -> int:
    order = list(range(lines + 1))
    for row in rung:
        for gap in range(1, lines):
            if row[gap]:
                order[gap], order[gap + 1] = order[gap + 1], order[gap]
    return sum(walker != line for line, walker in enumerate(order))


def search(rung: list[list[bool]], lines: int, first_slot: int, left: int) -> bool:
    if misplaced(rung, lines) > 2 * left:
        return False
    if left == 0:
        return True
    for slot in range(first_slot, len(rung) * (lines - 1)):
        row, gap = rung[slot // (lines - 1)], slot % (lines - 1) + 1
        if row[gap - 1] or row[gap] or row[gap + 1]:
            continue
        row[gap] = True
        found = search(rung, lines, slot + 1, left - 1)
        row[gap] = False
        if found:
            return True
    return False


def main() -> None:
    lines, count, rows = map(int, input().split())
    rung = [[False] * (lines + 1) for _ in range(rows)]
    for _ in range(count):
        row, gap = map(int, input().split())
        rung[row - 1][gap] = True
    # Every rung is one swap, and an odd number of swaps never puts everyone back.
    counts = range(count % 2, 4, 2)
    print(next((added for added in counts if search(rung, lines, 0, added)), -1))


main()
