"""Runs the programs in programs.json, and answers for them as Kattis and DOMjudge expect."""

from __future__ import annotations

import hashlib
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

ACCEPTED, REJECTED, BROKEN = 42, 43, 1
HERE = Path(__file__).resolve().parent


def command(program: dict[str, Any], files: list[str], flags: list[str]) -> list[str]:
    words = [word.replace("{}", str(HERE / program["folder"])) for word in program["command"]]
    return [*words, *files, *program["arguments"], *(it for it in flags if not re.match("(group|worth)=", it))]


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
    # Python and Java die with the code that testlib has for a wrong answer.
    trace = re.match(r'(?s)(?:.*\n)?(?:Traceback \(most recent|Exception in thread ")', said)
    if code and trace and (str(HERE) in said or ".java:" in said) and not re.search("(?m)^wrong ", said):
        return None
    return {0: 1.0, 1: 0.0, 2: 0.0, 4: 0.0, 8: 0.0}.get(code)


def kattis_share(code: int, feedback: str, full: float) -> float | None:
    """The program's score is for the case alone, so it is taken away from where the judge looks."""
    share = 1.0
    for path, whole in (Path(feedback, "score.txt"), full), (Path(feedback, "score_multiplier.txt"), 1):
        words = path.read_text().split() if path.exists() else []
        share = float(words[0]) / whole if words else share
        path.unlink(missing_ok=True)
    return {ACCEPTED: share, REJECTED: 0.0}.get(code)


def points_for(given: str, usual: float) -> float:
    """What the program gives to a right output. A judge does not say which case it has, but its input does."""
    listed = HERE / "points.json"
    if not listed.exists():
        return usual
    return float(json.loads(listed.read_text()).get(hashlib.sha256(Path(given).read_bytes()).hexdigest()[:32], usual))


def answer_for(share: float | None, feedback: str, flags: list[str]) -> int:
    worth = [float(flag[6:]) for flag in flags if flag.startswith("worth=")]
    if share is None or not 0 <= share <= 1:
        return BROKEN
    if 0 < share < 1 and worth:
        Path(feedback, "score.txt").write_text(f"{share * worth[0]}\n")
        return ACCEPTED
    return ACCEPTED if share == 1 else REJECTED


def trimmed(text: bytes) -> bytes:
    return b"\n".join(line.rstrip(b" \t\r") for line in text.split(b"\n")).rstrip(b"\n")


def check(programs: list[dict[str, Any]], given: str, answer: str, feedback: str, *rest: str) -> int:
    flags, full = list(rest), points_for(given, programs[0]["full"])
    if programs[0]["protocol"] == "kattis":
        code = subprocess.run(command(programs[0], [given, answer, feedback], flags)).returncode
        return answer_for(kattis_share(code, feedback, full), feedback, flags)
    output, tidy_answer = Path(feedback, "submission.out"), Path(feedback, "trimmed.ans")
    if programs[0]["job"] == "checker":
        submitted = sys.stdin.buffer.read()
        if programs[0]["trims"]:
            tidy_answer.write_bytes(trimmed(Path(answer).read_bytes()))
            submitted, answer = trimmed(submitted), str(tidy_answer)
        output.write_bytes(submitted)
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
            earned = testlib_share(process.returncode, said or printed, full)
        if earned != 1:
            break
    output.unlink(missing_ok=True)
    tidy_answer.unlink(missing_ok=True)
    return answer_for(earned, feedback, flags)


if __name__ == "__main__":
    listed = json.loads((HERE / "programs.json").read_text(encoding="utf-8"))
    sys.exit(validate(listed, sys.argv[1:]) if listed[0]["job"] == "validator" else check(listed, *sys.argv[1:]))
