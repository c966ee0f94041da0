"""Reads a featured article nomination."""

import re
from collections.abc import Collection, Iterable
from itertools import takewhile

from fac_bot.discussion.lines import Line, Page, by_time
from fac_bot.discussion.model import Evidence
from fac_bot.discussion.signatures import users_in
from fac_bot.discussion.threads import Thread, comments_of, threads_of
from fac_bot.processes.fac import titles
from fac_bot.processes.fac.closing import closing_of
from fac_bot.processes.fac.declarations import plain_words
from fac_bot.processes.fac.model import Nomination
from fac_bot.processes.fac.reviews import review_parts, reviews_of
from fac_bot.processes.fac.stances import stances_of
from fac_bot.processes.fac.waits import is_coordinating, waits_of
from fac_bot.util.titles import page_title

_NOMINATOR_LINE = re.compile(r"(?:<[^<>]*+>|[\s:;*'])*+Nominator(?:s|\(s\))?\W{0,4}:", re.I)
_ARTICLE = re.compile(r"\[\[([^\[\]|]+)")
_OPENS_A_VOTE = re.compile(
    r"""\*?\s*+(?:<(?:s|del)>)?('''|<b>)?\s*+(?:(?:weak|strong|leaning|conditional)\ )?
    (?:support|oppose|object|neutral|comments?|co-?ord\w*)(?(1)\b|[.,:!])""",
    re.I | re.X,
)
_WITHDRAWS = re.compile(
    r"""(?: \b(?:like|wish|want|going|decided|best|prefer)\ to | \bi(?:'ll|\ will|\ hereby|\ am|'m)?
      | \bplease | \b(?:can|could)\ (?:you|we|someone|a\ coord\w+)(?:\ please)? | \brequest(?:ing)?
      | ^ | [.!]\ )\s*'*
    (?: withdraw(?:ing|al|n)?'*(?:\s*(?:[.!,:–—-]|$)|\ for\ now
          |\ (?:of\ )?(?:it|this)\s*(?:[.,?]|for))
      | (?:withdraw(?:ing|al\ of)?|archive|close)'*\ (?:this|the|my)\ (?:nom|fac|candida) )
    | \b(?:this|nomination|fac|it)\ (?:to\ )?be\ withdrawn""",
    re.X,
)
_HEDGED = re.compile(r"\b(?:if|not|unless|whether|rather than|should i)\b|n't")
_MY_FIRST = re.compile(
    r"""my\ (?:very\ )?first\ (?:ever\ )?
    (?:fac?\b|featured\ article|nomination|time\ (?:at\ fac|nominating))
    (?!(?:\ \w+)?\ (?:in|since|of|for|on|about)\b)""",
    re.X,
)
_THEIR_FIRST = re.compile(r"first[- ]time (?:fac )?nom|(?:your|nominator's) first (?:fac|nom)")
_HEADER_LINES = 12
_LATEST_LINES = 12


def read(page: Page, title: str | None) -> Nomination:
    outcome, closed, lines = closing_of(page)
    nominators, opening = _nominators(lines)
    # Below the nomination, every heading is a reviewer's, even one typed at too high a level.
    for line in lines:
        if 0 < line.heading < 4 and opening and line.number > opening.number:
            line.heading = 4
    threads = threads_of(lines, nominators, _opens_a_vote, deepest_heading=4)
    parts = review_parts(threads, nominators)
    stances, firm = stances_of(threads, parts, nominators)
    comments = comments_of(threads)
    notes = [thread for thread in threads if thread.guests and is_coordinating(thread)]
    return Nomination(
        kind="fac",
        title=title,
        comments=comments,
        subject=_article(lines) or (title and titles.subject_of(title)),
        nominators=nominators,
        opened=(opening and opening.time) or next((c.time for c in comments if c.time), None),
        outcome=outcome,
        closed=closed,
        stances=tuple(stance for stance in stances if stance.strength != "leaning"),
        leanings=tuple(stance for stance in stances if stance.strength == "leaning"),
        withdrawal=_withdrawal(lines, nominators),
        reviews=reviews_of(parts, firm),
        waits=waits_of(threads, parts, stances, nominators),
        first_nomination=_is_first_nomination(threads, notes, nominators),
        coordinators=tuple(dict.fromkeys(note.guests[0].author or "" for note in notes)),
    )


def _opens_a_vote(line: Line) -> re.Match[str] | None:
    return _OPENS_A_VOTE.match(line.source)


def _article(lines: list[Line]) -> str | None:
    heading = next((line for line in lines[:_HEADER_LINES] if line.heading), None)
    link = heading and heading.heading <= 3 and _ARTICLE.match(heading.unstruck.lstrip("'"))
    return page_title(link[1]) if link else None


def _nominators(lines: list[Line]) -> tuple[tuple[str, ...], Line | None]:
    """The nominators and the line that dates the nomination.

    The `Nominator(s)` line is dropped from `lines` where the statement below it is signed too.
    """
    header = lines[:_HEADER_LINES]
    first = next((line for line in header if _NOMINATOR_LINE.match(line.unstruck)), None)
    if first is not None:
        pieces = [line for line in header if line.number == first.number]
        if users := tuple(users_in(" ".join(line.unstruck for line in pieces))):
            below = lines[lines.index(pieces[-1]) + 1 :]
            statement = takewhile(lambda line: not line.heading and not line.prefix, below)
            signed_again = any(line.author in users for line in statement)
            for line in pieces:
                line.depth, line.prefix = 0, ""
                if signed_again:
                    lines.remove(line)
            return users, first
    first = next((line for line in lines if line.author), None)
    return ((first.author,), first) if first and first.author else ((), None)


def _withdrawal(lines: Iterable[Line], nominators: Collection[str]) -> Evidence | None:
    """A request to withdraw, unless the nominators have long since gone on working."""
    for line in by_time([line for line in lines if line.author in nominators])[-_LATEST_LINES:]:
        lowered = line.unstruck.lower()
        if "withdr" in lowered or "archive" in lowered or "close" in lowered:
            for sentence in plain_words(line.unstruck).split(". "):
                request = _WITHDRAWS.search(sentence)
                if request and not _HEDGED.search(sentence, 0, request.end()):
                    return line.evidence
    return None


def _is_first_nomination(
    threads: list[Thread], notes: list[Thread], nominators: Collection[str]
) -> bool:
    """Whether the page itself says so: a sole nominator's statement, or a coordinator's note."""
    statement = (x.unstruck for t in threads[:2] for x in t.lines if x.author in nominators)
    if len(nominators) == 1 and _MY_FIRST.search(" ".join(statement).lower()):
        return True
    return any(_THEIR_FIRST.search(x.unstruck.lower()) for note in notes for x in note.guests)
