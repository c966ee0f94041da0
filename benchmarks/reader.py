"""Times `fac_bot.parse` beside mwparserfromhell on real pages, and alone on hostile ones.

python -m benchmarks.reader [FOLDER with fac/, fac-2014/ and rfa/]

`benchmarks.histories` times the reader within an import.
"""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import mwparserfromhell

import fac_bot
from benchmarks.histories import grown
from benchmarks.hostile import HOSTILE, page_of
from fac_bot.discussion.lines import MAX_PAGE_BYTES, read_page
from fac_bot.discussion.memory import forget

REPEAT = 15
# A page's last revisions, each of which adds a comment.
REVISIONS = 10
FIRST_READ = """
import sys, time
text, start = sys.stdin.read(), time.process_time()
import fac_bot
imported = time.process_time()
fac_bot.parse(text)
print(imported - start, time.process_time() - imported)
"""


def cpu_seconds(read: Callable[[str], object], text: str) -> float:
    # A copy, as a text that has just been fetched has no hash yet.
    fetched = (text + " ")[:-1]
    start = time.process_time()
    read(fetched)
    return time.process_time() - start


def cold(read: Callable[[str], object], text: str, repeat: int = REPEAT) -> float:
    times = []
    for _ in range(repeat):
        forget()
        times.append(cpu_seconds(read, text))
    return min(times)


def next_revision(read: Callable[[str], object], texts: list[str]) -> float:
    """The time to read each text after the one before it, over the time to read it cold."""
    runs = []
    for _ in range(REPEAT // 3):
        forget()
        runs.append([cpu_seconds(read, text) for text in texts][1:])
    warm = sum(map(min, zip(*runs, strict=True)))
    return warm / sum(cold(read, text, REPEAT // 3) for text in texts[1:])


def real_pages(folder: Path) -> None:
    print("| Page | Cold, ms | mwparserfromhell, ms | Ratio | Next revision | Its `read_page` |")
    print("|---|---|---|---|---|---|")
    for name in ("fac", "fac-2014", "rfa"):
        parse = partial(fac_bot.parse, kind=name[:3])
        rows = []
        for path in sorted((folder / name).glob("*.wiki")):
            text = path.read_text("utf-8")
            texts = [revision for _, revision in grown(text)[-REVISIONS - 1 :]]
            shares = next_revision(parse, texts), next_revision(read_page, texts)
            rows.append((path.stem, cold(parse, text), cold(mwparserfromhell.parse, text), *shares))
        ours, theirs = sum(row[1] for row in rows), sum(row[2] for row in rows)
        whole, lines = sum(r[1] * r[3] for r in rows), sum(r[1] * r[4] for r in rows)
        rows.append((f"All {name}", ours, theirs, whole / ours, lines / ours))
        for page, ours, theirs, whole, lines in rows:
            times = f"{ours * 1e3:.1f} | {theirs * 1e3:.1f} | {theirs / ours:.1f}"
            print(f"| {page} | {times} | {whole:.0%} | {lines:.0%} |", flush=True)


def first_read(folder: Path) -> None:
    """A new process also has to compile the patterns and load the classifier."""
    page = min((folder / "fac").glob("*.wiki"), key=lambda path: path.stat().st_size).read_bytes()
    command = [sys.executable, "-X", "utf8", "-c", FIRST_READ]
    runs = [subprocess.check_output(command, input=page).split() for _ in range(REPEAT // 3)]
    importing, reading = (min(map(float, times)) for times in zip(*runs, strict=True))
    print(f"\nIn a new process: {importing:.2f} s to import, {reading:.2f} s for the first read")


def hostile_pages() -> None:
    print("\n| Page made of | 512 KiB, s | 2 MiB, s |\n|---|---|---|")
    for name, (start, piece) in HOSTILE.items():
        times = []
        for size in (MAX_PAGE_BYTES // 4, MAX_PAGE_BYTES):
            text = page_of(start, piece, size)
            readers = (partial(fac_bot.parse, kind=kind) for kind in ("fac", "rfa"))
            times.append(max(cold(read, text, 1) for read in readers))
        print(f"| {name} | {times[0]:.2f} | {times[1]:.2f} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        real_pages(Path(sys.argv[1]))
        first_read(Path(sys.argv[1]))
    hostile_pages()
