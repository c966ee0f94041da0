"""Trains on what closed before a date, and measures forecasts of what opened from it on."""

import csv
import io
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any

import numpy as np
from sklearn.metrics import average_precision_score

from fac_bot.config.settings import Settings
from fac_bot.features.summary import Floats
from fac_bot.forecast.inputs import Mask, Rows
from fac_bot.forecast.predict import confidence_of, is_settled
from fac_bot.forecast.scorer import sigmoid
from fac_bot.training import backtest, calls, estimators
from fac_bot.training.table import StepTable
from fac_bot.util.errors import BotError
from fac_bot.util.times import iso
from fac_bot.util.words import cell

_RESAMPLES = 300
_DEFAULT_SPLIT = 0.7
# A measure of the test discussions, given how many times each of them is counted.
Statistic = Callable[[Floats], Any]


@dataclass(frozen=True, slots=True)
class Evaluation:
    table: StepTable
    rows: Rows
    probability: Floats
    settled: Mask
    figures: dict[str, Any]

    def predictions(self) -> str:
        """As CSV."""
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(["subject", "opened", "time", "probability", "settled"])
        table = self.table
        for row, probability, settled in zip(
            self.rows, self.probability, self.settled, strict=True
        ):
            opened = table.opened[table.discussion[row]]
            times = (
                iso(datetime.fromtimestamp(t, UTC))
                for t in (opened, opened + 3600 * table.ages[row])
            )
            writer.writerow(
                [
                    cell(table.subjects[table.discussion[row]]),
                    *times,
                    f"{probability:.6f}",
                    int(settled),
                ]
            )
        return text.getvalue()


def evaluate(table: StepTable, split: datetime | None, settings: Settings) -> Evaluation:
    cut = split.timestamp() if split else float(np.quantile(table.opened, _DEFAULT_SPLIT))
    train, test = table.closed < cut, table.opened >= cut
    rows = table.rows_of(test)
    if not len(rows):
        raise BotError("No stored discussion opened on or after the split. Choose an earlier one.")
    model = backtest.learn(table, train, settings)
    inputs, passed = table.inputs[rows], table.passed[table.discussion[rows]]
    probability = model.predictor.probability(inputs)
    forecaster = table.process.forecaster
    confidence = confidence_of(probability, inputs.votes, forecaster.fewest_votes(settings))
    settled = is_settled(confidence, model.threshold)
    passes, fails = forecaster.calls_by_rule(inputs)
    measured = _with_interval(test)

    ages, ratios = [], []
    for age in forecaster.scored_ages:
        at = table.ages[rows] == age
        if (baseline := _share_curve(table, train, age, inputs.share[at])) is not None:
            discussion = table.discussion[rows[at]]
            ours, theirs = (_scores(p, passed[at], discussion) for p in (probability[at], baseline))
            ratios.append(ratio := _ratio(ours["brier"], theirs["brier"]))
            ages.append(
                {
                    "hours": age,
                    "open": int(at.sum()),
                    "model": {name: measured(score) for name, score in ours.items()},
                    "baseline": {name: measured(score) for name, score in theirs.items()},
                    "brier_ratio": measured(ratio),
                }
            )
    figures = {
        "kind": table.process.kind,
        "split": iso(datetime.fromtimestamp(cut, UTC)),
        "train": int(train.sum()),
        "test": int(test.sum()),
        "families": model.card.families,
        "threshold": model.threshold,
        "ages": ages,
        "brier_ratio": measured(lambda w: np.mean([r(w) for r in ratios])) if ratios else None,
        "model": _call_figures(
            calls.first_calls(table, rows, settled, probability >= 0.5), measured
        ),
        "baseline": _call_figures(calls.first_calls(table, rows, passes | fails, passes), measured),
        "coverage": None,
        "calibration": [asdict(tenth) for tenth in backtest.reliability(probability, passed)],
    }
    if interval := model.predictor.share_interval(inputs):
        low, high = interval
        final = table.final_share[table.discussion[rows]].round(3)
        figures["coverage"] = measured(
            _mean((low <= final) & (final <= high), table.discussion[rows])
        )
    return Evaluation(table, rows, probability, settled, figures)


def _with_interval(test: Mask) -> Callable[[Statistic], dict[str, float] | None]:
    """Adds a 95% interval, from resampling whole discussions."""
    size = int(test.sum())
    weights = np.zeros((_RESAMPLES, len(test)), np.float32)
    weights[:, test] = np.random.default_rng(0).multinomial(
        size, np.full(size, 1 / size), _RESAMPLES
    )

    def measured(statistic: Statistic) -> dict[str, float] | None:
        with np.errstate(all="ignore"):
            value, resampled = statistic(test * 1.0), np.array([statistic(w) for w in weights])
        if not np.isfinite(value) or not np.isfinite(resampled).any():
            return None
        low, high = np.percentile(resampled[np.isfinite(resampled)], [2.5, 97.5])
        return {"value": round(float(value), 4), "low": round(low, 4), "high": round(high, 4)}

    return measured


def _share_curve(table: StepTable, train: Mask, age: int, shares: Floats) -> Floats | None:
    """The baseline: a logistic curve on the support share, fitted for this age alone."""
    rows = table.rows_of(train)
    rows = rows[table.ages[rows] == age]
    passed = table.passed[table.discussion[rows]]
    if not len(shares) or len(np.unique(passed)) < 2:
        return None
    return sigmoid(
        estimators.logistic(table.inputs[rows].share[:, None], passed, 1e4)(shares[:, None])
    )


def _scores(probability: Floats, passed: Mask, discussion: Rows) -> dict[str, Statistic]:
    def pr_auc(weights: Floats) -> Any:
        if not weights[discussion][~passed].any():
            return np.nan
        return average_precision_score(~passed, 1 - probability, sample_weight=weights[discussion])

    return {
        "brier": _mean((probability - passed) ** 2, discussion),
        "error": _mean((probability >= 0.5) != passed, discussion),
        "pr_auc": pr_auc,
    }


def _mean(values: Floats | Mask, discussion: Rows) -> Statistic:
    return lambda weights: weights[discussion] @ values / weights[discussion].sum()


def _ratio(above: Statistic, below: Statistic) -> Statistic:
    return lambda weights: above(weights) / below(weights)


def _call_figures(made: calls.Calls, measured: Callable[[Statistic], Any]) -> dict[str, Any]:
    return {
        "first_calls": int(made.made.sum()),
        "wrong": measured(lambda weights: weights @ made.wrong / (weights @ made.made)),
        "lead": measured(lambda weights: weights @ made.lead / (weights @ made.length)),
    }
