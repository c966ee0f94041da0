"""The pages that belong in the archive and could not be put there."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from fac_bot.store.database import Database

# `missing` is a page that was not found, and `unfetched` one that a backfill has yet to reach.
Reason = Literal["no outcome", "contradictory", "unreadable", "missing", "unfetched"]


class Omission(NamedTuple):
    title: str
    reason: Reason
    # The log that lists a missing page.
    log: str | None
    # A contradiction can come to light after a page has been archived.
    is_archived: bool


class LeftOut:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, kind: str, reasons: Mapping[str, Reason]) -> None:
        rows = [(title, kind, reason) for title, reason in reasons.items()]
        with self._db.transaction():
            self._db.insert("left_out", ("title", "kind", "reason"), rows, replace=True)

    def set_missing(self, kind: str, log: str, titles: Iterable[str]) -> None:
        """Replaces what an earlier text of the log listed. A page's own reason says more."""
        rows = [(title, kind, "missing", log) for title in titles]
        with self._db.transaction():
            self._db.table("left_out").delete_where("log = ?", [log])
            self._db.insert("left_out", ("title", "kind", "reason", "log"), rows, ignore=True)

    def forget(self, titles: Iterable[str]) -> None:
        with self._db.transaction():
            self._db.conn.executemany("DELETE FROM left_out WHERE title = ?", zip(titles))

    def of(self, kind: str) -> list[Omission]:
        """Without what is open, or has been archived from another copy."""
        rows = self._db.rows(
            """SELECT title, reason, log,
                title IN (SELECT title FROM discussions WHERE state = 'closed' AND title NOT NULL)
                    AS is_archived
            FROM left_out WHERE kind = ? AND (reason = 'contradictory' OR NOT is_archived)
            AND title NOT IN (SELECT title FROM discussions WHERE state = 'open')
            ORDER BY title""",
            kind,
        )
        return [Omission(title, reason, log, bool(there)) for title, reason, log, there in rows]
