import shutil
from dataclasses import replace

import numpy as np
import pytest

from fac_bot import parse
from fac_bot.features.summary import summary_now
from fac_bot.processes.fac.process import FAC
from fac_bot.studies.hu2009 import experiments, people
from fac_bot.studies.hu2009.sessions import FEATURES, Session, Sessions, session_of_page
from fac_bot.studies.hu2009.survey import consensus, jaccard
from fac_bot.util.times import DAY
from tests.pages import START, fac


def session(passed, nominator, **users):
    """Each user is a number of comments and a polarity."""
    polarity = {user: sign for user, (_, sign) in users.items()}
    signs, responses = list(polarity.values()), len(users)
    voting = [
        responses,
        responses - signs.count(0),
        signs.count(1) / responses,
        signs.count(-1) / responses,
    ]
    comments = {user: number for user, (number, _) in users.items()}
    return Session(
        "Oak",
        passed,
        dict(zip(FEATURES, [0] * 11 + voting, strict=True)),
        {nominator: 1},
        comments,
        polarity,
    )


# The users' columns are a, b, c, d, n.
SMALL = Sessions.gathered(
    [
        session(True, "n", a=(1, 1), b=(2, 1), c=(1, 0)),
        session(False, "n", a=(3, 1), b=(1, 1), c=(1, -1)),
        session(False, "a", b=(1, -1), d=(5, -1)),
    ]
)


def test_the_fifteen_features_by_the_papers_definitions():
    body = """*'''Support'''. @Bo
*<s>'''Oppose'''</s> Thin. @Cy
*:Fixed. @Ada
*::'''Support''' now. @Cy
*'''Oppose'''. @Raul654
====Support from Di====
Fine. @Di
{{FACClosed|promoted}} @SandyGeorgia
:Thanks. @Ada"""
    page = parse(fac(body).replace("A tree.", "Self-nom."))
    summary = replace(
        summary_now(page, START + DAY, FAC.forecaster.measure),
        closed=START + 3 * DAY,
        outcome="pass",
    )
    found = session_of_page(page, summary)
    lengths = [len(comment.text) for comment in page.comments[1:7]]
    expected = [
        3,
        6,
        5,
        6 / 5,
        max(lengths),
        sum(lengths) / 6,
        3,
        9 / 6,
        1,
        1,
        0,
        4,
        2,
        1 / 4,
        1 / 4,
    ]
    assert found.features == dict(zip(FEATURES, expected, strict=True))
    assert found.polarity == {"bo": 1, "raul654": -1}
    assert (found.stances, found.missed, found.comments["cy"]) == (4, 2, 2)


def test_activeness_and_the_top_users():
    assert {name: scores.tolist() for name, scores in people.activeness(SMALL).items()} == {
        "N": [1, 0, 0, 0, 2],
        "S": [3, 3, 2, 1, 2],
        "C": [4, 4, 2, 5, 0],
        "L": [2, 3, 2, 1, 0],
    }
    top = {name: users.tolist() for name, users in people.top_users(SMALL, 2).items()}
    assert top == {"N": [4, 0], "S": [0, 1], "C": [3, 0], "L": [1, 0]}


def test_user_features():
    found = people.user_features(SMALL, np.array([0, 2]))
    assert {name: x.T.tolist() for name, x in found.items()} == {
        "e": [[1, 1, 1], [1, 1, 0]],
        "c": [[1, 3, 0], [1, 1, 0]],
        "p": [[1, 1, 0], [0, -1, 0]],
        "s": [[1, 3, 0], [0, -1, 0]],
    }


def test_the_top_pairs_break_ties_by_shared_votes():
    assert {name: pairs.tolist() for name, pairs in people.top_pairs(SMALL).items()} == {
        "Co": [[0, 1], [0, 2], [1, 2], [1, 3]],
        "Ag": [[0, 1], [1, 3]],
        "Dg": [[0, 2], [1, 2]],
    }
    later_pair_shares_more = Sessions.gathered(
        [session(True, "n", a=(1, 1), b=(1, 1))] + [session(True, "n", c=(1, 1), d=(1, 1))] * 2
    )
    assert people.top_pairs(later_pair_shares_more, 1)["Ag"].tolist() == [[2, 3]]


def test_pair_features():
    found = people.pair_features(SMALL, np.array([[1, 2], [1, 3]]))
    assert {name: x.T.tolist() for name, x in found.items()} == {
        "e": [[1, 1, 0], [0, 0, 1]],
        "c": [[3, 2, 1], [2, 1, 6]],
        "p1": [[1, 0, -1], [1, 1, -2]],
        "p2": [[1, -0.5, -1], [1, 1, -2]],
    }


def test_consensus_by_proportion_of_vote():
    def filled(majority):
        return {
            k: {n: v for n, v in enumerate(bins) if v}
            for k, bins in consensus(SMALL, majority).items()
        }

    assert filled(50) == {
        "passed": {13: 1},
        "passed won": {13: 1},
        "failed": {19: 2},
        "failed won": {19: 1},
    }
    assert filled(70)["failed"] == filled(100)["failed"] == {19: 1}


def test_jaccard_and_normalisation():
    assert jaccard(np.array([[0, 1], [0, 2]]), np.array([[0, 2], [1, 2]])) == pytest.approx(1 / 3)
    x = np.array([[0, 2.0], [1, 4], [1, 9]])
    assert experiments.normalised(x, np.array([0, 1])).tolist() == [[0, -1], [1, 1], [1, 6]]


def test_nothing_is_learned_from_the_test_rows():
    random = np.random.default_rng(0)

    def drawn(users):
        votes = {
            f"{u:03}": (1, random.choice([-1, 1])) for u in random.choice(users, 5, replace=False)
        }
        return session(bool(random.integers(2)), "n", **votes)

    seen = [drawn(150) for _ in range(61)]
    one, other = (
        experiments.chances_of_failing(
            Sessions.gathered(seen + [drawn(6) for _ in range(30)]),
            np.arange(60),
            np.array([60]),
            0,
        )
        for _ in range(2)
    )
    assert len(one) == 35 and all(one[setting] == pytest.approx(other[setting]) for setting in one)


def test_it_runs_on_the_invented_archive_and_repeats_itself(bot, invented_database, tmp_path):
    shutil.copy(invented_database, bot.home)
    found = bot.json("reproduce", "hu2009", "--out", tmp_path / "out")
    results = {result["experiment"]: result for result in found["results"]}
    assert len(results) == 36 and results["g+c + v"]["published"] == 0.822
    assert "not the paper's data" in found["notes"][1] and "depth 1" in found["notes"][2]
    assert (
        len(list((tmp_path / "out").glob("*.png"))) == 4
        and (tmp_path / "out/table1-summary.csv").exists()
    )
    assert bot.json("reproduce", "hu2009") == found
    assert "needs 10 FACs that passed" in bot.fails("reproduce", "hu2009", "--until", "2020-01-01")


def test_on_wiki_elec_the_votes_say_most(bot, elec_database):
    shutil.copy(elec_database, bot.home)
    found = bot.json("reproduce", "hu2009", "--on", "rfa")
    value = {result["experiment"]: result["value"] for result in found["results"]}
    assert (
        value["baseline"]
        < value["g+c"]
        < value["g+c + S(e)"]
        < value["g+c + S(p)"]
        < value["g+c + v"]
    )
    assert "director, delegate" in found["notes"][2]
