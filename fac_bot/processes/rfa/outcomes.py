"""The marks that a close leaves on a request: its box, its category and its final tally."""

import re
from itertools import takewhile

from fac_bot.discussion import markup
from fac_bot.discussion.lines import Line, Page
from fac_bot.discussion.model import Outcome
from fac_bot.discussion.timestamps import first_stamp, time_of
from fac_bot.processes.rfa.model import Request

# "[[Category:Unsuccessful requests for adminship|Ash]]"
_CATEGORY = re.compile(r"\[\[\s*category\s*:\s*(un)?successful[ _]requests[^\[\]]*+\]\]", re.I)
# ":''The following discussion is preserved as an archive of a '''successful''' request"
_BOX = re.compile(r":''The (?:following|above) (?:\w+ )?discussion is preserved")
_BOXED_RESULT = re.compile(r"\b(?:(unsuccessful|did not succeed)|successful)\b")
# "'''Final (181/6/3); ended", "{{finaltally|", "'''Vote here (12/0/1) ending"
_FINAL = re.compile(
    r"""(?:<[^<>]*+>|[\s':{])*+(?:subst:)?final(?:\b|tally)
    | (?:'''|<).{0,300}?\(\d{1,3}/\d{1,3}/\d{1,3}\)""",
    re.I | re.X,
)
_HEADER_LINES, _HEADER_LENGTH = 12, 600


def closing_lines(page: Page, closed: Request) -> list[Line]:
    """The lines of the header that give the final tally or the time of the close."""

    def gives_the_time(line: Line) -> bool:
        stamp = first_stamp(line.unstruck[:_HEADER_LENGTH])
        return closed.closed is not None and time_of(stamp) == closed.closed

    header = takewhile(lambda line: line.heading < 4, page.lines[:_HEADER_LINES])
    return [line for line in header if _FINAL.match(line.unstruck) or gives_the_time(line)]


def stated_on(page: Page) -> set[Outcome]:
    boxes = (line.unstruck for line in page.lines[:_HEADER_LINES] if _BOX.match(line.source))
    results = [_BOXED_RESULT.search(markup.visible(_CATEGORY.sub("", box))) for box in boxes]
    found = [*_CATEGORY.finditer(page.said), *filter(None, results)]
    return {"fail" if result[1] else "pass" for result in found}


def reopened(page: Page, closed: Request) -> dict[Line, str]:
    filed = {x: _CATEGORY.sub("", x.source) for x in page.lines if _CATEGORY.search(x.source)}
    boxes = [line for line in page.lines if _BOX.match(line.source)]
    return filed | dict.fromkeys([*boxes, *closing_lines(page, closed)], "")
