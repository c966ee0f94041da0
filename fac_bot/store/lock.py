"""A lock that dies with its process. SQLite's own serves on every system, and on NFS."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from fac_bot.util.errors import BotError


class Locked(BotError):
    """Another process holds the lock."""


@contextmanager
def exclusively(path: Path, patience: float = 1.0) -> Iterator[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path, patience, isolation_level=None)) as connection:
        try:
            connection.execute("PRAGMA journal_mode = OFF")
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise BotError(f"{path} cannot be locked: {error}.") from None
            raise Locked(
                f"Another fac-bot is already running in {path.parent}. "
                "Stop it first, or use poll --dry-run."
            ) from None
        yield


def is_held(path: Path) -> bool:
    if not path.exists():
        return False
    try:
        with exclusively(path, patience=0):
            return False
    except Locked:
        return True
