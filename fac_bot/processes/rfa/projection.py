"""A request's model: it projects the final support share, and then asks how often that passes."""

from dataclasses import replace

import numpy as np

from fac_bot.features.summary import Floats
from fac_bot.features.timeline import PASS_MARK
from fac_bot.forecast.forecaster import WEIGHT_OF_TREES, Estimators, TrainingRows
from fac_bot.forecast.inputs import Inputs
from fac_bot.forecast.scorer import UNCHANGED, Scorer
from fac_bot.forecast.scoring import Predictor, Prepared

_INTERVAL = (0.1, 0.9)


class ShareProjection(Predictor):
    """Its `score` is the drift of the share, and its `interval` two percentiles of the move."""

    def calibration_terms(self, prepared: Prepared) -> Floats:
        held = prepared.held
        left, votes = held["tally.time_left"], held["tally.log_votes"]
        projected = held["tally.share"] + self._drift(prepared) * _room_to_move(prepared)
        margin = 10 * (projected - PASS_MARK)
        safety = margin / np.sqrt(left + 0.08)
        return np.column_stack([safety, safety * votes / 3, margin, left, votes])

    def share_interval(self, inputs: Inputs) -> tuple[Floats, Floats] | None:
        prepared = self.scaling(inputs)
        terms = self.interval_terms(inputs, prepared)
        ends = [inputs.share + end(terms) * _room_to_move(prepared) for end in self.interval]
        low, high = np.sort(np.clip(ends, 0, 1), axis=0).round(3)
        return low, high

    def interval_terms(self, inputs: Inputs, prepared: Prepared) -> Floats:
        votes, left = prepared.held["tally.log_votes"], prepared.held["tally.time_left"]
        return np.column_stack([inputs.share, votes, left, self._drift(prepared)])

    def _drift(self, prepared: Prepared) -> Floats:
        return self.score(_drift_terms(prepared))


def fit_projection(rows: TrainingRows, fit: Estimators, trees: bool, final: bool) -> Predictor:
    projection = ShareProjection(rows.scaling, _fit_drift(rows, fit, trees), UNCHANGED)
    calibration = fit.logistic(projection.calibration_terms(rows.prepared), rows.passed)
    if not final:
        return replace(projection, calibration=calibration)
    moves = (rows.final_share - rows.inputs.share) / _room_to_move(rows.prepared)
    terms = projection.interval_terms(rows.inputs, rows.prepared)
    interval = tuple(fit.quantile_trees(terms, moves, quantile) for quantile in _INTERVAL)
    return replace(projection, calibration=calibration, interval=interval)


def _fit_drift(rows: TrainingRows, fit: Estimators, trees: bool) -> Scorer:
    prepared = rows.prepared
    share, room = prepared.held["tally.share"], _room_to_move(prepared)
    # Only a request near the pass mark has its outcome in doubt, so those count for most.
    weights = (np.exp(-(((share - 0.8) / 0.2) ** 2)) + 0.05) * room**2
    weights /= weights.mean()
    drift = (rows.final_weighted_share - share) / room
    linear = fit.ridge(_drift_terms(prepared), drift, weights, penalty=100)
    if not trees:
        return linear
    return linear.blended(fit.regression_trees(prepared.x, drift, weights), WEIGHT_OF_TREES)


def _room_to_move(prepared: Prepared) -> Floats:
    """How far the share can still move, as a fraction of what it can at the start."""
    room: Floats = np.sqrt(prepared.held["tally.time_left"] + 0.01)
    return room


def _drift_terms(prepared: Prepared) -> Floats:
    """Each feature twice: as it is, and as it matters while there are few votes."""
    thinness = 5 / np.sqrt(np.expm1(prepared.held["tally.log_votes"]) + 3)[:, None]
    return np.hstack([prepared.x, prepared.x * thinness, thinness])
