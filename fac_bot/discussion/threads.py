"""Gives each unsigned line to the signature that it belongs to, and gathers the comments.

Reviewers write many bullets and sign once, while the *hosts* (the nominators, or the candidate)
answer in between. So the next signature on the page is often the wrong one.
"""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field

from fac_bot.discussion.lines import Line
from fac_bot.discussion.model import Comment

_ANSWER = re.compile(
    r"[*#:{' ]*+(?:done|fixed|added|changed|removed|rephrased|reworded|linked|corrected)\b", re.I
)
_ADDRESSED = re.compile(r"@|\{\{\s*(?:ping|u|re|yo|reply[ _]?to)\s*\||\[\[User:", re.I)


@dataclass(slots=True, eq=False)
class Thread:
    """A section, or the part of it from one vote to the next."""

    heading: Line | None
    lines: list[Line]
    opens_section: bool
    # Of `lines`: those with a signature, and those that belong to someone other than a host.
    signed: list[Line] = field(default_factory=list)
    guests: list[Line] = field(default_factory=list)


def threads_of(
    lines: Iterable[Line],
    hosts: Collection[str] = (),
    opens: Callable[[Line], object] = lambda line: False,
    deepest_heading: int = 6,
) -> list[Thread]:
    """Split at headings and where `opens` says so, and attribute the lines of each part."""
    last = Thread(None, [], True)
    threads = [last]
    for line in lines:
        if line.heading and (line.heading <= deepest_heading or not _under_a_review(last, line)):
            threads.append(last := Thread(line, [], True))
        elif (
            line.depth <= 1 and last.lines and opens(line) and line.number != last.lines[-1].number
        ):
            threads.append(last := Thread(last.heading, [line], False))
        else:
            last.lines.append(line)
    for thread in threads:
        _attribute(thread, hosts, opens)
    return threads


def comments_of(threads: Iterable[Thread]) -> tuple[Comment, ...]:
    """A comment for each signature, holding the lines that it signs."""
    comments = []
    for thread in threads:
        for line in thread.signed:
            depth, text = line.depth, line.source
            if line.signs:
                lines = line.comment
                depth = min(lines[0].depth, depth)
                text = "\n".join([x.source for x in lines])
            comments.append(Comment(line.author, line.time, depth, text))
    return tuple(comments)


def _under_a_review(thread: Thread, heading: Line) -> bool:
    """Whether this is a subheading of a reviewer's section, rather than of the page's title."""
    return thread.heading is not None and 3 < thread.heading.heading < heading.heading


def _attribute(thread: Thread, hosts: Collection[str], opens: Callable[[Line], object]) -> None:
    lines = thread.lines
    # Unsigned lines not yet claimed: points by depth, answers, and those since the last signature.
    points: list[list[Line]] = []
    answers: list[Line] = []
    run: list[Line] = []
    parents: list[Line] = []
    for line in lines:
        if line.heading:
            continue
        depth = line.depth
        while parents and parents[-1].depth >= depth:
            parents.pop()
        if not line.signed:
            run.append(line)
            if parents and hosts and _answers(line, parents[-1], hosts):
                line.is_answer = True
                answers.append(line)
            else:
                while len(points) <= depth:
                    points.append([])
                points[depth].append(line)
        else:
            thread.signed.append(line)
            is_host = line.author in hosts
            # Bullets at the margin are a reviewer's points, even if a host signs the next one.
            if run and run[-1].depth >= depth and not (is_host and line.prefix in ("*", "#")):
                _claim(_own_paragraphs(run, line), line)
            if is_host and answers:
                _claim(answers, line)
                answers = []
            elif points and not is_host:
                # A signature deeper down ends the points above only if it is no reply to them.
                goes_on = (run and ":" not in line.prefix) or (depth <= 2 and opens(lines[0]))
                floor = 0 if goes_on and not _ADDRESSED.match(line.body) else depth
                while len(points) > floor:
                    _claim(points.pop(), line)
            run = []
        parents.append(line)
    if any(points):
        _claim_leftovers(thread, hosts)
    thread.guests = [line for line in lines if line.author and line.author not in hosts]


def _answers(line: Line, parent: Line, hosts: Collection[str]) -> bool:
    if parent.is_answer or parent.author in hosts:
        return False
    if (parent.prefix or parent.signed) and line.prefix.count(":") > parent.prefix.count(":"):
        return True
    return _ANSWER.match(line.unstruck) is not None


def _own_paragraphs(run: list[Line], signature: Line) -> list[Line]:
    """The unsigned lines just above a signature, from the first one indented like it."""
    first = len(run)
    for index in reversed(range(len(run))):
        if run[index].depth < signature.depth:
            break
        if run[index].prefix == signature.prefix:
            first = index
    return [
        x
        for x in run[first:]
        if not x.is_answer
        or x.prefix.startswith(signature.prefix + "*")
        or x.prefix == signature.prefix
    ]


def _claim(lines: Iterable[Line], signature: Line) -> None:
    for line in lines:
        if not (line.claimed or line.signed):
            line.claimed, line.author, line.time = True, signature.author, signature.time
            if signature.signs is None:
                signature.signs = []
            signature.signs.append(line)


def _claim_leftovers(thread: Thread, hosts: Collection[str]) -> None:
    """Points go to the next reviewer who signs, or else to the one who opened the section."""
    reviewers = [line for line in thread.signed if line.author not in hosts]
    in_own_section = thread.opens_section and thread.heading and thread.heading.heading > 3
    signature = reviewers[0] if reviewers and in_own_section else None
    for line in reversed(thread.lines):
        if line.signed and line.author not in hosts:
            signature = line
        elif signature and not (line.heading or line.is_answer):
            _claim((line,), signature)
