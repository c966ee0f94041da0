"""Replays the past: retrains on a schedule, and forecasts each step with the model then in use."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import timedelta

import numpy as np

from fac_bot.config.settings import Settings
from fac_bot.features.summary import Floats
from fac_bot.forecast.inputs import Mask, Rows
from fac_bot.forecast.model import Model
from fac_bot.training import calls
from fac_bot.training.backtest import NothingToLearn, day_of
from fac_bot.training.succession import successor
from fac_bot.training.table import StepTable
from fac_bot.util.progress import Progress


@dataclass(frozen=True, slots=True)
class Period:
    """From one retraining to the next. Times are Unix seconds."""

    start: float
    end: float
    model: Model
    # Whether the model was learned at the start, and why it was or was not put to use.
    is_new: bool
    reason: str


@dataclass(frozen=True, slots=True)
class Forecasts:
    """For each of `rows`."""

    rows: Rows
    probability: Floats
    settled: Mask
    # The two ends of the final share's interval, or NaN.
    low: Floats
    high: Floats
    # The chances of promotion and of archiving within a week, or NaN where none is shown.
    closing: Floats


def periods_of(
    table: StepTable, start: float, every: timedelta | None, settings: Settings, progress: Progress
) -> Iterator[Period]:
    """With no schedule there is one period, and no older model for its own to beat."""
    last_step = table.step_times.max()
    starts = np.arange(start, last_step + 1, every.total_seconds()) if every else np.array([start])
    model = _starter(table, start) if every else None
    for begins, ends in progress(list(zip(starts, [*starts[1:], np.inf], strict=True)), "Training"):
        try:
            model = successor(table, table.closed < begins, model, settings)
        except NothingToLearn as reason:
            if model is None:
                raise
            yield Period(begins, ends, model, False, str(reason))
        else:
            model = replace(model, name=f"{model.kind}-{day_of(begins):%Y%m%d}")
            yield Period(begins, ends, model, True, model.card.succession)


def forecasts_of(table: StepTable, rows: Rows, periods: list[Period]) -> Forecasts:
    probability, low, high = np.full((3, len(rows)), np.nan)
    settled, closing = np.zeros(len(rows), bool), np.full((len(rows), 2), np.nan)
    times = table.step_times[rows]
    for period in periods:
        model, then = period.model, (period.start <= times) & (times < period.end)
        inputs = table.inputs[rows[then]]
        probability[then] = model.predictor.probability(inputs)
        settled[then] = calls.settled_at(table, rows[then], probability[then], model.threshold)
        if interval := model.predictor.share_interval(inputs):
            low[then], high[then] = interval
        if model.closing and (standings := table.standings):
            shown = then & table.is_forecast[rows]
            cues = standings.cues(rows[shown])
            closing[shown] = model.closing.chances(cues, standings.grouping.cues)
    return Forecasts(rows, probability, settled, low, high, closing)


def _starter(table: StepTable, start: float) -> Model | None:
    """The daemon begins with it, but a replay may only if all that it learned from is past."""
    forecaster = table.process.forecaster
    if forecaster.starter is None:
        return None
    starter = Model.from_json(forecaster.starter.read_bytes(), forecaster)
    return starter if starter.card.last_closed < day_of(start) else None
