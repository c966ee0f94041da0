import shutil
from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC

from fac_bot.ingest.importer import import_file
from fac_bot.processes.registry import PROCESSES
from fac_bot.sample.replay import write_export
from fac_bot.store import open_store
from fac_bot.studies import graph
from fac_bot.studies.desai2014 import future, rbf, voters
from fac_bot.studies.desai2014.elections import Elections
from fac_bot.util.times import DAY
from fac_bot.wiki import Revision
from tests.pages import START, summary_of_votes


def elections(*rows):
    """Each row is an outcome, and the votes of a, b, c and so on."""
    return Elections.gathered(
        [
            summary_of_votes([(chr(97 + n), s, START) for n, s in enumerate(signs)], outcome)
            for outcome, signs in rows
        ]
    )


SMALL = elections(("pass", [1, 1, -1]), ("fail", [-1, 1, 0]), ("fail", [-1, 0, 0]))


def add_edges(store, tmp_path, edges):
    revisions = [
        Revision(f"User talk:{target}", 1, 1, time, namespace=3, user=source)
        for source, target, time in edges
    ]
    write_export(revisions, tmp_path / "talk.xml")
    return import_file(store, tmp_path / "talk.xml", PROCESSES).edges


def test_the_matrix_and_the_voters_weights():
    assert SMALL.votes.toarray().tolist() == [[1, 1, -1], [-1, 1, 0], [-1, 0, 0]]
    assert SMALL.share.tolist() == [2 / 3, 0.5, 0]
    assert voters.accuracy(SMALL.votes, SMALL.passed).tolist() == [1, 0.5, 0]
    assert voters.accuracy(SMALL.votes[1:], SMALL.passed[1:]).tolist() == [1, 0, 0.5]
    assert voters.by_side(SMALL.votes).toarray()[0].tolist() == [1, 1, 0, 0, 0, 1]


@pytest.mark.parametrize("name", voters.SELECTORS)
def test_each_selector_finds_the_voter_who_is_always_right(name):
    random = np.random.default_rng(0)
    rows = [
        ("pass" if s > 0 else "fail", [*random.choice([-1, 0, 1], 20), s]) for s in [1, -1] * 40
    ]
    many = elections(*rows)
    assert 20 in voters.SELECTORS[name](many.votes, many.passed, 0)


@pytest.mark.parametrize("most_held", [10, 6000])
def test_the_rbf_svm_predicts_as_scikit_learns_does(monkeypatch, most_held):
    monkeypatch.setattr(rbf, "_MOST_HELD", most_held)
    x, unseen = np.random.default_rng(0).normal(size=(2, 700, 3))
    passed = x[:, 0] * x[:, 1] > x[:, 2]
    ours, theirs = (model.fit(x, passed).predict(unseen) for model in (rbf.RbfSvm(), SVC()))
    assert ours.tolist() == theirs.tolist()


def test_no_elections_outcome_reaches_its_own_voter_features():
    train = np.array([0, 1])
    found = future.voter_features(SMALL, train)
    flipped_test = future.voter_features(
        replace(SMALL, passed=np.array([True, False, True])), train
    )
    assert found.tolist() == flipped_test.tolist()
    # The last election's one opposer has two training votes, both right.
    everyones = np.mean([9 / 11, 8 / 11, 8 / 10, 9 / 11, 9 / 11, 10 / 12])
    assert found[2, 3] == pytest.approx((10 / 12 + everyones) / 2)


def test_the_eight_metrics(store, tmp_path):
    add_edges(store, tmp_path, [(s, t, START) for s, t in ("AB", "AC", "BC", "CA", "DE")])
    found = graph.metrics(store.talk.edges(), ["a", "b", "c", "d", "nobody"])
    # With t for what each of five gets evenly: d = t, e = 1.85t, and t = (0.15 + 0.85e) / 5.
    t = 0.03 / (1 - 0.17 * 1.85)
    a, b, c = np.linalg.solve([[1, 0, -0.85], [-0.425, 1, 0], [-0.425, -0.85, 1]], [t, t, t])
    # The authorities b and c follow the leading eigenvector of [[1, 1], [1, 2]].
    small, large = 2 / (3 + 5**0.5), 2 / (1 + 5**0.5)
    expected = [
        [1, 2, 3, a, 1, 3, 0, large],
        [1, 1, 2, b, 1, 3, small, small],
        [2, 1, 3, c, 1, 3, large, 0],
        [0, 1, 1, t, 0, 2, 0, 0],
        [0] * 8,
    ]
    np.testing.assert_allclose(found, expected, atol=1e-6)


def test_a_newer_dump_adds_edges_and_the_past_does_not_see_them(store, tmp_path):
    ignored = [("Ash", "Ash", START), ("192.0.2.7", "Ash", START), ("~2026-1-2", "Ash", START)]
    assert add_edges(store, tmp_path, [("Bo", "Ash/Archive 1", START), *ignored]) == 1
    assert (
        add_edges(
            store, tmp_path, [("Bo", "Ash", START + 70 * DAY), ("Cy", "Ash", START + 70 * DAY)]
        )
        == 1
    )
    times = [START + days * DAY for days in (-5, 40, 69, 100)]
    assert graph.metrics_as_of(store.talk.edges(), ["ash"] * 4, times)[:, 0].tolist() == [
        0,
        1,
        1,
        2,
    ]


def test_with_a_graph_its_rows_come_as_of_the_election_and_static(bot, invented_database, tmp_path):
    with open_store(bot.home / shutil.copy(invented_database, bot.home)) as store:
        found = [summary for _, summary in store.archive.summaries("rfa")]
        # Only the winners get messages, and only afterwards.
        congratulations = [
            ("Bo", s.subject, s.closed + 40 * DAY) for s in found if s.outcome == "pass"
        ]
        add_edges(store, tmp_path, congratulations)
    results = bot.json("reproduce", "desai2014")["results"]
    error = {
        r["leaks"]: r["value"]
        for r in results
        if (r["experiment"], r["model"]) == ("graph metrics", "linear SVM")
    }
    assert error[True] == 0 and error[False] > 0.25


def test_on_wiki_elec_the_paper_is_matched_and_beaten(bot, elec_database, tmp_path):
    shutil.copy(elec_database, bot.home)
    results = bot.json("reproduce", "desai2014", "--out", tmp_path)["results"]
    error = {(r["experiment"], r["model"]): r["value"] for r in results if not r["leaks"]}
    assert error["future work", "ensemble"] <= 0.017
    assert error["75% passes", "rule"] == pytest.approx(0.039, abs=0.001)
    assert error["all voters, weighted", "multinomial naive Bayes"] == pytest.approx(0.05, abs=0.01)
    assert 0.06 < error["L1 SVC, 38 voters", "linear SVM"] < 0.085
    assert "graph metrics,import a history" in (tmp_path / "errors.csv").read_text()
