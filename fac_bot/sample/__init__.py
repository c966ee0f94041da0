"""An invented wiki of any size, from a seed. It exercises the bot and says nothing of accuracy."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import count
from random import Random
from typing import NamedTuple

from fac_bot.discussion import listings, titles
from fac_bot.discussion.model import Kind
from fac_bot.sample import nominations, requests
from fac_bot.sample.story import Story
from fac_bot.times import DAY, HOUR
from fac_bot.wiki import Revision

_INDEX_HEADS: dict[Kind, str] = {
    "fac": "==Nominations==\n",
    "rfa": "== Current nominations for adminship ==\n",
}
Page = tuple[str, list[tuple[datetime, str]]]


class Size(NamedTuple):
    closed_facs: int = 0
    closed_rfas: int = 0
    open_facs: int = 0
    open_rfas: int = 0
    days: int = 900


def invent(
    size: Size, now: datetime, seed: int = 0, lists_from: datetime | None = None
) -> Iterator[Revision]:
    """Every revision up to `now`, page by page. The indexes have a history from `lists_from`."""
    numbers = count(1)
    for page_id, (title, edits) in enumerate(_pages(size, now, seed, lists_from or now), 1):
        namespace = 4 if title.startswith("Wikipedia:") else 0
        for time, text in edits:
            if time <= now:
                yield Revision(title, page_id, next(numbers), time, text, namespace, "Editor")


def _pages(size: Size, now: datetime, seed: int, lists_from: datetime) -> Iterator[Page]:
    random = Random(seed)
    spans: dict[Kind, list[tuple[str, datetime, datetime]]] = {"fac": [], "rfa": []}
    logs: dict[str, list[tuple[datetime, str]]] = defaultdict(list)
    for kind, story in _stories(size, now, random):
        yield story.title, story.edits
        spans[kind].append((story.title, story.opened, story.closed))
        if kind == "fac" and story.closed > lists_from:
            yield story.subject, [(story.opened, nominations.article(story.subject, random))]
        if kind == "fac":
            log = next(t for t, o in listings.logs_of(story.closed).items() if o == story.outcome)
            logs[log].append((story.closed, story.title))
    for log, entries in logs.items():
        listed = [
            (title, closed, datetime.max.replace(tzinfo=now.tzinfo)) for closed, title in entries
        ]
        yield log, _lists("", listed, min(max(entries)[0], lists_from))
    for kind, listed in spans.items():
        yield titles.INDEXES[kind], _lists(_INDEX_HEADS[kind], listed, lists_from)


def _stories(size: Size, now: datetime, random: Random) -> Iterator[tuple[Kind, Story]]:
    numbers = count()
    wanted: list[tuple[Kind, int, int]] = [
        ("fac", size.closed_facs, size.open_facs),
        ("rfa", size.closed_rfas, size.open_rfas),
    ]
    for kind, closed, still_open in wanted:
        tell = nominations.story if kind == "fac" else requests.story
        for is_open in [False] * closed + [True] * still_open:
            number, plot = next(numbers), random.random()
            # The same plot runs as long whenever it starts, so a first telling gives its length.
            length = tell(number, now, Random(plot)).closed - now
            if is_open:
                ago = (length - HOUR) * random.uniform(0.02, 1) ** 0.6
            else:
                ago = length + HOUR + size.days * DAY * random.random()
            yield kind, tell(number, (now - ago).replace(second=0, microsecond=0), Random(plot))


def _lists(
    head: str, spans: list[tuple[str, datetime, datetime]], start: datetime
) -> list[tuple[datetime, str]]:
    """The history, from `start`, of a page that transcludes each title during its span."""
    spans = [span for span in spans if span[2] > start]
    times = {start} | {time for _, *ends in spans for time in ends if time > start}
    return [
        (
            time,
            head + "".join(f"{{{{{t}}}}}\n" for t, since, until in spans if since <= time < until),
        )
        for time in sorted(times)
    ]
