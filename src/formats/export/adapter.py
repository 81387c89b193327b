"""Runs the programs in programs.json, and answers for them as Kattis and DOMjudge expect."""

from __future__ import annotations

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

ACCEPTED, REJECTED, BROKEN = 42, 43, 1
HERE = Path(__file__).resolve().parent


def command(program: dict[str, Any], files: list[str], flags: list[str]) -> list[str]:
    words = [word.replace("{}", str(HERE / program["folder"])) for word in program["command"]]
    return [*words, *files, *program["arguments"], *(it for it in flags if not re.match("(group|worth|full)=", it))]


def validate(programs: list[dict[str, Any]], flags: list[str]) -> int:
    given = sys.stdin.buffer.read()
    for program in programs:
        if program["group"] is None or program["group"] in flags:
            if subprocess.run(command(program, [], flags), input=given).returncode not in (0, ACCEPTED):
                return REJECTED
    return ACCEPTED


def testlib_share(code: int, said: str, full: float) -> float | None:
    """The part of the case that was earned, or None if the program failed."""
    percent = re.search(r"^partially correct \((\d+)\)", said, re.MULTILINE)
    points = re.search(r"^(?:points )?(?:points_info=)?([\d.eE+-]+)(?:\s|$)", said, re.MULTILINE)
    if percent and code - int(percent[1]) in (0, 50):
        return int(percent[1]) / 100
    if code == 7 and points:
        return float(points[1]) / full if full else float(float(points[1]) > 0)
    return {0: 1.0, 1: 0.0, 2: 0.0, 4: 0.0, 8: 0.0}.get(code)


def check(programs: list[dict[str, Any]], given: str, answer: str, feedback: str, *rest: str) -> int:
    flags = list(rest)
    numbers = {name: float(value) for name, value in re.findall(r"\b(worth|full)=(\S+)", " ".join(flags))}
    if programs[0]["protocol"] == "kattis":
        words = command(programs[0], [given, answer, feedback], flags)
        os.execvp(words[0], words)
    output, share = Path(feedback, "submission.out"), 1.0
    if programs[0]["job"] == "checker":
        output.write_bytes(sys.stdin.buffer.read())
    for program in programs:
        is_cms = program["protocol"] == "cms"
        words = command(program, [given, answer, str(output)] if is_cms else [given, str(output), answer], flags)
        talks = program["job"] == "interactor"
        process = subprocess.run(words, stdout=None if talks else subprocess.PIPE, stderr=subprocess.PIPE)
        printed, said = ((text or b"").decode(errors="replace") for text in (process.stdout, process.stderr))
        Path(feedback, "judgemessage.txt").write_text(said or printed, encoding="utf-8")
        if is_cms:
            earned = float(printed.split()[0]) if process.returncode == 0 else None
        else:
            earned = testlib_share(process.returncode, said or printed, numbers.get("full", program["full"]))
        if earned is None or not 0 <= earned <= 1:
            return BROKEN
        share = min(share, earned)
        if share < 1:
            break
    output.unlink(missing_ok=True)
    if 0 < share < 1 and "worth" in numbers:
        Path(feedback, "score.txt").write_text(f"{share * numbers['worth']}\n")
        return ACCEPTED
    return ACCEPTED if share == 1 else REJECTED


if __name__ == "__main__":
    listed = json.loads((HERE / "programs.json").read_text(encoding="utf-8"))
    sys.exit(validate(listed, sys.argv[1:]) if listed[0]["job"] == "validator" else check(listed, *sys.argv[1:]))
