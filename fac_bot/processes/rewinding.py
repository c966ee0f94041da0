"""Takes out of a page what was signed after some time, for when there is no history to ask.

Every line keeps its number. An edit that left no signature cannot be dated, and stays.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import groupby, takewhile

from fac_bot.discussion.lines import Line, Page
from fac_bot.discussion.model import Discussion

# "Support from Bo", "Image review - passed"
_APPROVAL = re.compile(r"\b(?:support|pass)(?:s|ed|ing)?\b", re.I)
_OPPOSITION = re.compile(r"\boppos(?:e[sd]?|ing)\b", re.I)
# "<s>'''Oppose''' for now</s>"
_STRUCK_OPPOSE = re.compile(r"<(s|del|strike)>([^<]{0,200}?oppos[^<]*+)</\1>", re.I)


def rewound(page: Page, read: Discussion, moment: datetime, close: Mapping[Line, str]) -> str:
    """`read` is this very page's reading, which has given its unsigned lines their authors.

    `close` has the text that stands in for each line of a close that is to be undone.
    """
    later = {(c.author, c.time) for c in read.comments if c.time and c.time > moment}
    sections = _sections([line for line in page.lines if close.get(line) != ""])
    gone = {line for line in page.lines if (line.author, line.time) in later}
    for section in sections:
        gone.update(list(_undated_and_later(section, gone)))
    changed = dict(_restored_opposes(page.lines, gone))
    for section in sections:
        changed |= _earlier_heading(section, gone)
    gone.update(list(_emptied_headings(sections, gone)))
    return _rewritten(page, changed | dict(close) | dict.fromkeys(gone, ""))


def _sections(lines: Sequence[Line]) -> list[list[Line]]:
    """Each begins with its heading, if it has one."""
    sections: list[list[Line]] = []
    for line in lines:
        if line.heading or not sections:
            sections.append([])
        sections[-1].append(line)
    return sections


def _undated_and_later(section: Sequence[Line], gone: set[Line]) -> Iterator[Line]:
    """A line with no date is no older than the one that it answers or follows in a list."""
    dated = [line for line in section if line.time]
    # The top of the page is there before anyone signs it.
    is_new = section[0].heading > 3 and bool(dated) and gone.issuperset(dated)
    above: list[Line] = []
    for line in section:
        while above and above[-1].depth > line.depth:
            above.pop()
        if line.time:
            above.append(line)
        elif not line.heading and (is_new or (line.depth and above and above[-1] in gone)):
            yield line


def _emptied_headings(sections: Sequence[list[Line]], gone: set[Line]) -> Iterator[Line]:
    for index, (heading, *lines) in enumerate(sections):
        if heading.heading > 3:
            for section in _subsections(sections, index):
                lines += section[1:]
            if lines and gone.issuperset(lines):
                yield heading


def _subsections(sections: Sequence[list[Line]], index: int) -> Iterator[list[Line]]:
    level = sections[index][0].heading
    below = (sections[later] for later in range(index + 1, len(sections)))
    return takewhile(lambda section: section[0].heading > level, below)


def _earlier_heading(section: Sequence[Line], gone: set[Line]) -> dict[Line, str]:
    """A reviewer who comes back writes their conclusion into their heading, and does not sign it.

    In doubt, an approval is taken to be the later word and an oppose the earlier.
    """
    heading = section[0]
    signed = [line for line in section if line.signed]
    returns = [line for line in signed if line in gone and line.author == signed[0].author]
    # A heading over a numbered list of votes is nobody's own.
    if heading.heading <= 3 or not returns or signed[0].prefix.startswith("#"):
        return {}
    text = _APPROVAL.sub("Comments", heading.source)
    if any(_OPPOSITION.search(line.unstruck) for line in returns):
        text = _OPPOSITION.sub("Comments", text)
    return {heading: _STRUCK_OPPOSE.sub(r"\2", text)}


def _restored_opposes(lines: Sequence[Line], gone: set[Line]) -> Iterator[tuple[Line, str]]:
    """An oppose that is its author's last word so far was struck when they came back."""
    returning = {line.author for line in gone if line.author}
    kept = [line for line in lines if line.author in returning and line.time and line not in gone]
    last_word = {line.author: line.time for line in sorted(kept, key=lambda x: x.time or 0)}
    for line in kept:
        if line.time == last_word[line.author] and _STRUCK_OPPOSE.search(line.source):
            yield line, _STRUCK_OPPOSE.sub(r"\2", line.source)


def _rewritten(page: Page, changed: Mapping[Line, str]) -> str:
    rows = page.source.split("\n")
    # A row with several signatures is several lines.
    by_row = {number: list(lines) for number, lines in groupby(page.lines, lambda x: x.number)}
    is_blanked = False
    for index in range(len(rows)):
        if pieces := by_row.get(index + 1):
            if any(piece in changed for piece in pieces):
                rows[index] = "".join(changed.get(piece, piece.source) for piece in pieces)
            is_blanked = not rows[index]
        elif is_blanked:
            # It says nothing, but may be the rest of some markup that the row above opened.
            rows[index] = ""
    return "\n".join(rows)
