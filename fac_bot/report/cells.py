"""What each row of the report says. All of it is plain text until a renderer escapes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple, get_args

from fac_bot import words
from fac_bot.discussion import titles
from fac_bot.discussion.model import Discussion, Scope, Stance
from fac_bot.forecast.verdict import scheduled_end
from fac_bot.report import CHECK_NAMES, Entry
from fac_bot.times import DAY, HOUR

FAC_COLUMNS = (
    "Article",
    "Verdict",
    "Supports",
    "Opposes",
    "Reviews",
    "Forecast",
    "Age",
    "Last activity",
)
RFA_COLUMNS = (
    "Candidate",
    "Verdict",
    "Support",
    "Oppose",
    "Neutral",
    "Share",
    "Ends (UTC)",
    "Forecast",
)
_SPARK_POINTS = 14
# The trend compares with the forecast of this many steps ago, and ignores smaller moves.
_TREND_STEPS, _TREND_MOVE = 3, 0.05


class Link(NamedTuple):
    target: str
    label: str


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    # Lesser lines below the text.
    details: Sequence[str] = ()
    sort: float | str | None = None
    target: str | None = None
    links: Sequence[Link] = ()
    strong: bool = False
    # Fractions, drawn as a bar and as a sparkline.
    bar: float | None = None
    spark: Sequence[float] = ()


def nomination(entry: Entry, now: datetime) -> list[Cell]:
    discussion = entry.assessment.discussion
    last = discussion.last_comment(now)
    people = (
        words.count(len(discussion.nominators), "nominator"),
        words.count(len(discussion.participants | set(discussion.nominators)), "participant"),
    )
    reviews = [
        f"{CHECK_NAMES[check].removesuffix(' review').capitalize()}: {review.result}"
        for check, review in discussion.reviews.items()
        if check != "spot-check" or review.result != "absent"
    ]
    opened = discussion.opened or now
    return [
        _article(entry),
        _verdict(entry),
        _supports(discussion),
        _opposes(discussion, now),
        Cell("\n".join(reviews), sort=sum(review.met for review in discussion.reviews.values())),
        _forecast(entry),
        Cell(_span(now - opened), [f"since {words.day(opened)}"], (now - opened) // HOUR),
        Cell(words.minute(last) if last else "none", people, int(last.timestamp()) if last else 0),
    ]


def request(entry: Entry, now: datetime) -> list[Cell]:
    discussion = entry.assessment.discussion
    share, end = discussion.tally.share, scheduled_end(discussion)
    post = "bureaucratship" if discussion.bureaucratship else "adminship"
    duplicates = ", ".join(discussion.duplicates)
    about = [f"for {post}", f"voted twice: {duplicates}" if duplicates else "no duplicate votes"]
    left = [f"{_span(end - now)} left" if end > now else "ended"] if end else []
    return [
        Cell(
            entry.subject, about, entry.subject, entry.page.title, [_revision(entry)], strong=True
        ),
        _verdict(entry, status=entry.assessment.verdict.status.capitalize()),
        *(Cell(str(number), sort=number) for number in discussion.tally),
        Cell(
            "no votes" if share is None else _percent(share),
            sort=round(share or 0, 4),
            bar=share,
            spark=_share_over_time(discussion.stances, discussion.opened, min(end or now, now)),
        ),
        Cell(words.minute(end) if end else "not set", left, int(end.timestamp()) if end else 0),
        _forecast(entry),
    ]


def _article(entry: Entry) -> Cell:
    facts, attempt = entry.article, titles.attempt_of(entry.page.title)
    size = [f"about {facts.words:,} words"] if facts and facts.words else []
    details = [facts.description or "" if facts else "", ", ".join([*size, f"attempt {attempt}"])]
    links = [Link(entry.page.title, "nomination"), _revision(entry)]
    target = facts.title if facts else None
    return Cell(
        entry.subject, list(filter(None, details)), entry.subject, target, links, strong=True
    )


def _revision(entry: Entry) -> Link:
    return Link(f"Special:PermanentLink/{entry.page.id}", f"revision {entry.page.id}")


def _verdict(entry: Entry, status: str | None = None) -> Cell:
    verdict = entry.assessment.verdict
    if outcome := entry.assessment.discussion.outcome:
        return Cell("Closed", ["passed" if outcome == "pass" else "did not pass"], 99)
    if not verdict.sufficient:
        lacks = [f"• {lack}" for lack in verdict.missing]
        return Cell(status or "Not yet", lacks, len(lacks))
    lean = "" if status else ", to promote" if verdict.lean == "pass" else ", to archive"
    details = [*([status.lower()] if status else []), *verdict.notes]
    return Cell(f"Sufficient{lean}", details, 0, strong=True)


def _supports(discussion: Discussion) -> Cell:
    scopes = [f"{n} {scope}" for scope in get_args(Scope) if (n := discussion.supports(scope))]
    details = [", ".join(scopes)] if scopes else []
    total = discussion.tally.support
    return Cell(str(total), details + _leaning(discussion, "support"), total)


def _opposes(discussion: Discussion, now: datetime) -> Cell:
    details = [
        (f"{_span(now - oppose.time)} old, " if oppose.time else "")
        + ("answered" if oppose.answered else "not answered")
        for oppose in discussion.opposes
    ]
    return Cell(str(len(details)), details + _leaning(discussion, "oppose"), len(details))


def _leaning(discussion: Discussion, side: str) -> list[str]:
    leaning = sum(stance.side == side for stance in discussion.leanings)
    return [f"{leaning} leaning, not counted"] if leaning else []


def _forecast(entry: Entry) -> Cell:
    forecast = entry.assessment.forecast
    if forecast is None:
        return Cell("None", [entry.assessment.withheld or ""], -1)
    past = [*entry.past_forecasts[1 - _SPARK_POINTS :], forecast.probability]
    details = []
    if len(past) > 2:
        move = forecast.probability - past[-2 - _TREND_STEPS :][0]
        details.append("steady" if abs(move) < _TREND_MOVE else "rising" if move > 0 else "falling")
    if forecast.interval:
        low, high = map(_percent, forecast.interval)
        details.append(f"final share {low} to {high}" if low != high else f"final share near {low}")
    if forecast.extrapolating:
        details.append("extrapolating from older data")
    return Cell(
        f"{words.chance(forecast.probability)} to pass",
        details,
        min(max(forecast.probability, 0.01), 0.99),
        bar=min(max(forecast.probability, 0.01), 0.99),
        spark=past if len(past) > 2 else (),
    )


def _share_over_time(votes: Sequence[Stance], start: datetime | None, end: datetime) -> list[float]:
    sides = [(v.time, v.side == "support") for v in votes if v.time and v.side != "neutral"]
    if start is None or end <= start:
        return []
    moments = (start + (end - start) * n / _SPARK_POINTS for n in range(1, _SPARK_POINTS + 1))
    so_far = ([supports for time, supports in sides if time <= moment] for moment in moments)
    return [sum(cast) / len(cast) for cast in so_far if cast]


def _percent(share: float) -> str:
    """A share that is nearly unanimous is not rounded to unanimous."""
    return f"{share:.0%}" if share in (0, 1) else words.chance(share)


def _span(length: timedelta) -> str:
    if length >= 2 * DAY:
        return words.count(length // DAY, "day")
    return words.count(length // HOUR, "hour") if length >= HOUR else "under an hour"
