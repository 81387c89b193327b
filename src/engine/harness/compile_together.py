"""Compiles each folder that is named, as `-m py_compile` does, with the sources that FOLDER.list names.

If that succeeds without a warning, it leaves an empty FOLDER.said. No code in the folders is run.
"""

import os
import py_compile
import sys
import warnings


def compiles(sources: "list[str]") -> bool:
    try:
        for source in sources:
            py_compile.compile(os.path.join(".", source), doraise=True)
    except Exception:
        return False
    return True


warnings.simplefilter("error")
# Whatever is nested nearly too deeply is left to an interpreter of its own.
sys.setrecursionlimit(sys.getrecursionlimit() // 2)
for folder in sys.argv[1:]:
    with open(folder + ".list", encoding="utf-8") as listed:
        names = listed.read().split("\n")
    os.chdir(folder)
    has_passed = compiles(names)
    os.chdir("..")
    if has_passed:
        open(folder + ".said", "w").close()
