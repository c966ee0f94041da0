"""A discussion at each of its ages, in the form from which features are computed."""

from functools import cached_property

import numpy as np

from fac_bot.features.ledger import Ledger
from fac_bot.features.panel import Panel
from fac_bot.features.summary import Columns, Floats, Summary

# Opposes are weighted so that a process's pass mark, if it has one, falls at this share.
PASS_MARK = 0.75


class Timeline:
    """Its matrices have ages for rows and ballots for columns."""

    def __init__(self, summary: Summary, ledger: Ledger, oppose_weight: float = 1.0) -> None:
        self.summary, self._ledger = summary, ledger
        self.ages = summary.ages
        signs, self.cast, since, until = np.array([b[1:] for b in summary.ballots]).reshape(-1, 4).T
        self.in_force = (since <= self.ages[:, None]) & (self.ages[:, None] < until)
        self.supports = self.in_force * (signs == 1) * 1.0
        self.opposes = self.in_force * (signs == -1) * 1.0
        self.neutrals = self.in_force * (signs == 0) * 1.0
        self.oppose_weight = oppose_weight
        self.turnout = ledger.turnout(summary.opened)

    @cached_property
    def share(self) -> Floats:
        return self.share_by(1.0, prior=PASS_MARK)

    @cached_property
    def voters(self) -> Columns:
        """The record of each ballot's user when the discussion opened."""
        asked = [ballot.user for ballot in self.summary.ballots], self.summary.opened
        return {**self._ledger.stances(*asked), **self._ledger.attempts(*asked)}

    @cached_property
    def principals(self) -> Columns:
        """The record of the nominators or the candidate then: of each column, the highest."""
        records = self._ledger.attempts(self.summary.principals, self.summary.opened)
        return {name: np.full(len(self.ages), r.max(initial=0)) for name, r in records.items()}

    @cached_property
    def panel(self) -> Panel | None:
        return self._ledger.panel(self.summary.opened) if self.turnout else None

    @cached_property
    def regulars(self) -> Floats:
        """The side that each of the panel's regulars has taken, with ages for rows."""
        assert self.panel
        seats = self.panel.seats([ballot.user for ballot in self.summary.ballots])
        signs: Floats = np.sign((self.supports - self.opposes) @ seats)
        return signs

    def share_by(self, weights: Floats | float, prior: Floats | float, worth: float = 1) -> Floats:
        """The support share with these weights on the ballots, drawn towards `prior`."""
        supports = (self.supports * weights).sum(1)
        opposes = (self.opposes * weights).sum(1) * self.oppose_weight
        share: Floats = (supports + worth * prior) / (supports + opposes + worth)
        return share

    def lately(self, hours: float, until: Floats | float = np.inf) -> Floats:
        """Weights that fade with the time since each ballot was cast."""
        ago = np.minimum(self.ages, until)[:, None] - self.cast
        weights: Floats = np.exp(-np.maximum(ago, 0) / hours)
        return weights

    def measures(self, *names: str) -> dict[str, Floats]:
        """A discussion that closed before its first step has no ages, and so no measures."""
        return {n: self.summary.measures[n] if len(self.ages) else self.ages for n in names}

    def if_on_record(self, columns: Columns) -> Columns:
        """Records mean nothing where the archive stops long before the discussion."""
        return columns if self.turnout else {name: v * np.nan for name, v in columns.items()}
