import csv
import json
import re
import shutil
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.linear_model import LogisticRegression

from fac_bot.config.settings import Settings
from fac_bot.features.ledger import Ledger
from fac_bot.forecast.model import Model
from fac_bot.ingest.backfill import backfill
from fac_bot.processes.fac.process import FAC
from fac_bot.processes.registry import PROCESSES
from fac_bot.processes.rfa.process import RFA
from fac_bot.store import open_store
from fac_bot.training import backtest, calls, estimators
from fac_bot.training.evaluation import evaluate
from fac_bot.training.table import StepTable, build_table
from fac_bot.training.train import stored_table, train
from fac_bot.util.times import DAY, iso
from fac_bot.wiki.export import ExportWiki
from tests.conftest import NOW
from tests.test_docs import doc

SETTINGS = Settings()


def summaries(path, kind):
    with open_store(path) as store:
        return [summary for _, summary in store.archive.summaries(kind)]


def test_the_numpy_scorer_equals_scikit_learn():
    random = np.random.default_rng(0)
    x, unseen = random.normal(size=(2, 5000, 4))
    y = x[:, 0] * x[:, 1] + random.normal(size=5000)
    linear = LogisticRegression().fit(x, y > 0)
    np.testing.assert_allclose(
        estimators.linear_scorer(linear)(unseen), linear.decision_function(unseen)
    )
    classifier = GradientBoostingClassifier(n_estimators=20, min_samples_leaf=900).fit(x, y > 0)
    regressor = GradientBoostingRegressor(n_estimators=20, loss="quantile").fit(x, y)
    for fitted, theirs in (
        (classifier, classifier.decision_function),
        (regressor, regressor.predict),
    ):
        np.testing.assert_allclose(
            estimators.boosted_scorer(fitted, x)(unseen), theirs(unseen), atol=1e-12
        )


@pytest.mark.parametrize("process", PROCESSES, ids=lambda process: process.kind)
def test_changing_everything_after_a_date_changes_no_earlier_forecast(
    process, invented, invented_database, store
):
    split, date = NOW - 400 * DAY, NOW - 200 * DAY
    swaps = {
        "Support": "Oppose",
        "Oppose": "Support",
        "|promoted": "|archived",
        "|archived": "|promoted",
    }
    swaps |= {":Successful": ":Unsuccessful", ":Unsuccessful": ":Successful"}

    def altered(revision):
        if revision.time <= date:
            return revision
        text = revision.text
        for number, old in enumerate(swaps):
            text = text.replace(old, f"\0{number}")
        for number, new in enumerate(swaps.values()):
            text = text.replace(f"\0{number}", new)
        return replace(revision, text=text)

    no_logs = (r for r in invented if " log/" not in r.title and "Archived nom" not in r.title)
    backfill(ExportWiki(map(altered, no_logs), None), store, process)
    with open_store(invented_database) as original:
        before, after = (
            list(
                csv.reader(
                    evaluate(stored_table(s, process, SETTINGS), split, SETTINGS)
                    .predictions()
                    .splitlines()[1:]
                )
            )
            for s in (original, store)
        )
    earlier = [row for row in before if row[2] <= iso(date)]
    assert len(earlier) > 500 and before != after
    assert earlier == [row for row in after if row[2] <= iso(date)]


def test_first_calls_and_their_threshold():
    # 100 requests are sure and right at 6 hours. Five more are as good as sure, and wrong.
    of = np.repeat(np.arange(105), 2)
    probability = np.array([0.99, 0.999] * 100 + [0.95, 0.2] * 5)
    passed, closed = np.arange(105) < 100, np.full(105, 200 * 3600.0)
    table = StepTable(
        RFA, None, of, np.tile([6.0, 12.0], 105), [], closed * 0, closed, passed, None, None
    )
    rows, confidence = np.arange(210), np.maximum(probability, 1 - probability)
    assert calls.fit_threshold(table, rows, probability, confidence, 0.02) == pytest.approx(
        0.95, abs=0.002
    )
    assert calls.fit_threshold(table, rows[:20], probability[:20], confidence[:20], 0.02) is None
    made = calls.first_calls(table, rows, confidence >= 0.9, probability >= 0.5)
    assert (made.made.sum(), made.wrong.sum(), made.lead[0], made.length[0]) == (105, 5, 162, 168)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda found: found[:99], "needs 100 closed FACs"),
        (lambda found: [replace(s, outcome="pass") for s in found], "same outcome"),
        (
            lambda found: [
                replace(s, outcome=Random(n).choice(["pass", "fail"])) for n, s in enumerate(found)
            ],
            "base rate",
        ),
    ],
)
def test_no_model_where_there_is_nothing_to_learn(invented_database, spoil, cause):
    spoilt = spoil(summaries(invented_database, "fac"))
    table = build_table(FAC, spoilt, Ledger(), SETTINGS)
    with pytest.raises(backtest.NothingToLearn, match=cause):
        backtest.learn(table, np.ones(len(spoilt), bool), SETTINGS)


def test_a_saved_model_is_data_that_scores_as_it_did(invented_database):
    with open_store(invented_database) as store:
        table = stored_table(store, RFA, SETTINGS)
        trained = train(table, store, SETTINGS, NOW, starter=False)
    saved = Model.from_json(trained.to_json(), RFA.forecaster)
    assert saved == trained
    model, again = trained.predictor, saved.predictor
    np.testing.assert_array_equal(again.probability(table.inputs), model.probability(table.inputs))
    np.testing.assert_array_equal(
        again.share_interval(table.inputs), model.share_interval(table.inputs)
    )


def test_the_starter_is_what_its_command_builds(bot, elec_database, tmp_path):
    shutil.copy(elec_database, bot.home)
    bot.run("train", "rfa", "--starter", tmp_path / "starter")
    built, shipped = (
        json.loads((f / "rfa-starter.json").read_text())
        for f in (tmp_path / "starter", RFA.forecaster.starter.parent)
    )
    assert built["scaling"]["features"] == shipped["scaling"]["features"]
    assert built["score"]["weights"] == pytest.approx(shipped["score"]["weights"], abs=1e-6)
    assert built["card"]["brier"] == pytest.approx(shipped["card"]["brier"], abs=1e-3)


def test_the_figures_on_wiki_elec_are_those_in_the_docs(bot, elec_database, tmp_path):
    shutil.copy(elec_database, bot.home)
    found = bot.json(
        "evaluate", "rfa", "--split", "2007-01-01", "--predictions", tmp_path / "p.csv"
    )
    assert found["brier_ratio"]["value"] <= 0.88
    assert found["model"]["wrong"]["value"] <= 0.02
    documented = dict(re.findall(r"^\| ([A-Z][^|]+) \| ([\d.]+)", doc("method.md"), re.M))
    for name, value, tolerance in (
        ("Mean Brier ratio", found["brier_ratio"]["value"], 0.005),
        ("First calls made", found["model"]["first_calls"], 10),
        ("First calls wrong", 100 * found["model"]["wrong"]["value"], 0.3),
        ("Lead", 100 * found["model"]["lead"]["value"], 1),
        ("Coverage of the 80% interval", 100 * found["coverage"]["value"], 0.5),
    ):
        assert float(documented[name]) == pytest.approx(value, abs=tolerance), name
    assert 0.75 <= found["coverage"]["value"] <= 0.85
    assert [round(found["baseline"][key]["value"], 2) for key in ("wrong", "lead")] == [0.02, 0.26]
    rows = list(csv.DictReader((tmp_path / "p.csv").read_text().splitlines()))
    assert list(rows[0]) == ["subject", "opened", "time", "probability", "settled"]
    assert min(row["opened"] for row in rows) >= "2007"
    assert (bot.home / "models/rfa-calibration.png").read_bytes().startswith(b"\x89PNG")
