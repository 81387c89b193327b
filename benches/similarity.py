"""Measures how well `grader similar` ranks known copies above independent work.

    python3 benches/similarity.py GRADER --ir-plag FOLDER
    python3 benches/similarity.py GRADER --pairs FILE.csv

FOLDER is the unpacked IR-Plag data set. FILE.csv has the columns code_1, code_2 and labels, in Java, as copies of
the ConPlag data set do. All its programs are taken as one class.
"""

import argparse
import csv
import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from statistics import mean

Labels = list[tuple[str, str, bool]]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("grader", type=Path)
parser.add_argument("--ir-plag", type=Path)
parser.add_argument("--pairs", type=Path)
options = parser.parse_args()


def area_under_curve(folder: Path, labels: Labels) -> float:
    """The chance that a copied pair ranks above an independent one."""
    report = subprocess.check_output([options.grader, "similar", folder, "--top", "0", "--report", "json"])
    scores = {frozenset((pair["a"], pair["b"])): pair["similarity"] for pair in json.loads(report)["pairs"]}
    copied, independent = (
        [scores[frozenset((one, other))] for one, other, label in labels if label == wanted] for wanted in (True, False)
    )
    return float(mean((one > other) + (one == other) / 2 for one in copied for other in independent))


def measure_task(task: Path, folder: Path) -> float:
    shutil.copy(next(task.glob("original/*.java")), folder / "original.java")
    labels: Labels = []
    for number, path in enumerate(sorted(task.glob("*plagiarized/**/*.java"))):
        shutil.copy(path, folder / f"s{number}.java")
        labels.append(("original", f"s{number}", "non-plagiarized" not in path.parts))
    return area_under_curve(folder, labels)


def measure_pairs(path: Path, folder: Path) -> float:
    csv.field_size_limit(1 << 24)
    ids: dict[str, str] = {}
    labels: Labels = []
    with path.open(newline="") as rows:
        for row in csv.DictReader(rows):
            one, other = (ids.setdefault(row[column], f"s{len(ids)}") for column in ("code_1", "code_2"))
            labels += [(one, other, row["labels"] == "1")] * (one != other)
    for text, name in ids.items():
        (folder / f"{name}.java").write_text(text)
    return area_under_curve(folder, labels)


if options.ir_plag:
    areas = []
    for task in sorted(options.ir_plag.glob("case-*")):
        with tempfile.TemporaryDirectory() as scratch:
            areas.append(measure_task(task, Path(scratch)))
        print(f"{task.name}: {areas[-1]:.3f}")
    print(f"mean: {mean(areas):.3f}")
if options.pairs:
    with tempfile.TemporaryDirectory() as scratch:
        print(f"{options.pairs.name}: {measure_pairs(options.pairs, Path(scratch)):.3f}")
