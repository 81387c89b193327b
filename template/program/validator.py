"""Exits with 0 if stdin is a valid input. Otherwise its last line on stderr says why not."""

import re
import sys

lines = sys.stdin.read().split("\n")
if len(lines) != 3 or lines[2]:
    sys.exit("there must be exactly two lines")


def integers(line: int, count: int, least: int, most: int) -> list[int]:
    words = lines[line - 1].split(" ")
    if len(words) != count:
        sys.exit(f"line {line}: {count} numbers are needed, not {len(words)}")
    for word in words:
        if not re.fullmatch(r"0|-?[1-9][0-9]*", word) or not least <= int(word) <= most:
            sys.exit(f"line {line}: {word!r} is not an integer from {least} to {most}")
    return [int(word) for word in words]


(n,) = integers(1, 1, 1, 1000)
integers(2, n, -1000, 1000)
