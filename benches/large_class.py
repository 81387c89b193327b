"""Measures the time and the peak memory of large classes, on made-up data. It runs on Linux.

    python3 benches/large_class.py GRADER FOLDER merge STUDENTS [--cases N] [--shards N]
    python3 benches/large_class.py GRADER FOLDER similar STUDENTS

FOLDER must not exist yet. It is left behind, so that the pages in it can be opened.
"""

import argparse
import hashlib
import json
import os
import random
import subprocess
import time
from pathlib import Path

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("grader", type=Path)
parser.add_argument("folder", type=Path)
parser.add_argument("work", choices=["merge", "similar"])
parser.add_argument("students", type=int)
parser.add_argument("--cases", type=int, default=50)
parser.add_argument("--shards", type=int, default=10)
options = parser.parse_args()
folder: Path = options.folder
folder.mkdir()
random.seed(1)


def measure(*arguments: object) -> None:
    start = time.monotonic()
    child = subprocess.Popen([options.grader, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    print(f"{time.monotonic() - start:.1f} s, {usage.ru_maxrss // 1024} MiB, exit status {status}")


def program() -> str:
    """200 lines, of which a fifth are the same for everyone."""
    names = [f"v{random.randrange(99)}" for _ in range(12)] + ["0", "1", "2", str(random.randrange(9999))]
    forms = ["_ = _ ~ _;", "for (_ = _; _ < _; _++)", "if (_ > _ ~ _) _[_] = _;", "_ += f(_, _ ~ _);", "return _ ~ _;"]
    choices = {"_": names, "~": list("+-*/%&|")}
    lines = ["".join(random.choice(choices.get(it, [it])) for it in random.choice(forms)) for _ in range(160)]
    return "\n".join([f'printf("%d", total[{line}]);' for line in range(40)] + lines)


def digest(text: str) -> str:
    return hashlib.md5(text.encode()).hexdigest()


def real_lines() -> dict[str, str]:
    """From the log of one student who fails every second case: its lines, by kind or by verdict."""
    (folder / "cases").mkdir()
    (folder / "hw").mkdir()
    (folder / "hw/ID.sh").write_text("read n; echo $((n % 2 ? n : -4242))")
    for case in range(options.cases):
        for extension in ("in", "out"):
            (folder / f"cases/{case}.{extension}").write_text(f"{case}\n")
    command = [options.grader, "class", folder / "cases", folder / "hw", "--out", folder / "one"]
    subprocess.run(command, check=True, capture_output=True)
    lines = (folder / "one/results.jsonl").read_text().splitlines(keepends=True)
    return {json.loads(line).get("case", {}).get("verdict") or line.split('"')[1]: line for line in lines}


def write_shards() -> list[Path]:
    """Four students in ten fail half of the cases, each with an output of their own."""
    lines = real_lines()
    whole = json.loads(lines["class"])["class"]
    entry, cases = json.dumps(whole["students"][0]), [case["digest"] for case in whole["problems"][0]["cases"]]
    key, sources = (whole["students"][0]["work"][0][name] for name in ("key", "sources"))
    ids = [str(20_000_000 + number) for number in range(options.students)]

    def own(line: str, student: str) -> str:
        return line.replace(key, digest(student)).replace(sources, digest(student + "s"))

    students = ",".join(own(entry, student).replace("ID", student) for student in ids)
    head = json.dumps({"class": {**whole, "students": "ALL"}}).replace('"ALL"', f"[{students}]")
    shards = [folder / f"shard-{index}" for index in range(options.shards)]
    for index, shard in enumerate(shards):
        shard.mkdir()
        with (shard / "results.jsonl").open("w") as log:
            log.write(f"{lines['format']}{head}\n")
            log.write(json.dumps({"shard": {"index": index + 1, "count": options.shards}}) + "\n")
            for student in ids[index :: options.shards]:
                if options.students <= 10_000:
                    files = [{"name": "a.c", "language": "c", "text": program()}]
                    log.write(json.dumps({"source": {"digest": digest(student + "s"), "files": files}}) + "\n")
                log.write(own(lines["build"], student))
                share = 0.5 if random.random() < 0.4 else 0
                forms = [own(lines[verdict], student).replace("-4242", student).split('"') for verdict in ("AC", "WA")]
                for case in cases:
                    parts = forms[random.random() < share]
                    log.write('"'.join([*parts[:9], case, *parts[10:]]))
    return shards


if options.work == "merge":
    measure("report", *write_shards(), "--out", folder / "merged")
else:
    for student in range(options.students):
        (folder / f"{student}.c").write_text(program())
    measure("similar", folder, "--report", f"html={folder / 'similar.html'}")
