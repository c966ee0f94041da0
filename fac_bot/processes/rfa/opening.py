"""When a request opened, which no page states. An extension or a misdated vote must not move it."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from fac_bot.discussion.lines import Line
from fac_bot.discussion.model import Stance
from fac_bot.processes.rfa.header import first_end, says_extended
from fac_bot.processes.rfa.model import LENGTH, STEP, Request, plausible
from fac_bot.util.times import DAY, HOUR

# Some requests had two days of discussion before the first vote.
_FIRST_VOTE_WITHIN = 3 * DAY
# Fewer votes than this before the opening are the nominators', or misdated.
_SEVERAL = 3


def by_the_page(
    votes: Sequence[Stance], end: datetime | None, end_line: Line | None
) -> datetime | None:
    """Seven days before the end as it was first scheduled; with no end, the first vote."""
    cast = _times_cast(votes)
    if not (end and end_line):
        return min(cast, default=None)
    opened = end - LENGTH
    is_said, is_seen = says_extended(end_line), _was_under_way(cast, opened)
    # An earlier end that is merely struck may be a draft's, which was put right.
    if (is_said or is_seen) and (original := first_end(end_line, end)):
        return original - LENGTH
    if is_seen or (is_said and cast and cast[0] < opened):
        # Most extensions are by whole days, and most first votes come within hours.
        wait = (cast[0] - opened) % DAY
        return cast[0] - wait if wait < STEP else cast[0]
    return opened


def by_earlier_page(request: Request, earlier: Request) -> datetime | None:
    """The earlier page's opening, if it has an end and is not a draft from long before."""
    if not (request.opened and earlier.opened and earlier.scheduled_end):
        return request.opened
    start = min(_times_cast(request.stances), default=request.opened)
    return earlier.opened if abs(earlier.opened - start) < _FIRST_VOTE_WITHIN else request.opened


def is_plain(request: Request) -> bool:
    """Whether the voting began just when the end says that it opened."""
    if not (request.scheduled_end and request.opened) or request.extension:
        return False
    cast = _times_cast(request.stances)
    return bool(cast) and request.opened <= cast[0] < request.opened + STEP


def _was_under_way(cast: Sequence[datetime], moment: datetime) -> bool:
    """Votes on a draft are a trickle beside those of the same span after it opens."""
    before = sum(time < moment - HOUR for time in cast)
    if before < _SEVERAL:
        return False
    after = sum(moment <= time < moment + (moment - cast[0]) for time in cast)
    return 2 * before >= after


def _times_cast(votes: Sequence[Stance]) -> list[datetime]:
    """Earliest first, without those that are out of their place or alone long before the rest."""
    times = sorted(plausible(list(_in_their_place(votes))))
    if len(times) > _SEVERAL:
        wait, next_few = times[1] - times[0], times[_SEVERAL] - times[1]
        if wait > max(STEP, 2 * next_few):
            return times[1:]
    return times


def _in_their_place(votes: Sequence[Stance]) -> Iterator[datetime]:
    """Votes are added at the foot of their list, so none is older than all of those above it."""
    for side in ("support", "oppose", "neutral"):
        times = [vote.time for vote in votes if vote.time and vote.side == side]
        # A vote that is older than only the first shows that the first was signed again.
        earliest = min(times[:2], default=None)
        yield from (time for time in times if earliest and time >= earliest)
