"""Cuts a page into lines, each with its depth and at most one signature."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import count
from operator import attrgetter
from sys import getsizeof
from typing import NamedTuple

from fac_bot.discussion import markup
from fac_bot.discussion.memory import remembered
from fac_bot.discussion.model import Evidence
from fac_bot.discussion.signatures import signatures
from fac_bot.discussion.unsigned import with_missing_signatures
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
# A page is read in parts. They end before a heading, and after a signature whose minute ends in 0,
# so that an edit moves no cut but those beside it.
_AFTER_A_ROUND_MINUTE = "|".join(rf"(?<=0,\ .{{{length}}}\(UTC\)\n)" for length in range(11, 19))
_CUT = re.compile(rf"\n(?:(?==)|(?<=\)\n)(?:{_AFTER_A_ROUND_MINUTE}))")
# What a line costs in memory beside its text, by tracemalloc.
_LINE_BYTES = 280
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


# The first fields of a `Line`, as far as `time`.
_Row = tuple[int, str, int, str, str, int, bool, str | None, datetime | None]


class _Indentation(NamedTuple):
    """Where a part leaves off. An outdent moves the margin, which moves back at the next line
    there once the outdented comment is signed."""

    margin: int = 0
    outdenting: bool = False
    prefix: str = ""
    depth: int = 0


@dataclass(slots=True)
class _Part:
    source: str
    said: str
    breaks: int
    # The lines' numbers count from the part's start.
    rows: list[_Row]
    indentation: _Indentation

    def __sizeof__(self) -> int:
        # Its lines are a copy of the text, in which most characters take one byte.
        said = 0 if self.said is self.source else getsizeof(self.said) + len(self.said) // 2
        return len(self.source) + said + (len(self.rows) + 3) * _LINE_BYTES


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    _parts: list[_Part]

    @cached_property
    def source(self) -> str:
        return "".join([part.source for part in self._parts])

    @cached_property
    def said(self) -> str:
        """The source without hidden and quoted text."""
        return "".join(self.said_parts)

    @property
    def said_parts(self) -> list[str]:
        """`said` in runs of whole lines, most of which the page's next revision has too."""
        return [part.said for part in self._parts]


def by_time(lines: Iterable[Line]) -> list[Line]:
    """The dated lines, earliest first."""
    return sorted(filter(_TIME, lines), key=_TIME)


def check_size(size: int, name: str) -> None:
    if size > MAX_PAGE_BYTES:
        raise BotError(f"{name} is larger than 2 MiB, which is the limit for a wiki page.")


def read_page(wikitext: str) -> Page:
    """The lines are new at each call, and the caller's to change."""
    if len(wikitext) > MAX_PAGE_BYTES // 4:
        check_size(len(wikitext[: MAX_PAGE_BYTES + 1].encode(errors="replace")), "The page")
    parts = _parts(markup.tidy(wikitext) if "\r" in wikitext else wikitext)
    lines: list[Line] = []
    first = 1
    for part in parts:
        lines += [
            Line(first + number, prefix, depth, source, unstruck, heading, signed, author, time)
            for number, prefix, depth, source, unstruck, heading, signed, author, time in part.rows
        ]
        first += part.breaks
    return Page(lines, parts)


def _parts(text: str) -> list[_Part]:
    """A part that leaves markup open takes in more of the page. Doubling keeps that linear."""
    cuts = [0, *map(re.Match.start, _CUT.finditer(text)), len(text)]
    parts = []
    start, stride, last, indentation = 0, 1, len(cuts) - 1, _Indentation()
    while start < last:
        end = min(start + stride, last)
        if part := _read_part(text[cuts[start] : cuts[end]], indentation, end == last):
            parts.append(part)
            start, stride, indentation = end, 1, part.indentation
        else:
            stride *= 2
    return parts


@remembered
def _read_part(text: str, indentation: _Indentation, ends_page: bool) -> _Part | None:
    """None if its reading depends on what follows."""
    source = shown = said = markup.tidy(text)
    if has_tags := markup.has_silencing_tags(source):
        shown = markup.folded(source)
        said = markup.without_footnotes(markup.without_hidden(shown))
    said = markup.without_usual_quotes(said)
    if has_templates := markup.has_unusual_templates(said):
        said = with_missing_signatures(markup.without_quotes(markup.with_defaults(said)))
    unstruck, is_open = markup.struck_and_open(said) if has_tags or has_templates else (said, False)
    if is_open and not ends_page:
        return None
    raws = shown.split("\n")
    texts = raws if said is shown else said.split("\n")
    remains = texts if unstruck is said else unstruck.split("\n")
    rows, indentation = _rows(zip(count(), raws, texts, remains, strict=False), indentation)
    return _Part(source, said, len(raws) - 1, rows, indentation)


def _rows(
    lines: Iterable[tuple[int, str, str, str]], indentation: _Indentation
) -> tuple[list[_Row], _Indentation]:
    """The fields of each `Line`, from its number and its text as written, said and unstruck."""
    rows: list[_Row] = []
    margin, outdenting, prefix, depth = indentation
    for number, raw, text, unstruck in lines:
        if not text or not (start := _LINE_START.match(text)):
            continue
        marks, outdent = start.groups()
        if unstruck == raw:
            # One copy is enough to remember.
            unstruck = raw
        if not marks:
            if unstruck.isspace() and "(" not in text:
                continue
            if text[0] == "=" and (level := _heading_level(text)):
                signature = _heading_signature(text)
                rows.append((number, "", 0, raw, _title(unstruck), level, *signature))
                margin, outdenting, prefix, depth = _Indentation()
                continue
        if outdent:
            margin, outdenting = min(max(depth + 1 - len(marks), 0), _WIDEST_MARGIN), True
        if marks:
            prefix, depth = marks, len(marks) + margin
        # The rest of a quotation of several lines stays at the depth where it began.
        elif text[0] != markup.GAP or raw.startswith(("{{", "<")):
            prefix, depth = "", (margin := margin if outdenting else 0)
        if not (found := signatures(text)):
            rows.append((number, prefix, depth, raw, unstruck, 0, False, None, None))
            continue
        outdenting, begin = False, 0
        if len(found) == 1:
            author, time, _ = found[0]
            rows.append((number, prefix, depth, raw, unstruck, 0, True, author, time))
            continue
        for author, time, end in found:
            piece, begin = slice(begin, end if end < found[-1][2] else None), end
            rows.append(
                (number, prefix, depth, text[piece], unstruck[piece], 0, True, author, time)
            )
    return rows, _Indentation(margin, outdenting, prefix, depth)


def _heading_level(text: str) -> int:
    text = text.rstrip()
    return min(6, len(text) - len(text.lstrip("=")), len(text) - len(text.rstrip("=")))


def _title(heading: str) -> str:
    return heading.strip().strip("= ")


def _heading_signature(heading: str) -> tuple[bool, str | None, datetime | None]:
    """It takes a time: "Comments by Bo (talk)" names a reviewer, and signs nothing."""
    if ":" in heading:
        for author, time, _ in signatures(_title(heading)):
            if time:
                return True, author, time
    return False, None, None
