"""Finds what a nomination is still waiting for: reviews not finished, questions not answered."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime

from fac_bot.discussion.lines import Line, by_time
from fac_bot.discussion.model import Stance
from fac_bot.discussion.signatures import users_in
from fac_bot.discussion.threads import Thread
from fac_bot.processes.fac.declarations import plain_words
from fac_bot.processes.fac.model import Wait
from fac_bot.processes.fac.promises import is_only_a_promise, promises_more
from fac_bot.processes.fac.reviews import Part

_NO_FULL_REVIEW = re.compile(
    r"drive[- ]?by|fly[- ]?by|not a (?:full )?review|\bnotes?\b|query", re.I
)
_FINISHED = re.compile(
    r"""\bno\ (?:further|more|other)\ (?:comments|concerns|issues|points)
    | \bnothing\ (?:else|further|more) | \b(?:not|won't)\ (?:be\ )?(?:\w+\ ){0,2}(?:support|oppos)
    | \b(?:points|concerns|comments)\ (?:\w+\ ){1,2}(?:met|addressed|resolved) | \babstain""",
    re.X,
)
_QUESTION = re.compile(r"\?(?!\w)")
_ENDING, _LAST_WORDS = 800, 300


def waits_of(
    threads: Sequence[Thread],
    parts: Iterable[Part],
    stances: Iterable[Stance],
    nominators: Collection[str],
) -> tuple[Wait, ...]:
    last = {line.author or "": line for line in by_time([x for t in threads for x in t.signed])}
    decided = {s.user: s.time for s in stances if s.strength != "leaning"}
    checking = {line for part in parts for line in part.lines}
    reviews = _open_reviews(threads, last, decided, checking, nominators)
    return (*reviews, *_open_questions(threads, last, nominators))


def _open_reviews(
    threads: Sequence[Thread],
    last: dict[str, Line],
    decided: dict[str | None, datetime | None],
    checking: set[Line],
    nominators: Collection[str],
) -> Iterator[Wait]:
    """Judge each reviewer by their last comment, in their own section if they have one."""
    own: dict[str, list[Line]] = {}
    for thread in filter(_is_a_review, threads):
        if thread.guests and (owner := thread.guests[0].author):
            own.setdefault(owner, []).extend([x for x in thread.guests if x.author == owner])
    for user, latest in last.items():
        if not user or user in nominators:
            continue
        lines = own.get(user, [])
        line = (by_time([x for x in lines if x.signed]) or [latest])[-1]
        if line.time is None or (user in decided and (decided[user] or line.time) >= line.time):
            continue
        # A signature may stand alone, below the words that it signs.
        words = plain_words(" ".join([x.unstruck for x in line.comment[-2:]])[-_ENDING:])
        if promises_more(words):
            only_promised = len(lines) <= 2 and is_only_a_promise(words)
            yield Wait(
                user, "promised" if only_promised else "unfinished", line.time, line.evidence
            )
            continue
        made_points = user not in decided and line not in checking and any(x.prefix for x in lines)
        if made_points and not _FINISHED.search(words[-_LAST_WORDS:]):
            yield Wait(user, "unfinished", line.time, line.evidence)


def is_coordinating(thread: Thread) -> bool:
    """Whether its heading or first words mark a thread as a coordinator's note."""
    opening = thread.heading.unstruck if thread.heading and thread.opens_section else ""
    if thread.lines and thread.lines[0].body.startswith("'''"):
        opening += thread.lines[0].unstruck[:30]
    opening = opening.lower()
    return "coord" in opening or "co-ord" in opening or "delegate" in opening


def _is_a_review(thread: Thread) -> bool:
    heading = thread.heading
    return bool(
        thread.opens_section
        and heading
        and heading.heading > 3
        and not is_coordinating(thread)
        and not _NO_FULL_REVIEW.search(heading.unstruck)
    )


def _open_questions(
    threads: Sequence[Thread], last: dict[str, Line], nominators: Collection[str]
) -> Iterator[Wait]:
    """A question is open until someone else speaks in its thread, or a user it names anywhere."""
    for thread in threads:
        line = next(reversed(by_time(thread.signed)), None)
        if not (line and line.author and (time := line.time)) or line.author in nominators:
            continue
        text = " ".join([x.unstruck for x in line.comment])
        if "?" not in text or not _QUESTION.search(plain_words(text)):
            continue
        asked = (last[user].time for user in users_in(text) if user in last and user != line.author)
        if any(spoke and spoke > time for spoke in asked):
            continue
        official = is_coordinating(thread) and thread.signed[0].author == line.author
        yield Wait(
            line.author, "coordinator's question" if official else "question", time, line.evidence
        )
