"""Holds the count of each closed request against the final tally that its closer wrote."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from fac_bot.discussion.lines import Page
from fac_bot.discussion.model import Tally
from fac_bot.processes.rfa.model import Request
from fac_bot.processes.rfa.outcomes import closing_lines

if TYPE_CHECKING:
    from fac_bot.processes.auditing import Doubt
    from fac_bot.store.archive import Case

# "(181/6/3)", or "{{finaltally|181|6|3}}"
_TALLY = re.compile(r"(?<![\d/])(\d{1,3}) ?[/|] ?(\d{1,3}) ?[/|] ?(\d{1,3})(?![\d/])")
# A closer's tally often misses a late or a struck vote. It may be out by this share of a side.
_SLACK = 0.03
# No request has passed without a majority.
_MAJORITY = 0.5


def figures(page: Page, closed: Request) -> dict[str, int]:
    """A tally that is a template counts the votes afresh, and so records nothing."""
    found = (_TALLY.search(line.unstruck) for line in closing_lines(page, closed))
    final = next(filter(None, found), None)
    recorded = zip(Tally._fields, final.groups(), strict=True) if final else ()
    return closed.tally._asdict() | {f"final {side}": int(number) for side, number in recorded}


def doubts(cases: "Sequence[Case]") -> "Iterator[Doubt]":
    for case in cases:
        counted = Tally._make(case.figures[side] for side in Tally._fields)
        if "final support" in case.figures:
            final = Tally._make(case.figures[f"final {side}"] for side in Tally._fields)
            if not all(map(_is_near, counted, final)):
                yield (
                    case,
                    f"reads as {_written(counted)}, but its final tally is {_written(final)}",
                )
        elif case.outcome == "pass" and (counted.share or 0) < _MAJORITY:
            yield case, f"successful, but reads as {_written(counted)}"


def _is_near(counted: int, final: int) -> bool:
    """A side that has vanished is a section that was not recognised, however small."""
    slack = max(2 if final >= 20 else 1, _SLACK * final)
    return abs(counted - final) <= slack and (counted > 0 or final == 0)


def _written(tally: Tally) -> str:
    return "/".join(map(str, tally))
