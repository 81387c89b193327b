"""Tries the subsets of the rungs, smallest first."""

from collections.abc import Iterable
from itertools import combinations


def result(lines: int, gaps: Iterable[int]) -> list[int]:
    order = list(range(lines + 1))
    for gap in gaps:
        order[gap], order[gap + 1] = order[gap + 1], order[gap]
    return order


def main() -> None:
    lines, count = map(int, input().split())
    rungs = [tuple(map(int, input().split())) for _ in range(count)]
    gaps = [gap for gap, _ in sorted(rungs, key=lambda rung: rung[1])]
    goal = result(lines, gaps)
    for size in range(count + 1):
        if any(result(lines, kept) == goal for kept in combinations(gaps, size)):
            print(size)
            return


main()
