from fac_bot import sample
from fac_bot.config.home import Home
from fac_bot.config.settings import Settings
from fac_bot.forecast.registry import Models
from fac_bot.processes.fac.process import FAC
from fac_bot.service import learner
from fac_bot.training import fitting
from fac_bot.util.times import DAY, HOUR
from fac_bot.wiki.export import ExportWiki
from tests.conftest import NOW

SETTINGS = Settings()


def test_retraining_is_weekly_and_a_failure_keeps_the_old_model(tmp_path, store, monkeypatch):
    home, wiki = Home(tmp_path), ExportWiki(sample.invent(sample.Size(closed_facs=150), NOW), None)
    assert learner.is_due(store, home, NOW)
    learner.learn(home, wiki, store, lambda: NOW)
    assert [learner.is_due(store, home, NOW + days * DAY) for days in (6, 7, 40)] == [
        False,
        True,
        True,
    ]
    later = NOW + 7 * DAY
    monkeypatch.setattr(fitting, "fit", lambda *a, **k: 1 / 0)
    learner.learn(home, wiki, store, lambda: later)
    assert "division by zero" in store.notes.get("training_error")
    assert Models(home.models, SETTINGS).current(FAC.forecaster).card.trained == NOW
    assert [learner.is_due(store, home, later + hours * HOUR) for hours in (0.5, 1)] == [
        False,
        True,
    ]
