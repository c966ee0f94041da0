"""First calls: the first step at which a discussion is settled, and the threshold for that."""

from typing import NamedTuple

import numpy as np

from fac_bot.discussion.model import Kind
from fac_bot.discussion.rfa import LENGTH
from fac_bot.features.summary import Floats
from fac_bot.forecast.scorer import sigmoid
from fac_bot.forecast.table import Mask, Rows, Table
from fac_bot.processes import PROCESSES
from fac_bot.settings import Settings
from fac_bot.times import HOUR

_THRESHOLDS = sigmoid(np.arange(1.4, 9, 0.02))


class Calls(NamedTuple):
    """For each discussion in the table."""

    made: Mask
    wrong: Mask
    # Hours from its first call to its close, and from its opening to its close; both capped.
    lead: Floats
    length: Floats


def confidence(kind: Kind, probability: Floats, votes: Floats, settings: Settings) -> Floats:
    """The chance of the likelier outcome; none for a request whose forecast is not yet shown."""
    shown = votes >= (settings.rfa_min_votes if kind == "rfa" else 0)
    return np.maximum(probability, 1 - probability) * shown


def is_settled(sure: Floats, threshold: float | None) -> Mask:
    return sure >= (np.inf if threshold is None else threshold)


def first_calls(table: Table, rows: Rows, settled: Mask, leans_to_pass: Mask) -> Calls:
    """`rows` are in the table's order, so each discussion's earliest comes first."""
    called, first = np.unique(table.of[rows[settled]], return_index=True)
    cap = (LENGTH if table.kind == "rfa" else PROCESSES[table.kind].horizon) / HOUR
    length = np.minimum(table.hours_open, cap)
    made, wrong = np.zeros((2, len(length)), bool)
    lead = np.zeros(len(length))
    made[called] = True
    wrong[called] = leans_to_pass[settled][first] != table.passed[called]
    lead[called] = np.maximum(length[called] - table.ages[rows[settled]][first], 0)
    return Calls(made, wrong, lead, length)


def fit_threshold(
    table: Table, rows: Rows, probability: Floats, sure: Floats, wrong_rate: float
) -> float | None:
    """The lowest confidence at which few enough first calls are wrong.

    One more wrong call is allowed for, so that a handful of lucky calls proves nothing.
    """
    # Only a step that sets a new high for its discussion can be a first call.
    rising = np.maximum.accumulate(sure + 2 * table.of[rows])
    records = np.flatnonzero(np.diff(rising, prepend=-1) > 0)
    rows, sure, leans = rows[records], sure[records], probability[records] >= 0.5
    for threshold in _THRESHOLDS.round(5):
        calls = first_calls(table, rows, is_settled(sure, threshold), leans)
        if calls.wrong.sum() + 1 <= wrong_rate * (calls.made.sum() + 1):
            return float(threshold)
    return None
