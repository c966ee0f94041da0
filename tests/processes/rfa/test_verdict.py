from dataclasses import replace
from itertools import pairwise

import pytest

from fac_bot import parse
from fac_bot.config.settings import Settings
from fac_bot.forecast.registry import Models
from fac_bot.processes.assessment import Context
from fac_bot.processes.rfa.process import RFA
from fac_bot.service.assess import assess
from fac_bot.util.times import HOUR, from_iso
from tests.pages import election

END = from_iso("2026-05-08T12:00")
DEFAULTS = Settings()


@pytest.fixture
def assessed(store, tmp_path):
    def assessed(page, now=END - HOUR, settings=DEFAULTS):
        model = Models(tmp_path, settings).current(RFA.forecaster)
        return assess(RFA, model, Context(now, settings, store, [parse(page, "rfa")]))[0]

    return assessed


def test_the_starter_follows_the_pass_mark_of_the_date_and_kind(assessed):
    today = assessed(election(185, 65, END)).forecast
    assert today.probability > 0.6 and today.extrapolating
    assert today.interval[0] <= 0.74 <= today.interval[1] < today.interval[0] + 0.05
    assert today.reasons[0] == "support is within the discretionary range of 65% to 75%"
    then = END.replace(year=2007)
    past = assessed(election(175, 75, then), then - HOUR).forecast
    assert past.probability < 0.4 and not past.extrapolating
    assert (
        assessed(election(195, 55, END).replace("adminship", "bureaucratship")).forecast.probability
        < 0.4
    )


def test_more_support_never_lowers_the_forecast_much(assessed):
    for hours in (12, 72, 160):
        now = END - (168 - hours) * HOUR
        found = [
            assessed(election(s, 100 - s, END, hours), now).forecast.probability
            for s in range(20, 101, 10)
        ]
        assert found[0] < 0.05 < 0.95 < found[-1]
        assert all(later > earlier - 0.01 for earlier, later in pairwise(found))


def test_a_request_is_never_sufficient_before_its_end(assessed):
    before, after = (assessed(election(200, 1, END), END + n * HOUR).verdict for n in (-1, 1))
    assert (before.settled, before.sufficient) == (True, False)
    assert (after.sufficient, after.status) == (True, "awaiting closure")
    assert assessed(election(140, 60, END), END + HOUR).verdict.missing == ("too close to call",)


def test_who_gets_no_forecast(assessed):
    page = election(50, 5, END)
    assert assessed(election(3, 1, END)).no_forecast == "too few votes"
    assert assessed("{{Rfah}}\n" + page).no_forecast == "on hold"
    assert (
        assessed(page, settings=replace(DEFAULTS, reconfirmations=("Ash",))).no_forecast
        == "reconfirmation"
    )
