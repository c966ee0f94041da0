"""Fits a model with scikit-learn, and copies what it learned into plain arrays."""

import warnings
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.linear_model import LogisticRegression, Ridge

from fac_bot.features.summary import Floats
from fac_bot.forecast.model import (
    Model,
    Prepared,
    Scaling,
    drift_terms,
    interval_terms,
    pass_terms,
    room_to_move,
)
from fac_bot.forecast.scorer import Scorer, Tree
from fac_bot.forecast.table import Inputs, Mask, Rows, Table

# The steps of one discussion are much alike, so more rows than this buy time and no skill.
_MOST_ROWS = {"fac": 25_000, "rfa": 50_000}
_TREES = {"learning_rate": 0.04, "subsample": 0.5, "max_features": 0.3, "random_state": 0}
_TREES_SAY = 0.4
AS_IT_IS = Scorer(0.0, [1.0])


@dataclass(frozen=True, slots=True)
class Recipe:
    families: tuple[str, ...]
    trees: bool = False


def fit(table: Table, discussions: Mask, recipe: Recipe, interval: bool = False) -> Model:
    rows = _sample(table.rows_of(discussions), _MOST_ROWS[table.kind])
    inputs = table.inputs[rows]
    scaling = _scaling(inputs, recipe)
    prepared, of = scaling(inputs), table.of[rows]
    if table.kind == "fac":
        return Model("fac", scaling, _log_odds(prepared.x, table.passed[of], of, recipe), AS_IT_IS)
    score = _drift(prepared, table.final_weighted_share[of], recipe)
    drift = score(drift_terms(prepared))
    model = Model("rfa", scaling, score, logistic(pass_terms(prepared, drift), table.passed[of]))
    if not interval:
        return model
    moves = (table.final_share[of] - inputs.share) / room_to_move(prepared)
    terms = interval_terms(inputs, prepared, drift)
    return replace(model, interval=tuple(_percentile(terms, moves, q) for q in (0.1, 0.9)))


def _sample(rows: Rows, most: int) -> Rows:
    if len(rows) <= most:
        return rows
    return np.sort(np.random.default_rng(0).choice(rows, most, replace=False))


def logistic(
    x: Floats, passed: Mask, strength: float = 1.0, weights: Floats | None = None
) -> Scorer:
    return linear_scorer(LogisticRegression(C=strength, max_iter=1000).fit(x, passed, weights))


def linear_scorer(fitted: Any) -> Scorer:
    return Scorer(float(np.ravel(fitted.intercept_)[0]), np.ravel(fitted.coef_).tolist())


def boosted_scorer(fitted: Any, x: Floats) -> Scorer:
    """The starting value is not public, so it is taken as what the trees leave unexplained."""
    trees = [_tree(stage.tree_, fitted.learning_rate) for stage in fitted.estimators_[:, 0]]
    raw = getattr(fitted, "decision_function", fitted.predict)(x[:1])
    return Scorer(float(raw[0] - Scorer(0.0, [], trees)(x[:1])[0]), [], trees)


def _tree(tree: Any, rate: float) -> Tree:
    leaf, own = tree.children_left < 0, np.arange(tree.node_count)
    return {
        "feature": np.where(leaf, 0, tree.feature).tolist(),
        "threshold": np.where(leaf, 0, tree.threshold).tolist(),
        "left": np.where(leaf, own, tree.children_left).tolist(),
        "right": np.where(leaf, own, tree.children_right).tolist(),
        "value": np.where(leaf, rate * tree.value[:, 0, 0], 0).tolist(),
    }


def _scaling(inputs: Inputs, recipe: Recipe) -> Scaling:
    names = [name for name in inputs.names if name.partition(".")[0] in recipe.families]
    x = inputs.x[:, [inputs.names.index(name) for name in names]].astype(float)
    # A feature that is never known comes out as a constant zero.
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        low, high, mean, scale = (
            np.nan_to_num(statistic(x, axis=0))
            for statistic in (np.nanmin, np.nanmax, np.nanmean, np.nanstd)
        )
    scale[scale < 1e-9] = 1
    return Scaling(names, low.tolist(), high.tolist(), mean.tolist(), scale.tolist())


def _log_odds(x: Floats, passed: Mask, of: Rows, recipe: Recipe) -> Scorer:
    # Regularise by the number of discussions, which is the evidence, and not of their steps.
    steps_each = len(of) / len(np.unique(of))
    linear = logistic(x, passed, 0.5 / steps_each)
    if not recipe.trees:
        return linear
    leaf = max(int(5 * steps_each), 20)
    trees = GradientBoostingClassifier(
        n_estimators=120, max_depth=3, min_samples_leaf=leaf, **_TREES
    )
    return linear.blended(boosted_scorer(trees.fit(x, passed), x), _TREES_SAY)


def _drift(prepared: Prepared, final: Floats, recipe: Recipe) -> Scorer:
    share, room = prepared.held["tally.share"], room_to_move(prepared)
    # Only a request near the pass mark has its outcome in doubt, so those count for most.
    weights = (np.exp(-(((share - 0.8) / 0.2) ** 2)) + 0.05) * room**2
    weights /= weights.mean()
    drift = (final - share) / room
    linear = linear_scorer(Ridge(100).fit(drift_terms(prepared), drift, weights))
    if not recipe.trees:
        return linear
    trees = GradientBoostingRegressor(n_estimators=150, max_depth=4, min_samples_leaf=60, **_TREES)
    return linear.blended(
        boosted_scorer(trees.fit(prepared.x, drift, weights), prepared.x), _TREES_SAY
    )


def _percentile(terms: Floats, moves: Floats, quantile: float) -> Scorer:
    trees = GradientBoostingRegressor(
        loss="quantile",
        alpha=quantile,
        n_estimators=60,
        min_samples_leaf=100,
        subsample=0.3,
        random_state=0,
    )
    return boosted_scorer(trees.fit(terms, moves), terms)
