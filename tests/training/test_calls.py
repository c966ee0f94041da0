import numpy as np
import pytest

from fac_bot.processes.rfa.process import RFA
from fac_bot.training import calls
from fac_bot.training.table import StepTable


def table_of(passed, steps=1):
    """Of requests that ran for 200 hours."""
    closed = np.full(len(passed), 200 * 3600.0)
    ages = np.tile(6.0 * np.arange(1, steps + 1), len(passed))
    of = np.repeat(np.arange(len(passed)), steps)
    return StepTable(RFA, None, of, ages, ages > 0, [], closed * 0, closed, passed, None, None)


def threshold_of(probability, passed):
    return calls.fit_threshold(table_of(passed), np.arange(len(passed)), probability, 0.02)


def test_a_first_call_stands_whatever_follows():
    table = table_of(np.array([True, False, True]), steps=2)
    probability = np.array([0.8, 0.99, 0.95, 0.01, 0.5, 0.6])
    made = calls.calls_at(table, np.arange(6), probability, 0.9)
    assert (made.made.tolist(), made.wrong.tolist()) == ([True, True, False], [False, True, False])
    assert made.doubt == pytest.approx([0.01, 0.05, 0])
    assert (made.lead.tolist(), made.length.tolist()) == ([156, 162, 0], [168] * 3)


def test_a_step_that_gets_no_forecast_is_no_call():
    table = table_of(np.array([True]), steps=2)
    table.is_forecast[0] = False
    assert calls.calls_at(table, np.arange(2), np.array([0.01, 0.99]), 0.9).lead.tolist() == [156]


def test_the_threshold_barely_moves_with_the_luck_of_the_count():
    # Doubts are even from 0 to 10%, so those up to 4% average 2%.
    probability = np.linspace(0.9, 1, 2000)
    draws = np.random.default_rng(0).random((12, 2000))
    found = [threshold_of(probability, draw < probability) for draw in draws]
    assert 0.96 < min(found) <= max(found) < 0.968


def test_forecasts_that_prove_too_sure_get_a_higher_threshold():
    probability = np.linspace(0.9, 1, 20_000)
    passed = np.random.default_rng(0).random(20_000) > 4 * (1 - probability)
    threshold = threshold_of(probability, passed)
    assert threshold > 0.985 and (~passed[probability >= threshold]).mean() < 0.03


def test_a_handful_of_lucky_calls_gives_no_threshold():
    assert threshold_of(np.full(40, 0.9999), np.ones(40, bool)) is None
