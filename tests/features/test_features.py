import json
import math
from dataclasses import replace
from datetime import UTC, datetime
from itertools import chain

import numpy as np
import pytest

from fac_bot import parse
from fac_bot.config.settings import Settings
from fac_bot.features.ledger import Ledger
from fac_bot.features.records import records_of
from fac_bot.features.summary import Summary, summary_now
from fac_bot.processes.fac.process import FAC
from fac_bot.processes.registry import PROCESSES
from fac_bot.processes.rfa.process import RFA
from fac_bot.store import open_store
from fac_bot.util.times import DAY, HOUR
from tests.pages import READY, START, election, fac, summary_of_votes


def request(opened, signs, outcome="pass"):
    """A vote a day, from users a, b, c and so on."""
    votes = [(chr(97 + n), sign, opened + n * DAY) for n, sign in enumerate(signs)]
    return summary_of_votes(votes, outcome)


def ledger_of(*summaries):
    records = [records_of(summary, RFA.length) for summary in summaries]
    return Ledger(*(sorted(chain(*rows)) for rows in zip(*records, strict=True)))


def features(summary, ledger):
    inputs = RFA.forecaster.inputs(summary, ledger, Settings())
    return dict(zip(inputs.names, inputs.x.T, strict=True))


def test_a_record_holds_only_what_was_known_by_the_date():
    ledger = ledger_of(request(START, [1, -1]), request(START + 30 * DAY, [1], "fail"))

    def record(user, days):
        asked = [user], START + days * DAY
        found = ledger.stances(*asked) | ledger.attempts(*asked)
        return {name: values[0] for name, values in found.items() if values[0]}

    assert record("a", 6) == record("nobody", 99) == {}
    # After a's support the share stood at 2.5/3; with b's oppose and three votes of that, 2.5/4.
    pull = pytest.approx(2.5 / 4 - 2.5 / 3, abs=1e-4)
    assert record("a", 8) == {
        "stances": 1,
        "supports": 1,
        "passed_supported": 1,
        "pull_of_supports": pull,
    }
    assert (record("a", 40)["supports"], record("a", 40)["passed_supported"]) == (2, 1)
    assert record("ash", 40) == {"attempts": 2, "passes": 1, "shares": 0.5 + 0.75}


def test_features_count_only_the_votes_cast_so_far():
    opened = datetime(2007, 1, 1, tzinfo=UTC)
    found = features(request(opened, [1, -1, 0, 1]), Ledger())
    at_30_hours = {name: values[4] for name, values in found.items()}
    assert at_30_hours["tally.share"] == pytest.approx(1.75 / 3)
    assert at_30_hours["tally.time_left"] == pytest.approx(138 / 168)
    support, oppose = math.exp(-30 / 24), math.exp(-6 / 24)
    last_day = (support + 2 * 1.75 / 3) / (support + oppose + 2)
    assert at_30_hours["momentum.last_day"] == pytest.approx(last_day - 1.75 / 3, abs=1e-6)
    assert found["tally.neutral_share"][7] == pytest.approx(1 / 5)


def test_records_from_another_era_are_unknown_and_not_zero():
    ledger = ledger_of(request(START, [1] * 7))
    for days, known in ((30, True), (800, False)):
        found = features(request(START + days * DAY, [1, 1]), ledger)
        assert np.isfinite(found["voters.supporters_experience"]).all() == known


def test_one_discussion_after_a_long_gap_is_not_enough_of_a_record():
    ledger = ledger_of(*(request(START + days * DAY, [1] * 7) for days in (0, 2000)))
    assert ledger.turnout(START + 30 * DAY) == pytest.approx(math.log(8), abs=1e-4)
    assert ledger.turnout(START + 2030 * DAY) is None


def test_a_live_summary_leaves_out_votes_after_the_clock():
    end = START + 7 * DAY
    summary = summary_now(
        parse(election(16, 0, end), "rfa"), START + 30 * HOUR, RFA.forecaster.measure
    )
    assert (summary.ages.tolist(), len(summary.ballots)) == ([30], 3)


def test_a_summary_survives_its_stored_form():
    summary = request(START, [1, -1, 0])
    assert Summary.from_json(summary.to_json()).ballots == summary.ballots


def test_stored_measures_are_found_by_name_and_not_by_position():
    now = START + 2 * DAY
    summary = replace(summary_now(parse(fac(READY)), now, FAC.forecaster.measure), closed=now)
    stored = json.loads(summary.to_json())
    stored["measures"] = dict(reversed(stored["measures"].items()))
    measures = Summary.from_json(json.dumps(stored)).measures
    assert (measures["content_supports"], measures["opposes"]) == ([3], [0])


@pytest.mark.parametrize("process", PROCESSES, ids=lambda process: process.kind)
def test_each_family_reads_only_the_records_that_it_says_it_needs(process, invented_database):
    with open_store(invented_database) as store:
        *_, (_, summary) = store.archive.summaries(process.kind)
        for name, family in process.forecaster.families.items():
            users = {"voters": [b.user for b in summary.ballots], "principals": summary.principals}
            needed = store.records.ledger(
                process.kind, users.get(family.needs, ()), turnout=family.needs is not None
            )
            ours, whole = (
                process.forecaster.inputs(summary, ledger, Settings())
                for ledger in (needed, store.records.ledger(process.kind))
            )
            own = [feature.startswith(f"{name}.") for feature in whole.names]
            np.testing.assert_array_equal(ours.x[:, own], whole.x[:, own])
