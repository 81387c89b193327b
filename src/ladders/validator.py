"""Checks a ladder on stdin. The argument is `rigging` or `reduce`."""

import re
import sys


def numbers(line: str, count: int) -> list[int]:
    assert re.fullmatch(" ".join(["(0|[1-9][0-9]*)"] * count) + "\n", line), f"expected {count} numbers: {line!r}"
    return [int(word) for word in line.split()]


def main(is_rigging: bool) -> None:
    first, *rest = sys.stdin.buffer.read().decode().splitlines(keepends=True)
    lines, count, rows = numbers(first, 3) if is_rigging else [*numbers(first, 2), 15]
    assert 2 <= lines <= 10 and 1 <= rows <= 30 and (is_rigging or 1 <= count <= 15), "line 1 is out of bounds"
    assert len(rest) == count, f"expected {count} rungs"
    taken: set[tuple[int, int]] = set()
    for line in rest:
        row, gap = numbers(line, 2)[:: 1 if is_rigging else -1]
        assert 1 <= row <= rows and 1 <= gap < lines, f"a rung is out of bounds: {line}"
        assert taken.isdisjoint({(row, gap - 1), (row, gap), (row, gap + 1)}), f"a rung touches another: {line}"
        taken.add((row, gap))


if __name__ == "__main__":
    main(sys.argv[1] == "rigging")
