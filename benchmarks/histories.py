"""Times `import` of page histories of real size, which are grown from the real pages.

python -m benchmarks.histories FOLDER [ANOTHER CHECKOUT ...]
"""

import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from datetime import datetime
from itertools import count
from pathlib import Path

from fac_bot.discussion.timestamps import stamps_in, time_of
from fac_bot.sample.replay import write_export
from fac_bot.util.times import HOUR
from fac_bot.wiki import Revision

TITLES = {
    "fac": "Wikipedia:Featured article candidates/{}/archive1",
    "fac-2014": "Wikipedia:Featured article candidates/{}/archive1",
    "rfa": "Wikipedia:Requests for adminship/{}",
}
# What only a closed page says.
CLOSING = ("FAtop", "FAbottom", "FACClosed", "The article was '''", "'''Final", ":''The ")
RUNS = 3


def grown(text: str) -> list[tuple[datetime, str]]:
    """The open page after each comment. An unsigned line comes with the next signed one."""
    lines = [line for line in text.split("\n") if not any(mark in line for mark in CLOSING)]
    times: list[datetime | None] = []
    time = None
    for line in reversed(lines):
        signed = [time_of(stamp) for stamp in stamps_in(line) if stamp["zone"]]
        time = max(filter(None, signed), default=time)
        times.append(time)
    dated = list(zip(reversed(times), lines, strict=True))
    moments = sorted(set(filter(None, times)))
    return [(now, "\n".join(x for at, x in dated if at and at <= now)) for now in moments]


def histories(folder: Path) -> Iterator[Revision]:
    numbers = count(1)
    for kind, pattern in TITLES.items():
        for path in sorted((folder / kind).glob("*.wiki")):
            text, page = path.read_text("utf-8"), next(numbers)
            edits = grown(text)
            closed = text + "\n{{FACClosed|promoted}}" if kind == "fac" else text
            for time, content in [*edits, (edits[-1][0] + HOUR, closed)]:
                yield Revision(pattern.format(path.stem), page, next(numbers), time, content)


def import_seconds(checkout: Path, export: Path) -> float:
    """CPU time of the command, into a new home."""
    with tempfile.TemporaryDirectory() as home:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [sys.executable, "bot.py", "--home", home, "import", str(export)]
        subprocess.run(command, cwd=checkout, check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(folder: Path, others: list[Path]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        export = Path(scratch, "histories.xml")
        write_export(histories(folder), export)
        print(f"An export of {export.stat().st_size / 2**20:.0f} MiB\n")
        checkouts = [Path(__file__).parents[1], *others]
        runs = [[import_seconds(each, export) for each in checkouts] for _ in range(RUNS)]
    best = [min(times) for times in zip(*runs, strict=True)]
    print("| Checkout | CPU seconds | Times as long as this one |\n|---|---|---|")
    for checkout, seconds in zip(checkouts, best, strict=True):
        print(f"| {checkout} | {seconds:.2f} | {seconds / best[0]:.2f} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]])
