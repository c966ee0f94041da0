"""The ways a time has been written in signatures since 2004."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import cache

from fac_bot.util.times import MONTHS

_MONTH_NUMBERS = {
    spelling: number
    for number, name in enumerate(map(str.lower, MONTHS), 1)
    for spelling in (name, name[:3], name[:4], f"{number:02}")
}
# Hours ahead of UTC. CST and BST are taken to be American and British; IST is too ambiguous.
_ZONES = {
    zone: hours
    for hours, zones in {
        -10: "HST",
        -9: "AKST",
        -8: "PST AKDT",
        -7: "MST PDT",
        -6: "CST MDT",
        -5: "EST CDT",
        -4: "AST EDT",
        -3: "ADT",
        0: "UTC UT GMT WET Z",
        1: "CET BST WEST MEZ",
        2: "CEST EET MESZ SAST",
        3: "EEST MSK",
        8: "AWST HKT SGT",
        9: "JST KST",
        9.5: "ACST",
        10: "AEST",
        10.5: "ACDT",
        11: "AEDT",
        12: "NZST",
        13: "NZDT",
    }.items()
    for zone in zones.split()
}
# Dates were once linked, so that readers saw them in their own style: "[[March 3]], [[2005]]".
_LINK_START = r"\[\[(?:[^\[\]|]{1,30}+\|)?"
_BETWEEN = rf"(?:[ ,]|{_LINK_START}|\]\]|''++|</?\w++>){{1,12}}+"
_CLOCK = r"(?<!\d)(?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d)?(?: ?(?P<half>[AaPp])\.?[Mm]\b\.?)?"
_DAY = r"(?<!\d)(?P<day>\d\d?+)(?!\d)(?:st|nd|rd|th|\.(?= ))?"
_MONTH = r"\b(?P<month>[^\W\d]{3,9})\.?"
_YEAR = r"(?P<year>\d{4})"
_WEEKDAY = rf"(?:on )?(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*+{_BETWEEN})?"
_DATES = (
    f"{_DAY}{_BETWEEN}(?:of )?{_MONTH}{_BETWEEN}{_YEAR}",
    f"{_MONTH}{_BETWEEN}{_DAY}{_BETWEEN}{_YEAR}",
    f"{_YEAR}{_BETWEEN}{_MONTH}{_BETWEEN}{_DAY}",
    rf"{_YEAR}(?:\]\])?[-/](?:\[\[)?(?P<month>\d\d)[-/]{_DAY}",
)
# "(UTC)", "GMT", "(UTC+1)", "([[UTC]])", or an unknown one in brackets.
_ZONE = rf"""(?x: (?:{_BETWEEN})? (?P<bracket>\(\ ?(?:{_LINK_START})?)?
    (?P<zone> (?i:utc|gmt) | {"|".join(_ZONES)} | (?<=\()[A-Z]{{1,3}}T ) (?![A-Za-z])
    (?: \ ?(?P<sign>[+−-]) (?P<hours>[01]?\d) (?::?(?P<minutes>[0-5]\d))? (?![\d:]) )?
    (?:\]\])? (?(bracket)\ ?\)?) )"""
_END = rf"(?:\]\])?{_ZONE}?"
_CLOCK_FIRST = [
    *(f"{_CLOCK}{_BETWEEN}{_WEEKDAY}{date}{_END}" for date in _DATES),
    *(f"{_CLOCK}{_ZONE}{_BETWEEN}{_WEEKDAY}{date}" for date in _DATES[:2]),
]
_DATE_FIRST = [f"{date}(?:{_BETWEEN}(?:at |- )?|T){_CLOCK}{_ZONE}?" for date in _DATES]
# Few pages need any form but the first, and compiling them all would slow every command's start.
_compiled = cache(re.compile)
# The ":05" of "14:05". A pattern that starts with one fixed character is found fastest.
MINUTES = re.compile(r":\d\d(?<=\d:\d\d)")
_ANY_YEAR = re.compile(r"\d{4}")
_LONGEST = 64
_YEARS = {str(year): year for year in range(2001, 2200)}
_TWO_DIGITS = {spelling: n for n in range(60) for spelling in (str(n), f"{n:02}")}


def stamps_in(text: str) -> Iterator[re.Match[str]]:
    """Each written date and time, with its zone in the group `zone` if it has one."""
    seen = 0
    for minutes in MINUTES.finditer(text):
        if minutes.start() >= seen and (stamp := _stamp_around(text, seen, minutes.start())):
            seen = stamp.end()
            yield stamp


def first_stamp(text: str) -> re.Match[str] | None:
    return next(stamps_in(text), None)


def time_of(stamp: re.Match[str] | None) -> datetime | None:
    """The time that a stamp names, in UTC. None if its date or its zone is not known."""
    if stamp is None:
        return None
    time = time_from(*stamp.group("hour", "minute", "day", "month", "year"))
    hours = _ZONES.get((stamp["zone"] or "UTC").upper())
    if time is None or hours is None:
        return None
    if stamp["half"] and time.hour <= 12:
        time = time.replace(hour=time.hour % 12 + (12 if stamp["half"] in "Pp" else 0))
    if stamp["sign"]:
        offset = int(stamp["hours"]) + int(stamp["minutes"] or 0) / 60
        hours += offset if stamp["sign"] == "+" else -offset
    return time - timedelta(hours=hours) if hours else time


def time_from(hour: str, minute: str, day: str, month: str, year: str) -> datetime | None:
    """None if no calendar has it or it is before Wikipedia."""
    try:
        y, m, d = _YEARS[year], _MONTH_NUMBERS[month.lower()], _TWO_DIGITS[day]
        return datetime(y, m, d, _TWO_DIGITS[hour], _TWO_DIGITS[minute], 0, 0, UTC)
    except (KeyError, ValueError):
        return None


def _stamp_around(text: str, start: int, colon: int) -> re.Match[str] | None:
    hour = colon - 2 if colon > 1 and text[colon - 2].isdigit() else colon - 1
    for form in _CLOCK_FIRST:
        # "03:07, 7 Tevet 5777" is a date in another calendar.
        if (stamp := _compiled(form).match(text, hour)) and (
            stamp["zone"] or stamp["year"] in _YEARS
        ):
            return stamp
    start = max(start, hour - _LONGEST)
    if _ANY_YEAR.search(text, start, hour):
        for form in _DATE_FIRST:
            if stamp := _compiled(form).search(text, start, colon + _LONGEST):
                return stamp
    return None
