"""Invented wikis whose coordinators have habits of their own. None of this is accuracy."""

import json
import shutil
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from fac_bot import parse, sample
from fac_bot.config.home import Home
from fac_bot.config.settings import Settings
from fac_bot.features.ledger import Ledger
from fac_bot.features.summary import summary_now
from fac_bot.forecast.agreement import Miss
from fac_bot.forecast.card import ClosingBacktest, Contest
from fac_bot.forecast.model import Model, UnusableModel
from fac_bot.forecast.predict import predict
from fac_bot.ingest.backfill import backfill
from fac_bot.processes.fac.process import FAC
from fac_bot.report import data, page, scores
from fac_bot.report.model_card import card_of
from fac_bot.service.retraining import retrain
from fac_bot.store import open_store
from fac_bot.training import closing, succession
from fac_bot.training.agreement import agreement_of
from fac_bot.training.evaluation import evaluate
from fac_bot.training.table import build_table
from fac_bot.training.train import stored_table
from fac_bot.util.times import DAY
from fac_bot.wiki.export import ExportWiki
from tests.conftest import NOW
from tests.pages import READY, START, fac
from tests.scene import OAK, Scene

SETTINGS = Settings()
TWO_SUPPORTS = "*'''Support'''. @Bo\n*'''Support'''. @Cy\n"


def brisk(seen, random):
    """Two supports and two weeks are enough, with no checks. All else goes after 24 days."""
    if seen.days >= 14 and seen.supports >= 2 and not seen.opposes:
        return "pass"
    return "fail" if seen.days >= 24 else None


def at_random(seen, random):
    """Every day is as likely as any other. The page decides only which way it goes."""
    if random.random() < 1 / 20:
        return "pass" if seen.supports > seen.opposes else "fail"
    return None


def home_with(habit, folder):
    home = Home(folder)
    wiki = ExportWiki(sample.invent(sample.Size(closed_facs=200), NOW, habit=habit), None)
    with open_store(home.database) as store:
        backfill(wiki, store, FAC)
    return home


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    home = home_with(brisk, tmp_path_factory.mktemp("brisk"))
    with open_store(home.database) as store:
        return home, retrain(store, FAC, home.models, SETTINGS, NOW - 100 * DAY)[0]


def table_of(home, settings=SETTINGS):
    with open_store(home.database) as store:
        return stored_table(store, FAC, settings)


def chances(model, body, days, settings=SETTINGS):
    nomination = parse(fac(body))
    summary = summary_now(nomination, START + days * DAY, FAC.forecaster.measure)
    return predict(nomination, summary, model, FAC.forecaster, DAY, Ledger(), settings).closing


def test_evaluate_shows_where_coordinators_have_other_customs(trained, bot, capsys):
    shutil.copy(trained[0].database, bot.home)
    found = bot.json("evaluate", "fac")
    promote, misses = found["verdict"]["promote"], found["verdict"]["misses"]
    assert promote["closed"] > 30 and promote["on_the_eve"] < 0.2 * promote["closed"]
    missed = [miss["title"] for miss in misses if miss["why"].startswith("promoted, but")]
    assert len(missed) == promote["closed"] - promote["on_the_eve"]
    assert all(FAC.owns(title) for title in missed)
    assert found["closing"]["shown"] and found["closing"]["brier_ratio"]["high"] < 0.8
    scores.show(found, FAC.forecaster, found["plot"])
    shown = capsys.readouterr().out
    for words in (missed[0], "three bold supports", "more, which --json lists", "week is shown"):
        assert words in shown


def test_the_verdict_agrees_better_once_the_settings_are_their_customs(trained):
    checks = dict.fromkeys(("fac_image_review", "fac_source_review"), False)
    table = table_of(trained[0], Settings(fac_supports=2, fac_days=14, fac_wait_days=0, **checks))
    theirs = agreement_of(table, table.standings, np.ones(200, bool)).promote
    assert theirs.called == theirs.within_a_week
    # No setting lets a nomination through with points unanswered, as these coordinators do.
    assert theirs.on_the_eve > theirs.closed / 2 > trained[1].card.agreement.promote.called == 0


def test_the_closing_forecast_learns_their_habit(trained):
    of = partial(chances, trained[1])
    assert of(TWO_SUPPORTS, 3).promote < 0.3 and of(TWO_SUPPORTS, 12).promote > 0.8
    opposed = "*'''Oppose'''. @Bo\n*:Fixed. @Ada"
    assert of(opposed, 9).archive < 0.1 and of(opposed, 22).archive > 0.8
    assert of(opposed, 22).promote + of(opposed, 22).archive <= 1


def test_where_closing_days_are_random_it_is_not_shown(tmp_path, capsys):
    table = table_of(home_with(at_random, tmp_path))
    predictor, backtest = closing.learn(table, table.standings, np.ones(200, bool))
    assert predictor is None and backtest.discussions > 100
    found = evaluate(table, None, SETTINGS).figures
    assert (found["closing"]["shown"], found["closing"]["brier"]) == (False, None)
    scores.show(found, FAC.forecaster, tmp_path)
    assert "within a week is not shown" in capsys.readouterr().out


def test_knowing_which_way_without_knowing_when_is_not_enough():
    won, within_chance = Contest(0.10, 0.14, error=0.01), Contest(0.10, 0.12, error=0.01)
    assert ClosingBacktest(100, won, won).is_won
    assert not ClosingBacktest(100, won, either_way=within_chance).is_won


def test_too_few_nominations_give_no_backtest_and_no_forecast(trained):
    table = table_of(trained[0])
    assert closing.learn(table, table.standings, np.arange(200) < 40) == (None, None)


def test_it_is_a_line_in_the_report_and_moves_no_group(trained, tmp_path):
    scene = Scene(tmp_path)
    scene.open(OAK, fac(TWO_SUPPORTS), START)
    scene.home.models.mkdir(exist_ok=True)
    (scene.home.models / "fac-1.json").write_text(replace(trained[1], closing=None).to_json())
    (without,) = json.loads(data.subpage(scene.poll(days=10)))["discussions"]
    assert without["forecast"]["closing"] is None
    shutil.copytree(trained[0].models, scene.home.models, dirs_exist_ok=True)
    report = scene.poll()
    (shown,) = json.loads(data.subpage(report))["discussions"]
    assert shown["verdict"] == without["verdict"] and shown["verdict"]["status"] == "needs"
    assert shown["forecast"]["closing"]["promote"] > 0.8 > shown["forecast"]["closing"]["archive"]
    posted, promote = page.wikitext(report, SETTINGS, None), trained[1].card.agreement.promote
    assert posted.count("% to be promoted, ") == 1
    assert f"Of {promote.closed} promoted, it called {promote.on_the_eve} on the eve" in posted


def test_a_closed_nomination_has_no_chance_of_closing(trained):
    assert chances(trained[1], READY + "\n{{FACClosed|promoted}} @Co", 12) is None


def test_a_model_keeps_the_groups_that_it_learned_with_until_it_is_retrained(trained):
    (home, model), other = trained, Settings(fac_days=7)
    assert chances(model, READY, 9, other) == chances(model, READY, 9)
    old = replace(model, card=replace(model.card, discussions=195))
    everything = np.ones(200, bool)
    with pytest.raises(succession.OldModelStays, match="too few for a trial"):
        succession.successor(table_of(home), everything, old, SETTINGS)
    new = succession.successor(table_of(home, other), everything, old, other)
    assert new.card.customs["fac_days"] == 7


def test_it_is_saved_whole_and_a_damaged_one_is_refused(trained):
    text = trained[1].to_json()
    assert Model.from_json(text, FAC.forecaster) == trained[1]
    for old, new in (("days >= 14", "moon >= 14"), ('"fac_days"', '"fac_moons"')):
        with pytest.raises(UnusableModel, match="damaged"):
            Model.from_json(text.replace(old, new), FAC.forecaster)


def test_the_card_has_the_figures_and_keeps_a_title_as_text(trained):
    card = trained[1].card
    agreement = replace(card.agreement, misses=[Miss("M*A*S*H <b>", "other way", "archived")])
    text = card_of(replace(trained[1], card=replace(card, agreement=agreement)), FAC)
    assert f"| Ready to promote | {agreement.promote.called} |" in text
    assert r"- M\*A\*S\*H \<b\>: archived" in text and "within a week is shown" in text


def test_later_closes_change_no_earlier_closing_forecast(trained):
    split, date = NOW - 300 * DAY, NOW - 150 * DAY
    with open_store(trained[0].database) as store:
        found = [summary for _, summary in store.archive.summaries("fac")]
    altered = [
        replace(s, closed=s.closed + 30 * DAY, outcome="fail") if s.closed > date else s
        for s in found
    ]
    before, after = (
        evaluate(build_table(FAC, summaries, Ledger(), SETTINGS), split, SETTINGS)
        for summaries in (found, altered)
    )
    earlier = before.table.step_times[before.forecasts.rows] <= date.timestamp()
    assert earlier.sum() > 300 and before.figures["closing"] != after.figures["closing"]
    assert (before.forecasts.closing[earlier] == after.forecasts.closing[earlier]).all()
