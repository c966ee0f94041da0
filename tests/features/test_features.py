import math
from datetime import UTC, datetime

import numpy as np
import pytest

from fac_bot import parse
from fac_bot.features.families import Moments, features
from fac_bot.features.ledger import Ledger, entries_of
from fac_bot.features.measures import MEASURES, closers, measure
from fac_bot.features.summary import Summary, summary_now, summary_of_votes
from fac_bot.settings import Settings
from fac_bot.times import DAY, HOUR
from tests.pages import START, election, fac


def request(opened, signs, outcome="pass", candidate="Ash"):
    """A vote a day, from users a, b, c and so on."""
    votes = [(chr(97 + n), sign, opened + n * DAY) for n, sign in enumerate(signs)]
    return summary_of_votes(candidate, [], votes, (opened, votes[-1][2]), outcome)


def test_the_measures_of_a_page():
    body = "*'''Support'''. @Bo\n*'''Oppose'''. @Cy\n*:Fixed. @Ada\n*Hm. @FrB\n"
    body += "====Images====\nFine. @Bo"
    nomination = parse(fac(body).replace("FrB", "FrB.TG").replace("A tree.", "I wrote this."))
    lengths = [len(comment.text) for comment in nomination.comments[1:]]
    found = dict(zip(MEASURES, measure(nomination, START, START + 2 * DAY), strict=True))
    assert found == pytest.approx(
        {
            **{"days": 2, "comments": 5, "users": 4, "comments_per_user": 5 / 4},
            **{"longest_comment": max(lengths), "mean_length": sum(lengths) / 5},
            **{
                "deepest": 2,
                "mean_depth": 6 / 5,
                "self_nomination": 1,
                "director": 0,
                "delegate": 1,
            },
            **{"responses": 4, "votes": 2, "support_fraction": 1 / 4, "oppose_fraction": 1 / 4},
            **{"content_supports": 1, "other_supports": 0, "opposes": 1, "unanswered_opposes": 0},
            **{"leaning": 0, "image_review": 1, "source_review": 0, "waits": 0, "withdrawn": 0},
            **{"quiet_days": 42 / 24, "nominator_quiet_days": 44 / 24, "recent_comments": 5},
        }
    )


def test_the_closers_are_those_of_the_date():
    assert closers(datetime(2005, 1, 1, tzinfo=UTC)) == (("Raul654",), ())
    assert closers(datetime(2008, 1, 1, tzinfo=UTC)) == (("Raul654",), ("SandyGeorgia",))
    assert "Ian Rose" in closers(START)[1]


def test_a_record_holds_only_what_was_known_by_the_date():
    ledger = Ledger.of(
        map(entries_of, [request(START, [1, -1]), request(START + 30 * DAY, [1], "fail")])
    )

    def record(user, days):
        return {k: v[0] for k, v in ledger.records([user], START + days * DAY).items() if v[0]}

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
    found = features(Moments(request(opened, [1, -1, 0, 1]), Ledger.of([]), Settings()))
    at_30_hours = {name: values[4] for name, values in found.items()}
    assert at_30_hours["tally.share"] == pytest.approx(1.75 / 3)
    assert at_30_hours["tally.time_left"] == pytest.approx(138 / 168)
    support, oppose = math.exp(-30 / 24), math.exp(-6 / 24)
    last_day = (support + 2 * 1.75 / 3) / (support + oppose + 2)
    assert at_30_hours["momentum.last_day"] == pytest.approx(last_day - 1.75 / 3)
    assert found["tally.neutral_share"][7] == pytest.approx(1 / 5)


def test_records_from_another_era_are_unknown_and_not_zero():
    ledger = Ledger.of([entries_of(request(START, [1] * 7))])
    for days, known in ((30, True), (800, False)):
        found = features(Moments(request(START + days * DAY, [1, 1]), ledger, Settings()))
        assert np.isfinite(found["voters.supporters_experience"]).all() == known


def test_one_discussion_after_a_long_gap_is_not_enough_of_a_record():
    ledger = Ledger.of([entries_of(request(START + days * DAY, [1] * 7)) for days in (0, 2000)])
    assert ledger.turnout(START + 30 * DAY) == pytest.approx(math.log(8), abs=1e-4)
    assert ledger.turnout(START + 2030 * DAY) is None


def test_a_live_summary_leaves_out_votes_after_the_clock():
    end = START + 7 * DAY
    summary = summary_now(parse(election(16, 0, end), "rfa"), START + 30 * HOUR)
    assert (summary.ages.tolist(), len(summary.ballots)) == ([30], 3)


def test_a_summary_survives_its_stored_form():
    summary = request(START, [1, -1, 0])
    assert Summary.from_json(summary.to_json()).ballots == summary.ballots
