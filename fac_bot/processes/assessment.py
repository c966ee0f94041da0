"""What the bot concludes about one discussion, whatever its process."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Generic, TypeVar

from fac_bot.config.settings import Settings
from fac_bot.discussion.articles import ArticleFacts
from fac_bot.discussion.model import Discussion, Outcome
from fac_bot.forecast.forecast import Forecast
from fac_bot.wiki import Revision

if TYPE_CHECKING:
    from fac_bot.processes.process import Process
    from fac_bot.store import Store

D = TypeVar("D", bound=Discussion)

# Two ways to say one thing, for a forecast that is near even and one that is not.
UNSETTLED = ("too close to call", "the outcome is not yet settled")
_NEAR_EVEN = 0.3


@dataclass(frozen=True, slots=True)
class Context(Generic[D]):
    """What a verdict may draw on, besides the page and the forecast."""

    now: datetime
    settings: Settings
    store: "Store"
    # The process's listed discussions, this one among them.
    listed: Sequence[D]


@dataclass(frozen=True, slots=True)
class Verdict:
    sufficient: bool
    settled: bool
    lean: Outcome | None
    # None of these words change with the clock alone, or the report would be edited for nothing.
    missing: tuple[str, ...]
    notes: tuple[str, ...]
    status: str


@dataclass(frozen=True, slots=True)
class Assessment(Generic[D]):
    process: "Process[D]"
    discussion: D
    forecast: Forecast | None
    # Why there is no forecast.
    no_forecast: str | None
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class Entry(Generic[D]):
    """One discussion that an index lists and that could be read."""

    page: Revision
    assessment: Assessment[D]
    article: ArticleFacts | None = None
    # The forecasts on the record, oldest first.
    past_forecasts: Sequence[float] = ()

    @property
    def subject(self) -> str:
        assessment = self.assessment
        return assessment.discussion.subject or assessment.process.subject_of(self.page.title)


def verdict_from(
    status: str,
    lean: Outcome | None,
    missing: Sequence[str],
    notes: Sequence[str],
    forecast: Forecast | None,
) -> Verdict:
    """Sufficient when it has been heard, so that nothing is missing, and is not known unsettled."""
    if forecast is None or forecast.settled is None:
        lacking = "threshold yet" if forecast else "forecast"
        if status != "closed":
            notes = [*notes, f"rests on the checklist alone, as there is no {lacking}"]
    elif not forecast.settled:
        missing = [*missing, UNSETTLED[abs(forecast.probability - 0.5) > _NEAR_EVEN]]
    settled = bool(forecast and forecast.settled)
    return Verdict(not missing, settled, lean, tuple(missing), tuple(notes), status)


def lean_of(forecast: Forecast | None) -> Outcome | None:
    return None if forecast is None else "pass" if forecast.probability >= 0.5 else "fail"
