import sys
from pathlib import Path

source, target = map(Path, sys.argv[1:])
if not source.exists():
    print("no such file")
    sys.exit(1)
lines = source.read_text().splitlines()
target.write_text("".join(f"{number} {line}\n" for number, line in enumerate(lines)))
print(len(lines))
