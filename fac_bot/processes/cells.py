"""What a process's tables are made of. All of it is plain text until a renderer escapes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from fac_bot.processes.assessment import Assessment, Entry
from fac_bot.util import words

SPARK_POINTS = 14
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


@dataclass(frozen=True, slots=True)
class Table:
    heading: str | None
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def revision_link(entry: Entry[Any]) -> Link:
    return Link(f"Special:PermanentLink/{entry.page.id}", f"revision {entry.page.id}")


def verdict_cell(
    entry: Entry[Any], not_yet: str, sufficient: str, details: Sequence[str] = ()
) -> Cell:
    """`details` go with the words for a sufficient discussion."""
    verdict = entry.assessment.verdict
    if outcome := entry.assessment.discussion.outcome:
        return Cell("Closed", ["passed" if outcome == "pass" else "did not pass"], 99)
    if verdict.sufficient:
        return Cell(sufficient, [*details, *verdict.notes], 0, strong=True)
    return Cell(not_yet, [f"• {lack}" for lack in verdict.missing], len(verdict.missing))


def closing_in_words(assessment: Assessment[Any]) -> str | None:
    """None where the forecast says nothing of the close."""
    if not (closing := assessment.forecast and assessment.forecast.closing):
        return None
    endings = assessment.process.endings
    return (
        f"within a week: {words.chance(closing.promote)} to be {endings['pass']}, "
        f"{words.chance(closing.archive)} to be {endings['fail']}"
    )


def forecast_cell(entry: Entry[Any]) -> Cell:
    forecast = entry.assessment.forecast
    if forecast is None:
        return Cell("None", [entry.assessment.no_forecast or ""], -1)
    past = [*entry.past_forecasts[1 - SPARK_POINTS :], forecast.probability]
    details = []
    if len(past) > 2:
        move = forecast.probability - past[-2 - _TREND_STEPS :][0]
        details.append("steady" if abs(move) < _TREND_MOVE else "rising" if move > 0 else "falling")
    if forecast.interval:
        low, high = map(words.percent, forecast.interval)
        details.append(f"final share {low} to {high}" if low != high else f"final share near {low}")
    if closing := closing_in_words(entry.assessment):
        details.append(closing)
    if forecast.extrapolating:
        details.append("extrapolating from older data")
    return Cell(
        f"{words.chance(forecast.probability)} to pass",
        details,
        min(max(forecast.probability, 0.01), 0.99),
        bar=min(max(forecast.probability, 0.01), 0.99),
        spark=past if len(past) > 2 else (),
    )
