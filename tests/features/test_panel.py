from datetime import UTC, datetime

import numpy as np
import pytest

from fac_bot.features.panel import Panel, PastStance
from fac_bot.processes.rfa.process import RFA
from fac_bot.store import open_store


def past(discussions):
    """Two sages are always on the winning side, and two cheerers always support."""
    for number in range(discussions):
        passed = number % 2 == 0
        yield from (PastStance(number, f"sage{n}", 1 if passed else -1, passed) for n in (1, 2))
        yield from (PastStance(number, f"cheerer{n}", 1, passed) for n in (1, 2))


@pytest.mark.parametrize("score", [Panel.weighted_users, Panel.agreeing_pairs, Panel.factors])
def test_a_stance_counts_for_what_its_user_has_foretold(score):
    panel = Panel.of(past(100))
    sage, cheerer, stranger = score(panel, panel.seats(["sage1", "cheerer1", "stranger"]))
    assert sage > 0.1 > abs(cheerer) and stranger == 0
    assert score(panel, -panel.seats(["sage1"])) == pytest.approx(-sage)


def test_a_few_discussions_make_no_panel():
    assert Panel.of(past(29)) is None


def test_a_panel_holds_nothing_that_became_known_in_its_quarter_or_later(invented_database):
    quarter = datetime(2025, 4, 1, tzinfo=UTC)
    with open_store(invented_database) as store:
        summaries = [summary for _, summary in store.archive.summaries("rfa")]
        panel = store.records.ledger("rfa").panel(quarter.replace(month=6, day=30))
    known = [s for s in summaries if max(s.closed, s.opened + RFA.length) < quarter]
    expected = Panel.of(
        PastStance(number, ballot.user, ballot.sign, summary.outcome == "pass")
        for number, summary in enumerate(known)
        for ballot in summary.final
    )
    users = [ballot.user for ballot in summaries[-1].ballots]
    for score in (Panel.weighted_users, Panel.agreeing_pairs, Panel.factors):
        ours, theirs = (score(p, p.seats(users)) for p in (panel, expected))
        assert ours.any()
        np.testing.assert_allclose(ours, theirs, atol=1e-9)
