"""The features of a nomination at each of its ages."""

import numpy as np

from fac_bot.features.families import Family, principals_family, voters_family
from fac_bot.features.summary import Columns
from fac_bot.features.timeline import Timeline
from fac_bot.processes.fac import measures


def _logarithms(columns: Columns) -> Columns:
    return {name: np.log1p(np.maximum(values, 0)) for name, values in columns.items()}


def _tally(at: Timeline) -> Columns:
    return _logarithms(at.measures("content_supports", "opposes", "days", "withdrawn"))


def _reviews(at: Timeline) -> Columns:
    return at.measures(
        "image_review", "source_review", "other_supports", "unanswered_opposes", "leaning", "waits"
    )


def _momentum(at: Timeline) -> Columns:
    week = at.lately(7 * 24)
    recent = {
        "recent_supports": (at.supports * week).sum(1),
        "recent_opposes": (at.opposes * week).sum(1),
    }
    return _logarithms(
        at.measures("quiet_days", "nominator_quiet_days", "recent_comments") | recent
    )


def _discussion(at: Timeline) -> Columns:
    return _logarithms(at.measures(*measures.GENERAL[1:], *measures.VOTING))


FAMILIES = {
    "tally": Family(_tally, "the supports and opposes so far"),
    "reviews": Family(_reviews, "the state of the reviews"),
    "momentum": Family(_momentum, "the recent activity"),
    "nominators": principals_family("the nominators' earlier nominations"),
    "reviewers": voters_family("the reviewers' past records"),
    "discussion": Family(_discussion, "the length and shape of the discussion"),
}
