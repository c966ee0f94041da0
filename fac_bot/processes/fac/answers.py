"""Whether someone has answered what a reviewer wrote."""

import re
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

from fac_bot.discussion.lines import Line
from fac_bot.discussion.signatures import users_in
from fac_bot.processes.fac import words
from fac_bot.processes.fac.turns import Turn

# "Done", "I've added a tag", "that is because"
_DEEDS = re.compile(
    r"""\b(?: done | fixed | added | changed | removed | replaced | corrected | addressed | sorted
    | re(?:phrased|worded|written|solved|sponded|plied) | (?:un)?linked | cut | gone | tagged
    | updated | swapped | trimmed | dealt | i've | i\ have )\b""",
    re.X,
)
# "Will do", "working on it", "I'll get to these tomorrow"
_PUTS_OFF = re.compile(
    r"""\b(?: (?:i'll|we'll|will|shall|going\ to)\ (?!leave|keep|stick|defer)\w+ | working\ on
    | looking\ into | on\ it | bear\ with | give\ me | in\ hand | on\ order )\b""",
    re.X,
)
_SHORT = 200


class Answer(NamedTuple):
    # An unsigned answer has none.
    time: datetime | None


def answer_to(
    turn: Turn,
    nominators: Collection[str],
    elsewhere: Sequence[Line],
    last_point: Line | None = None,
) -> Answer | None:
    """The first. `elsewhere` are the nominators' comments, which may ping the reviewer."""
    user, first = turn.block.owner, turn.lines[0].number
    replies = turn.block.replies
    later = sorted(
        (line for line in replies if line.signed and _is_after(line, turn, first)),
        key=lambda line: (line.time is None, line.time),
    )
    for line in later:
        if _answers(line, line.author in nominators):
            return Answer(line.time)
    # Points that were left unsigned may be answered before their writer signs below them.
    if last_point and not last_point.signed:
        for line in replies:
            if line.number == last_point.number + 1 and _answers(line, line.author in nominators):
                return Answer(None)
    own = {line.number for line in turn.lines}
    above = sorted(line.number for line in turn.block.lines)
    for line in replies:
        follows = line.number > first and max(n for n in above if n <= line.number) in own
        if not line.signed and follows and _answers(line, True):
            return Answer(None)
    for line in elsewhere:
        names = user and user[:4] in line.unstruck and user in users_in(line.unstruck)
        if names and _is_after(line, turn, first) and _DEEDS.search(_said(line)):
            return Answer(line.time)
    return None


def _is_after(line: Line, turn: Turn, first: int) -> bool:
    if line.time and turn.time and line.time != turn.time:
        return line.time > turn.time
    return line.number >= first


def _answers(line: Line, by_a_nominator: bool) -> bool:
    """A nominator's word that they will see to it is no answer, nor is a bystander's remark."""
    said = _said(line)
    if not by_a_nominator:
        return _DEEDS.search(said) is not None
    return len(said) > _SHORT or not _PUTS_OFF.search(said) or _DEEDS.search(said) is not None


def _said(line: Line) -> str:
    return " ".join(words.sentences(line))
