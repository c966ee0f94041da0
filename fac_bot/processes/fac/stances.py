"""Follows each reviewer's declarations to the stance that stands."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from fac_bot.discussion.lines import Line, by_time
from fac_bot.discussion.model import Scope, Side, Stance
from fac_bot.discussion.threads import Thread
from fac_bot.processes.fac.declarations import Declaration, declarations, lines_naming_a_side
from fac_bot.processes.fac.reviews import Part

_LONG_AGO = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class _Declared:
    declaration: Declaration
    line: Line
    # The signed or attributed line that dates it; for a heading, the reviewer's last.
    dated_by: Line
    thread: Thread
    scope: Scope | None


def stances_of(
    threads: Sequence[Thread], parts: Iterable[Part], nominators: Collection[str]
) -> tuple[list[Stance], dict[Line, Side]]:
    """One stance for each reviewer, leanings included, and the lines where a firm one stands."""
    scopes = _section_scopes(parts)
    by_user: dict[str, list[_Declared]] = defaultdict(list)
    for section in _sections(threads):
        for said in _said_in(section, scopes):
            by_user[said.dated_by.author or ""].append(said)
    stances = []
    firm: dict[Line, Side] = {}
    answered: dict[Thread, set[str | None]] = {}
    for user, history in by_user.items():
        standing = _standing(history)
        firm |= {s.line: s.declaration.side for s in standing if _is_firm(s)}
        if standing:
            said = min(standing, key=_precedence)
            if said.thread not in answered:
                answered[said.thread] = _answered(said.thread, nominators)
            stances.append(
                Stance(
                    user=user,
                    side=said.declaration.side,
                    time=said.dated_by.time,
                    evidence=said.line.evidence,
                    strength=said.declaration.strength,
                    scope=said.scope or "content",
                    answered=user in answered[said.thread],
                )
            )
    return stances, firm


def _section_scopes(parts: Iterable[Part]) -> dict[Line, Scope]:
    return {
        line: "image" if part.checks[0] == "image" else "source"
        for part in parts
        if not _covers_content_too(part.opener)
        for line in (part.opener, *part.own)
    }


def _covers_content_too(opener: Line) -> bool:
    """As in "Comments and image review by Bo"."""
    words = opener.unstruck[:80].lower()
    return any(f"{w} and " in words for w in ("prose", "comments", "support", "content"))


def _sections(threads: Sequence[Thread]) -> list[list[Thread]]:
    sections: list[list[Thread]] = []
    for thread in threads:
        if thread.opens_section:
            sections.append([])
        sections[-1].append(thread)
    return sections


def _said_in(section: list[Thread], scopes: dict[Line, Scope]) -> list[_Declared]:
    said = [
        _Declared(declaration, line, line, thread, declaration.scope or scopes.get(line))
        for thread in section
        for line in lines_naming_a_side(thread.guests)
        for declaration in declarations(line.unstruck)
    ]
    heading = section[0].heading
    if heading and heading.heading > 3 and lines_naming_a_side([heading]):
        for headed in _said_by_heading(heading, section, scopes.get(heading)):
            _place(headed, said, [line for thread in section for line in thread.signed])
    return said


def _said_by_heading(
    heading: Line, section: list[Thread], scope: Scope | None
) -> Iterator[_Declared]:
    """A heading speaks for the signer whom it names, or else for the first reviewer under it."""
    signed = [(line, thread) for thread in section for line in thread.guests if line.signed]
    if not signed:
        return
    words = heading.source[:300].lower()
    authors = [line.author for thread in section for line in thread.guests if line.author]
    owner = next((a for a in authors if len(a) > 2 and a.lower() in words), authors[0])
    own = [(line, thread) for line, thread in signed if line.author == owner] or signed
    last, thread = max(own, key=lambda pair: pair[0].time or _LONG_AGO)
    for declaration in declarations(heading.unstruck, heading=True):
        yield _Declared(declaration, heading, last, thread, declaration.scope or scope)


def _place(headed: _Declared, said: list[_Declared], signed: list[Line]) -> None:
    """Add a heading's stance, unless the text says as much and may have moved on since."""
    user = headed.dated_by.author
    own = [s for s in said if s.dated_by.author == user and _is_firm(s)]
    if any(s.declaration.side == headed.declaration.side for s in own):
        return
    # The heading was edited after a reviewer's only comment, but may predate the last of several.
    several = sum(line.author == user for line in signed) > 1
    said.insert(0 if several else len(said), headed)


def _standing(history: list[_Declared]) -> list[_Declared]:
    """The last word on each scope."""
    by_scope: dict[Scope, _Declared] = {}
    for said in _in_time_order(history):
        side, scope = said.declaration.side, said.scope or "content"
        if said.declaration.retracts:
            by_scope = {k: s for k, s in by_scope.items() if s.declaration.side != side}
            continue
        earlier = by_scope.get(scope)
        if earlier and _is_firm(earlier) and not _is_firm(said):
            # A leaning ends a firm stance only if it is a bold change of sides, made later.
            changes_sides = said.declaration.bold and earlier.declaration.side != side
            if not changes_sides or said.line is earlier.line:
                continue
        if said.scope is None and _is_firm(said):
            by_scope = {k: s for k, s in by_scope.items() if s.declaration.side != "oppose"}
        by_scope[scope] = said
    return list(by_scope.values())


def _in_time_order(history: list[_Declared]) -> list[_Declared]:
    dated, time = [], _LONG_AGO
    for said in history:
        time = said.dated_by.time or time
        dated.append((time, said))
    return [said for _, said in sorted(dated, key=lambda pair: pair[0])]


def _is_firm(said: _Declared) -> bool:
    return said.declaration.strength != "leaning" and not said.declaration.retracts


def _precedence(said: _Declared) -> tuple[bool, bool, bool]:
    """Of one reviewer's stances, an oppose of anything counts first, then that on the content."""
    return not _is_firm(said), said.declaration.side != "oppose", said.scope in ("image", "source")


def _answered(thread: Thread, nominators: Collection[str]) -> set[str | None]:
    """The users in a thread whose last comment there has a nominator's answer after it."""
    last = {x.author: x for x in by_time(thread.signed)}
    signed = max((_when(last[user]) for user in nominators if user in last), default=(_LONG_AGO, 0))
    unsigned = next((x.number for x in reversed(thread.lines) if x.is_answer and not x.claimed), 0)
    return {user for user, line in last.items() if signed > _when(line) or unsigned > line.number}


def _when(line: Line) -> tuple[datetime, int]:
    return line.time or _LONG_AGO, line.number
