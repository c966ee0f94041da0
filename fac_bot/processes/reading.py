"""Reads a revision, so that whatever goes wrong costs that page alone."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from fac_bot.discussion.lines import read_page
from fac_bot.processes.process import D, Process
from fac_bot.util.errors import BotError
from fac_bot.wiki import Revision

log = logging.getLogger(__name__)


class Unreadable(BotError):
    """Its message is the cause, as the report gives it."""


@contextmanager
def containing_faults(page: Revision) -> Iterator[None]:
    """Turns any exception into `Unreadable`. Only for code that does no I/O."""
    try:
        yield
    except Unreadable:
        raise
    except BotError:
        raise Unreadable("its text is hidden or too large") from None
    except Exception as error:
        log.warning("A fault in the reader cost %s (revision %d): %r", page.title, page.id, error)
        raise Unreadable("a fault in the bot kept it from being read") from error


def read(process: Process[D], page: Revision) -> D:
    if page.text is None:
        raise Unreadable("its text is hidden or too large")
    with containing_faults(page):
        return process.read(read_page(page.text), page.title)


def read_or_none(process: Process[D], page: Revision) -> D | None:
    try:
        return read(process, page)
    except Unreadable:
        return None
