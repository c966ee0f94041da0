"""Trains a process's model on the whole archive."""

from dataclasses import replace
from datetime import datetime
from typing import Any

import numpy as np

from fac_bot.config.settings import Settings
from fac_bot.forecast.model import Model
from fac_bot.processes.process import Process
from fac_bot.store import Store
from fac_bot.training import backtest
from fac_bot.training.table import StepTable, build_table


def stored_table(store: Store, process: Process[Any], settings: Settings) -> StepTable:
    """The archive must be up to date: see `ingest.rereading`."""
    counts, fewest = store.archive.counts(process.kind), process.forecaster.fewest_discussions
    backtest.require_enough(process.name, counts["pass"], counts["fail"], fewest)
    summaries = (summary for _, summary in store.archive.summaries(process.kind))
    return build_table(process, summaries, store.records.ledger(process.kind), settings)


def train(
    table: StepTable, store: Store, settings: Settings, now: datetime, starter: bool
) -> Model:
    """A starter must work with an empty store, so it takes no family that needs records."""
    kind, families = table.process.kind, table.process.forecaster.families
    offered = [name for name, family in families.items() if not (starter and family.needs)]
    model = backtest.learn(table, np.ones(len(table.subjects), bool), settings, offered)
    card = replace(model.card, sources=store.archive.sources(kind), trained=now)
    name = f"{kind}-starter" if starter else f"{kind}-{now:%Y%m%dT%H%M%SZ}"
    return replace(model, name=name, card=card)
