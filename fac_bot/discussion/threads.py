"""Gives each unsigned line to the signature that it belongs to, and gathers the comments.

Reviewers write many bullets and sign once, while the *hosts* (the nominators, or the candidate)
answer in between. So the next signature on the page is often the wrong one.
"""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from fac_bot.discussion.lines import Line
from fac_bot.discussion.model import Comment

_ANSWER = re.compile(
    r"""[*\#:{' ]*+(?:(?:all|both|now)\ )?(?:done|fixed|added|changed|removed|rephrased|reworded
    |linked|corrected|replaced|sorted|amended|clarified|tweaked|trimmed|unlinked|gone|oops)\b""",
    re.I | re.X,
)
# "Support, with two comments:"
_LEADS_IN = re.compile(
    r""":[^\w:]*+$ | comment | below | following | point | quibble | nit | quer | suggestion | thing
    | note | example | instance""",
    re.I | re.X,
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
    if (heading := thread.heading) and heading.signed and thread.opens_section:
        _sign_by_heading(thread, heading)
    # Unsigned lines not yet claimed: points by depth, answers, and those since the last signature.
    points: list[list[Line]] = []
    answers: list[Line] = []
    run: list[Line] = []
    parents: list[Line] = []
    answer_prefix = None
    guests = {line.author for line in thread.signed if line.author not in hosts}
    opens_with_a_vote = bool(lines and opens(lines[0]))
    orphan = _orphan(thread, hosts) if opens_with_a_vote else None
    for line in lines:
        if line.heading:
            thread.signed += [line] if line.signed else []
            continue
        depth = line.depth
        while parents and parents[-1].depth >= depth:
            parents.pop()
        if not line.signed:
            if line is orphan:
                parents.append(line)
                continue
            run.append(line)
            if parents and hosts and _answers(line, parents[-1], hosts, answer_prefix):
                line.is_answer, answer_prefix = True, line.prefix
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
                goes_on = bool(run) and ":" not in line.prefix
                may_be_the_voter = depth <= 2 and guests <= {line.author}
                goes_on = goes_on or (may_be_the_voter and opens_with_a_vote)
                # The first to sign under a reviewer's heading has written all that is above.
                goes_on = goes_on or (depth <= 1 and not guests and _is_headed(thread))
                floor = 0 if goes_on and not _ADDRESSED.match(line.body) else depth
                while len(points) > floor:
                    _claim(points.pop(), line)
            run = []
            if not is_host:
                guests.add(line.author)
        parents.append(line)
    if any(points):
        _claim_leftovers(thread, hosts, orphan)
    thread.guests = [line for line in lines if line.author and line.author not in hosts]


def _sign_by_heading(thread: Thread, heading: Line) -> None:
    """A signature in a heading covers the unsigned lines beneath it that are no replies."""
    thread.signed.append(heading)
    unsigned = takewhile(lambda line: not line.signed and ":" not in line.prefix, thread.lines)
    _claim(unsigned, heading)


def _is_headed(thread: Thread) -> bool:
    """By a heading of its own, and not by the page's title."""
    return bool(thread.opens_section and thread.heading and thread.heading.heading > 3)


def _orphan(thread: Thread, hosts: Collection[str]) -> Line | None:
    """An unsigned vote that leads into nothing, with someone else's bullet next."""
    vote, *rest = thread.lines
    if vote.signed or vote.prefix != "*":
        return None
    following = next(
        (x for x in rest if x.author not in hosts and (x.signed or not x.prefix.endswith(":"))),
        None,
    )
    if not (following and following.signed and following.prefix == "*"):
        return None
    is_own_section = (
        thread.heading and (following.author or "?").lower() in thread.heading.source.lower()
    )
    return None if is_own_section or _LEADS_IN.search(vote.unstruck) else vote


def _answers(line: Line, parent: Line, hosts: Collection[str], answer_prefix: str | None) -> bool:
    """`answer_prefix` is how the last unsigned answer was indented."""
    if parent.is_answer or parent.author in hosts:
        return False
    if (parent.prefix or parent.signed) and line.prefix.count(":") > parent.prefix.count(":"):
        return True
    return (line.prefix == answer_prefix and line.prefix != "*") or _ANSWER.match(
        line.unstruck
    ) is not None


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


def _claim_leftovers(thread: Thread, hosts: Collection[str], orphan: Line | None) -> None:
    """Points go to the next reviewer who signs, or else to the one who opened the section."""
    reviewers = [line for line in thread.signed if line.author not in hosts]
    first = thread.lines[0]
    leads_in = reviewers[:1] == [first] and not first.depth and _LEADS_IN.search(first.body[:30])
    signature = reviewers[0] if reviewers and (leads_in or _is_headed(thread)) else None
    for above, line in reversed(list(pairwise([None, *thread.lines]))):
        assert line is not None
        if line.signed and line.author not in hosts:
            # Someone who only chips in among another's points has not written those above.
            chips_in = ":" in line.prefix[1:] and above and above.author not in (None, line.author)
            signature = signature if chips_in and signature else line
        elif line.claimed or line.signed or line.heading or line.is_answer or line is orphan:
            continue
        elif hosts and above and _is_a_last_reply(line, above):
            line.is_answer = True
        elif signature:
            _claim((line,), signature)


def _is_a_last_reply(line: Line, above: Line) -> bool:
    """Nobody signs after it, and it stands under a signed point that does not lead into a list."""
    is_under_a_point = above.signed and above.prefix in ("*", "#") and line.depth > above.depth
    return is_under_a_point and not (above.body.startswith("'''") or _LEADS_IN.search(above.body))
