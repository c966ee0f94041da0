from dataclasses import astuple, replace

import numpy as np
import pytest

from fac_bot import parse
from fac_bot.config.settings import Settings
from fac_bot.features.ledger import Ledger
from fac_bot.features.summary import summary_now
from fac_bot.forecast.model import Model
from fac_bot.forecast.predict import predict
from fac_bot.processes.rfa.process import RFA
from fac_bot.store import open_store
from fac_bot.training import backtest
from fac_bot.training.table import build_table
from fac_bot.util.times import DAY, HOUR, from_iso
from tests.pages import election

END = from_iso("2026-05-08T12:00")
STARTER = Model.from_json(RFA.forecaster.starter.read_text(), RFA.forecaster)


def forecast(supports, opposes, hours, model=STARTER, post="adminship"):
    request = parse(election(supports, opposes, END, hours).replace("adminship", post), "rfa")
    summary = summary_now(request, END - (168 - hours) * HOUR, RFA.forecaster.measure)
    return predict(request, summary, model, RFA.forecaster, RFA.step, Ledger(), Settings())


@pytest.mark.parametrize("hours", [6, 24, 96])
@pytest.mark.parametrize("opposes", [0, 1, 4])
def test_the_interval_narrows_with_the_number_of_votes(opposes, hours):
    intervals = [forecast((10 - opposes) * n, opposes * n, hours).interval for n in (1, 4, 16)]
    few, more, many = (high - low for low, high in intervals)
    assert few > more > many


@pytest.mark.parametrize("supports", [100, 148, 190])
def test_after_the_scheduled_end_the_interval_holds_the_present_share(supports):
    low, high = forecast(supports, 200 - supports, 172).interval
    assert low <= supports / 200 <= high


@pytest.mark.parametrize("hours", [6, 24])
def test_95_to_0_is_expected_to_stay_high(hours):
    found = forecast(95, 0, hours)
    assert found.interval[0] > 0.88 and found.range_chances.above > 0.95


@pytest.mark.parametrize(
    ("supports", "post", "place"),
    [
        (170, "adminship", "above"),
        (140, "adminship", "within"),
        (110, "adminship", "below"),
        (170, "bureaucratship", "within"),
    ],
)
def test_the_chances_follow_the_discretionary_range_of_the_kind(supports, post, place):
    late, early = (
        forecast(supports, 200 - supports, h, post=post).range_chances for h in (160, 24)
    )
    assert getattr(late, place) > max(0.9, getattr(early, place))
    for chances in map(astuple, (late, early)):
        assert sum(chances) == pytest.approx(1) and 0 <= min(chances) <= max(chances) < 1


@pytest.mark.parametrize(("recent", "extrapolating"), [(1, True), (20, True), (40, False)])
def test_extrapolating_ends_only_with_enough_recent_requests(
    invented_database, recent, extrapolating
):
    with open_store(invented_database) as store:
        found = [summary for _, summary in store.archive.summaries("rfa")]
    gap = 3000 * DAY
    old = [replace(s, opened=s.opened - gap, closed=s.closed - gap) for s in found[:-recent]]
    table = build_table(RFA, old + found[-recent:], Ledger(), Settings())
    model = backtest.learn(table, np.ones(len(found), bool), Settings(), ["tally"])
    assert forecast(50, 5, 24, model).extrapolating == extrapolating
