"""Measures how many of a problem's own wrong solutions its examples catch, before and after `grader harden`.

    python3 benches/hardening.py GRADER PROBLEMS

PROBLEMS holds problems of the testcase.ac archive, a folder each. They need GRADER_TESTLIB.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

binary, problems = sys.argv[1], Path(sys.argv[2])


def grader(*arguments: object) -> str:
    return subprocess.run([binary, *map(str, arguments)], capture_output=True, text=True, check=False).stdout


def caught(problem: Path, wrong: list[Path], *cases: str) -> int:
    chosen = [f"--case={glob}" for glob in cases]
    report = json.loads(grader("run", problem, *wrong, *chosen, "--fail-fast", "--report", "json"))
    return sum(result["verdict"] not in ("AC", "CE", "JE") for result in report["results"])


totals = [0, 0, 0]
for original in sorted(problems.iterdir()):
    with tempfile.TemporaryDirectory() as scratch:
        # `harden` gets a copy without the wrong solutions.
        problem = Path(shutil.copytree(original, Path(scratch, "problem"), ignore=shutil.ignore_patterns("rejected*")))
        wrong = sorted(original.glob("rejected*"))
        said = grader("harden", problem, "--case=sample*", "--seed=1", "--save", problem, "--report", "json")
        if not said:
            print(f"{original.name}: could not be hardened", flush=True)
            continue
        saved = json.loads(said)["saved"]
        before = caught(problem, wrong, "sample*")
        after = caught(problem, wrong, "sample*", "hardened*") if saved else before
        print(f"{original.name}: {before} and then {after} of {len(wrong)}, with {len(saved)} new cases", flush=True)
        totals = [total + count for total, count in zip(totals, (before, after, len(wrong)), strict=True)]
print("in all: {} and then {} of {}".format(*totals))
