"""Compares the output on stdin with the answer, as the problem did before it was exported."""

from __future__ import annotations

import math
import re
import sys
from collections.abc import Callable
from pathlib import Path

BLANKS = b" \t\r\n"
INTEGER = re.compile(rb"[+-]?\d+")
REAL = re.compile(rb"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
LONGEST_NUMBER = 4096

# Each mode's ways to make texts alike that differ only in what it forgives. One must suffice.
MODES: dict[str, list[Callable[[bytes], bytes]]] = {
    "exact": [lambda text: text],
    "tokens": [lambda text: b" ".join(text.split())],
    "lines": [lambda text: b"\n".join(line.rstrip(BLANKS) for line in text.rstrip(BLANKS).split(b"\n"))],
    "cms": [lambda text: b"\n".join(b" ".join(line.split()) for line in text.rstrip().split(b"\n"))],
    "boj": [
        lambda text: re.sub(rb"\r?\n", b" ", text.rstrip(BLANKS)),
        lambda text: re.sub(rb"((?<! ) )?\r?\n", b"\n", text.rstrip(BLANKS)),
    ],
}


def is_close(wanted: bytes, got: bytes, tolerance: float) -> bool:
    if max(len(wanted), len(got)) > LONGEST_NUMBER or not (REAL.fullmatch(wanted) and REAL.fullmatch(got)):
        return False
    if INTEGER.fullmatch(wanted) and INTEGER.fullmatch(got):
        return int(wanted) == int(got)
    one, other = float(wanted), float(got)
    allowed = tolerance * max(1.0, abs(one))
    rounding = min(4 * sys.float_info.epsilon * max(abs(one), abs(other)), allowed / 1000)
    return math.isfinite(one) and abs(one - other) <= allowed + rounding


def are_alike(answer: bytes, output: bytes, tolerance: float | None) -> bool:
    if tolerance is None or answer == output:
        return answer == output
    wanted, got = (re.split(rb"([ \t\r\n]+)", text) for text in (answer, output))
    return len(wanted) == len(got) and all(it == got[at] or is_close(it, got[at], tolerance)
                                           for at, it in enumerate(wanted))


def main(mode: str, tolerance: float | None) -> None:
    answer, output = Path(sys.argv[2]).read_bytes(), sys.stdin.buffer.read()
    sys.exit(42 if any(are_alike(tidy(answer), tidy(output), tolerance) for tidy in MODES[mode]) else 43)


if __name__ == "__main__":
    main("lines", None)
