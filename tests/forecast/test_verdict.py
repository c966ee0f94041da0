import json
from dataclasses import replace
from itertools import pairwise

import pytest

from fac_bot import parse
from fac_bot.forecast.assess import assess
from fac_bot.forecast.predict import Forecast
from fac_bot.forecast.registry import Models
from fac_bot.forecast.verdict import fac_verdict
from fac_bot.settings import Settings
from fac_bot.times import DAY, HOUR, from_iso
from tests.pages import READY, START, election, fac, signature
from tests.shared import needs_shared, real

LATE = START + 25 * DAY
END = from_iso("2026-05-08T12:00")
DEFAULTS = Settings()


def verdict(body, now=LATE, forecast=None, settings=DEFAULTS):
    return fac_verdict(parse(fac(body)), forecast, now, settings)


def lately(user):
    return signature(user, LATE - DAY)


def forecast(probability, settled):
    return Forecast(probability, settled, 25, "model", False, ())


@pytest.mark.parametrize(
    ("body", "status", "missing"),
    [
        (READY, "promote", ()),
        (READY.replace("Source review", "Notes"), "needs", ("needs a source review",)),
        (
            READY.replace("All licensed.", "'''Fail'''."),
            "needs",
            ("needs an image review that passes",),
        ),
        (READY + f"====Ed====\n'''Oppose'''. {lately('Ed')}", "contested", ("one oppose is open",)),
        (READY + "====Ed====\n'''Oppose'''. @Ed", "archive", ()),
        (
            READY.replace("'''Support'''. @Di", f"'''Support''' on images. {lately('Di')}"),
            "needs",
            ("needs one more support",),
        ),
        (
            READY + f"====Ed====\nPlaceholder. {lately('Ed')}",
            "waiting",
            ("waiting for Ed's promised review",),
        ),
        (READY + "====Ed====\nPlaceholder. @Ed", "promote", ()),
        (
            READY + f":Anything more? {lately('Ian Rose')}",
            "waiting",
            ("waiting for an answer to Ian Rose's question",),
        ),
        (READY + f":Anything more? {lately('Ed')}", "promote", ()),
        (f"====Coordinator note====\nThis may be archived. {lately('Co')}", "archive", ()),
        (READY + "\nI withdraw this nomination. @Ada", "archive", ()),
    ],
)
def test_the_checklist_alone(body, status, missing):
    found = verdict(body)
    assert (found.status, found.missing, found.sufficient) == (status, missing, not missing)


def test_a_young_nomination_is_neither_ready_nor_stalled():
    assert verdict(READY, START + 20 * DAY).missing == ("too new to close before 22 Mar 2026",)
    assert not verdict("", START + 20 * DAY).sufficient


def test_a_spot_check_blocks_only_where_it_is_known_to_be_due():
    assert "not known whether a spot-check is due" in verdict(READY).notes
    first = parse(fac(READY).replace("A tree.", "This is my first FAC."))
    assert fac_verdict(first, None, LATE, DEFAULTS).missing == ("needs a spot-check of sources",)
    assert fac_verdict(first, None, LATE, DEFAULTS, promoted_before=True).sufficient


def test_each_custom_is_a_setting():
    lax = Settings(
        fac_supports=1, fac_image_review=False, fac_source_review=False, fac_days=1, fac_opposes=1
    )
    found = verdict("*'''Support''' @Bo\n*'''Oppose''' @Cy", START + 2 * DAY, settings=lax)
    assert (found.sufficient, found.lean) == (True, "pass")


@pytest.mark.parametrize(
    ("body", "given", "missing"),
    [
        (READY, forecast(0.99, True), ()),
        (READY, forecast(0.6, False), ("too close to call",)),
        (READY, forecast(0.9, False), ("the outcome is not yet settled",)),
        (READY, forecast(0.9, None), ()),
        (READY, forecast(0.01, True), ("meets the minimums, but the forecast leans to archiving",)),
        (READY.replace("Source review", "Notes"), forecast(0.99, True), ("needs a source review",)),
        ("", forecast(0.01, True), ()),
    ],
)
def test_with_a_model_it_must_be_settled_as_well_as_heard(body, given, missing):
    assert verdict(body, forecast=given).missing == missing


@needs_shared
def test_the_verdicts_on_the_real_nominations():
    checked = [
        fac_verdict(parse(real(name)), None, from_iso(at), DEFAULTS).sufficient == sufficient
        for name, expected in json.loads(real("expected.json")).items()
        for at, sufficient in expected.get("sufficient", {}).items()
    ]
    assert checked == [True] * 4


@pytest.fixture
def assessed(store, tmp_path):
    def assessed(page, now=END - HOUR, settings=DEFAULTS):
        models = Models(tmp_path, settings).all_current()
        return assess([parse(page, "rfa")], store, models, settings, now)[0]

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
    assert assessed(election(3, 1, END)).withheld == "too few votes"
    assert assessed("{{Rfah}}\n" + page).withheld == "on hold"
    assert (
        assessed(page, settings=replace(DEFAULTS, reconfirmations=("Ash",))).withheld
        == "reconfirmation"
    )
