"""Finds the image review, the source review and the spot-check, and how each ended."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from fac_bot.discussion.lines import Line
from fac_bot.discussion.model import Side
from fac_bot.discussion.threads import Thread
from fac_bot.processes.fac.declarations import plain_words
from fac_bot.processes.fac.model import Check, Result, Review
from fac_bot.processes.fac.promises import is_only_a_promise

_TOPICS: dict[Check, str] = {
    "image": r"(?:images?|media|files?)",
    "source": r"(?:sources?|sourcing|citations?|references?)",
}
_EITHER = "|".join(_TOPICS.values())
_AND = r"\s*(?:and|&|/|\+|,)\s*"
_REVIEW = r"(?:\s(?:licen[sc]\w+|copyright|format\w*|quality))?[\s-](?:review|check)s?\b"
_SPOT = r"spot[\s-]?check(?:s|ing|ed)?\b"
_NAMES: dict[Check, re.Pattern[str]] = {
    check: re.compile(
        rf"\b{topic}(?:{_AND}(?:{_EITHER}|prose|{_SPOT}))?{_REVIEW}|review of (?:the )?{topic}"
    )
    for check, topic in _TOPICS.items()
} | {"spot-check": re.compile(_SPOT)}
_BARE_NAMES = {
    check: re.compile(rf"{topic}(?:\W*$|\s*[-–—:(])") for check, topic in _TOPICS.items()
}
_OPENER = re.compile(
    rf"""[\s*#:]*+(?P<bold>'''|;|<b>|<strong>|<u>)?[\s']*+
    (?:(?:comments?|support|oppose)\W+(?:and\s)?)?
    (?:(?:{_EITHER})(?:{_AND}(?:{_EITHER}))?{_REVIEW}|(?:source\s)?{_SPOT})
    (?(bold)|(?=\s*(?:$|[-–—:.(]|(?:is\sa\s)?pass|fail)))""",
    re.I | re.X,
)
_NOT_MADE = re.compile(
    rf"""{_SPOT}\W*(?:\w+\ )?(?:not|needed|required)\b
    | (?:\bno|\bnot|n't|\bwithout)\ (?:\w+\ ){{0,3}}{_SPOT}""",
    re.X,
)
_ASKED_FOR = re.compile(r"\b(?:needed|required|requested|request|wanted|outstanding)\b|\?")
_SPOT_CHECK_MADE = re.compile(
    rf"(?:\bi(?:'ve| have)?(?: also)? |^)spot[\s-]?checked|{_SPOT} (?:done|pass|(?:are |is )?fine)"
)
_RESULT_WORD = re.compile(r"\b(?:(pass)(?:e[sd]|ing)?|fail(?:s|ed|ing)?)\b")
_RESULT_BEFORE = re.compile(
    r"""(?: ^ | [.!,:;({–—-] | \b(?:review|checks?|this|that|it|happy\ to|i|i'll|will|so|images
    |sources|sourcing) | \b(?:is|'s|it|this|as)\ a )
    \s*(?:(?:is|has|have|are|now|therefore)\s+)*$""",
    re.X,
)
_RESULT_AFTER = re.compile(
    r"\s*(?:$|[.!,:;)(}–—-]|on\b|from me|for (?:me|images|sourc)|now\b|(?:the|this|my) \w* ?review)"
)
_NOT_YET = re.compile(
    r"\b(?:not|cannot|once|if|when|until|before|unless|should|would|otherwise)\b|n't|\?"
)
_SENTENCE = re.compile(r"(?<=[.!?])\s")
_BY_STANCE: dict[Side | None, Result] = {"support": "passed", "oppose": "failed"}
_CONTEXT = 120


@dataclass(slots=True)
class Part:
    """The lines of one review, from the heading or bold line that opens it."""

    checks: list[Check]
    opener: Line
    lines: list[Line] = field(default_factory=list)
    first_writer: str | None = None
    # The lines of the reviewer, as against answers, requests, promises and passers-by.
    own: list[Line] = field(default_factory=list)


def review_parts(threads: Iterable[Thread], nominators: Collection[str]) -> list[Part]:
    parts: list[Part] = []
    section: Part | None = None
    part: Part | None = None
    for thread in threads:
        if thread.opens_section:
            part = section = _opened_by(thread.heading, bare=True) if thread.heading else None
            parts += [section] if section else []
            first = thread
        else:
            part = next((p for p in (part, section) if p and _continues(p, thread, first)), None)
        for line in thread.lines:
            if line.heading:
                part = _opened_by(line, bare=False) or section
                parts += [part] if part and part is not section else []
                continue
            if (
                not line.is_answer
                and line.author not in nominators
                and _OPENER.match(line.unstruck)
            ):
                opened = _opened_by(line, bare=False)
                if (
                    opened
                    and part
                    and part.checks == ["source"]
                    and opened.checks == ["spot-check"]
                ):
                    opened.checks.append("source")
                if opened:
                    parts.append(part := opened)
            if part:
                part.lines.append(line)
                if part.first_writer is None and line.author not in nominators:
                    part.first_writer = line.author
    for part in parts:
        part.own = _reviewers_lines(part, nominators)
    return parts


def reviews_of(parts: Iterable[Part], declared: dict[Line, Side]) -> dict[Check, Review]:
    """For each check the last declared result, or else that it was given.

    `declared` holds the lines where a support or oppose stands.
    """
    reviews: dict[Check, Review] = dict.fromkeys(_NAMES, Review())
    for part in parts:
        review = _review(part, declared)
        checks = list(part.checks)
        if "source" in checks and any(map(_says_spot_checked, part.own)):
            checks.append("spot-check")
        for check in checks:
            undecided = review.result == "given" and reviews[check].result == "absent"
            if undecided or review.result in ("passed", "failed"):
                reviews[check] = review
    return reviews


def _opened_by(line: Line, bare: bool) -> Part | None:
    """`bare` lets "Images" alone name a review, which as a subheading it does not."""
    words = plain_words(line.unstruck[: 4 * _CONTEXT]).replace("'''", "")
    if not line.heading:
        words = _SENTENCE.split(words[:_CONTEXT])[0]
    checks = [
        check
        for check, name in _NAMES.items()
        if name.search(words) or (bare and check in _BARE_NAMES and _BARE_NAMES[check].match(words))
    ]
    if "spot-check" in checks and _NOT_MADE.search(words):
        checks.remove("spot-check")
    return Part(checks, line) if checks else None


def _continues(part: Part, vote: Thread, first: Thread) -> bool:
    """Whether a vote below a review is its reviewer's verdict on it.

    A passer-by's is not. Nor is it where the review is an aside in the voter's own wider review,
    which `first`, the opening thread of the section, shows.
    """
    voter = vote.lines[0].author
    opening = first.guests[0] if first.guests else None
    is_aside = opening and opening.author == voter and opening.number < part.opener.number
    return part.first_writer in (None, voter) and not is_aside


def _reviewers_lines(part: Part, nominators: Collection[str]) -> list[Line]:
    """The lines of the first person who does more than ask for the review or promise it."""
    by_author: dict[str | None, list[Line]] = {}
    for line in part.lines:
        if line.author not in nominators and (line.author or not line.is_answer):
            by_author.setdefault(line.author, []).append(line)
    return next((lines for lines in by_author.values() if _has_substance(part, lines)), [])


def _has_substance(part: Part, lines: Sequence[Line]) -> bool:
    lines = [x for x in lines if x is not part.opener or x.signed or len(x.unstruck) > _CONTEXT / 3]
    for line in lines:
        words = plain_words(line.unstruck)
        asks = len(lines) == 1 and len(words) < 2 * _CONTEXT and _asks_for_a_review(words)
        if words.strip() and not asks and not is_only_a_promise(words):
            return True
    return False


def _asks_for_a_review(words: str) -> bool:
    return any(
        _ASKED_FOR.search(sentence) and any(_NAMES[check].search(sentence) for check in _TOPICS)
        for sentence in _SENTENCE.split(words)
    )


def _review(part: Part, declared: dict[Line, Side]) -> Review:
    own = part.own
    headed = [part.opener] if part.opener.heading and part.lines else []
    # A heading is edited last, so it outranks the text.
    for line in [*headed, *reversed(own)]:
        if result := _result(line) or _BY_STANCE.get(declared.get(line)):
            return Review(result, own[0].author if own else None, line.evidence)
    return Review("given", own[0].author, part.opener.evidence) if own else Review()


def _result(line: Line) -> Result | None:
    lowered = line.unstruck.lower()
    if "pass" not in lowered and "fail" not in lowered:
        return None
    result: Result | None = None
    for sentence in _SENTENCE.split(plain_words(line.unstruck)):
        word = _RESULT_WORD.search(sentence)
        if word is None:
            continue
        before, after = sentence[: word.start()][-_CONTEXT:], sentence[word.end() :][:_CONTEXT]
        bold = before.endswith("'''") or after.startswith("'''")
        before, after = before.replace("'''", ""), after.replace("'''", "")
        stated = _RESULT_BEFORE.search(before) and _RESULT_AFTER.match(after)
        hedged = _NOT_YET.search(before.rpartition(",")[2] if bold else before + after)
        if (line.heading or bold or stated) and not hedged:
            result = "passed" if word[1] else "failed"
    return result


def _says_spot_checked(line: Line) -> bool:
    if "pot" not in line.unstruck:
        return False
    words = plain_words(line.unstruck)
    return bool(_SPOT_CHECK_MADE.search(words) and not _NOT_MADE.search(words))
