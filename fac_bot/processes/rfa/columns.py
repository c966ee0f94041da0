"""A request's row in the report."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from fac_bot.discussion.model import Stance
from fac_bot.forecast.forecast import RangeChances
from fac_bot.processes.assessment import Entry
from fac_bot.processes.cells import SPARK_POINTS, Cell, forecast_cell, revision_link, verdict_cell
from fac_bot.processes.rfa.model import Request
from fac_bot.util import words

NAMES = ("Candidate", "Verdict", "Support", "Oppose", "Neutral", "Share", "Ends (UTC)", "Forecast")


def row(entry: Entry[Request], now: datetime) -> list[Cell]:
    discussion, status = entry.assessment.discussion, entry.assessment.verdict.status
    share, end = discussion.tally.share, discussion.closed if discussion.outcome else discussion.end
    post = "bureaucratship" if discussion.bureaucratship else "adminship"
    duplicates = ", ".join(discussion.duplicates)
    about = [f"for {post}", f"voted twice: {duplicates}" if duplicates else "no duplicate votes"]
    left = [f"{words.span(end - now)} left" if end > now else "ended"] if end else []
    left = [] if discussion.outcome else left
    no_end = "closed" if discussion.outcome else "not set"
    return [
        Cell(
            entry.subject,
            about,
            entry.subject,
            entry.page.title,
            [revision_link(entry)],
            strong=True,
        ),
        verdict_cell(entry, status.capitalize(), "Sufficient", [status]),
        *(Cell(str(number), sort=number) for number in discussion.tally),
        Cell(
            "no votes" if share is None else words.percent(share),
            sort=round(share or 0, 4),
            bar=share,
            spark=_share_over_time(discussion.stances, discussion.opened, min(end or now, now)),
        ),
        Cell(words.minute(end) if end else no_end, left, int(end.timestamp()) if end else 0),
        _forecast_cell(entry),
    ]


def _forecast_cell(entry: Entry[Request]) -> Cell:
    cell, forecast = forecast_cell(entry), entry.assessment.forecast
    if not (forecast and forecast.range_chances):
        return cell
    return replace(cell, details=[*cell.details, _in_words(forecast.range_chances)])


def _in_words(chances: RangeChances) -> str:
    above, within, below = (
        "under 1%" if chance < 0.005 else words.chance(chance)
        for chance in (chances.above, chances.within, chances.below)
    )
    return (
        f"chance of ending above the discretionary range {above}, "
        f"within it {within}, below it {below}"
    )


def _share_over_time(votes: Sequence[Stance], start: datetime | None, end: datetime) -> list[float]:
    sides = [(v.time, v.side == "support") for v in votes if v.time and v.side != "neutral"]
    if start is None or end <= start:
        return []
    moments = (start + (end - start) * n / SPARK_POINTS for n in range(1, SPARK_POINTS + 1))
    so_far = ([supports for time, supports in sides if time <= moment] for moment in moments)
    return [sum(cast) / len(cast) for cast in so_far if cast]
