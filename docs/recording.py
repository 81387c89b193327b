"""Records a student's first problem in a real terminal, as the moving pictures at the top of the READMEs.

    python3 docs/recording.py GRADER

It needs tmux, and writes recording.en.svg and recording.ko.svg beside itself.
"""

import html
import os
import re
import subprocess
import sys
import tempfile
import time
import unicodedata
from pathlib import Path

COLUMNS, ROWS = 80, 24
CELL_WIDTH, CELL_HEIGHT, MARGIN = 8.4, 17, 12
COLOURS = {31: "#ff7b72", 32: "#7ee787", 33: "#e3b341", 35: "#d2a8ff", 36: "#79c0ff", 39: "#e6edf3"}
SOURCES = {
    "mine.py": "input()\nbest = 0\nfor number in map(int, input().split()):\n"
    "    best = max(best, number)\nprint(best)\n",
    "brute.py": "input()\nprint(sorted(map(int, input().split()))[-1])\n",
}


class Terminal:
    """Keeps each screen, with the seconds for which it is to be shown."""

    def __init__(self, folder: Path, grader: Path, locale: str) -> None:
        self.screens: list[tuple[str, float]] = []
        self.socket = folder.parent / "socket"
        path = f"PATH={grader.parent}{os.pathsep}{os.environ['PATH']}"
        shell = ["env", path, "PS1=$ ", f"GRADER_LOCALE={locale}", "bash", "--norc"]
        self.tmux("new", "-d", "-x", str(COLUMNS), "-y", str(ROWS), "-c", str(folder), *shell)
        self.wait_for(r"\$\Z", 0.5)

    def tmux(self, *words: str) -> str:
        command = ["tmux", "-u", "-f", os.devnull, "-S", str(self.socket), *words]
        return subprocess.check_output(command, encoding="utf-8", env={**os.environ, "LC_ALL": "C.UTF-8"})

    def keep(self, seconds: float) -> None:
        time.sleep(0.1)
        self.screens.append((self.tmux("capture-pane", "-p", "-e"), seconds))

    def wait_for(self, pattern: str, seconds: float) -> None:
        end = time.monotonic() + 60
        while not re.search(pattern, self.tmux("capture-pane", "-p").rstrip()):
            if time.monotonic() > end:
                sys.exit(f"the terminal never showed {pattern}:\n{self.tmux('capture-pane', '-p')}")
            time.sleep(0.1)
        self.keep(seconds)

    def run(self, line: str, seconds: float, until: str = r"\n\$\Z") -> None:
        for word in re.findall(r" ?\S+", line):
            self.tmux("send-keys", "-l", "--", word)
            self.keep(0.2)
        self.tmux("send-keys", "Enter")
        self.wait_for(until, seconds)

    def paste(self, text: str, until: str) -> None:
        self.tmux("send-keys", "-l", "--", text)
        self.keep(0.8)
        self.tmux("send-keys", "C-d")
        self.wait_for(until, 1.2)

    def clear(self) -> None:
        self.tmux("send-keys", "C-l")
        self.keep(0.2)


def record(grader: Path, locale: str) -> list[tuple[str, float]]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "largest")
        folder.mkdir()
        (folder / "mine.py").write_text(SOURCES["mine.py"])
        terminal = Terminal(folder, grader, locale)
        try:
            terminal.run("grader add", 1, until=r"Ctrl-D.*\Z")
            terminal.paste("5\n-1 8 3 8 -6\n", until=r"Ctrl-D.*\Z")
            terminal.paste("8\n", until=r"\n\$\Z")
            terminal.run("grader run", 3)
            (folder / "brute.py").write_text(SOURCES["brute.py"])
            terminal.clear()
            terminal.run("grader stress mine.py --reference brute.py --save .", 6)
            terminal.clear()
            terminal.run("sed -i.old 's/best = 0/best = -10**9/' mine.py", 0.5)
            terminal.run("grader run mine.py", 4)
            terminal.wait_for("2/2", 0.1)
        finally:
            terminal.tmux("kill-server")
        return terminal.screens


def drawn(screen: str) -> str:
    """Each word stands at its own column, so the picture lines up in any font."""
    words, colour, is_bold, is_faint = [], 39, False, False
    for row, line in enumerate(screen.splitlines(), 1):
        column = 0
        for codes, word in re.findall(r"\x1b\[([\d;]*)m|([가-힣]+|[^\x1b 가-힣]+| )", line):
            for code in [] if word else [int(code or 0) for code in codes.split(";")]:
                colour = 39 if code == 0 else code if code in COLOURS else colour
                is_bold = code == 1 or (is_bold and code not in (0, 22))
                is_faint = code == 2 or (is_faint and code not in (0, 22))
            width = sum(1 + (unicodedata.east_asian_width(letter) == "W") for letter in word)
            if word.strip():
                style = ' font-weight="bold"' * is_bold + ' opacity=".65"' * is_faint
                place = f'x="{column * CELL_WIDTH:.1f}" y="{row * CELL_HEIGHT}" textLength="{width * CELL_WIDTH:.1f}"'
                words.append(f'<text {place} fill="{COLOURS[colour]}"{style}>{html.escape(word)}</text>')
            column += width
    return "".join(words)


def picture(screens: list[tuple[str, float]]) -> str:
    width, height = COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN
    total, start, steps, frames = sum(seconds for _, seconds in screens), 0.0, [], []
    for number, (screen, seconds) in enumerate(screens):
        steps.append(f"{100 * start / total:.2f}%{{transform:translateY({-number * height}px)}}")
        frames.append(f'<g transform="translate({MARGIN} {number * height + MARGIN // 2})">{drawn(screen)}</g>\n')
        start += seconds
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height}" font-size="14" '
        'font-family="ui-monospace,Menlo,Consolas,monospace">\n'
        f"<style>@keyframes play{{{''.join(steps)}}}#film{{animation:play {total:.1f}s step-end infinite}}</style>\n"
        f'<rect width="100%" height="100%" rx="6" fill="#0d1117"/>\n<g id="film">\n{"".join(frames)}</g>\n</svg>\n'
    )


for locale in ("en", "ko"):
    screens = record(Path(sys.argv[1]).resolve(), locale)
    Path(__file__).with_name(f"recording.{locale}.svg").write_text(picture(screens), encoding="utf-8")
