"""Opens the database safely: never over a damaged file, or one from a newer release."""

import sqlite3
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import sqlite_utils

from fac_bot.errors import BotError
from fac_bot.store.schema import migrations

# Another process holds the file only for one short transaction, so this is ample.
_BUSY_SECONDS = 60


class Database:
    """A connection that commits each statement, unless it is inside `transaction`."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    def run(self, sql: str, *parameters: object) -> sqlite3.Cursor:
        return self.connection.execute(sql, parameters)

    def run_each(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with self.transaction():
            self.connection.executemany(sql, rows)

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        return self.run(sql, *parameters).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self.connection.in_transaction:
            yield
            return
        # Immediate, because SQLite does not wait when a reader turns into a writer.
        self.connection.execute("BEGIN IMMEDIATE")
        with self.connection:
            yield


@contextmanager
def writable(path: Path) -> Iterator[Database]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with _explained(path), closing(_connect(path)) as connection:
        db = Database(connection)
        tools = sqlite_utils.Database(connection, execute_plugins=False)
        if _pending(tools, path):
            if applied := migrations.applied(tools):
                _back_up(connection, path.with_name(f"{path.name}.{applied[-1].name}.backup"))
            with db.transaction():
                migrations.apply(tools)
        # WAL needs shared memory, which NFS does not give.
        db.run("PRAGMA journal_mode = DELETE")
        yield db


@contextmanager
def in_memory(path: Path, copied: Collection[str]) -> Iterator[Database]:
    """Has its own copy of the tables named, and reads the others from the file."""
    with _explained(path), closing(_connect(":memory:")) as connection:
        db = Database(connection)
        tools = sqlite_utils.Database(connection, execute_plugins=False)
        migrations.apply(tools)
        if path.exists():
            _attach(db, tools.table_names(), copied, path)
        yield db


def _attach(db: Database, tables: list[str], copied: Collection[str], path: Path) -> None:
    """Names not found in memory resolve to the attached file's tables."""
    with closing(_connect(path)) as stored:
        _pending(tools := sqlite_utils.Database(stored, execute_plugins=False), path)
        present = tools.table_names()
    db.run("ATTACH ? AS stored", f"{path.resolve().as_uri()}?mode=ro")
    db.run("BEGIN")
    with db.connection:
        for table in set(tables) & set(present) - {migrations.migrations_table, "sqlite_sequence"}:
            if table in copied:
                db.run(f"INSERT INTO main.{table} SELECT * FROM stored.{table}")
            else:
                db.run(f"DROP TABLE main.{table}")


def _connect(path: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(path, _BUSY_SECONDS, isolation_level=None, uri=path == ":memory:")


def _pending(tools: sqlite_utils.Database, path: Path) -> bool:
    applied = {migration.name for migration in migrations.applied(tools)}
    known = {m.name for m in migrations.pending(sqlite_utils.Database(memory=True))}
    if applied - known:
        raise BotError(f"{path} is from a newer release of fac-bot. Upgrade fac-bot to open it.")
    if not applied and set(tools.table_names()) - {migrations.migrations_table}:
        raise BotError(f"{path} is some other program's database. Choose another --home.")
    return applied != known


def _back_up(connection: sqlite3.Connection, path: Path) -> None:
    partial = path.with_suffix(".partial")
    partial.unlink(missing_ok=True)
    with closing(sqlite3.connect(partial)) as copy:
        connection.backup(copy)
    partial.replace(path)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise BotError(f"{path} cannot be used: {error}.") from error
    except sqlite3.DatabaseError as error:
        if type(error) is not sqlite3.DatabaseError:
            raise
        raise BotError(
            f"{path} is damaged ({error}). Restore a backup, or move it away to start afresh."
        ) from error
