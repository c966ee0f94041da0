"""Weighs, selects and factorises voters. Each function learns only from the rows it is given."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_selection import RFE, RFECV, f_classif
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from fac_bot.features.summary import Floats
from fac_bot.studies.study import Mask, Rows

Selector = Callable[[Any, Mask, int], Rows]
_SHORTLIST = 100


def rightness(votes: Any, passed: Mask) -> tuple[Floats, Floats]:
    """For each voter, how many of their votes matched the outcome, and how many they cast."""
    cast = abs(votes).sum(0)
    return (cast + votes.T @ np.where(passed, 1, -1)) / 2, cast


def accuracy(votes: Any, passed: Mask) -> Floats:
    """A voter who has not been seen is taken to be right half of the time."""
    right, cast = rightness(votes, passed)
    return np.where(cast > 0, right / np.maximum(cast, 1), 0.5)


def by_side(votes: Any) -> Any:
    """A column for each voter's support and one for their oppose, as counts cannot be negative."""
    return sparse.hstack([votes.maximum(0), (-votes).maximum(0)], format="csr")


def anova(number: int) -> Selector:
    def select(votes: Any, passed: Mask, seed: int) -> Rows:
        # A voter with no vote in these rows has no variance, and scores nothing.
        with warnings.catch_warnings(action="ignore"):
            return _largest(np.nan_to_num(f_classif(votes, passed)[0]), number)

    return select


def lasso(number: int, model: Callable[..., Any]) -> Selector:
    """The strongest L1 penalty that leaves this many voters, found by bisection."""

    def select(votes: Any, passed: Mask, seed: int) -> Rows:
        low, high = 1e-4, 100.0
        for _ in range(14):
            middle = (low * high) ** 0.5
            kept = np.count_nonzero(model(C=middle, random_state=seed).fit(votes, passed).coef_)
            low, high = (middle, high) if kept < number else (low, middle)
        return _largest(abs(model(C=high, random_state=seed).fit(votes, passed).coef_[0]), number)

    return select


def recursive(votes: Any, passed: Mask, seed: int) -> Rows:
    """The fewest voters whose cross-validated accuracy is within a standard error of the best."""
    model = LogisticRegression(solver="liblinear", random_state=seed)
    shortlist = np.arange(votes.shape[1])
    while len(shortlist) > _SHORTLIST:
        keep = max(_SHORTLIST, int(0.7 * len(shortlist)))
        shortlist = shortlist[_largest(abs(model.fit(votes[:, shortlist], passed).coef_[0]), keep)]
    tried = RFECV(model, step=2, cv=3).fit(votes[:, shortlist], passed).cv_results_
    best = np.argmax(tried["mean_test_score"])
    floor = tried["mean_test_score"][best] - tried["std_test_score"][best] / np.sqrt(3)
    size = int(tried["n_features"][tried["mean_test_score"] >= floor].min())
    kept = RFE(model, n_features_to_select=size, step=2).fit(votes[:, shortlist], passed).support_
    return shortlist[np.flatnonzero(kept)]


def _l1_svc(**options: Any) -> LinearSVC:
    return LinearSVC(penalty="l1", dual=False, **options)


def _l1_logistic(**options: Any) -> LogisticRegression:
    return LogisticRegression(l1_ratio=1, solver="liblinear", **options)


def _largest(scores: Floats, number: int) -> Rows:
    return np.argsort(-scores, kind="stable")[:number]


SEVEN = "L1 logistic, 7 voters"
SELECTORS: dict[str, Selector] = {
    "ANOVA, 40 voters": anova(40),
    "ANOVA, 18 voters": anova(18),
    "L1 SVC, 38 voters": lasso(38, _l1_svc),
    SEVEN: lasso(7, _l1_logistic),
    "recursive elimination": recursive,
}
