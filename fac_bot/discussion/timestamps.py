"""The ways a time has been written in signatures since 2004."""

import re
from datetime import UTC, datetime

from fac_bot.util.times import MONTHS

_MONTH_NUMBERS = {
    spelling: number
    for number, name in enumerate(map(str.lower, MONTHS), 1)
    for spelling in (name, name[:3], name[:4], f"{number:02}")
}
_CLOCK = r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d)?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_MONTH = r"(?P<month>[A-Za-z]{3,9})\.?"
_YEAR = r"(?P<year>\d{4})"
_DATES = (
    f"{_DAY} +{_MONTH},? +{_YEAR}",
    f"{_MONTH} +{_DAY},? +{_YEAR}",
    f"{_YEAR},? +{_MONTH} +{_DAY}",
    rf"{_YEAR}-(?P<month>\d\d)-{_DAY}",
)
_FORMS = [f"{_CLOCK},? +{date}" for date in _DATES] + [
    f"{date}(?:,? +(?:at )?|T){_CLOCK}" for date in _DATES
]
_ANYWHERE = [re.compile(form) for form in _FORMS]
_AT_THE_END = [re.compile(form + r"(?: |</\w+>|'')*$") for form in _FORMS]
_LONGEST = 48
_YEARS = {str(year): year for year in range(2001, 2200)}
_TWO_DIGITS = {spelling: n for n in range(60) for spelling in (str(n), f"{n:02}")}
# The form that MediaWiki has written since 2006.
USUAL_STAMP = (
    r"(?P<hour>\d\d):(?P<minute>\d\d), (?P<day>\d\d?) (?P<month>[A-Za-z]++) (?P<year>\d{4})"
)


def stamp_before(text: str, start: int, end: int) -> re.Match[str] | None:
    """The written time in `text[start:end]` that runs up to `end`."""
    start = max(start, end - _LONGEST)
    if text.find(":", start, end) >= 0:
        for form in _AT_THE_END:
            if stamp := form.search(text, start, end):
                return stamp
    return None


def first_stamp(text: str) -> re.Match[str] | None:
    found = [match for form in _ANYWHERE if (match := form.search(text))]
    return min(found, key=re.Match.start, default=None)


def time_of(stamp: re.Match[str] | None) -> datetime | None:
    """The time that a stamp names; None if no calendar has it or it is before Wikipedia."""
    if stamp is None:
        return None
    year, month, day, hour, minute = stamp.group("year", "month", "day", "hour", "minute")
    try:
        y, m, d = _YEARS[year], _MONTH_NUMBERS[month.lower()], _TWO_DIGITS[day]
        return datetime(y, m, d, _TWO_DIGITS[hour], _TWO_DIGITS[minute], 0, 0, UTC)
    except (KeyError, ValueError):
        return None
