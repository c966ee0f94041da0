"""Measures forecasts against what happened, and against two baselines."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from fac_bot.features.summary import Floats
from fac_bot.forecast.inputs import Mask, Rows
from fac_bot.forecast.scorer import sigmoid
from fac_bot.training import calls, closing, estimators
from fac_bot.training.intervals import (
    Figure,
    Resampler,
    Statistic,
    average_precision,
    mean,
    rate,
    ratio,
)
from fac_bot.training.standings import Standings
from fac_bot.training.table import StepTable
from fac_bot.training.walk import Forecasts, Period


def share_curve(table: StepTable, rows: Rows, periods: Sequence[Period]) -> Floats:
    """The baseline: a logistic curve on the support share, fitted for each scored age alone.

    It is refitted as often as the model. It is NaN at other ages, and where it cannot be fitted.
    """
    curve, times = np.full(len(rows), np.nan), table.step_times[rows]
    shares, outcomes = table.inputs.share[:, None], table.passed[table.discussion]
    for period in periods:
        known = (table.closed < period.start)[table.discussion]
        for age in table.process.forecaster.scored_ages:
            past = known & (table.ages == age)
            then = (table.ages[rows] == age) & (period.start <= times) & (times < period.end)
            if then.any() and len(np.unique(outcomes[past])) == 2:
                fitted = estimators.logistic(shares[past], outcomes[past], 1e4)
                curve[then] = sigmoid(fitted(shares[rows[then]]))
    return curve


def closing_figures(
    table: StepTable, standings: Standings, test: Mask, made: Forecasts, periods: Sequence[Period]
) -> dict[str, Any]:
    """Of the steps at which a closing forecast was shown. The backtest is the last model's."""
    shown = ~np.isnan(made.closing[:, 0])
    rows, rates = made.rows[shown], np.empty((int(shown.sum()), 2))
    times = table.step_times[rows]
    for period in periods:
        if (then := (period.start <= times) & (times < period.end)).any():
            known = table.closed < period.start
            rates[then] = closing.group_rates(table, standings, known, rows[then])
    happened, measure = closing.closes(table, rows), Resampler(test).measure
    ours, theirs = (
        mean(closing.losses(chances, happened), table.discussion[rows])
        for chances in (made.closing[shown], rates)
    )
    backtest = periods[-1].model.card.closing
    return {
        "shown": bool(shown.any()),
        "steps": len(rows),
        "brier": measure(ours),
        "group_rates": measure(theirs),
        "brier_ratio": measure(ratio(ours, theirs)),
        "backtest": backtest and asdict(backtest),
    }


class Figures:
    """Of the forecasts of the `test` discussions."""

    def __init__(self, table: StepTable, test: Mask, made: Forecasts, curve: Floats) -> None:
        self._table, self._test, self._resampler = table, test, Resampler(test)
        own = test[table.discussion[made.rows]]
        self._rows, self._curve = made.rows[own], curve[own]
        self._probability, self._settled = made.probability[own], made.settled[own]
        self._low, self._high = made.low[own], made.high[own]
        self._discussion = table.discussion[self._rows]
        self._passed = table.passed[self._discussion]
        ages, has_baseline = table.ages[self._rows], ~np.isnan(self._curve)
        steps = {age: has_baseline & (ages == age) for age in table.process.forecaster.scored_ages}
        self._steps_by_age = {age: at for age, at in steps.items() if at.any()}

    def overall(self) -> dict[str, Any]:
        table, rows, discussion = self._table, self._rows, self._discussion
        measure, shown = self._resampler.measure, table.is_forecast[rows]
        ratios = [self._brier_ratio(at) for at in self._steps_by_age.values()]
        passes, fails = table.process.forecaster.calls_by_rule(table.inputs[rows])
        return {
            "test": int(self._test.sum()),
            "brier_ratio": measure(lambda w: np.mean([r(w) for r in ratios])) if ratios else None,
            "model": self._calls(self._settled, self._probability),
            "baseline": self._calls(passes | fails, passes * 1.0),
            "mean_forecast": measure(mean(self._probability[shown], discussion[shown])),
            "pass_rate": self._resampler.rate_of_steps(self._passed[shown], discussion[shown]),
            "coverage": self._coverage(),
        }

    def by_age(self) -> list[dict[str, Any]]:
        return [
            {
                "hours": age,
                "open": int(at.sum()),
                "model": self._scores(self._probability, at),
                "baseline": self._scores(self._curve, at),
                "brier_ratio": self._resampler.measure(self._brier_ratio(at)),
            }
            for age, at in self._steps_by_age.items()
        ]

    def _scores(self, probability: Floats, at: Mask) -> dict[str, Figure]:
        failed, discussion = ~self._passed[at], self._discussion[at]
        pr_auc = average_precision(1 - probability[at], failed, discussion)
        return {
            "brier": self._resampler.measure(self._brier(probability, at)),
            "error": rate((probability[at] >= 0.5) == failed),
            "pr_auc": self._resampler.measure(pr_auc),
        }

    def _brier(self, probability: Floats, at: Mask) -> Statistic:
        return mean((probability[at] - self._passed[at]) ** 2, self._discussion[at])

    def _brier_ratio(self, at: Mask) -> Statistic:
        return ratio(self._brier(self._probability, at), self._brier(self._curve, at))

    def _calls(self, settled: Mask, probability: Floats) -> dict[str, Any]:
        first = calls.first_calls(self._table, self._rows, settled, probability)
        return {
            "first_calls": int(first.made.sum()),
            "wrong": rate(first.wrong[first.made]),
            "lead": self._resampler.measure(lambda w: w @ first.lead / (w @ first.length)),
        }

    def _coverage(self) -> Figure:
        final = self._table.final_share[self._discussion].round(3)
        covered, given = (self._low <= final) & (final <= self._high), ~np.isnan(self._low)
        return self._resampler.rate_of_steps(covered[given], self._discussion[given])
