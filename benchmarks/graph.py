"""Times the eight graph metrics on a generated graph of the paper's size.

python -m benchmarks.graph
"""

import resource
from datetime import UTC, datetime

import numpy as np

from benchmarks.measure import seconds
from fac_bot.store.talk import Edges
from fac_bot.studies import graph

USERS, EDGES, ELECTIONS = 257_516, 6_335_333, 2800
START, END = (datetime(year, 3, 1, tzinfo=UTC).timestamp() for year in (2004, 2008))


def generated(random: np.random.Generator) -> Edges:
    """A few users have most of the edges, as on talk pages."""
    weights = (np.arange(USERS) + 30.0) ** -0.85
    ends = random.choice(USERS, (2, int(EDGES * 1.2)), p=weights / weights.sum()) + 1
    keys = np.unique((ends[0] * (USERS + 1) + ends[1])[ends[0] != ends[1]])
    sources, targets = np.divmod(np.sort(random.permutation(keys)[:EDGES]), USERS + 1)
    times = random.uniform(START, END, EDGES).astype(np.int64)
    return Edges({str(n): n for n in range(1, USERS + 1)}, sources, targets, times)


def main() -> None:
    random = np.random.default_rng(0)
    edges = generated(random)
    candidates = [str(n) for n in random.integers(1, 10_000, ELECTIONS)]
    times = [datetime.fromtimestamp(t, UTC) for t in random.uniform(START, END, ELECTIONS)]
    print(f"{USERS:,} users and {len(edges.times):,} edges\n\n| Job | Seconds |\n|---|---|")
    for name, job, arguments in (
        ("Baseline: sorting the edges by time", np.argsort, [edges.times]),
        (f"Eight metrics of {ELECTIONS:,} candidates", graph.metrics, [edges, candidates]),
        ("Eight metrics of every user", graph.metrics, [edges, list(edges.vertices)]),
        (
            f"As of {ELECTIONS:,} elections, by month",
            graph.metrics_as_of,
            [edges, candidates, times],
        ),
    ):
        print(f"| {name} | {seconds(job, *arguments):.1f} |", flush=True)
    print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MiB")


if __name__ == "__main__":
    main()
