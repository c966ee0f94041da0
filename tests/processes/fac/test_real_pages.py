"""Real nominations of 2014, against their labels and against what the coordinators did."""

import json
from dataclasses import replace

import pytest

from fac_bot import parse
from fac_bot.config.settings import Settings
from fac_bot.processes.fac.verdict import verdict_on
from fac_bot.util.times import from_iso
from tests.shared import DATA, needs_shared, real

pytestmark = needs_shared
PAGES = sorted(path.name for path in (DATA / "fac-2014").glob("*.wiki"))
CUSTOMS_OF_2014 = Settings(fac_days=14, fac_source_review=False)


def labelled(name):
    return parse(real(f"fac-2014/{name}")), json.loads(real("fac-2014/expected.json"))[name]


def state_of(nomination, check):
    made = [review for review in nomination.reviewers if review.kind == check and review.is_made]
    if not made:
        return {"state": "absent", "by": None}
    return {
        "state": "passed" if made[-1].result == "passed" else made[-1].state,
        "by": made[-1].user,
    }


@pytest.mark.parametrize("name", PAGES)
def test_all_that_is_not_debatable(name):
    nomination, expected = labelled(name)
    found = {
        "nominators": list(nomination.nominators),
        "outcome": nomination.outcome,
        "closed": nomination.closed,
        "withdrawal": nomination.withdrawal is not None,
        **{f"stances.{stance.user}": stance.side for stance in nomination.stances},
        **{f"checks.{check}": state_of(nomination, check) for check in expected["checks"]},
    }
    wanted = {
        **{key: expected[key] for key in ("nominators", "outcome", "withdrawal")},
        "closed": from_iso(expected["closed"]),
        **{f"{key}.{k}": v for key in ("stances", "checks") for k, v in expected[key].items()},
    }
    for key in expected["debatable"]:
        found.pop(key, None), wanted.pop(key, None)
    assert found == wanted


@pytest.mark.parametrize("name", [name for name in PAGES if "Sesame" not in name])
def test_the_verdict_at_the_close_is_the_coordinators(name):
    nomination, expected = labelled(name)
    still_open = replace(nomination, outcome=None, closed=None)
    found = verdict_on(still_open, None, from_iso(expected["closed"]), CUSTOMS_OF_2014)
    assert found.status == {"pass": "promote", "fail": "archive"}[expected["outcome"]]
