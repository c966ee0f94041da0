"""Cuts a page into lines, each with its depth and at most one signature."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from operator import attrgetter

from fac_bot.discussion import markup
from fac_bot.discussion.model import Evidence
from fac_bot.discussion.signatures import Names, signatures, with_missing_signatures
from fac_bot.util.errors import BotError

MAX_PAGE_BYTES = 2 * 1024 * 1024
# List marks, then an outdent if there is one. A line of nothing but punctuation does not match.
_LINE_START = re.compile(
    rf"""([*#:]*+)
    (?: (?=\w) | (?<=\#)
      | \s*+ ( \{{\{{\s*(?i:od2?|(?:out|un|de|no)-?(?:in)?dent[ _]?2?)\s*[|}}]
             | <(?:span|div)\ class="outdent-template
             | [(<\[]\s*(?i:(?:out|un|de)(?:in)?dent) | \(?← )
      | [^\w{markup.GAP}]*+ . )""",
    re.X,
)
_EVIDENCE_LENGTH = 2000
_WIDEST_MARGIN = 100
_NUMBER, _TIME = attrgetter("number"), attrgetter("time")


@dataclass(slots=True, eq=False)
class Line:
    """Working state of the reader. `threads` fills in who wrote the unsigned lines."""

    number: int
    prefix: str
    depth: int
    source: str
    # What its author still says: no hidden, quoted or struck text.
    unstruck: str
    heading: int = 0
    signed: bool = False
    author: str | None = None
    time: datetime | None = None
    # The unsigned lines that this one's signature covers.
    signs: "list[Line] | None" = None
    claimed: bool = False
    is_answer: bool = False

    @property
    def comment(self) -> "list[Line]":
        """This signed line and the lines that it signs, in page order."""
        return sorted([*(self.signs or ()), self], key=_NUMBER)

    @property
    def evidence(self) -> Evidence:
        return Evidence(self.number, self.source[:_EVIDENCE_LENGTH].rstrip())

    @property
    def body(self) -> str:
        """The unstruck text after the list marks."""
        return self.unstruck.lstrip("*#:; \t")


@dataclass(frozen=True, slots=True)
class Page:
    source: str
    # The source without hidden and quoted text.
    said: str
    lines: list[Line]


def by_time(lines: Iterable[Line]) -> list[Line]:
    """The dated lines, earliest first."""
    return sorted(filter(_TIME, lines), key=_TIME)


def check_size(size: int, name: str) -> None:
    if size > MAX_PAGE_BYTES:
        raise BotError(f"{name} is larger than 2 MiB, which is the limit for a wiki page.")


def read_page(wikitext: str) -> Page:
    check_size(len(wikitext[: MAX_PAGE_BYTES + 1].encode(errors="replace")), "The page")
    source = markup.tidy(wikitext)
    said = with_missing_signatures(markup.without_quotes(markup.without_hidden(source)))
    return Page(source, said, _lines(source, said))


def _lines(source: str, said: str) -> list[Line]:
    lines: list[Line] = []
    names = Names()
    # An outdent moves the margin. It moves back at the next line there, once this one is signed.
    margin, outdenting, prefix, depth = 0, False, "", 0
    texts = said.split("\n")
    whole = markup.without_struck(said)
    remaining = texts if whole is said else whole.split("\n")
    rows = zip(count(1), source.split("\n"), texts, remaining, strict=False)
    for number, raw, text, unstruck in rows:
        if not text or not (start := _LINE_START.match(text)):
            continue
        marks, outdent = start.groups()
        if not marks:
            if unstruck.isspace() and "(" not in text:
                continue
            if text[0] == "=" and (level := _heading_level(text)):
                lines.append(line := Line(number, "", 0, raw, unstruck.strip().strip("= "), level))
                if "(" in text and (found := signatures(text.strip().strip("= "), names)):
                    line.author, line.time, _ = found[-1]
                    # "Comments by Bo (talk)" names a reviewer, and signs nothing.
                    line.signed = line.time is not None
                    line.author = line.author if line.signed else None
                margin, outdenting, prefix, depth = 0, False, "", 0
                continue
        if outdent:
            margin, outdenting = min(max(depth + 1 - len(marks), 0), _WIDEST_MARGIN), True
        if marks:
            prefix, depth = marks, len(marks) + margin
        # The rest of a quotation of several lines stays at the depth where it began.
        elif text[0] != markup.GAP or raw.startswith(("{{", "<")):
            prefix, depth = "", (margin := margin if outdenting else 0)
        found = signatures(text, names) if "(" in text or text[-1] in "]>' " else None
        if not found:
            lines.append(Line(number, prefix, depth, raw, unstruck))
            continue
        outdenting, begin = False, 0
        for author, time, end in found:
            lines.append(line := Line(number, prefix, depth, raw, unstruck, 0, True, author, time))
            if len(found) > 1:
                piece = slice(begin, end if end < found[-1][2] else None)
                line.source, line.unstruck, begin = text[piece], unstruck[piece], end
    return lines


def _heading_level(text: str) -> int:
    text = text.rstrip()
    return min(6, len(text) - len(text.lstrip("=")), len(text) - len(text.rstrip("=")))
