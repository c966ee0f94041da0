"""Chooses a recipe on rolling time splits, and fits the chosen one on everything."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from itertools import pairwise

import numpy as np

from fac_bot.config.settings import Settings
from fac_bot.features.summary import Floats
from fac_bot.forecast.card import BrierScores, CalibrationBin, CallCounts, Card
from fac_bot.forecast.inputs import Mask, Rows
from fac_bot.forecast.model import Model
from fac_bot.forecast.predict import confidence_of, is_settled
from fac_bot.forecast.scorer import UNCHANGED, Scorer, sigmoid
from fac_bot.training import calls, estimators, fitting
from fac_bot.training.fitting import Recipe
from fac_bot.training.table import StepTable
from fac_bot.util.errors import BotError

FEWEST_DISCUSSIONS = 100
BASELINE = Recipe(("tally",))
# Each split trains on what closed before it, and tests on what opened before the next.
_SPLITS = (0.4, 0.52, 0.64, 0.76, 0.88)


class NothingToLearn(BotError):
    """The archive is too small or too even for a model. Trying again soon would not help."""


@dataclass(frozen=True, slots=True)
class _Fold:
    train: Mask
    test: Mask


@dataclass(frozen=True, slots=True)
class _Trial:
    """A recipe's out-of-time forecasts, pooled over the folds."""

    recipe: Recipe
    rows: Rows
    probability: Floats
    brier: float
    calibration: Scorer | None


def learn(
    table: StepTable, discussions: Mask, settings: Settings, families: Iterable[str] | None = None
) -> Model:
    """A model that has seen only `discussions`, with its backtest on its card."""
    usable = discussions & (np.bincount(table.discussion, minlength=len(discussions)) > 0)
    require_enough(
        table.process.name,
        int((usable & table.passed).sum()),
        int((usable & ~table.passed).sum()),
    )
    folds, forecaster = _folds(table, usable), table.process.forecaster
    chosen = _choose_families(table, folds, families or forecaster.families)
    recipe, baseline = (_try(table, folds, r) for r in (Recipe(chosen, trees=True), BASELINE))
    best = min(recipe, baseline, key=lambda trial: trial.brier)
    base_rate = _base_rate_brier(table, folds)
    if best.brier >= base_rate:
        raise NothingToLearn(
            f"No {table.process.name} model beats the base rate in the backtest "
            f"(Brier score {best.brier:.4f} against {base_rate:.4f}), so none was saved."
        )
    predictor = fitting.fit(table, usable, best.recipe, final=True)
    confidence = confidence_of(
        best.probability, table.inputs.votes[best.rows], forecaster.fewest_votes(settings)
    )
    threshold = calls.fit_threshold(
        table, best.rows, best.probability, confidence, settings.wrong_call_rate
    )
    made = calls.first_calls(
        table, best.rows, is_settled(confidence, threshold), best.probability >= 0.5
    )
    card = Card(
        discussions=int(discussions.sum()),
        passed=int((discussions & table.passed).sum()),
        first_opened=_day(table.opened[discussions].min()),
        last_closed=_day(table.closed[discussions].max()),
        families=list(best.recipe.families),
        trees=best.recipe.trees,
        brier=BrierScores(recipe.brier, baseline.brier, base_rate),
        first_calls=CallCounts(int(made.made.sum()), int(made.wrong.sum())),
        calibration=reliability(best.probability, table.passed[table.discussion[best.rows]]),
    )
    predictor = replace(predictor, calibration=best.calibration or predictor.calibration)
    return Model(table.process.kind, predictor, threshold, card)


def require_enough(name: str, passed: int, failed: int, fewest: int = FEWEST_DISCUSSIONS) -> None:
    if passed + failed < fewest:
        raise NothingToLearn(
            f"Training needs {fewest} closed {name}s with their history, and there are "
            f"{passed + failed}. Add more with backfill or import."
        )
    if not (passed and failed):
        raise NothingToLearn(
            f"Every stored {name} has the same outcome, so nothing can be learned."
        )


def reliability(probability: Floats, passed: Mask) -> list[CalibrationBin]:
    """Forecasts in tenths, beside how often they came true."""
    tenths = np.minimum((probability * 10).astype(int), 9)
    return [
        CalibrationBin(
            forecast=round(float(probability[tenths == tenth].mean()), 3),
            passed=round(float(passed[tenths == tenth].mean()), 3),
            steps=int((tenths == tenth).sum()),
        )
        for tenth in np.unique(tenths)
    ]


def _folds(table: StepTable, usable: Mask) -> list[_Fold]:
    cuts = [*np.quantile(table.opened[usable], _SPLITS), np.inf]
    folds = [
        _Fold(
            usable & (table.closed < start), usable & (start <= table.opened) & (table.opened < end)
        )
        for start, end in pairwise(cuts)
    ]
    folds = [f for f in folds if f.test.any() and len(np.unique(table.passed[f.train])) == 2]
    tested = np.any([fold.test for fold in folds] or [usable & False], axis=0)
    if len(np.unique(table.passed[tested])) < 2:
        raise NothingToLearn("A backtest needs both outcomes among earlier and later discussions.")
    return folds


def _choose_families(
    table: StepTable, folds: list[_Fold], families: Iterable[str]
) -> tuple[str, ...]:
    """Each family in turn is kept only if it lowers the Brier score of the linear model."""
    best = _try(table, folds, BASELINE)
    for family in families:
        if family not in best.recipe.families:
            trial = _try(table, folds, Recipe((*best.recipe.families, family)))
            best = min(best, trial, key=lambda t: t.brier)
    return best.recipe.families


def _try(table: StepTable, folds: list[_Fold], recipe: Recipe) -> _Trial:
    log_odds = np.full(len(table.discussion), np.nan)
    for fold in folds:
        rows = table.rows_of(fold.test)
        log_odds[rows] = fitting.fit(table, fold.train, recipe).log_odds(table.inputs[rows])
    rows = np.flatnonzero(~np.isnan(log_odds))
    scores, passed = log_odds[rows, None], table.passed[table.discussion[rows]]
    out_of_time = table.process.forecaster.calibrates_out_of_time
    calibration = estimators.logistic(scores, passed) if out_of_time else None
    if calibration and calibration.weights[0] <= 0:
        calibration = None
    probability = sigmoid((calibration or UNCHANGED)(scores))
    # Scored before that calibration, which has seen the outcomes.
    return _Trial(recipe, rows, probability, _brier(sigmoid(scores[:, 0]), passed), calibration)


def _base_rate_brier(table: StepTable, folds: list[_Fold]) -> float:
    outcomes = table.passed[table.discussion]
    tested = [outcomes[table.rows_of(fold.test)] for fold in folds]
    rates = [outcomes[table.rows_of(fold.train)].mean() for fold in folds]
    return _brier(np.repeat(rates, [len(t) for t in tested]), np.concatenate(tested))


def _brier(probability: Floats, passed: Mask) -> float:
    return round(float(np.mean((probability - passed) ** 2)), 6)


def _day(seconds: float) -> date:
    return datetime.fromtimestamp(seconds, UTC).date()
