"""The features of a discussion at each of its ages, in families that training takes or leaves.

A feature is NaN where it cannot be known, and the model then takes it to be ordinary.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fac_bot.discussion.model import Kind
from fac_bot.discussion.rfa import LENGTH
from fac_bot.features import measures
from fac_bot.features.ledger import Ledger
from fac_bot.features.summary import Floats, Summary
from fac_bot.settings import Settings
from fac_bot.times import HOUR

Columns = Mapping[str, Floats]
# Opposes are weighted so that the middle of every discretionary range falls at this share.
PASS_MARK = 0.75
_RFA_HOURS = LENGTH / HOUR


class Moments:
    """A discussion at each age. Its matrices have ages for rows and ballots for columns."""

    def __init__(self, summary: Summary, ledger: Ledger, settings: Settings) -> None:
        self.summary, self._ledger = summary, ledger
        self.ages = summary.ages
        signs, self.cast, since, until = np.array([b[1:] for b in summary.ballots]).reshape(-1, 4).T
        self.standing = (since <= self.ages[:, None]) & (self.ages[:, None] < until)
        self.supports = self.standing * (signs == 1) * 1.0
        self.opposes = self.standing * (signs == -1) * 1.0
        self.neutrals = self.standing * (signs == 0) * 1.0
        self.oppose_weight = oppose_weight(summary, settings)
        self.turnout = ledger.turnout(summary.opened)

    @cached_property
    def share(self) -> Floats:
        return self.share_by(1.0, prior=PASS_MARK)

    @cached_property
    def voters(self) -> Columns:
        """The record of each ballot's user when the discussion opened."""
        return self._ledger.records([b.user for b in self.summary.ballots], self.summary.opened)

    @cached_property
    def principals(self) -> Columns:
        records = self._ledger.records(self.summary.principals, self.summary.opened)
        return {name: np.full(len(self.ages), r.max(initial=0)) for name, r in records.items()}

    def share_by(self, weights: Floats | float, prior: Floats | float, worth: float = 1) -> Floats:
        """The support share with these weights on the ballots, drawn towards `prior`."""
        supports = (self.supports * weights).sum(1)
        opposes = (self.opposes * weights).sum(1) * self.oppose_weight
        share: Floats = (supports + worth * prior) / (supports + opposes + worth)
        return share

    def lately(self, hours: float, until: float = np.inf) -> Floats:
        """Weights that fade with the time since each ballot was cast."""
        ago = np.minimum(self.ages, until)[:, None] - self.cast
        weights: Floats = np.exp(-np.maximum(ago, 0) / hours)
        return weights

    def page(self, *names: str) -> dict[str, Floats]:
        return {name: self.summary.measures[:, measures.MEASURES.index(name)] for name in names}

    def if_on_record(self, columns: Columns) -> Columns:
        """Records mean nothing where the archive stops long before the discussion."""
        return columns if self.turnout else {name: v * np.nan for name, v in columns.items()}


def oppose_weight(summary: Summary, settings: Settings) -> float:
    if summary.kind != "rfa":
        return 1.0
    zone = settings.range_for(summary.opened, summary.bureaucratship)
    middle = (zone.low + zone.high) / 200
    return (middle / (1 - middle)) / (PASS_MARK / (1 - PASS_MARK))


def _rfa_tally(at: Moments) -> Columns:
    votes = at.standing.sum(1)
    return {
        "share": at.share,
        "spread": at.share * (1 - at.share),
        "log_votes": np.log1p(votes),
        "time_left": np.maximum(1 - at.ages / _RFA_HOURS, 0),
        "log_age": np.log(np.clip(at.ages, 1, _RFA_HOURS)),
        "neutral_share": at.neutrals.sum(1) / (votes + 2),
    }


def _rfa_momentum(at: Moments) -> Columns:
    by_order = np.exp(-np.cumsum(at.standing[:, ::-1], 1)[:, ::-1] / 10) * at.standing
    return {
        "last_hours": at.share_by(at.lately(6, _RFA_HOURS), at.share, 2) - at.share,
        "last_day": at.share_by(at.lately(24, _RFA_HOURS), at.share, 2) - at.share,
        "last_votes": at.share_by(by_order, at.share) - at.share,
        "last_neutrals": (at.neutrals * by_order).sum(1) / (by_order.sum(1) + 1),
    }


def _turnout(at: Moments) -> Columns:
    elapsed = np.clip(at.ages, 1, _RFA_HOURS) / _RFA_HOURS
    expected = (at.turnout or 0) + 0.45 * np.log(elapsed)
    return at.if_on_record({"turnout": np.log1p(at.supports.sum(1)) - expected})


def _voters(at: Moments) -> Columns:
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


def _principals(at: Moments) -> Columns:
    past = at.principals
    return at.if_on_record(
        {
            "past_passes": np.log1p(past["passes"]),
            "past_failures": np.log1p(np.maximum(past["attempts"] - past["passes"], 0)),
            "past_share": (past["shares"] - past["attempts"] / 2) / np.maximum(past["attempts"], 1),
        }
    )


def _logarithms(columns: Columns) -> Columns:
    return {name: np.log1p(np.maximum(values, 0)) for name, values in columns.items()}


def _fac_tally(at: Moments) -> Columns:
    return _logarithms(at.page("content_supports", "opposes", "days", "withdrawn"))


def _fac_reviews(at: Moments) -> Columns:
    return at.page(
        "image_review", "source_review", "other_supports", "unanswered_opposes", "leaning", "waits"
    )


def _fac_momentum(at: Moments) -> Columns:
    week = at.lately(7 * 24)
    recent = {
        "recent_supports": (at.supports * week).sum(1),
        "recent_opposes": (at.opposes * week).sum(1),
    }
    return _logarithms(at.page("quiet_days", "nominator_quiet_days", "recent_comments") | recent)


def _fac_discussion(at: Moments) -> Columns:
    return _logarithms(at.page(*measures.GENERAL[1:], *measures.VOTING))


@dataclass(frozen=True, slots=True)
class Family:
    columns: Callable[[Moments], Columns]
    # Names the family in the reasons for a forecast.
    subject: str


# The first of each kind is always used.
FAMILIES: dict[Kind, dict[str, Family]] = {
    "fac": {
        "tally": Family(_fac_tally, "the supports and opposes so far"),
        "reviews": Family(_fac_reviews, "the state of the reviews"),
        "momentum": Family(_fac_momentum, "the recent activity"),
        "nominators": Family(_principals, "the nominators' earlier nominations"),
        "reviewers": Family(_voters, "the reviewers' past records"),
        "discussion": Family(_fac_discussion, "the length and shape of the discussion"),
    },
    "rfa": {
        "tally": Family(_rfa_tally, "the votes so far"),
        "momentum": Family(_rfa_momentum, "the latest votes"),
        "voters": Family(_voters, "the voters' past records"),
        "turnout": Family(_turnout, "the turnout"),
        "candidate": Family(_principals, "earlier requests"),
    },
}


def features(at: Moments) -> dict[str, Floats]:
    """Every feature of the discussion's kind, named `family.feature`."""
    return {
        f"{name}.{column}": values
        for name, family in FAMILIES[at.summary.kind].items()
        for column, values in family.columns(at).items()
    }
