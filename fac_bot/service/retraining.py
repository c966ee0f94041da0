"""From the archive to a saved model, or to a measure of one."""

import logging
from datetime import datetime
from pathlib import Path
from typing import Any

from fac_bot.config.settings import Settings
from fac_bot.forecast.model import Model
from fac_bot.forecast.registry import Models
from fac_bot.ingest.rereading import reread
from fac_bot.processes.process import Process
from fac_bot.report.model_card import card_of
from fac_bot.store import Store
from fac_bot.training.table import StepTable
from fac_bot.training.train import stored_table, train, train_starter
from fac_bot.util.progress import Progress, quietly

log = logging.getLogger(__name__)


def current_table(
    store: Store, process: Process[Any], settings: Settings, progress: Progress = quietly
) -> StepTable:
    reread(store, process, progress)
    return stored_table(store, process, settings)


def retrain(
    store: Store,
    process: Process[Any],
    folder: Path,
    settings: Settings,
    now: datetime,
    starter: bool = False,
    progress: Progress = quietly,
) -> tuple[Model, Path]:
    """Raises `NothingToLearn`, with the reason, where the model in use is to stay."""
    table = current_table(store, process, settings, progress)
    if starter:
        model = train_starter(table, store, settings, now)
    else:
        # Pins are set aside: the model to beat is the one whose place a new file would take.
        old = Models(folder, Settings()).current(process.forecaster)
        model = train(table, store, settings, now, old)
    path = Models(folder, settings).save(model, card_of(model, process), process.forecaster)
    if model.card.succession:
        log.info("%s has earned its place. %s", model.name, model.card.succession)
    return model, path
