"""Finds a request's voting sections, and who has cast a vote in them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from fac_bot.discussion import markup
from fac_bot.discussion.lines import Line
from fac_bot.discussion.model import Side, Stance, Strength
from fac_bot.discussion.threads import Thread
from fac_bot.discussion.timestamps import MINUTES
from fac_bot.util.times import LONG_AGO

_SIDES: dict[str, Side] = {"sup": "support", "opp": "oppose", "neu": "neutral"}
_SIDE = re.compile(r"(support|oppose|opposition|neutral)(?:s|rs|ers|\ votes)?\W*(?:\d+\W*)?", re.I)
_ENDS_THE_VOTES = re.compile(r"(?:general )?(?:comments?|discussion|questions?)\b", re.I)
_SHOWN_ANCHOR = re.compile(
    r"\{\{\s*(?:v|vis|visible[ _]?)anc(?:hor)?\s*\|([^{}|]*+)[^{}]*+\}\}", re.I
)
_TEMPLATE = re.compile(r"\{\{[^{}]*\}\}")
_BOLD_LINE = re.compile(r"(?:;|''')\s*(.{1,40}?)(?:''')?[\s:]*|=+(.{1,40}?)=+")
_LONGEST_LABEL, _VOTE_LENGTH = 300, 20
_STRENGTH = re.compile(r"[\s#']*+(?:very |extremely )?(?:(strong)|weak)", re.I)
_STRENGTH_ANYWHERE = re.compile(r"\b(?:(strong)|weak)", re.I)
_TAKEN_BACK = re.compile(
    r"\b(?:mov(?:ed|ing)|withdr[ae]w|struck|strik(?:e|ing)|switch|retract|abstain|no longer)", re.I
)
# "to '''strong support'''", or a bold word. A side that is left, denied or struck is not named.
_NEW_SIDE = re.compile(
    r"""(?: ^\W*+ | (?<!able\ )\b(?:to|now|still)\ (?:an?\ |the\ )?["']*+ | '''(?=\w) )
    (?:(?!no|from|strik|struck|withdr|retract|mov|switch|chang|can|i\b)\w++[ -]){0,2}?
    (sup(?=port)|opp(?=os)|neu(?=tral)) \w++ (?!\W*+(?:withdrawn|struck|retracted))""",
    re.I | re.X,
)
_ONLY_STRONGER = re.compile(r"\bto\W+(?:strong|weak|full)\w*\W*(?:[.,!]|\[\[)", re.I)
_CLERKS = re.compile(r"^\W*<s|\b(?:dup|already|twice|second|indent|str[iu]|moved|voted)", re.I)
# What shows that a line beneath an unsigned vote is someone else's.
_REPLIES = re.compile(
    r"""^(?:<small>)? (?: @ | \{\{\s*(?:ping|u|re|yo|reply[ _]?to)\s*\| | \[\[User:[^\]]*\]\][,:]
      | (?:why|how|what|which|can|could|would|care|do|did|are)\b[^.?]*+\? )
    | \b (?: unsigned | (?:please|forgot\ to|did\ not|didn't)\ sign
      | your\ (?:!?vote|oppose|support) ) \b""",
    re.I | re.X,
)


class _Vote(NamedTuple):
    stance: Stance
    # Whether the voter is only inferred, from a signature beneath the vote's own line.
    is_inferred: bool
    # Someone else who signs last on the vote's own line, and does not write as a clerk.
    cosigner: Line | None = None


def label_of(line: Line) -> str | None:
    """What a reader sees of a heading, or of a short bold line that serves as one."""
    text = line.unstruck
    if not line.heading and (line.prefix or line.signed or len(text) > _LONGEST_LABEL):
        return None
    if "{{" in text:
        text = _TEMPLATE.sub("", _SHOWN_ANCHOR.sub(r"\1", text))
    text = markup.visible(text).strip()
    if line.heading:
        return text.strip("' ")
    bold = _BOLD_LINE.fullmatch(text)
    return (bold[1] or bold[2]).strip("' ") if bold else None


def mark_sections(lines: Iterable[Line]) -> dict[Line, Side]:
    """The headings of the voting sections. Bold lines that serve as headings become headings."""
    sides: dict[Line, Side] = {}
    voting: Line | None = None
    for line in lines:
        if line.prefix or (name := label_of(line)) is None:
            continue
        side, is_other = _SIDE.fullmatch(name), _ENDS_THE_VOTES.match(name)
        if side or is_other:
            line.heading = line.heading or 5
        if side:
            sides[line], voting = _SIDES[side[1][:3].lower()], line
        elif voting and line.heading > voting.heading and not is_other:
            # A subheading, such as an arbitrary break in a long list.
            sides[line] = sides[voting]
        elif line.heading:
            voting = None
    return sides


def is_vote(line: Line) -> bool:
    return line.prefix == "#" and line.unstruck[:1] == "#" and line.unstruck[1:2] != ";"


def votes_in(
    threads: Iterable[Thread], sides: Mapping[Line, Side], candidate: str | None
) -> list[Stance]:
    """Every vote that has not been taken back. A user may have several."""
    votes = [
        vote
        for thread in threads
        if (heading := thread.heading) and heading in sides
        if (vote := _vote(thread, sides[heading]))
    ]
    if not any(vote.is_inferred or vote.cosigner for vote in votes):
        return [vote.stance for vote in votes]
    counts = Counter([candidate, *(vote.stance.user for vote in votes)])
    return [_settled(vote, counts) for vote in votes]


def one_each(votes: list[Stance]) -> tuple[tuple[Stance, ...], tuple[str, ...]]:
    """Each user's last vote and every unsigned one, and the users who voted twice."""
    counts = Counter([vote.user for vote in votes if vote.user])
    duplicates = tuple(user for user, count in counts.items() if count > 1)
    if not duplicates:
        return tuple(votes), ()
    repeated = [vote for vote in votes if vote.user and counts[vote.user] > 1]
    last = {vote.user: vote for vote in sorted(repeated, key=lambda v: v.time or LONG_AGO)}
    return tuple(vote for vote in votes if last.get(vote.user, vote) is vote), duplicates


def _settled(vote: _Vote, counts: Counter[str | None]) -> Stance:
    """A doubtful signature must not cost its user the vote that they have elsewhere."""
    stance, is_inferred, cosigner = vote
    if counts[stance.user] > 1 and is_inferred:
        return replace(stance, user=None, time=None)
    if counts[stance.user] > 1 and stance.user and cosigner and not counts[cosigner.author]:
        return replace(stance, user=cosigner.author, time=cosigner.time)
    return stance


def _vote(thread: Thread, side: Side) -> _Vote | None:
    if not thread.lines or not is_vote(first := thread.lines[0]):
        return None
    signer: Line | None = first
    worded = _STRENGTH.match(first.unstruck)
    if not first.signed:
        if not first.body.strip():
            return None
        signer = next((line for line in thread.signed if not line.heading), None)
        if signer and _REPLIES.search(signer.body):
            signer = None
    elif "   " in first.unstruck and _is_struck(first):
        if (again := _cast_again(thread.lines, side)) is None:
            return None
        signer, words = again
        worded = _STRENGTH_ANYWHERE.search(words)
    strength: Strength = "plain" if not worded else "strong" if worded[1] else "weak"
    user, time = (signer.author, signer.time) if signer else (None, None)
    cosigner = _cosigner(thread.lines) if len(thread.lines) > 1 else None
    return _Vote(Stance(user, side, time, first.evidence, strength), not first.signed, cosigner)


def _cosigner(lines: list[Line]) -> Line | None:
    last = [line for line in lines if line.number == lines[0].number][-1]
    return last if last.author != lines[0].author and not _CLERKS.search(last.unstruck) else None


def _is_struck(vote: Line) -> bool:
    """With its signature, though nobody has indented it yet."""
    starts_struck = vote.unstruck.replace("'", "").startswith("#   ")
    return starts_struck and vote.time is not None and not MINUTES.search(vote.unstruck)


def _cast_again(lines: list[Line], side: Side) -> tuple[Line, str] | None:
    """The line in which the author of a struck vote stays on its side, and in what words."""
    first = lines[0]
    for line in reversed(lines):
        if line.author != first.author or not line.signed:
            continue
        if named := list(_NEW_SIDE.finditer(line.unstruck)):
            return (line, named[-1][0]) if _SIDES[named[-1][1].lower()] == side else None
        if line is not first and line.number == first.number:
            if stronger := _ONLY_STRONGER.search(line.unstruck):
                return line, stronger[0]
            return None if _TAKEN_BACK.search(line.unstruck) else (line, line.body[:_VOTE_LENGTH])
    return None
