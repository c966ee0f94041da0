"""Chooses a recipe on rolling time splits, and fits the chosen one on everything."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from itertools import pairwise

import numpy as np

from fac_bot.config.settings import Settings
from fac_bot.features.summary import Floats
from fac_bot.forecast.card import BrierScores, CalibrationBin, CallCounts, Card
from fac_bot.forecast.inputs import Mask, Rows
from fac_bot.forecast.model import Model
from fac_bot.forecast.scorer import Scorer, sigmoid
from fac_bot.forecast.scoring import probability_of
from fac_bot.training import calls, estimators, fitting
from fac_bot.training.fitting import Recipe
from fac_bot.training.intervals import standard_error
from fac_bot.training.table import StepTable
from fac_bot.util.errors import BotError

FEWEST_DISCUSSIONS = 100
# What is left of that when a trial is held out.
FEWEST_FOR_A_STAND_IN = 50
# A model knows the times of which it has this many discussions.
_ENOUGH_RECENT = 30
BASELINE = Recipe(("tally",))
# Each split trains on what closed before it, and tests on what opened before the next.
_SPLITS = (0.4, 0.52, 0.64, 0.76, 0.88)


class NothingToLearn(BotError):
    """The archive is too small or too even for a model. Trying again soon would not help."""


@dataclass(frozen=True, slots=True)
class Fold:
    train: Mask
    test: Mask


@dataclass(frozen=True, slots=True)
class _Trial:
    """A recipe's out-of-time forecasts, pooled over the folds."""

    recipe: Recipe
    rows: Rows
    # What each fold's predictor gave its calibration, and what came of it.
    terms: Floats
    log_odds: Floats
    brier: float


def learn(
    table: StepTable,
    discussions: Mask,
    settings: Settings,
    families: Sequence[str] | None = None,
    fewest: int = FEWEST_DISCUSSIONS,
) -> Model:
    """A model that has seen only `discussions`, with its backtest on its card."""
    name, forecaster = table.process.name, table.process.forecaster
    usable = discussions & table.has_forecasts
    passed = int((usable & table.passed).sum())
    require_enough(name, passed, int(usable.sum()) - passed, fewest)
    folds, offered = _folds_with_both_outcomes(table, usable), list(families or forecaster.families)
    baseline = _try(table, folds, BASELINE)
    chosen, gains = _choose_families(table, folds, baseline, offered)
    if forecaster.uses_trees:
        chosen = _try(table, folds, replace(chosen.recipe, trees=True))
    best = min(chosen, baseline, key=lambda trial: trial.brier)
    base_rate = _base_rate_brier(table, folds)
    if best.brier >= base_rate:
        raise NothingToLearn(
            f"No {name} model beats the base rate in the backtest "
            f"(Brier score {best.brier:.4f} against {base_rate:.4f}), so none was saved."
        )
    predictor = fitting.fit(table, usable, best.recipe, final=True)
    outcomes = table.passed[table.discussion[best.rows]]
    calibration = _calibration(best, outcomes)
    probability = probability_of(calibration(best.terms) if calibration else best.log_odds)
    threshold = calls.fit_threshold(table, best.rows, probability, settings.wrong_call_rate)
    made = calls.calls_at(table, best.rows, probability, threshold)
    card = Card(
        discussions=int(discussions.sum()),
        passed=int((discussions & table.passed).sum()),
        first_opened=day_of(table.opened[discussions].min()),
        last_closed=day_of(table.closed[discussions].max()),
        families=list(best.recipe.families),
        trees=best.recipe.trees,
        brier=BrierScores(chosen.brier, baseline.brier, base_rate),
        first_calls=CallCounts(int(made.made.sum()), int(made.wrong.sum())),
        calibration=reliability(probability, outcomes),
        current_until=day_of(np.sort(table.closed[usable])[-_ENOUGH_RECENT]),
        offered=offered,
        wrong_call_rate=settings.wrong_call_rate,
        gains=gains,
    )
    predictor = replace(predictor, calibration=calibration or predictor.calibration)
    return Model(table.process.kind, predictor, threshold, card)


def require_enough(name: str, passed: int, failed: int, fewest: int) -> None:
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


def folds_of(table: StepTable, usable: Mask) -> list[Fold]:
    """Those that have something to test, and both outcomes to learn from."""
    cuts = [*np.quantile(table.opened[usable], _SPLITS), np.inf]
    folds = [
        Fold(
            usable & (table.closed < start), usable & (start <= table.opened) & (table.opened < end)
        )
        for start, end in pairwise(cuts)
    ]
    return [f for f in folds if f.test.any() and len(np.unique(table.passed[f.train])) == 2]


def _folds_with_both_outcomes(table: StepTable, usable: Mask) -> list[Fold]:
    folds = folds_of(table, usable)
    tested = np.any([fold.test for fold in folds] or [usable & False], axis=0)
    if len(np.unique(table.passed[tested])) < 2:
        raise NothingToLearn("A backtest needs both outcomes among earlier and later discussions.")
    return folds


def _choose_families(
    table: StepTable, folds: list[Fold], best: _Trial, offered: Sequence[str]
) -> tuple[_Trial, dict[str, float]]:
    """Adds each family in turn to the linear model, and sees what the Brier score does.

    A change within its standard error decides nothing, or families would come and go by chance.
    """
    gains = {}
    for family in offered:
        if family not in best.recipe.families:
            trial = _try(table, folds, Recipe((*best.recipe.families, family)))
            gains[family], error = round(best.brier - trial.brier, 6), _error(table, best, trial)
            on_probation = table.process.forecaster.families[family].on_probation
            if gains[family] > (error if on_probation else -error):
                best = trial
    return best, gains


def _error(table: StepTable, one: _Trial, other: _Trial) -> float:
    """The standard error of the difference in Brier score, with each discussion as one draw."""
    discussion = table.discussion[one.rows]
    ours, theirs = ((sigmoid(t.log_odds) - table.passed[discussion]) ** 2 for t in (one, other))
    return standard_error(ours - theirs, discussion)


def _try(table: StepTable, folds: list[Fold], recipe: Recipe) -> _Trial:
    pieces = []
    for fold in folds:
        predictor, rows = fitting.fit(table, fold.train, recipe), table.forecast_rows_of(fold.test)
        terms = predictor.terms(table.inputs[rows])
        pieces.append((rows, terms, predictor.calibration(terms)))
    rows, terms, log_odds = map(np.concatenate, zip(*pieces, strict=True))
    order = np.argsort(rows)
    brier = brier_score(sigmoid(log_odds), table.passed[table.discussion[rows]])
    return _Trial(recipe, rows[order], terms[order], log_odds[order], brier)


def _calibration(trial: _Trial, passed: Mask) -> Scorer | None:
    """Fitted to the out-of-time forecasts, unless it would turn them upside down."""
    calibration = estimators.logistic(trial.terms, passed)
    return calibration if np.cov(calibration(trial.terms), trial.log_odds)[0, 1] > 0 else None


def _base_rate_brier(table: StepTable, folds: list[Fold]) -> float:
    outcomes = table.passed[table.discussion]
    tested = [outcomes[table.forecast_rows_of(fold.test)] for fold in folds]
    rates = [outcomes[table.forecast_rows_of(fold.train)].mean() for fold in folds]
    return brier_score(np.repeat(rates, [len(t) for t in tested]), np.concatenate(tested))


def brier_score(probability: Floats, passed: Mask) -> float:
    return round(float(np.mean((probability - passed) ** 2)), 6)


def day_of(seconds: float) -> date:
    return datetime.fromtimestamp(seconds, UTC).date()
