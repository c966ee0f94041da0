"""First calls: the first step at which a discussion is settled, and the threshold for that."""

from typing import NamedTuple

import numpy as np

from fac_bot.features.summary import Floats
from fac_bot.forecast.inputs import Mask, Rows
from fac_bot.forecast.predict import is_settled
from fac_bot.forecast.scorer import sigmoid
from fac_bot.training.table import StepTable
from fac_bot.util.times import HOUR

_THRESHOLDS = sigmoid(np.arange(1.4, 9, 0.02))


class Calls(NamedTuple):
    """For each discussion in the table."""

    made: Mask
    wrong: Mask
    # Hours from its first call to its close, and from its opening to its close; both capped.
    lead: Floats
    length: Floats


def first_calls(table: StepTable, rows: Rows, settled: Mask, leans_to_pass: Mask) -> Calls:
    """`rows` are in the table's order, so each discussion's earliest comes first."""
    called, first = np.unique(table.discussion[rows[settled]], return_index=True)
    cap = (table.process.length or table.process.horizon) / HOUR
    length = np.minimum(table.hours_open, cap)
    made, wrong = np.zeros((2, len(length)), bool)
    lead = np.zeros(len(length))
    made[called] = True
    wrong[called] = leans_to_pass[settled][first] != table.passed[called]
    lead[called] = np.maximum(length[called] - table.ages[rows[settled]][first], 0)
    return Calls(made, wrong, lead, length)


def fit_threshold(
    table: StepTable, rows: Rows, probability: Floats, confidence: Floats, wrong_rate: float
) -> float | None:
    """The lowest confidence at which few enough first calls are wrong.

    One more wrong call is allowed for, so that a handful of lucky calls proves nothing.
    """
    # Only a step that sets a new high for its discussion can be a first call.
    rising = np.maximum.accumulate(confidence + 2 * table.discussion[rows])
    records = np.flatnonzero(np.diff(rising, prepend=-1) > 0)
    rows, confidence, leans = rows[records], confidence[records], probability[records] >= 0.5
    for threshold in _THRESHOLDS.round(5):
        calls = first_calls(table, rows, is_settled(confidence, threshold), leans)
        if calls.wrong.sum() + 1 <= wrong_rate * (calls.made.sum() + 1):
            return float(threshold)
    return None
