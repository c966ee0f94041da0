"""All that training needs of a discussion: who stood where at each age, and how it ended."""

import json
import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fac_bot.discussion.model import Discussion, Outcome, Side
from fac_bot.util.times import HOUR, from_iso, iso
from fac_bot.util.titles import folded

Floats = NDArray[np.floating[Any]]
Columns = Mapping[str, Floats]
# The numbers that a process reads off a page, given when it opened and the time now.
Measure = Callable[[Any, datetime, datetime], Mapping[str, float]]
SIGNS: dict[Side, int] = {"support": 1, "neutral": 0, "oppose": -1}
_AFTER_EVERY_AGE = 1e9


class Ballot(NamedTuple):
    """One stance. Ages are in hours from the opening; it holds for `since <= age < until`."""

    user: str
    sign: int
    cast: float
    since: float
    until: float = math.inf


@dataclass(frozen=True, slots=True)
class Summary:
    kind: str
    subject: str
    # The nominators of an article, or the candidate.
    principals: tuple[str, ...]
    opened: datetime
    # The ages, in hours, at which the discussion was seen open.
    ages: Floats
    ballots: tuple[Ballot, ...]
    # By name, with a value for each age.
    measures: Columns = field(default_factory=dict)
    tags: tuple[str, ...] = ()
    nominators: tuple[str, ...] = ()
    closed: datetime | None = None
    outcome: Outcome | None = None
    # As they sign.
    closer: str | None = None

    @property
    def final(self) -> list[Ballot]:
        """The stances that stood at the close, in the order cast."""
        return [ballot for ballot in self.ballots if ballot.until == math.inf]

    @property
    def final_sides(self) -> tuple[int, int]:
        signs = Counter(ballot.sign for ballot in self.final)
        return signs[1], signs[-1]

    def to_json(self) -> str:
        values = {name: getattr(self, name) for name in self.__slots__}
        values["ages"] = self.ages.tolist()
        values["measures"] = {name: column.tolist() for name, column in self.measures.items()}
        return json.dumps(values, default=iso, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str | bytes) -> "Summary":
        values = json.loads(text)
        values |= {name: tuple(values[name]) for name in ("principals", "nominators", "tags")}
        values |= {name: from_iso(values[name]) for name in ("opened", "closed")}
        measures = values["measures"]
        columns = np.array(list(measures.values()), float)
        values["measures"] = dict(zip(measures, columns, strict=True))
        values["ages"] = np.array(values["ages"], float)
        return cls(**values | {"ballots": tuple(map(Ballot._make, values["ballots"]))})


def step_ages(step: timedelta, length: timedelta) -> Floats:
    """The ages on the grid, in hours, at which a discussion of this length was open."""
    return np.arange(1, length // step + 1) * (step / HOUR)


def summary_of_pages(
    opened: datetime, seen: Sequence[tuple[float, Discussion]], last: Discussion, measure: Measure
) -> Summary:
    """From the page as it stood at each age. `last` names it and gives the final stances."""
    rows = [measure(discussion, opened, opened + age * HOUR) for age, discussion in seen]
    names = list(rows[0]) if rows else []
    columns = np.array([[row[name] for row in rows] for name in names], float).round(3)
    return Summary(
        kind=last.kind,
        subject=last.subject or "",
        principals=tuple(map(folded, last.principals)),
        opened=opened,
        ages=np.array([age for age, _ in seen], float),
        ballots=_ballots(opened, [*seen, (math.inf, last)]),
        measures=dict(zip(names, columns, strict=True)),
        tags=last.tags,
        nominators=tuple(map(folded, last.nominators)),
        closer=last.closer,
    )


def summary_now(discussion: Discussion, now: datetime, measure: Measure) -> Summary:
    """An open discussion, at its present age alone."""
    opened = min(discussion.opened or now, now)
    so_far = tuple(s for s in discussion.stances if s.time is None or s.time <= now)
    discussion = replace(discussion, stances=so_far)
    return summary_of_pages(opened, [((now - opened) / HOUR, discussion)], discussion, measure)


def in_order(ballots: Iterable[Ballot]) -> tuple[Ballot, ...]:
    return tuple(sorted(ballots, key=lambda ballot: (ballot.cast, ballot)))


def _ballots(opened: datetime, seen: Iterable[tuple[float, Discussion]]) -> tuple[Ballot, ...]:
    first_seen: dict[tuple[str, int, float, int], float] = {}
    ballots = []
    previous = None
    for age, discussion in seen:
        if discussion is previous:
            continue
        previous, present = discussion, _stances(discussion, opened)
        for key in first_seen.keys() - present:
            # What was struck only on the closed page stood at every age, but not at the close.
            ballots.append(Ballot(*key[:3], first_seen.pop(key), min(age, _AFTER_EVERY_AGE)))
        for key in present - first_seen.keys():
            first_seen[key] = max(age, key[2])
    return in_order(ballots + [Ballot(*key[:3], since) for key, since in first_seen.items()])


def _stances(discussion: Discussion, opened: datetime) -> set[tuple[str, int, float, int]]:
    """Each stance as user, sign and age, with a number that tells unsigned twins apart."""
    counts = Counter(
        (folded(s.user), SIGNS[s.side], (s.time - opened) / HOUR if s.time else 0.0)
        for s in discussion.stances
    )
    return {(*key, twin) for key, count in counts.items() for twin in range(count)}
