"""Times every command at the usual size and at ten times that, with requests and peak memory.

python -m benchmarks.commands [FOLDER with fac/*.wiki and rfa/*.wiki] [--scale 1 10]

The open discussions are on a local MediaWiki, and are copies of the real pages if they are given.
The closed ones are invented, and come from an export.
"""

import argparse
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import mwparserfromhell

from benchmarks import measure
from fac_bot import sample
from fac_bot.config.home import Home
from fac_bot.processes.process import owner_of
from fac_bot.processes.registry import PROCESSES
from fac_bot.sample.replay import write_export
from fac_bot.store import read_store
from fac_bot.util.times import utc_now
from fac_bot.wiki import Revision
from tests.command import Bot, wait_for
from tests.mediawiki import REPORT, MediaWiki, give_account
from tests.pages import signature
from tests.proxy import Proxy


def open_pages(scale: int, real: Path | None) -> Iterator[Revision]:
    texts = {p: cycle(sorted(real.glob(f"{p.kind}/*.wiki"))) for p in PROCESSES if real}
    size = sample.Size(open_facs=57 * scale, open_rfas=3 * scale)
    for page in {r.title: r for r in sample.invent(size, utc_now(), seed=7)}.values():
        if real and (process := owner_of(page.title, PROCESSES)):
            text = next(texts[process]).read_text("utf-8").replace("[[Category:", "[[:Category:")
            # The heading names the article, so each copy keeps its own.
            heading = (page.text or "").partition("\n")[0]
            page = replace(page, text=heading + "\n" + text.partition("===\n")[2])
        yield page


class Bench:
    def __init__(self, folder: Path, wiki: MediaWiki, proxy: Proxy) -> None:
        self.bot, self.wiki, self.proxy = Bot(folder / "home"), wiki, proxy
        give_account(self.bot.home, proxy.api)

    def row(self, name: str, seconds: float, memory: float | None) -> None:
        peak = f"{memory:.0f}" if memory else ""
        print(f"| {name} | {seconds:.2f} | {len(self.proxy.requests)} | {peak} |", flush=True)
        self.proxy.requests.clear()

    def command(self, name: str, *arguments: object, bot: Bot | None = None) -> None:
        with (bot or self.bot).started(*arguments) as process:
            self.row(name, *measure.run(process))

    def change(self, pages: list[str], user: str) -> None:
        for title in pages:
            self.wiki.append(
                title, f"\n===={user}====\n'''Support'''. {signature(user, utc_now())}"
            )

    def daemon(self, changed: list[str], scale: int) -> None:
        bot = self.bot
        bot.settings(f"poll_minutes = {0.3 + 0.1 * scale}")
        before_it_ran = self.last_training()
        with bot.started("run") as daemon:
            self.row(
                "`run`: first poll and retraining",
                *measure.watch(daemon.pid, lambda: self.last_training() != before_it_ran),
            )
            for pages in ([], changed):
                polls = bot.log().count("open nomination")
                wait_for(lambda polls=polls: bot.log().count("open nomination") > polls, 600)
                wait_for(lambda: self.is_idle(daemon.pid))
                self.change(pages, "Yew")
                self.proxy.requests.clear()
                before = measure.cpu_seconds(daemon.pid)
                wait_for(lambda: self.proxy.requests, 600)
                wait_for(lambda: self.is_idle(daemon.pid))
                spent = measure.cpu_seconds(daemon.pid) - before
                self.row(
                    f"`run`: CPU of a cycle, {len(pages)} changed",
                    spent,
                    measure.mebibytes(daemon.pid),
                )

    def last_training(self) -> datetime | None:
        """The weekly job notes its end even where the old models stay, and no file is saved."""
        with read_store(Home(self.bot.home).database) as store:
            return store.notes.time("last_training")

    @staticmethod
    def is_idle(pid: int) -> bool:
        before = measure.cpu_seconds(pid)
        time.sleep(4)
        return measure.cpu_seconds(pid) - before < 0.02


@contextmanager
def staged(
    opened: int, closed: int, real: Path | None
) -> Iterator[tuple[Bench, list[Revision], Path]]:
    """A bench, its open discussions and the export of its closed ones, each at its own scale."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        size = sample.Size(closed_facs=2000 * closed, closed_rfas=600 * closed, days=3000)
        write_export(sample.invent(size, utc_now(), seed=8), folder / "closed.xml")
        wiki = MediaWiki(folder)
        proxy = Proxy(wiki.api)
        try:
            wiki.load(pages := list(open_pages(opened, real)))
            print(f"\n{60 * opened} open; {size.closed_facs:,} and {size.closed_rfas:,} closed\n")
            print("| Command | Seconds | Requests | Peak MiB |\n|---|---|---|---|")
            discussions = [page for page in pages if owner_of(page.title, PROCESSES)]
            yield Bench(folder, wiki, proxy), discussions, folder / "closed.xml"
        finally:
            proxy.stop()
            wiki.stop()


def bench(it: Bench, discussions: list[Revision], export: Path, scale: int) -> None:
    wiki, proxy, folder = it.wiki, it.proxy, export.parent
    changed = [page.title for page in discussions[: 10 * scale]]
    file = folder / "page.wiki"
    file.write_text(max((page.text or "" for page in discussions), key=len), "utf-8")
    it.row(
        "Baseline: Python's own start", *measure.run(subprocess.Popen([sys.executable, "-c", ""]))
    )
    it.command("`--help`", "--help")
    it.command("`demo`", "demo")
    it.command("`import`", "import", export)
    other = Bot(folder / "other")
    other.source = ["--export", export]
    it.command("`backfill` from the export", "backfill", bot=other)
    it.command("`train`", "train")
    it.command("`poll`, the first", "poll")
    it.command("`poll`, none changed", "poll")
    it.change(changed, "Zed")
    it.command(f"`poll --dry-run`, {len(changed)} changed", "poll", "--dry-run")
    it.command(f"`poll`, {len(changed)} changed", "poll")
    spent = measure.seconds(
        lambda: [mwparserfromhell.parse(wiki.text(p.title)) for p in discussions]
    )
    print(f"| Baseline: fetch each page, mwparserfromhell | {spent:.2f} | {len(discussions)} | |")
    it.command("`inspect FILE`", "inspect", file)
    it.command("`inspect TITLE`", "inspect", changed[0])
    it.command("`status`", "status")
    proxy.fault = lambda asked: "hang"
    it.row("`poll` of a wiki that hangs", measure.seconds(it.bot.fails, "poll"), None)
    proxy.fault = lambda asked: None
    it.daemon(changed, scale)
    assert wiki.text(REPORT)
    for arguments in ("evaluate fac", "evaluate rfa", "reproduce hu2009", "reproduce desai2014"):
        it.command(f"`{arguments}`", *arguments.split())


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("real", nargs="?", type=Path)
    parser.add_argument("--scale", nargs="+", type=int, default=[1, 10])
    options = parser.parse_args()
    for scale in options.scale:
        with staged(scale, scale, options.real) as stage:
            bench(*stage, scale)


if __name__ == "__main__":
    main()
