import shutil

import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from fac_bot.config.settings import Settings
from fac_bot.processes.rfa.process import RFA
from fac_bot.store import open_store
from fac_bot.training import intervals, walk
from fac_bot.training.succession import Showing
from fac_bot.training.train import stored_table
from fac_bot.util.progress import quietly
from fac_bot.util.times import DAY, iso
from tests.conftest import NOW

SPLIT = NOW - 400 * DAY


def test_an_interval_for_a_rate_holds_at_zero():
    assert intervals.rate(np.zeros(52, bool)) == {"value": 0, "low": 0, "high": 0.0685}
    assert intervals.rate(np.zeros(0, bool)) is None
    steps = intervals.Resampler(np.ones(52, bool)).rate_of_steps(
        np.ones(520, bool), np.repeat(np.arange(52), 10)
    )
    assert steps == {"value": 1, "low": 0.9315, "high": 1}


def test_average_precision_equals_scikit_learns_with_ties_and_weights():
    random = np.random.default_rng(0)
    scores = random.random(200).round(1)
    happened = random.random(200) < scores
    ours = intervals.average_precision(scores, happened, np.arange(200))
    for weights in (random.integers(0, 3, 200) * 1.0, (scores < 0.8) * 1.0):
        theirs = average_precision_score(happened, scores, sample_weight=weights)
        assert ours(weights) == pytest.approx(theirs)


def test_each_step_is_forecast_by_the_model_in_use_at_its_time(invented_database, monkeypatch):
    with open_store(invented_database) as store:
        table = stored_table(store, RFA, Settings())
    # Every trial is won, so that more than one model serves.
    monkeypatch.setattr(Showing, "is_no_worse_than", lambda *_: True)
    periods = list(walk.periods_of(table, SPLIT.timestamp(), 30 * DAY, Settings(), quietly))
    rows = table.rows_of(table.opened >= SPLIT.timestamp())
    made = walk.forecasts_of(table, rows, periods)
    assert len({period.model.name for period in periods}) > 1
    assert all(period.reason for period in periods)
    for period in periods:
        assert period.model.card.last_closed <= walk.day_of(period.start)
    for index in range(0, len(rows), 40):
        *_, then = (p for p in periods if p.start <= table.step_times[rows[index]])
        alone = then.model.predictor.probability(table.inputs[rows[[index]]])
        assert made.probability[index] == pytest.approx(alone[0])


def test_the_periods_add_up_to_the_pooled_figures(bot, invented_database):
    shutil.copy(invented_database, bot.home)
    command = ["evaluate", "rfa", "--split", iso(SPLIT), "--retrain-days"]
    found = bot.json(*command, "20")
    periods = found["periods"]
    assert [p["start"] for p in periods[:2]] == [iso(SPLIT), iso(SPLIT + 20 * DAY)]
    assert sum(p["test"] for p in periods) == found["test"]
    assert sum(p["model"]["first_calls"] for p in periods) == found["model"]["first_calls"] > 0
    shown = bot.run(*command, "200").stdout
    assert "again every 200 days" in shown and "The mean forecast is" in shown
    assert "--retrain-days" in bot.run(*command, "0", status=2).stderr
