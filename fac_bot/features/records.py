"""What one closed discussion adds to the records of those who took part."""

import math
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from fac_bot.features.summary import Summary
from fac_bot.util.times import DAY

# A discussion that closed sooner than this says nothing of the usual turnout.
_RAN_ITS_COURSE = 5 * DAY
# Stored values are rounded, so that a record is the same however it was come by.
_DIGITS = 7


class StanceRecord(NamedTuple):
    user: str
    # When the outcome became known, in Unix seconds.
    known: int
    sign: int
    passed: bool
    # How far the support share moved after this stance.
    pull: float


class AttemptRecord(NamedTuple):
    """Of a nominator or a candidate."""

    user: str
    known: int
    passed: bool
    share: float


class TurnoutRecord(NamedTuple):
    known: int
    # The logarithm of the number of stances; None for a discussion that was closed early.
    log_stances: float | None


class Records(NamedTuple):
    stances: list[StanceRecord]
    attempts: list[AttemptRecord]
    turnouts: list[TurnoutRecord]


def records_of(summary: Summary, scheduled_length: timedelta | None) -> Records:
    assert summary.closed is not None
    # A data set's last vote may be days before the close, so wait for the scheduled end.
    known = int(max(summary.closed, summary.opened + (scheduled_length or timedelta())).timestamp())
    passed = summary.outcome == "pass"
    supports, opposes = summary.final_sides
    share = round((supports + 0.5) / (supports + opposes + 1), _DIGITS)
    ran_its_course = summary.closed - summary.opened > _RAN_ITS_COURSE
    turnout = round(math.log1p(len(summary.final)), _DIGITS) if ran_its_course else None
    return Records(
        [StanceRecord(user, known, sign, passed, pull) for user, sign, pull in _pulls(summary)],
        [AttemptRecord(user, known, passed, share) for user in summary.principals if user],
        [TurnoutRecord(known, turnout)],
    )


def _pulls(summary: Summary) -> Iterator[tuple[str, int, float]]:
    """The share of the later stances less that of the earlier, each steadied by a few more."""
    supports, opposes = summary.final_sides
    supports_so_far = decided_so_far = 0
    for user, sign, *_ in summary.final:
        supports_so_far += sign == 1
        decided_so_far += sign != 0
        share = (supports_so_far + 1.5) / (decided_so_far + 2)
        later = (supports - supports_so_far + 3 * share) / (supports + opposes - decided_so_far + 3)
        if user:
            yield user, sign, round(later - share, _DIGITS) if sign else 0.0
