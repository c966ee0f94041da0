"""Discussions as rows of features: one row for each discussion at each step while it was open."""

from array import array
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fac_bot.discussion.model import Kind
from fac_bot.features.families import Moments, features
from fac_bot.features.ledger import Ledger, entries_of
from fac_bot.features.summary import Floats, Summary
from fac_bot.settings import Settings

Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class Inputs:
    """What a model sees."""

    names: list[str]
    x: NDArray[np.float32]
    supports: NDArray[np.float32]
    opposes: NDArray[np.float32]
    votes: NDArray[np.float32]

    def __getitem__(self, rows: Rows | slice) -> "Inputs":
        return Inputs(self.names, *(getattr(self, f.name)[rows] for f in fields(self)[1:]))

    @property
    def share(self) -> Floats:
        """The plain support share, and a half before anyone has taken a side."""
        return plain_share(self.supports, self.opposes)


def plain_share(supports: NDArray[Any], opposes: NDArray[Any]) -> Floats:
    decided = (supports + opposes).astype(float)
    return np.where(decided > 0, supports / np.maximum(decided, 1e-9), 0.5)


def inputs_of(at: Moments) -> Inputs:
    columns = features(at)
    counts = (side.sum(1).astype(np.float32) for side in (at.supports, at.opposes, at.standing))
    return Inputs(list(columns), np.array(list(columns.values()), np.float32).T, *counts)


@dataclass(frozen=True, slots=True)
class Table:
    kind: Kind
    inputs: Inputs
    # For each row: which discussion, and its age in hours.
    of: Rows
    ages: Floats
    # For each discussion, even one that closed before its first step. Times are Unix seconds.
    subjects: list[str]
    opened: Floats
    closed: Floats
    passed: Mask
    final_share: Floats
    # As `final_share`, with opposes weighted for the pass mark of the day.
    final_weighted_share: Floats

    def rows_of(self, discussions: Mask) -> Rows:
        return np.flatnonzero(discussions[self.of])

    @property
    def hours_open(self) -> Floats:
        return (self.closed - self.opened) / 3600


def build_table(
    kind: Kind, summaries: Callable[[], Iterable[Summary]], settings: Settings
) -> Table:
    """`summaries` is walked twice and never held, so that a large archive fits in memory."""
    ledger = Ledger.of(map(entries_of, summaries()))
    # These grow in place, where joining a list of pieces would double the memory.
    arrays = {f.name: array("f") for f in fields(Inputs)[1:]}
    names: list[str] = []
    subjects, ages, facts = [], [], []
    for summary in summaries():
        assert summary.closed is not None
        at = Moments(summary, ledger, settings)
        inputs = inputs_of(at)
        names = inputs.names
        for name, values in arrays.items():
            values.frombytes(getattr(inputs, name).tobytes())
        subjects.append(summary.subject)
        ages.append(summary.ages)
        times = summary.opened.timestamp(), summary.closed.timestamp()
        facts.append((*times, summary.outcome == "pass", *summary.final_sides, at.oppose_weight))
    x, *counts = (np.frombuffer(values, np.float32) for values in arrays.values())
    opened, closed, passed, supports, opposes, weight = np.array(facts).T
    return Table(
        kind=kind,
        inputs=Inputs(names, x.reshape(-1, len(names)), *counts),
        of=np.repeat(np.arange(len(ages)), [len(steps) for steps in ages]),
        ages=np.concatenate(ages),
        subjects=subjects,
        opened=opened,
        closed=closed,
        passed=passed > 0,
        final_share=plain_share(supports, opposes),
        final_weighted_share=plain_share(supports, opposes * weight),
    )
