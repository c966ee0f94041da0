"""The forecast for one open discussion, with its main reasons."""

from dataclasses import dataclass
from datetime import date, datetime

import numpy as np

from fac_bot.discussion.model import Discussion
from fac_bot.features.families import FAMILIES, Moments
from fac_bot.features.ledger import Ledger
from fac_bot.features.summary import Summary
from fac_bot.forecast import calls
from fac_bot.forecast.model import Model
from fac_bot.forecast.table import Inputs, inputs_of
from fac_bot.processes import PROCESSES
from fac_bot.settings import Settings
from fac_bot.times import DAY, HOUR
from fac_bot.words import spelled

_EXTRAPOLATES_AFTER = 730 * DAY
# In log-odds. A family that moves the forecast less than this is not worth a mention.
_NOTABLE = 0.2


@dataclass(frozen=True, slots=True)
class Forecast:
    probability: float
    # None if the model has no threshold.
    settled: bool | None
    # How many whole steps old the discussion is.
    step: int
    model: str
    extrapolating: bool
    reasons: tuple[str, ...]
    # For an RfA: where the final support share falls four times in five.
    interval: tuple[float, float] | None = None


def predict(
    discussion: Discussion, summary: Summary, model: Model, ledger: Ledger, settings: Settings
) -> Forecast:
    inputs = inputs_of(Moments(summary, ledger, settings))
    probability = model.probability(inputs)
    step = int(summary.ages[0] // (PROCESSES[model.kind].step / HOUR))
    sure = calls.confidence(model.kind, probability, inputs.votes, settings)
    settled = step > 0 and bool(calls.is_settled(sure, model.threshold)[0])
    low, high = model.share_interval(inputs) if model.interval else (None, None)
    last_seen = date.fromisoformat(model.card["to"])
    return Forecast(
        probability=round(float(probability[0]), 4),
        settled=None if model.threshold is None else settled,
        step=step,
        model=model.name,
        extrapolating=summary.opened.date() > last_seen + _EXTRAPOLATES_AFTER,
        reasons=(
            _tally_in_words(discussion, summary.opened, settings),
            *_influences(model, inputs),
        ),
        interval=None if low is None or high is None else (float(low[0]), float(high[0])),
    )


def _tally_in_words(discussion: Discussion, opened: datetime, settings: Settings) -> str:
    tally = discussion.tally
    if discussion.kind == "fac":
        supports = spelled(discussion.supports("content"), "content support")
        return f"{supports} and {spelled(tally.oppose, 'oppose')}"
    if tally.share is None:
        return "nobody has taken a side"
    zone, share = settings.range_for(opened, discussion.bureaucratship), 100 * tally.share
    place = "above" if share > zone.high else "below" if share < zone.low else "within"
    return f"support is {place} the discretionary range of {zone.low:g}% to {zone.high:g}%"


def _influences(model: Model, inputs: Inputs) -> list[str]:
    """The two families that most move the forecast from what ordinary values would give."""
    families = [name for name in model.card["families"] if name != "tally"]
    variants = inputs[np.zeros(len(families) + 1, np.intp)]
    for row, family in enumerate(families, 1):
        variants.x[row, [name.startswith(f"{family}.") for name in inputs.names]] = np.nan
    as_it_is, *without = model.log_odds(variants)
    effects = sorted(
        zip(as_it_is - np.array(without), families, strict=True), key=lambda e: -abs(e[0])
    )
    return [
        f"{'helped' if effect > 0 else 'held back'} by {FAMILIES[model.kind][family].subject}"
        for effect, family in effects[:2]
        if abs(effect) >= _NOTABLE
    ]
