"""Small invented archives, of closed pages with no history."""

import zlib

from fac_bot.ingest.backfill import backfill
from fac_bot.processes.fac.process import FAC
from fac_bot.processes.registry import PROCESSES
from fac_bot.util.times import DAY
from fac_bot.wiki import Revision
from fac_bot.wiki.export import ExportWiki
from tests.pages import READY, START, fac, signature

# Three supports, in a wording that no reader could know.
UNKNOWN_SUPPORT = READY.replace("'''Support'''", "{{Zorp}}")


def closed_fac(body, result="promoted", start=START, days=30):
    return f"{fac(body, start)}\n{{{{FACClosed|{result}}}}} {signature('Co', start + days * DAY)}"


def nominations(bodies, first, result="promoted"):
    """By title, opened a day apart."""
    starts = [first + number * DAY for number in range(len(bodies))]
    return {
        f"{FAC.index}/Oak {start:%Y-%m-%d}/archive1": closed_fac(body, result, start)
        for start, body in zip(starts, bodies, strict=True)
    }


def wiki_of(pages):
    numbers = {title: zlib.crc32(title.encode()) for title in pages}
    edited = START + 300 * DAY
    return ExportWiki([Revision(t, n, n, edited, pages[t]) for t, n in numbers.items()], None)


def load(store, pages):
    for process in PROCESSES:
        backfill(wiki_of(pages), store, process)
