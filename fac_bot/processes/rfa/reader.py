"""Reads a request for adminship or bureaucratship."""

import re
from collections import Counter
from datetime import UTC, datetime
from itertools import takewhile

from fac_bot.discussion import markup
from fac_bot.discussion.lines import Line, Page
from fac_bot.discussion.model import Evidence, Outcome, Side, Stance, Strength
from fac_bot.discussion.signatures import users_in
from fac_bot.discussion.threads import Thread, comments_of, threads_of
from fac_bot.discussion.timestamps import first_stamp, time_of
from fac_bot.processes.rfa import titles
from fac_bot.processes.rfa.model import LENGTH, Request, plausible
from fac_bot.util.titles import canonical, page_title

_SIDES: dict[str, Side] = {"sup": "support", "opp": "oppose", "neu": "neutral"}
_SIDE = re.compile(r"(support|oppose|opposition|neutral)(?:s|rs|ers|\ votes)?\W*(?:\d+\W*)?", re.I)
_BOLD_HEADING = re.compile(r"(?:;\s*|'''|<b>)([^\[\]\n]{1,40}?)(?:'''|</b>)?[\s:]*(?:<br ?/?>\s*)?")
_ENDS_THE_VOTES = re.compile(r"(?:general )?(?:comments?|discussion|questions?)\b", re.I)
_OWN_TITLE = re.compile(r"\[\[([^\[\]|]+)(?:\|([^\[\]]+))?\]\]")
_CATEGORY = re.compile(
    r"\[\[\s*category\s*:\s*(un)?successful[ _]requests[ _]for[ _](admin|bureaucrat)ship", re.I
)
_HOLD = re.compile(r"\{\{\s*(?:rf[ab]h|rf[ab][ _]?(?:on[ _])?hold)\s*[|}]", re.I)
_HOLD_NOTICE = re.compile(r"request for \w+ship\W*(?:is|has been) (?:\w+ ){0,2}'*on hold", re.I)
_NAMES_THE_END = re.compile(r"\b(?:end(?:s|ed|ing)?|closed?|final)\b", re.I)
_WITHDRAWS = re.compile(
    r"""\bI(?:\ am|'m|\ have|'ve|\ hereby|\ (?:would\ like|wish|want|have\ decided)\ to|'d\ like\ to
    |\ will|'ll)?\ (?:\w+ly\ )?'*withdraw(?:n|ing)?'*
    (?:\s*[.!]|\ (?:this|my|the|from\ this)\ (?:rf[ab]|request|nomination|candidacy))""",
    re.I | re.X,
)
_STRENGTH = re.compile(r"[\s#']*(?:very |extremely )?(?:(strong)|weak)", re.I)
_TAKEN_BACK = re.compile(r"\b(?:mov(?:ed|ing)|withdr[ae]w|struck|strik(?:e|ing)|switch)", re.I)
_CLOSING_NOTE = re.compile(r":''The (?:following|above) (?:\w+ )?discussion is preserved")
_HEADER_LINES, _HEADER_LENGTH = 40, 600


def read(page: Page, title: str | None) -> Request:
    lines = [line for line in page.lines if not _CLOSING_NOTE.match(line.source)]
    header = list(takewhile(lambda line: line.heading < 4, lines[:_HEADER_LINES]))
    title, candidate = _names(header, title)
    sides = _mark_sections(lines)
    header = list(takewhile(lambda line: line not in sides, header))
    end_line, end = _end(header)
    if end_line:
        lines.remove(end_line)
    threads = threads_of(lines, {candidate} if candidate else (), _is_vote)
    votes = [
        vote
        for thread in threads
        if thread.heading in sides and (vote := _vote(thread, sides[thread.heading], candidate))
    ]
    stances, duplicates = _one_each(votes)
    category = _CATEGORY.search(page.said)
    outcome: Outcome | None = None if not category else "fail" if category[1] else "pass"
    scheduled_end = end if outcome is None else None
    cast = plausible([vote.time for vote in votes if vote.time])
    return Request(
        kind="rfa",
        title=title,
        comments=comments_of(threads),
        subject=candidate,
        nominators=_nominators(lines, sides, candidate),
        opened=scheduled_end - LENGTH if scheduled_end else min(cast, default=None),
        outcome=outcome,
        closed=end if outcome else None,
        stances=stances,
        withdrawal=_withdrawal(lines, candidate),
        scheduled_end=scheduled_end,
        on_hold=outcome is None and _on_hold(page, header),
        duplicates=duplicates,
        bureaucratship=(title or "").startswith(titles.BUREAUCRATSHIP)
        or bool(category and category[2].lower() == "bureaucrat"),
    )


def _names(header: list[Line], title: str | None) -> tuple[str | None, str | None]:
    """The page's title and its candidate. The heading tells `Ash 2` from Ash's second request."""
    for line in header:
        if line.heading and (link := _OWN_TITLE.search(line.unstruck)):
            target = page_title(link[1])
            if target and titles.is_request(target):
                label = canonical(link[2] or "")
                named = label and target.partition("/")[2].startswith(label)
                return title or target, label if named else titles.subject_of(target)
    if title:
        return title, titles.subject_of(title)
    users = (user for line in header for user in users_in(line.unstruck[:_HEADER_LENGTH]))
    return None, next(users, None)


def _mark_sections(lines: list[Line]) -> dict[Line, Side]:
    """The headings of the voting sections. Bold lines that serve as headings become headings."""
    sides: dict[Line, Side] = {}
    voting: Line | None = None
    for line in lines:
        if line.heading:
            name = line.unstruck
        elif not line.prefix and (bold := _BOLD_HEADING.fullmatch(line.unstruck)):
            name = bold[1]
        else:
            continue
        side = _SIDE.fullmatch(markup.visible(name).strip("' "))
        if side or _ENDS_THE_VOTES.match(name):
            line.heading = line.heading or 5
        if side:
            sides[line], voting = _SIDES[side[1][:3].lower()], line
        elif voting and line.heading > voting.heading and not _ENDS_THE_VOTES.match(name):
            # A subheading, such as an arbitrary break in a long list.
            sides[line] = sides[voting]
        elif line.heading:
            voting = None
    return sides


def _is_vote(line: Line) -> bool:
    return line.prefix == "#" and not line.source.startswith("#;")


def _vote(thread: Thread, side: Side, candidate: str | None) -> Stance | None:
    if not thread.lines or not _is_vote(first := thread.lines[0]) or _is_void(thread.lines):
        return None
    signer = next(iter(thread.signed), None)
    user, time = (signer.author, signer.time) if signer else (None, None)
    if signer is not first and user == candidate:
        user = time = None
    worded = _STRENGTH.match(first.unstruck)
    strength: Strength = "plain" if not worded else "strong" if worded[1] else "weak"
    return Stance(user, side, time, first.evidence, strength)


def _is_void(lines: list[Line]) -> bool:
    """An empty number, or a vote struck with its signature that nobody has indented yet."""
    first = lines[0]
    if not (first.signed and first.time) or "(UTC" in first.unstruck:
        return not first.body.strip()
    if not first.unstruck.startswith("#   "):
        return False
    return not any(
        x.number == first.number and x.author == first.author and not _TAKEN_BACK.search(x.unstruck)
        for x in lines[1:]
    )


def _one_each(votes: list[Stance]) -> tuple[tuple[Stance, ...], tuple[str, ...]]:
    """Each user's last vote and every unsigned one, and the users who voted twice."""
    counts = Counter(vote.user for vote in votes if vote.user)
    undated = datetime.min.replace(tzinfo=UTC)
    repeated = [vote for vote in votes if vote.user and counts[vote.user] > 1]
    last = {vote.user: vote for vote in sorted(repeated, key=lambda v: v.time or undated)}
    standing = tuple(vote for vote in votes if last.get(vote.user, vote) is vote)
    return standing, tuple(user for user, count in counts.items() if count > 1)


def _end(header: list[Line]) -> tuple[Line | None, datetime | None]:
    """The first time in the header, unless it only signs the nomination."""
    for line in header:
        text = line.unstruck[:_HEADER_LENGTH]
        if line.heading or not (stamp := first_stamp(text)):
            continue
        is_status = text.startswith(("'''", "<")) and _NAMES_THE_END.search(text, 0, stamp.start())
        if is_status or not line.signed or line.author is None:
            return line, time_of(stamp)
    return None, None


def _on_hold(page: Page, header: list[Line]) -> bool:
    notices = (markup.visible(line.unstruck) for line in header if "on hold" in line.unstruck)
    hold = _HOLD.search(page.said)
    # Inside a parser function it waits for a condition, which the wikitext does not settle.
    waiting = hold and "{{#" in page.said[page.said.rfind("\n", 0, hold.start()) + 1 : hold.start()]
    return bool((hold and not waiting) or any(map(_HOLD_NOTICE.search, notices)))


def _nominators(
    lines: list[Line], sides: dict[Line, Side], candidate: str | None
) -> tuple[str, ...]:
    """Who signed above the questions; the candidate, if nobody else did."""

    def is_nomination(line: Line) -> bool:
        return line not in sides and (line.heading < 4 or "nom" in line.unstruck.lower())

    signers, accepting = [], False
    for line in takewhile(is_nomination, lines):
        # The acceptance is the candidate's, whatever account its signature links to.
        accepting = (accepting and not line.heading) or "indicate acceptance" in line.unstruck
        if line.signed and line.author:
            signers.append(candidate if accepting and candidate else line.author)
            accepting = False
    others = [signer for signer in signers if signer != candidate]
    return tuple(dict.fromkeys(others or signers))


def _withdrawal(lines: list[Line], candidate: str | None) -> Evidence | None:
    own = (line for line in lines if candidate and line.author == candidate)
    said = (x for x in own if "ithdraw" in x.unstruck and _WITHDRAWS.search(x.unstruck))
    return next((line.evidence for line in said), None)
