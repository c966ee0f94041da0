"""Learns when the closers close, and keeps that only if it beats the rates of each group."""

import numpy as np

from fac_bot.features.summary import Floats
from fac_bot.forecast.card import ClosingBacktest, Contest
from fac_bot.forecast.closing import WITHIN, ClosingPredictor
from fac_bot.forecast.inputs import Mask, Rows
from fac_bot.forecast.scorer import Scorer
from fac_bot.training import backtest, estimators
from fac_bot.training.intervals import standard_error
from fac_bot.training.standings import Standings
from fac_bot.training.table import StepTable
from fac_bot.util.times import HOUR

# Habits change with the coordinators. This is about three years of FAC on English Wikipedia.
_LATEST = 1000
# A standard error from fewer discussions than this is itself too rough to decide by.
_FEWEST_TESTED = 30
# Nine discussions in ten have closed by this quantile of their lengths.
_USUALLY_CLOSED = 0.9
# The inverse of the penalty on a weight. Chosen on the invented wiki.
_STRENGTH = 0.3


def learn(
    table: StepTable, standings: Standings, known: Mask
) -> tuple[ClosingPredictor | None, ClosingBacktest | None]:
    """From the `known` discussions alone. There is no backtest if they are too few for one."""
    usable = _learned_from(table, known)
    result = _backtest(table, standings, usable)
    if result is None or not result.is_won:
        return None, result
    return _fit(table, standings, table.forecast_rows_of(usable)), result


def closes(table: StepTable, rows: Rows) -> Mask:
    """Whether promotion, and whether archiving, followed within the week, as two columns."""
    soon, passed = table.hours_left(rows) <= WITHIN / HOUR, table.passed[table.discussion[rows]]
    return np.column_stack([soon & passed, soon & ~passed])


def group_rates(table: StepTable, standings: Standings, known: Mask, rows: Rows) -> Floats:
    """The baseline for `rows`: how often the `known` steps of the same group led to each close."""
    return _rates(table, standings, table.forecast_rows_of(_learned_from(table, known)), rows)


def losses(chances: Floats, happened: Mask) -> Floats:
    """Each row's Brier score: the squared errors of promotion and of archiving, added."""
    summed: Floats = ((chances - happened) ** 2).sum(1)
    return summed


def _learned_from(table: StepTable, known: Mask) -> Mask:
    """Of those that opened lately, an archive holds only the quick ones, so it leaves them out."""
    usable = known & table.has_forecasts
    usual_length = np.quantile((table.closed - table.opened)[usable], _USUALLY_CLOSED)
    return table.latest(
        usable & (table.opened <= table.closed[usable].max() - usual_length), _LATEST
    )


def _backtest(table: StepTable, standings: Standings, usable: Mask) -> ClosingBacktest | None:
    folds = backtest.folds_of(table, usable) if usable.any() else []
    if (tested := sum(int(fold.test.sum()) for fold in folds)) < _FEWEST_TESTED:
        return None
    pieces = []
    for fold in folds:
        past, rows = table.forecast_rows_of(fold.train), table.forecast_rows_of(fold.test)
        ours = _fit(table, standings, past).chances(standings.cues(rows), standings.grouping.cues)
        pieces.append((rows, ours, _rates(table, standings, past, rows)))
    rows, ours, theirs = map(np.concatenate, zip(*pieces, strict=True))
    happened, discussion = closes(table, rows), table.discussion[rows]
    either_way = (each.sum(1, keepdims=True) for each in (ours, theirs, happened))
    return ClosingBacktest(
        discussions=tested,
        each_way=_contest(discussion, ours, theirs, happened),
        either_way=_contest(discussion, *either_way),
    )


def _contest(discussion: Rows, ours: Floats, theirs: Floats, happened: Mask) -> Contest:
    our_losses, their_losses = losses(ours, happened), losses(theirs, happened)
    error = standard_error(our_losses - their_losses, discussion)
    return Contest(*(round(float(x), 6) for x in (our_losses.mean(), their_losses.mean(), error)))


def _fit(table: StepTable, standings: Standings, rows: Rows) -> ClosingPredictor:
    x, (promoted, archived) = standings.cues(rows).astype(float), closes(table, rows).T
    names = list(standings.grouping.cues)
    return ClosingPredictor(names, _scorer(x, promoted), _scorer(x[~promoted], archived[~promoted]))


def _scorer(x: Floats, happened: Mask) -> Scorer:
    if happened.all() or not happened.any():
        return Scorer(float(np.log((happened.sum() + 1) / ((~happened).sum() + 1))))
    return estimators.logistic(x, happened, _STRENGTH)


def _rates(table: StepTable, standings: Standings, past: Rows, rows: Rows) -> Floats:
    """One step at the overall rates is added to each group, so that an empty one has rates too."""
    happened = closes(table, past)
    members = standings.group[past] == np.arange(len(standings.grouping.groups))[:, None]
    rates = (members * 1.0 @ happened + happened.mean(0)) / (members.sum(1, keepdims=True) + 1)
    of_rows: Floats = rates[standings.group[rows]]
    return of_rows
