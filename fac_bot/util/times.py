"""Times as the bot stores and prints them: in UTC, to the second."""

from datetime import UTC, datetime, timedelta

HOUR = timedelta(hours=1)
DAY = timedelta(days=1)
# Sorts what has no time before all that has.
LONG_AGO = datetime.min.replace(tzinfo=UTC)
# In English whatever the locale, as the wiki's titles and signatures have them.
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)


def month_name(month: int) -> str:
    return MONTHS[month - 1]


def utc_now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def iso(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def iso_or_none(moment: datetime | None) -> str | None:
    return iso(moment) if moment else None


def from_iso(text: str) -> datetime:
    """A time with no zone is taken to be in UTC."""
    moment = datetime.fromisoformat(text)
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
