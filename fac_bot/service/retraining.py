"""From the archive to a saved model, or to a measure of one."""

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
from fac_bot.training.train import stored_table, train
from fac_bot.util.progress import Progress, quietly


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
    model = train(current_table(store, process, settings, progress), store, settings, now, starter)
    return model, Models(folder, settings).save(model, card_of(model, process), process.forecaster)
