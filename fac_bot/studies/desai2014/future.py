"""The paper's future work: trees and ensembles over tallies, timing, voters and the graph."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier, HistGradientBoostingClassifier, VotingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import SplineTransformer, StandardScaler
from sklearn.tree import DecisionTreeClassifier

from fac_bot.features.summary import Floats
from fac_bot.studies.desai2014 import voters
from fac_bot.studies.desai2014.elections import Elections
from fac_bot.studies.study import Mask, Rows


def voter_features(elections: Elections, train: Rows) -> Floats:
    """How experienced and how often right each side's voters are, by the training rows.

    A training election is left out of its own voters' records, as a test election is.
    """
    right, cast = voters.rightness(elections.votes[train], elections.passed[train])
    votes = elections.votes.tocoo()
    own = np.isin(votes.row, train)
    others = cast[votes.col] - own
    hits = right[votes.col] - own * ((votes.data > 0) == elections.passed[votes.row])
    columns = []
    for side in (votes.data > 0, votes.data < 0):
        for values in (np.log1p(others), (hits + 8) / (others + 10)):
            total, count = (
                np.bincount(votes.row[side], w, votes.shape[0]) for w in (values[side], None)
            )
            columns.append((total + values.mean()) / (count + 1))
    return np.column_stack(columns)


def feature_sets(elections: Elections, train: Rows) -> dict[str, Floats]:
    known = [elections.tallies, voter_features(elections, train)]
    if elections.graph_then is not None:
        known.append(np.log1p(elections.graph_then))
    return {
        "future work": np.hstack([*known, elections.length]),
        "future work, without the length of the voting": np.hstack(known),
    }


def fitted_models(x: Floats, passed: Mask, seed: int) -> Iterator[tuple[str, Any]]:
    """Each model's settings are chosen by cross-validation within these rows."""
    splines = make_pipeline(
        StandardScaler(), SplineTransformer(4), LogisticRegression(max_iter=2000)
    )
    grids = {
        "decision tree": (DecisionTreeClassifier(random_state=seed), {"max_depth": [2, 3, 5]}),
        "extra trees": (ExtraTreesClassifier(120, random_state=seed), {"max_features": [0.4, 0.9]}),
        "boosted trees": (
            HistGradientBoostingClassifier(learning_rate=0.08, max_features=0.5, random_state=seed),
            {"max_depth": [2, 4]},
        ),
        "logistic splines": (splines, {"logisticregression__C": [3, 30]}),
    }
    inner = StratifiedKFold(3, shuffle=True, random_state=seed)
    best = {
        name: GridSearchCV(model, grid, scoring="neg_brier_score", cv=inner)
        .fit(x, passed)
        .best_estimator_
        for name, (model, grid) in grids.items()
    }
    yield from best.items()
    yield "ensemble", VotingClassifier(list(best.items())[1:], voting="soft").fit(x, passed)
