"""The election-by-voter matrix, and what else is known of each closed election."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from fac_bot.config.settings import Settings
from fac_bot.features.ledger import Ledger
from fac_bot.features.summary import Floats, Summary
from fac_bot.features.timeline import Timeline
from fac_bot.forecast.inputs import plain_share
from fac_bot.processes.rfa.process import RFA
from fac_bot.studies import graph
from fac_bot.studies.study import Mask, Study, user_matrix
from fac_bot.util.times import DAY, HOUR


@dataclass(frozen=True, slots=True)
class Elections:
    passed: Mask
    voters: list[str]
    # Sparse: 1 for a support and -1 for an oppose. A neutral is the same as no vote.
    votes: Any
    share: Floats
    # Counts, shares, the date and the order of the votes; and, apart, how long the voting ran.
    tallies: Floats
    length: Floats
    # The candidate's graph metrics as of the election and in the whole graph; None with no graph.
    graph_then: Floats | None = None
    graph_static: Floats | None = None

    @classmethod
    def gathered(cls, summaries: Sequence[Summary]) -> "Elections":
        rows: list[dict[str, float]] = [
            {b.user: b.sign for b in s.final if b.user} for s in summaries
        ]
        voters = sorted({voter for row in rows for voter in row})
        supports, opposes = np.array([summary.final_sides for summary in summaries]).T
        return cls(
            passed=np.array([summary.outcome == "pass" for summary in summaries]),
            voters=voters,
            votes=user_matrix(rows, voters),
            share=plain_share(supports, opposes),
            tallies=np.array([_tallies(summary) for summary in summaries]),
            length=np.array([[((s.closed or s.opened) - s.opened) / DAY] for s in summaries]),
        )


def load_elections(study: Study) -> Elections:
    summaries = [summary for _, summary in study.discussions()]
    elections = Elections.gathered(summaries)
    study.notes.append(
        f"{len(elections.voters):,} voters. The paper has 2,761 elections and 6,210 voters."
    )
    edges = study.store.talk.edges()
    if not len(edges.times):
        return elections
    study.notes.append(
        f"The talk graph has {len(edges.vertices):,} users and {len(edges.times):,} edges."
    )
    candidates = [next(iter(summary.principals), "") for summary in summaries]
    opened = [summary.opened for summary in summaries]
    return replace(
        elections,
        graph_then=graph.metrics_as_of(edges, candidates, opened, study.progress),
        graph_static=graph.metrics(edges, candidates),
    )


def _tallies(summary: Summary) -> list[float]:
    """The live bot's tally and momentum features, at the last vote."""
    end = ((summary.closed or summary.opened) - summary.opened) / HOUR
    ballots = tuple(
        ballot._replace(cast=min(ballot.cast, end), since=0) for ballot in summary.final
    )
    closed = replace(summary, ages=np.array([end]), ballots=ballots)
    forecaster = RFA.forecaster
    at = Timeline(closed, Ledger(), forecaster.oppose_weight(closed, Settings()))
    columns = {
        **forecaster.families["tally"].columns(at),
        **forecaster.families["momentum"].columns(at),
    }
    features = [float(v[0]) for name, v in columns.items() if name not in ("time_left", "log_age")]
    return [*features, *np.log1p(summary.final_sides), summary.opened.timestamp() / 1e8]
