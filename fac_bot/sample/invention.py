"""Puts invented discussions together into a wiki, with its indexes and logs."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from itertools import count
from random import Random
from typing import NamedTuple

from fac_bot.processes.fac.outcomes import logs_of
from fac_bot.processes.fac.process import FAC
from fac_bot.processes.rfa.process import RFA
from fac_bot.sample import nominations, requests
from fac_bot.sample.nominations import Habit
from fac_bot.sample.story import Story
from fac_bot.util.times import DAY, HOUR
from fac_bot.wiki import Revision

# A title, and from when until when a page lists it.
Span = tuple[str, datetime, datetime]
Page = tuple[str, list[tuple[datetime, str]]]


class Size(NamedTuple):
    closed_facs: int = 0
    closed_rfas: int = 0
    open_facs: int = 0
    open_rfas: int = 0
    days: int = 900


def invent(
    size: Size,
    now: datetime,
    seed: int = 0,
    lists_from: datetime | None = None,
    habit: Habit | None = None,
) -> Iterator[Revision]:
    """Every revision up to `now`, page by page. The indexes have a history from `lists_from`."""
    numbers = count(1)
    pages = _pages(size, now, seed, lists_from or now, habit)
    for page_id, (title, edits) in enumerate(pages, 1):
        namespace = 4 if title.startswith("Wikipedia:") else 0
        for time, text in edits:
            if time <= now:
                yield Revision(title, page_id, next(numbers), time, text, namespace, "Editor")


def _pages(
    size: Size, now: datetime, seed: int, lists_from: datetime, habit: Habit | None
) -> Iterator[Page]:
    random, numbers = Random(seed), count()
    wanted = [False] * size.closed_facs + [True] * size.open_facs
    nominated: list[Span] = []
    logs: dict[str, list[Span]] = defaultdict(list)
    nominate = partial(nominations.story, habit=habit)
    for story in _stories(nominate, wanted, size.days, now, random, numbers):
        yield story.title, story.edits
        nominated.append((story.title, story.opened, story.closed))
        if story.closed > lists_from:
            yield story.subject, [(story.opened, nominations.article(story.subject, random))]
        log = next(t for t, outcome in logs_of(story.closed).items() if outcome == story.outcome)
        logs[log].append((story.title, story.closed, datetime.max.replace(tzinfo=now.tzinfo)))
    wanted = [False] * size.closed_rfas + [True] * size.open_rfas
    requested: list[Span] = []
    for story in _stories(requests.story, wanted, size.days, now, random, numbers):
        yield story.title, story.edits
        requested.append((story.title, story.opened, story.closed))
    for log, spans in logs.items():
        yield log, _lists("", spans, min(max(since for _, since, _ in spans), lists_from))
    yield FAC.index, _lists("==Nominations==\n", nominated, lists_from)
    yield RFA.index, _lists("== Current nominations for adminship ==\n", requested, lists_from)


def _stories(
    tell: Callable[[int, datetime, Random], Story],
    open_or_not: list[bool],
    days: int,
    now: datetime,
    random: Random,
    numbers: Iterator[int],
) -> Iterator[Story]:
    for is_open in open_or_not:
        number, plot = next(numbers), random.random()
        # The same plot runs as long whenever it starts, so a first telling gives its length.
        length = tell(number, now, Random(plot)).closed - now
        if is_open:
            ago = (length - HOUR) * random.uniform(0.02, 1) ** 0.6
        else:
            ago = length + HOUR + days * DAY * random.random()
        yield tell(number, (now - ago).replace(second=0, microsecond=0), Random(plot))


def _lists(head: str, spans: list[Span], start: datetime) -> list[tuple[datetime, str]]:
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
