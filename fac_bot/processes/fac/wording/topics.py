"""Which check a passage names, and which it merely speaks of. Both take lower case."""

import re

from fac_bot.processes.fac.model import Check, Kind

_IMAGES = (
    r"(?:images?|media|files?|pictures?|illustrations?|licen[sc](?:e|ing)|copyright"
    r"|fair[-\s]use|non-free|nfcc|criterion\s(?:3|three))"
)
_SOURCES = r"(?:sources?|sourcing|citations?|footnotes|ref(?:erenc(?:es?|ing)|s)?)"
_SPOT = r"(?:spot[\s-]?check(?:s|ing|ed)?\b|(?:source[\s–/-])?text[\s–/-](?:source\s)?integrity)"
_TOPICS: dict[Check, str] = {"image": _IMAGES, "source": _SOURCES}
_AND = r"\s*(?:and|&|/|\+|,)\s*"
_REVIEW = r"(?:\s(?:licen[sc]\w+|copyright|format\w*|quality))?[\s-](?:rev[iew]{3}|check|audit)s?\b"
# "Image review", "source and image checks", "review of the sources"
_NAMES: dict[Check, re.Pattern[str]] = {
    check: re.compile(
        rf"\b{topic}(?:{_AND}(?:{_IMAGES}|{_SOURCES}|prose|{_SPOT}))?{_REVIEW}"
        rf"|review of (?:the )?{topic}"
    )
    for check, topic in _TOPICS.items()
}
_NAMES["spot-check"] = re.compile(_SPOT)
# "Images", "Sources: fine", "Comments on sourcing"
_LABELS: dict[Check, re.Pattern[str]] = {
    check: re.compile(
        rf"""(?:(?:(?:comments?|notes?|thoughts)\ )?(?:on|re|about)\ )?(?:the\ )?
        (?:(?:{_IMAGES}|{_SOURCES}){_AND})?(?:{topic}|{initials})
        (?:{_AND}(?:{_IMAGES}|{_SOURCES}|reliability|formatting|captions)|\ of\ the\ \w+)?
        (?:\ (?:comments?|notes?|concerns?|issues|queries|formatting))?
        (?:\W*$|\s*[-–—:(,.]|\ (?:by|from)\ )""",
        re.X,
    )
    for check, topic in _TOPICS.items()
    for initials in [f"{check[0]}r(?![.,])"]
}
_LABELS["spot-check"] = re.compile(r"(?:source )?verification\b")
# What sets a label apart from a name: "Bo (sources)"
_APART = re.compile(r"\(|\s[-–—]\s")
# "Spotchecks not done", "I did no spot-checks"
_NOT_MADE = re.compile(
    rf"""{_SPOT}\W*(?:\w+\ )?(?:not|needed|required)\b
    | (?:\bno|\bnot|n't|\bwithout)\ (?:\w+\ ){{0,3}}{_SPOT}""",
    re.X,
)
_VOCABULARY: dict[Kind, re.Pattern[str]] = {
    "image": re.compile(
        r"""\b(?:images?|media|files?|pictures?|photo\w*|illustrations?|licen[sc]\w+|captions?
        |maps?|diagrams?|logos?|portraits?|screenshots?|copyright
        |alt\ text|public\ domain|pd|non-free|fair[-\ ]use|rationale|criterion\ (?:3|three))\b""",
        re.X,
    ),
    "source": re.compile(
        r"""\b(?:sourc(?:es?|ing)|referenc\w+|refs?|fn|citations?|cited|footnotes?|isbns?|publishers?
        |reliab\w+|bibliography|1c|2c)\b""",
        re.X,
    ),
    "spot-check": re.compile(rf"{_SPOT}|\bparaphras|\bverif"),
    "content": re.compile(r"\b(?:prose|the text|content|as a whole|full review|read-?through)\b"),
}


def checks_named(words: str) -> list[Check]:
    if "rev" not in words and "check" not in words and "integrity" not in words:
        return []
    named = [check for check, name in _NAMES.items() if name.search(words)]
    return [check for check in named if check != "spot-check" or not denies_a_spot_check(words)]


def checks_labelled(words: str) -> list[Check]:
    """As a heading or a bold word may, with no more than "Images"."""
    parts = _APART.split(words)
    return [check for check, label in _LABELS.items() if any(map(label.match, parts))]


def denies_a_spot_check(words: str) -> bool:
    return _NOT_MADE.search(words) is not None


def speaks_of(kind: Kind, words: str) -> bool:
    return _VOCABULARY[kind].search(words) is not None
