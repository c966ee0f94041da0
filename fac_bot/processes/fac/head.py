"""Reads the head of a nomination: its article, its nominators and their statement."""

import re
from collections.abc import Collection, Iterable
from itertools import takewhile

from fac_bot.discussion.lines import Line
from fac_bot.discussion.signatures import users_in
from fac_bot.processes.fac.labels import OPENS_A_VOTE
from fac_bot.processes.fac.words import Cues
from fac_bot.util.titles import page_title

_NOMINATOR_LINE = re.compile(r"(?:<[^<>]*+>|[\s:;*'])*+Nominator(?:s|\(s\))?\W{0,4}:", re.I)
_ARTICLE = re.compile(r"\[\[([^\[\]|]+)")
# "This is my first FAC", "I have never nominated an article here before"
_MY_FIRST = re.compile(
    r"""(?: \b(?:my|our)\ (?:very\ )?first\ (?:ever\ |solo\ |real\ )?
        (?: (?:attempt|try|go|time|trip|visit|foray|run|crack|stab|outing|shot|venture)[ ]
            (?:(?:at|to|into|through|in)\ (?:an?\ |the\ )?)? )?
        (?: fac?\b | featured | nom(?:ination|inating)?\b | here\b | bringing\b )
        (?!(?:\ \w+){0,2}?\ (?:in|since|of|for|on|about)\b(?!\ (?:fa|featured|wiki))) )
    | \bfirst[-\ ]time(?:r\b|\ (?:fac\ )?nominator)
    | \b(?:i'm|i\ am)\ new\ (?:to\ (?:fa|this\ pro)|here)
    | \bnever\ (?:\w+\ )?(?:nominated|brought|been|taken|done|tried)\ (?:\w+\ ){0,3}
      (?:here|fac?\b|before)""",
    re.X,
)
_OF_A_FIRST = Cues("first", "new to", "new here", "never")
_THEIR_FIRST = re.compile(
    r"first[- ]time (?:fac )?nom|(?:your|nominator's|their) first (?:fac|nom|time|potential)"
)
# "'''Co-nominate and support'''", as before 2009.
_JOINS_IN = re.compile(r"\W*'''(?:support,? (?:as|and) )?co-?nom", re.I)
_HEADER_LINES = 12


def nominators_of(lines: list[Line]) -> tuple[tuple[str, ...], Line | None]:
    """The nominators and the line that dates the nomination.

    The `Nominator(s)` line is dropped from `lines` where the statement below it is signed too.
    """
    nominators, opening = _named(lines)
    joining = (x.author for x in lines[:_HEADER_LINES] if x.author and _JOINS_IN.match(x.unstruck))
    return tuple(dict.fromkeys([*nominators, *joining])), opening


def statement_of(lines: list[Line], nominators: Collection[str]) -> list[Line]:
    """The page down to the first signature of a nominator, and what they sign with it."""
    top = takewhile(lambda x: x.heading < 4 and (not x.signed or x.author in nominators), lines)
    head = list(top)
    signed = next((x for x in head if x.signed and not _NOMINATOR_LINE.match(x.unstruck)), None)
    signed = signed or next((x for x in head if x.signed), None)
    if signed is None:
        return [
            line for line in head if line.author is None and not OPENS_A_VOTE.match(line.source)
        ]
    return head[: head.index(signed) + 1]


def article_of(lines: list[Line]) -> str | None:
    heading = next((line for line in lines[:_HEADER_LINES] if line.heading), None)
    link = heading and heading.heading <= 3 and _ARTICLE.match(heading.unstruck.lstrip("'"))
    return page_title(link[1]) if link else None


def _named(lines: list[Line]) -> tuple[tuple[str, ...], Line | None]:
    header = lines[:_HEADER_LINES]
    first = next((line for line in header if _NOMINATOR_LINE.match(line.unstruck)), None)
    if first is not None:
        pieces = [line for line in header if line.number == first.number]
        if users := tuple(users_in(" ".join(line.unstruck for line in pieces))):
            below = lines[lines.index(pieces[-1]) + 1 :]
            statement = takewhile(lambda line: not line.heading and not line.prefix, below)
            signed_again = not {line.author for line in statement}.isdisjoint(users)
            for line in pieces:
                line.depth, line.prefix = 0, ""
                if signed_again:
                    lines.remove(line)
            return users, first
    first = next((line for line in lines if line.author), None)
    return ((first.author,), first) if first and first.author else ((), None)


def is_first_nomination(
    statement: list[Line], notes: Iterable[Line], nominators: Collection[str]
) -> bool:
    """Whether the page itself says so: a sole nominator's statement, or a coordinator's note."""
    said = " ".join(line.unstruck for line in statement).lower()
    if len(nominators) == 1 and _OF_A_FIRST.are_in(said) and _MY_FIRST.search(said):
        return True
    return any(_THEIR_FIRST.search(x.unstruck.lower()) for x in notes)
