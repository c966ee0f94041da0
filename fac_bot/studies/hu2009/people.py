"""The most active users and the closest pairs, and the features that are defined on them."""

from typing import Any

import numpy as np
from scipy import sparse

from fac_bot.features.summary import Floats
from fac_bot.studies.hu2009.sessions import Sessions
from fac_bot.studies.study import Rows

TOP_USERS, TOP_PAIRS = 50, 100
USER_VALUES = ("e", "c", "p", "s")
PAIR_VALUES = ("e", "c", "p1", "p2")


def activeness(sessions: Sessions) -> dict[str, Floats]:
    """For each user: nominations, sessions, comments and distinct co-reviewers."""
    links = _together(sessions.comments > 0) > 0
    return {
        "N": sessions.nominations.sum(0),
        "S": sessions.present.sum(0),
        "C": sessions.comments.sum(0),
        "L": links.sum(0) + links.sum(1),
    }


def top_users(sessions: Sessions, number: int = TOP_USERS) -> dict[str, Rows]:
    return {
        ranking: np.argsort(-scores, kind="stable")[: min(number, np.count_nonzero(scores))]
        for ranking, scores in activeness(sessions).items()
    }


def top_pairs(sessions: Sessions, number: int = TOP_PAIRS) -> dict[str, Rows]:
    """Two columns of users. Ties in agreement go to the pair with more shared votes."""
    shared, reviewed = _together(sessions.polarity != 0), _together(sessions.comments > 0)
    agreed = _together(sessions.polarity > 0) + _together(sessions.polarity < 0)

    def best(counts: Any, out_of: Any = None) -> Rows:
        pairs = counts.tocoo()
        if not pairs.nnz:
            return np.empty((0, 2), np.intp)
        total = np.ones(pairs.nnz) if out_of is None else out_of[pairs.row, pairs.col]
        order = np.lexsort((pairs.col, pairs.row, -total, -pairs.data / total))[:number]
        return np.column_stack([pairs.row[order], pairs.col[order]])

    return {"Co": best(reviewed), "Ag": best(agreed, shared), "Dg": best(shared - agreed, shared)}


def user_features(sessions: Sessions, users: Rows) -> dict[str, Floats]:
    e, c, p = (
        m[:, users].toarray() for m in (sessions.present, sessions.comments, sessions.polarity)
    )
    return {"e": e, "c": c, "p": p, "s": p * c}


def pair_features(sessions: Sessions, pairs: Rows) -> dict[str, Floats]:
    one, other = (user_features(sessions, users) for users in pairs.T)
    polarity = one["p"] + other["p"]
    return {
        "e": one["e"] * other["e"],
        "c": one["c"] + other["c"],
        "p1": polarity,
        "p2": np.where(one["p"] * other["p"] < 0, -0.5, polarity),
    }


def _together(marks: Any) -> Any:
    """For each pair of users, once, the number of sessions in which both are marked."""
    marks = marks.astype(float)
    return sparse.triu(marks.T @ marks, 1, format="csr").sorted_indices()
