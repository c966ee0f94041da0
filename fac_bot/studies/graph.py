"""The eight measures of a user's place in the talk graph."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from fac_bot.features.summary import Floats
from fac_bot.store.talk import Edges
from fac_bot.util.progress import Progress, quietly

METRICS = (
    "in-degree",
    "out-degree",
    "degree",
    "PageRank",
    "triangles",
    "component size",
    "authority",
    "hub",
)
_DAMPING = 0.85
_ITERATIONS, _TOLERANCE = 200, 1e-9
_VERTICES_AT_ONCE = 1000


def metrics(edges: Edges, users: Sequence[str], before: datetime | None = None) -> Floats:
    """A row of METRICS for each user, in the graph as it stood. A user not in it has zeros."""
    kept = edges.times < (before.timestamp() if before else np.inf)
    size = max(edges.vertices.values(), default=0) + 1
    ends = edges.sources[kept].astype(np.int32), edges.targets[kept].astype(np.int32)
    graph = sparse.csr_array((np.ones(len(ends[0])), ends), shape=(size, size))
    if not graph.nnz:
        return np.zeros((len(users), len(METRICS)))
    wanted = np.array([edges.vertices.get(user, 0) for user in users], int)
    ins, outs = graph.sum(0), graph.sum(1)
    present = ins + outs > 0
    _, labels = connected_components(graph, connection="weak")
    columns = [
        ins[wanted],
        outs[wanted],
        (ins + outs)[wanted],
        _pagerank(graph, outs, present)[wanted],
        _triangles(graph, wanted),
        (np.bincount(labels)[labels] * present)[wanted],
        *(scores[wanted] for scores in _hits(graph, ins)),
    ]
    return np.column_stack(columns)


def metrics_as_of(
    edges: Edges, users: Sequence[str], times: Sequence[datetime], progress: Progress = quietly
) -> Floats:
    """Each user in the graph as it stood at the start of the month of their time."""
    by_month = defaultdict(list)
    for row, time in enumerate(times):
        by_month[time.replace(day=1, hour=0, minute=0, second=0, microsecond=0)].append(row)
    found = np.zeros((len(users), len(METRICS)))
    for month, rows in progress(list(by_month.items()), "Measuring the graph month by month"):
        found[rows] = metrics(edges, [users[row] for row in rows], month)
    return found


def _converged(step: Any, scores: Floats) -> Floats:
    for _ in range(_ITERATIONS):
        previous, scores = scores, step(scores)
        if np.abs(scores - previous).sum() < _TOLERANCE:
            break
    return scores


def _pagerank(graph: Any, outs: Floats, present: NDArray[np.bool_]) -> Floats:
    even = present / present.sum()

    def step(rank: Floats) -> Floats:
        passed_on: Floats = _DAMPING * (graph.T @ (rank / np.maximum(outs, 1)))
        # What is not passed along an edge, a dead end's rank included, is shared evenly.
        passed_on += (1 - passed_on.sum()) * even
        return passed_on

    return _converged(step, even)


def _hits(graph: Any, ins: Floats) -> tuple[Floats, Floats]:
    """Authority and hub scores, each summing to one."""

    def scaled(scores: Floats) -> Floats:
        return scores / float(scores.sum())

    authority = _converged(lambda scores: scaled(graph.T @ (graph @ scores)), scaled(ins))
    return authority, scaled(graph @ authority)


def _triangles(graph: Any, wanted: NDArray[np.int64]) -> Floats:
    """Edges among a vertex's neighbours, whatever their direction."""
    neighbours = ((graph + graph.T) > 0).astype(np.int32)
    rank = np.argsort(np.argsort(neighbours.sum(1), kind="stable"))
    # Each edge once, pointing at its busier end. Then no row is long, not even a hub's.
    pairs = neighbours.tocoo()
    up = rank[pairs.row] < rank[pairs.col]
    upward = sparse.csr_array((pairs.data[up], (pairs.row[up], pairs.col[up])), shape=graph.shape)
    found = np.zeros(len(wanted))
    for start in range(0, len(wanted), _VERTICES_AT_ONCE):
        around = neighbours[wanted[start : start + _VERTICES_AT_ONCE]]
        found[start : start + _VERTICES_AT_ONCE] = (around @ upward).multiply(around).sum(1)
    return found
