"""What invented discussions share: their people, their signatures and their shape."""

from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate
from random import Random

from fac_bot.discussion.model import Outcome
from fac_bot.util.times import month_name

_FIRST = "Amber Brisk Calm Dusky Eager Fleet Grey Hardy Idle Jolly Keen Lucid Mossy Nimble Olive"
_SECOND = "Auk Badger Crane Dace Eider Finch Gecko Heron Ibis Jay Kite Lynx Marten Newt Otter Pika"
PEOPLE = [f"{first} {second}" for second in _SECOND.split() for first in _FIRST.split()]
# A few regulars do most of the talking.
_ACTIVITY = list(accumulate(1 / (rank + 8) for rank in range(len(PEOPLE))))


@dataclass(frozen=True, slots=True)
class Story:
    title: str
    subject: str
    outcome: Outcome
    # The page's text after each edit. The last one closes it.
    edits: list[tuple[datetime, str]]

    @property
    def opened(self) -> datetime:
        return self.edits[0][0]

    @property
    def closed(self) -> datetime:
        return self.edits[-1][0]


def people(random: Random, number: int) -> list[str]:
    """About this many different people."""
    return list(dict.fromkeys(random.choices(PEOPLE, cum_weights=_ACTIVITY, k=number)))


def stamp(time: datetime) -> str:
    return f"{time:%H:%M}, {time.day} {month_name(time.month)} {time.year} (UTC)"


def signature(user: str, time: datetime) -> str:
    return f"[[User:{user}|{user}]] ([[User talk:{user}|talk]]) {stamp(time)}"
