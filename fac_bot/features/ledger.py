"""Users' past records, as they stood on any date."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fac_bot.discussion.rfa import LENGTH
from fac_bot.features.summary import Floats, Summary
from fac_bot.times import DAY

# What one closed discussion adds to a user's record.
COLUMNS = (
    *("stances", "supports", "opposes"),
    # How often it then passed, and how far the support share moved after them.
    *("passed_supported", "passed_opposed", "pull_of_supports", "pull_of_opposes"),
    # As a nominator or candidate.
    *("attempts", "passes", "shares"),
)
# No user can have this name. Its "attempts" count the discussions that ran their course, and its
# "stances" add up the logarithms of their turnouts.
EVERYONE = "#"
_LATEST, _FEW = 60, 10
_FULL = 5 * DAY
_STALE = 365 * DAY
_TIME_BITS = 34


class Entries(NamedTuple):
    """What a closed discussion adds to each user's record, once its outcome is `known`."""

    known: int
    users: list[str]
    values: NDArray[np.float32]


def entries_of(summary: Summary) -> Entries:
    assert summary.closed is not None
    final = summary.final
    signs = np.array([ballot.sign for ballot in final])
    supports, opposes = signs == 1, signs == -1
    so_far, decided = np.cumsum(supports), np.cumsum(supports | opposes)
    share = (so_far + 1.5) / (decided + 2)
    later = (supports.sum() - so_far + 3 * share) / ((signs != 0).sum() - decided + 3)
    passed = summary.outcome == "pass"
    values = np.zeros((len(final) + len(summary.principals) + 1, len(COLUMNS)), np.float32)
    values[: len(final), :7] = np.column_stack(
        [np.ones(len(final)), supports, opposes]
        + [side * worth for worth in (passed, later - share) for side in (supports, opposes)]
    )
    values[len(final) : -1, 7:] = 1, passed, (supports.sum() + 0.5) / ((signs != 0).sum() + 1)
    if summary.closed - summary.opened > _FULL:
        values[-1, [0, 7]] = np.log1p(len(final)), 1
    users = [*(ballot.user for ballot in final), *summary.principals, EVERYONE]
    # A data set's last vote may be days before the close, so wait for the scheduled end.
    known = (
        max(summary.closed, summary.opened + LENGTH) if summary.kind == "rfa" else summary.closed
    )
    named = [index for index, user in enumerate(users) if user]
    return Entries(int(known.timestamp()), [users[index] for index in named], values[named])


class Ledger:
    """Running totals for each user, so that a record on any date is one subtraction."""

    def __init__(self, users: Sequence[str], known: Sequence[int], values: NDArray[np.float32]):
        self._numbers = {user: n for n, user in enumerate(dict.fromkeys(users), 1)}
        keys = self._key_bases(users) + np.array(known, np.int64)
        order = np.argsort(keys, kind="stable")
        self._keys = keys[order]
        self._totals = np.zeros((len(keys) + 1, len(COLUMNS)))
        np.cumsum(
            values.reshape(-1, len(COLUMNS))[order], axis=0, out=self._totals[1:], dtype=float
        )

    @classmethod
    def of(cls, entries: Iterable[Entries]) -> "Ledger":
        users: list[str] = []
        known: list[int] = []
        values = [np.empty((0, len(COLUMNS)), np.float32)]
        names: dict[str, str] = {}
        for entry in entries:
            users += [names.setdefault(user, user) for user in entry.users]
            known += [entry.known] * len(entry.users)
            values.append(entry.values)
        return cls(users, known, np.concatenate(values))

    def records(self, users: Sequence[str], before: datetime) -> dict[str, Floats]:
        first, last = self._span(users, before)
        # Rounded, so that other users' entries cannot show in the last digits.
        totals = (self._totals[last] - self._totals[first]).round(5)
        return dict(zip(COLUMNS, totals.T, strict=True))

    def turnout(self, before: datetime) -> float | None:
        """The logarithm of the usual turnout lately; None if the archive has nothing recent."""
        (first,), (last,) = self._span([EVERYONE], before)
        if first == last:
            return None
        newest, older = self._keys[[last - 1, max(first, last - _FEW)]] & ((1 << _TIME_BITS) - 1)
        # A few recent discussions after a long gap give most users no record either.
        stale = (
            max(before.timestamp() - newest, (before.timestamp() - older) / 3)
            > _STALE.total_seconds()
        )
        lately = self._totals[last] - self._totals[max(first, last - _LATEST)]
        turnouts, number = lately[COLUMNS.index("stances")], lately[COLUMNS.index("attempts")]
        return None if stale or number < 0.5 else round(float(turnouts / number), 5)

    def _key_bases(self, users: Sequence[str]) -> NDArray[np.int64]:
        return np.array([self._numbers.get(user, 0) for user in users], np.int64) << _TIME_BITS

    def _span(
        self, users: Sequence[str], before: datetime
    ) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        bases = self._key_bases(users)
        ends = bases + max(0, int(before.timestamp()))
        return np.searchsorted(self._keys, bases), np.searchsorted(self._keys, ends)
