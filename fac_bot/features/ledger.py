"""Users' past records, as they stood on any date."""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from itertools import islice
from typing import Any

import numpy as np

from fac_bot.features.panel import Panel, PastStance
from fac_bot.features.records import AttemptRecord, StanceRecord, TurnoutRecord
from fac_bot.features.summary import Columns, Floats
from fac_bot.util.times import DAY

# The usual turnout is that of this many discussions, of which the last few must be recent.
_LATEST, _FEW = 60, 10
_STALE_SECONDS = (365 * DAY).total_seconds()
_ROWS_AT_ONCE = 20_000
# Totals are whole numbers of these, so that no user's entries show in another's last digits.
_UNITS = 1e7


class Ledger:
    """The records must come sorted: by user, and then by when they became known.

    `latest` gives everyone's stances in the last discussions known before a time, for a panel.
    """

    def __init__(
        self,
        stances: Iterable[StanceRecord] = (),
        attempts: Iterable[AttemptRecord] = (),
        turnouts: Iterable[TurnoutRecord] = (),
        latest: Callable[[int], Iterable[PastStance]] = lambda before: (),
    ) -> None:
        self._stances = _totals_of_stances(_Columns(stances, StanceRecord._fields))
        self._attempts = _totals_of_attempts(_Columns(attempts, AttemptRecord._fields))
        self._turnouts = list(turnouts)
        # Discussions are asked about in order of time, so a few panels are all that need be kept.
        self._panel = lru_cache(maxsize=4)(lambda before: Panel.of(latest(before)))

    def stances(self, users: Sequence[str], before: datetime) -> Columns:
        """Each user's stances, how often those discussions passed, and the pull that they had."""
        return self._stances.before(users, before)

    def attempts(self, users: Sequence[str], before: datetime) -> Columns:
        """Each user's attempts as a nominator or candidate."""
        return self._attempts.before(users, before)

    def panel(self, before: datetime) -> Panel | None:
        """As drawn at the start of the quarter, so that many discussions share the work."""
        quarter = datetime(before.year, before.month - (before.month - 1) % 3, 1, tzinfo=UTC)
        return self._panel(int(quarter.timestamp()))

    def turnout(self, before: datetime) -> float | None:
        """The logarithm of the usual turnout lately; None if the archive has nothing recent."""
        now = int(before.timestamp())
        last = bisect_left(self._turnouts, now, key=lambda record: record.known)
        lately = self._turnouts[max(0, last - _LATEST) : last]
        turnouts = [record.log_stances for record in lately if record.log_stances is not None]
        # A few recent discussions after a long gap give most users no record either.
        if not turnouts or (
            max(now - lately[-1].known, (now - lately[-_FEW:][0].known) / 3) > _STALE_SECONDS
        ):
            return None
        return round(sum(turnouts) / len(turnouts), 5)


class _Columns:
    """Records as arrays, gathered in pieces so that a large archive is never held as tuples."""

    def __init__(self, records: Iterable[Sequence[Any]], fields: Sequence[str]) -> None:
        # Each user's first row, and the row after their last.
        self.spans: dict[str, tuple[int, int]] = {}
        self.known = array("q")
        self._values = {name: array("d") for name in fields if name not in ("user", "known")}
        rows = iter(records)
        while piece := list(islice(rows, _ROWS_AT_ONCE)):
            columns = dict(zip(fields, zip(*piece, strict=True), strict=True))
            end = len(self.known)
            for user, count in Counter(columns["user"]).items():
                start, end = self.spans.get(user, (end,))[0], end + count
                self.spans[user] = start, end
            self.known.extend(columns["known"])
            for name, values in self._values.items():
                values.extend(columns[name])

    def __getitem__(self, name: str) -> Floats:
        return np.frombuffer(self._values[name])


class _RunningTotals:
    """Totals down a list of records, so that a user's record on any date is one subtraction."""

    def __init__(self, records: _Columns, **amounts: Any) -> None:
        self._spans, self._known, self._names = records.spans, records.known, list(amounts)
        self._totals = np.zeros((len(self._known) + 1, len(amounts)))
        for totals, amount in zip(self._totals.T, amounts.values(), strict=True):
            np.cumsum(np.rint(amount * _UNITS), out=totals[1:])

    def before(self, users: Sequence[str], moment: datetime) -> Columns:
        seconds = int(moment.timestamp())
        spans = [self._spans.get(user, (0, 0)) for user in users]
        first = [start for start, _ in spans]
        last = [bisect_left(self._known, seconds, start, end) for start, end in spans]
        totals = (self._totals[last] - self._totals[first]) / _UNITS
        return dict(zip(self._names, totals.T, strict=True))


def _totals_of_stances(records: _Columns) -> _RunningTotals:
    supports, opposes, passed = records["sign"] == 1, records["sign"] == -1, records["passed"] > 0
    return _RunningTotals(
        records,
        stances=np.ones_like(supports),
        supports=supports,
        opposes=opposes,
        passed_supported=supports & passed,
        passed_opposed=opposes & passed,
        pull_of_supports=supports * records["pull"],
        pull_of_opposes=opposes * records["pull"],
    )


def _totals_of_attempts(records: _Columns) -> _RunningTotals:
    passes = records["passed"]
    return _RunningTotals(
        records, attempts=np.ones_like(passes), passes=passes, shares=records["share"]
    )
