"""The weekly job: add what has closed to the archive, audit it, and retrain, in its own process."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from datetime import datetime
from typing import Any

from fac_bot.config.home import Home
from fac_bot.ingest.audit import alarm, audit
from fac_bot.ingest.backfill import backfill
from fac_bot.processes.process import Process
from fac_bot.processes.registry import PROCESSES
from fac_bot.store import Store, open_store
from fac_bot.util.errors import BotError
from fac_bot.util.logs import start_logging
from fac_bot.util.times import DAY, HOUR, utc_now
from fac_bot.wiki import Wiki
from fac_bot.wiki.opening import open_wiki

log = logging.getLogger(__name__)

_RETRY_AFTER = HOUR


def is_due(store: Store, home: Home, now: datetime) -> bool:
    """A run that was missed or cut short is made up for; one that failed waits an hour."""
    last, failed = store.notes.time("last_training"), store.notes.time("training_failed")
    if failed and now - failed < _RETRY_AFTER:
        return False
    return failed is not None or last is None or now - last >= home.settings.retrain_days * DAY


def learn(home: Home, wiki: Wiki, store: Store, clock: Callable[[], datetime] = utc_now) -> None:
    """One process's failure leaves its old model in use, and does not hold up the other."""
    failures = []
    for process in PROCESSES:
        try:
            _learn(home, wiki, store, process, clock)
        except Exception as error:
            failures.append(f"{process.name}: {error}")
            trace = not isinstance(error, BotError | OSError)
            log.error("Retraining failed, so the old model stays. %s", failures[-1], exc_info=trace)
    if failures:
        note_failure(store, "; ".join(failures), clock())
    else:
        store.notes.set(last_training=clock(), training_failed=None, training_error=None)


def note_failure(store: Store, cause: str, now: datetime) -> None:
    store.notes.set(training_failed=now, training_error=cause)


def main(home: Home) -> None:
    """The entry of the daemon's child process."""
    start_logging(home.logs / "training.log", unattended=True)
    # Ctrl-C reaches both processes, and the daemon stops this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_the_daemon, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)
    try:
        with open_store(home.database) as store:
            learn(home, open_wiki(home), store)
    except (BotError, OSError) as error:
        log.error("Retraining failed: %s", error)
        raise SystemExit(1) from None


def _learn(
    home: Home, wiki: Wiki, store: Store, process: Process[Any], clock: Callable[[], datetime]
) -> None:
    from fac_bot.service.retraining import retrain
    from fac_bot.training.backtest import NothingToLearn

    name, since = process.name, process.backfill_from(clock(), home.settings)
    log.info("Backfilling %ss.", name)
    log.info("%s archive: %s.", name, backfill(wiki, store, process, since))
    stored = sum(store.archive.counts(process.kind).values())
    if since and stored < process.forecaster.fewest_discussions:
        log.info("%s archive, further back: %s.", name, backfill(wiki, store, process))
    found = audit(store, process, home.settings)
    log.info("%s audit: %s.", name, found)
    if doubt := found.alarm and alarm(store, process, home.settings, for_training=True):
        log.error("No new %s model, because %s.", name, doubt)
        return
    try:
        _, path = retrain(store, process, home.models, home.settings, clock())
    except NothingToLearn as reason:
        log.info("No new %s model. %s", name, reason)
    else:
        log.info("Saved %s.", path.name)


def _die_with_the_daemon() -> None:
    if daemon := multiprocessing.parent_process():
        daemon.join()
        os._exit(1)
