"""All that training needs of a discussion: who stood where at each age, and how it ended."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fac_bot.discussion.model import Discussion, Kind, Outcome, Side
from fac_bot.features.measures import MEASURES, measure
from fac_bot.processes import PROCESSES
from fac_bot.times import HOUR, from_iso, iso

Floats = NDArray[np.floating[Any]]
SIGNS: dict[Side, int] = {"support": 1, "neutral": 0, "oppose": -1}
_AFTER_EVERY_AGE = 1e9


class Ballot(NamedTuple):
    """One stance. Ages are in hours from the opening; it stands for `since <= age < until`."""

    user: str
    sign: int
    cast: float
    since: float
    until: float = math.inf


@dataclass(frozen=True, slots=True)
class Summary:
    kind: Kind
    subject: str
    # The nominators of an article, or the candidate.
    principals: tuple[str, ...]
    opened: datetime
    # The ages, in hours, at which the discussion was seen open.
    ages: Floats
    ballots: tuple[Ballot, ...]
    # For a FAC, a row of MEASURES for each age.
    measures: Floats
    bureaucratship: bool = False
    nominators: tuple[str, ...] = ()
    closed: datetime | None = None
    outcome: Outcome | None = None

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
        values |= {"ages": self.ages.tolist(), "measures": self.measures.round(3).tolist()}
        return json.dumps(values, default=iso, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str | bytes) -> "Summary":
        values = json.loads(text)
        values |= {name: tuple(values[name]) for name in ("principals", "nominators")}
        values |= {name: np.array(values[name], float) for name in ("ages", "measures")}
        values |= {name: from_iso(values[name]) for name in ("opened", "closed")}
        return cls(**values | {"ballots": tuple(map(Ballot._make, values["ballots"]))})


def folded(user: str | None) -> str:
    """A name as every source can give it: wiki-Elec has only lower case and underscores."""
    return (user or "").replace("_", " ").casefold()


def steps(kind: Kind, opened: datetime, closed: datetime) -> Floats:
    """The ages on the grid at which a discussion was open."""
    step = PROCESSES[kind].step
    return np.arange(1, (closed - opened) // step + 1) * (step / HOUR)


def summary_of_pages(
    opened: datetime, seen: Sequence[tuple[float, Discussion]], last: Discussion
) -> Summary:
    """From the page as it stood at each age. `last` names it and gives the final stances."""
    standing: dict[tuple[str, int, float, int], float] = {}
    ballots = []
    for age, discussion in [*seen, (math.inf, last)]:
        present = _stances(discussion, opened)
        for key in standing.keys() - present:
            since = standing.pop(key)
            # What was struck only on the closed page stood at every age, but not at the close.
            ballots.append(Ballot(*key[:3], since, min(age, _AFTER_EVERY_AGE)))
        for key in present:
            standing.setdefault(key, max(age, key[2]))
    ballots += [Ballot(*key[:3], since) for key, since in standing.items()]
    rows = [measure(d, opened, opened + age * HOUR) for age, d in seen if d.kind == "fac"]
    principals = last.nominators if last.kind == "fac" else (last.subject,)
    return Summary(
        kind=last.kind,
        subject=last.subject or "",
        principals=tuple(folded(user) for user in principals if user),
        opened=opened,
        ages=np.array([age for age, _ in seen], float),
        ballots=_in_order(ballots),
        measures=np.array(rows, float).reshape(-1, len(MEASURES)).round(3),
        bureaucratship=last.bureaucratship,
        nominators=tuple(map(folded, last.nominators)),
    )


def summary_now(discussion: Discussion, now: datetime) -> Summary:
    """An open discussion, at its present age alone."""
    opened = min(discussion.opened or now, now)
    so_far = tuple(s for s in discussion.stances if s.time is None or s.time <= now)
    discussion = replace(discussion, stances=so_far)
    return summary_of_pages(opened, [((now - opened) / HOUR, discussion)], discussion)


def summary_of_votes(
    candidate: str,
    nominators: Iterable[str],
    votes: Sequence[tuple[str, int, datetime | None]],
    span: tuple[datetime, datetime],
    outcome: Outcome,
) -> Summary:
    """From a data set of final votes. An undated vote is known only at the close."""
    opened, closed = span
    cast = [(folded(u), sign, (t - opened) / HOUR if t else math.inf) for u, sign, t in votes]
    return Summary(
        kind="rfa",
        subject=candidate,
        principals=(folded(candidate),),
        opened=opened,
        ages=steps("rfa", opened, closed),
        ballots=_in_order(Ballot(user, sign, age, age) for user, sign, age in cast),
        measures=np.empty((0, len(MEASURES))),
        nominators=tuple(map(folded, nominators)),
        closed=closed,
        outcome=outcome,
    )


def _stances(discussion: Discussion, opened: datetime) -> set[tuple[str, int, float, int]]:
    """Each stance as user, sign and age, with a number that tells unsigned twins apart."""
    counts = Counter(
        (folded(s.user), SIGNS[s.side], (s.time - opened) / HOUR if s.time else 0.0)
        for s in discussion.stances
    )
    return {(*key, twin) for key, count in counts.items() for twin in range(count)}


def _in_order(ballots: Iterable[Ballot]) -> tuple[Ballot, ...]:
    return tuple(sorted(ballots, key=lambda ballot: (ballot.cast, ballot)))
