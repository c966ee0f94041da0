"""Trains a kind's model on the whole archive."""

from dataclasses import replace
from datetime import datetime

import numpy as np

from fac_bot.archive.history import refresh
from fac_bot.discussion.model import Kind
from fac_bot.forecast import backtest
from fac_bot.forecast.model import Model
from fac_bot.forecast.table import Table, build_table
from fac_bot.processes import PROCESSES
from fac_bot.settings import Settings
from fac_bot.store import Store
from fac_bot.times import iso

# With fewer RfAs than this, the starter model is the better one.
_FEWEST: dict[Kind, int] = {"fac": backtest.FEWEST_DISCUSSIONS, "rfa": 200}
# The starter must work with an empty store, so it uses nobody's record.
_STARTER_FAMILIES = ("tally", "momentum")


def stored_table(store: Store, kind: Kind, settings: Settings) -> Table:
    counts = store.archive.counts()[kind]
    backtest.require_enough(PROCESSES[kind].name, counts["pass"], counts["fail"], _FEWEST[kind])
    refresh(store)
    return build_table(kind, lambda: (s for _, s in store.archive.summaries(kind)), settings)


def train(
    store: Store, kind: Kind, settings: Settings, now: datetime, starter: bool = False
) -> Model:
    table = stored_table(store, kind, settings)
    everything = np.ones(len(table.subjects), bool)
    model = backtest.learn(table, everything, settings, _STARTER_FAMILIES if starter else None)
    card = model.card | {"sources": store.archive.sources(kind), "trained": iso(now)}
    name = f"{kind}-starter" if starter else f"{kind}-{now:%Y%m%dT%H%M%SZ}"
    return replace(model, name=name, card=card)
