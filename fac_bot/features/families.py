"""Features come in families, which training takes or leaves. These serve every process.

A feature is NaN where it cannot be known, and the model then takes it to be ordinary.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from fac_bot.features.panel import Panel
from fac_bot.features.summary import Columns, Floats
from fac_bot.features.timeline import PASS_MARK, Timeline


@dataclass(frozen=True, slots=True)
class Family:
    columns: Callable[[Timeline], Columns]
    # Names the family in the reasons for a forecast.
    subject: str
    # The past records that it reads. A poll loads only those that its model needs.
    needs: Literal["voters", "principals", "turnout"] | None = None
    # Where the backtest cannot tell whether it helps, a family is kept, unless it is on probation.
    on_probation: bool = False


def voters_family(subject: str) -> Family:
    return Family(_voters, subject, needs="voters")


def principals_family(subject: str) -> Family:
    return Family(_principals, subject, needs="principals")


def _panel_family(score: Callable[[Panel, Floats], Floats], subject: str) -> Family:
    def columns(at: Timeline) -> Columns:
        if at.panel is None:
            return {"score": at.ages * np.nan}
        return {"score": score(at.panel, at.regulars) / np.sqrt(at.in_force.sum(1) + 1)}

    # The ledger fetches a panel when it is asked for one, if the turnout shows recent records.
    return Family(columns, subject, needs="turnout", on_probation=True)


PANEL_FAMILIES = {
    "users": _panel_family(Panel.weighted_users, "the sides that the busiest users took"),
    "pairs": _panel_family(Panel.agreeing_pairs, "the sides that like-minded users took"),
    "factors": _panel_family(Panel.factors, "the pattern of the regulars' stances"),
}


def _voters(at: Timeline) -> Columns:
    past = at.voters
    experience = np.log1p(past["stances"])
    supporters, opposers = at.supports.sum(1), at.opposes.sum(1)

    def among_supporters(values: Floats) -> Floats:
        mean: Floats = at.supports @ values / (supporters + 2)
        return mean

    def among_opposers(values: Floats) -> Floats:
        mean: Floats = at.opposes @ values / (opposers + 1)
        return mean

    pull_of_opposers = at.opposes @ (past["pull_of_opposes"] / (past["opposes"] + 5))
    return at.if_on_record(
        {
            "supporters_experience": among_supporters(experience - 2.5),
            "opposers_experience": among_opposers(experience - 2.5),
            "new_supporters": among_supporters((experience == 0) * 1.0),
            "experienced_share": at.share_by(experience / 3 + 0.1, PASS_MARK) - at.share,
            "successful_share": at.share_by((past["passes"] > 0) * 1.0, at.share, 2) - at.share,
            "supporters_record": among_supporters(
                (past["passed_supported"] - 0.75 * past["supports"]) / (past["supports"] + 5)
            ),
            "opposers_record": among_opposers(
                (past["passed_opposed"] - 0.2 * past["opposes"]) / (past["opposes"] + 5)
            ),
            "supporters_pull": among_supporters(past["pull_of_supports"] / (past["supports"] + 10)),
            "opposers_pull": pull_of_opposers / np.sqrt(supporters + opposers + 1),
        }
    )


def _principals(at: Timeline) -> Columns:
    past = at.principals
    return at.if_on_record(
        {
            "past_passes": np.log1p(past["passes"]),
            "past_failures": np.log1p(np.maximum(past["attempts"] - past["passes"], 0)),
            "past_share": (past["shares"] - past["attempts"] / 2) / np.maximum(past["attempts"], 1),
        }
    )
