"""The database. No other code holds SQL."""

from fac_bot.store.store import Store, open_store, past_store, read_store, scratch_store

__all__ = ["Store", "open_store", "past_store", "read_store", "scratch_store"]
