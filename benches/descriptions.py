"""Measures how well descriptions, guessed and written, fit real problems.

    python3 benches/descriptions.py GRADER PACKAGES [--specs FOLDER] [--only validity|solutions]

PACKAGES holds Kattis packages and problems of the testcase.ac archive, a folder each. The second kind needs
GRADER_TESTLIB. FOLDER holds a description NAME.spec for each package NAME that has been described.
"""

import argparse
import re
import shlex
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

GUESSED_INPUTS = 40
WRITTEN_INPUTS = 100
MOST_WRONG_SOLUTIONS = 2
SEARCH_SECONDS = 10

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("grader", type=Path)
parser.add_argument("packages", type=Path)
parser.add_argument("--specs", type=Path)
parser.add_argument("--only", choices=["validity", "solutions"])
options = parser.parse_args()
counts: Counter[str] = Counter()


def grader(*arguments: object) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run([options.grader, *map(str, arguments)], capture_output=True, check=False)


def count(what: str, holds: bool) -> None:
    counts[what] += holds
    counts[what + " of"] += 1


def plain_problem(folder: Path, settings: str) -> Path:
    """One whose solver prints nothing, so that `regen` gives an answer to just the valid inputs."""
    folder.mkdir()
    (folder / "nothing.sh").write_text(":")
    (folder / "problem.toml").write_text(f"solvers = ['nothing.sh']\n{settings}\n")
    return folder


def validator(package: Path) -> str:
    found = [*package.glob("input*validators/*"), *package.glob("validator.*")]
    program = next(path for path in sorted(found) if path.is_dir() or path.suffix in (".cpp", ".py"))
    settings = [
        path.read_text()
        for path in (package / "data/sample/testdata.yaml", package / "data/testdata.yaml")
        if path.exists()
    ]
    flags = re.search(r"input_validator_flags: *(.*)", "\n".join(settings))
    return shlex.quote(str(program)) + " " + (flags[1].strip("\"'") if flags else "")


def all_but_samples(_folder: object, names: list[str]) -> list[str]:
    return [name for name in names if not name.startswith("sample_")]


def examples(package: Path, scratch: Path) -> Path:
    """Where the archive has no examples, three short generated inputs stand in."""
    if (package / "data/sample").is_dir():
        return package / "data/sample"
    if any(package.glob("sample_*.in")):
        return Path(shutil.copytree(package, scratch / "examples", ignore=all_but_samples))
    recipe = f"[[generate]]\nname = 'g'\ncount = 12\nrun = '{min(package.glob('generator*'))} {{seed}}'"
    folder = plain_problem(scratch / "examples", recipe)
    grader("regen", folder)
    for path in sorted(folder.glob("*.in"), key=lambda path: path.stat().st_size)[3:]:
        path.unlink()
    (folder / "problem.toml").unlink()
    return folder


def valid_share(spec: Path, package: Path, inputs: int) -> float:
    folder = plain_problem(spec.with_suffix(""), f"validator = '''{validator(package)}'''")
    for seed in range(inputs):
        # Large inputs take long to check, so only one seed in fifty has the full size.
        size = [] if seed % 16 < 12 else ["--size", 100 if seed % 50 == 15 else 40]
        made = grader("generate", spec, "--seed", seed, *size)
        if made.returncode == 0:
            (folder / f"{seed}.in").write_bytes(made.stdout)
    grader("regen", folder)
    return len(list(folder.glob("*.out"))) / inputs


def measure_validity(package: Path, kind: str, scratch: Path) -> None:
    guess = scratch / "guess.spec"
    guess.write_bytes(grader("guess", examples(package, scratch)).stdout)
    share = valid_share(guess, package, GUESSED_INPUTS)
    source = "examples" if any(package.glob("**/sample*")) else "generated inputs"
    count(f"{kind}: guesses from {source} of which 90% is valid", share >= 0.9)
    print(f"{package.name}: {share:.0%} valid by the guess", flush=True)
    if options.specs:
        written = options.specs / f"{package.name}.spec"
        share = (
            valid_share(Path(shutil.copy(written, scratch / "own.spec")), package, WRITTEN_INPUTS)
            if written.exists()
            else 0
        )
        count(f"{kind}: written descriptions of which 99% is valid", share >= 0.99)
        print(f"{package.name}: {share:.0%} valid by the written description", flush=True)


def measure_solutions(package: Path, kind: str, scratch: Path) -> None:
    """On a copy that has the examples and the checker, and neither a validator nor other cases."""
    bare = scratch / "bare"
    kattis = ["input*validators", "secret", "testdata.yaml", "submissions"]
    archive = ["validator*", "generator*", "singlegen*", "additional*", "testcase*", "correct*", "rejected*"]
    shutil.copytree(package, bare, ignore=shutil.ignore_patterns(*kattis, *archive))
    right, wrong = (
        sorted([*package.glob(f"submissions/{label}/*.[cp][cpy]*"), *package.glob(f"{start}*.[cp][cpy]*")])
        for label, start in (("accepted", "correct"), ("wrong_answer", "rejected"))
    )
    limit = ["--time-limit", 2]

    def search(problem: Path, solution: Path) -> str:
        flags = ["--reference", right[0], "--seed", 0, "--for", SEARCH_SECONDS, "--fail-fast", "--events", "-"]
        ran = grader("stress", problem, solution, *flags, *limit)
        has_one = b'"event":"counterexample"' in ran.stdout
        found = "blamed" if ran.returncode == 1 else "doubted" if has_one else "passed"
        print(f"{package.name}: {solution.name} is {found} by {problem.name} ({ran.returncode})", flush=True)
        return found

    def passing(solutions: list[Path], most: int) -> list[Path]:
        kept: list[Path] = []
        for solution in solutions:
            if len(kept) < most and grader("run", bare, solution, *limit).returncode == 0:
                kept.append(solution)
        return kept

    right = passing(right, 2) if len(right) + len(wrong) > 1 else []
    if len(right) == 2:
        found = search(bare, right[1])
        for outcome in ("blamed", "doubted"):
            count(f"{kind}: problems on which a right solution is {outcome}", found == outcome)
    for solution in passing(wrong, MOST_WRONG_SOLUTIONS) if right else []:
        found = search(bare, solution)
        for outcome in ("blamed", "doubted"):
            count(f"{kind}: wrong solutions that pass the examples and are {outcome}", found == outcome)
        if any(package.glob("generator*")):
            count(f"{kind}: the same, blamed by the problem's own generators", search(package, solution) == "blamed")


for package in sorted(options.packages.resolve().iterdir()):
    kind = "Kattis" if (package / "problem.yaml").exists() else "testcase.ac"
    with tempfile.TemporaryDirectory() as scratch:
        if options.only != "solutions":
            measure_validity(package, kind, Path(scratch))
        if options.only != "validity":
            measure_solutions(package, kind, Path(scratch))
for what in sorted(it for it in counts if not it.endswith(" of")):
    print(f"{what}: {counts[what]} of {counts[what + ' of']}")
