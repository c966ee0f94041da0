"""What a backfill has learned from a first look at a page, so that it need not look again."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from fac_bot.discussion.model import Outcome
from fac_bot.store.database import Database
from fac_bot.util.times import from_iso, iso


class Survey(NamedTuple):
    page_id: int
    revision_id: int
    ended: datetime
    outcome: Outcome | None


class Surveys:
    def __init__(self, db: Database) -> None:
        self._db = db

    def by_page(self, version: str) -> dict[int, Survey]:
        sql = f"SELECT {', '.join(Survey._fields)} FROM surveyed WHERE version = ?"
        return {
            page_id: Survey(page_id, revision_id, from_iso(ended), outcome)
            for page_id, revision_id, ended, outcome in self._db.rows(sql, version)
        }

    def add(self, surveys: Iterable[Survey], version: str) -> None:
        rows = [s._asdict() | {"ended": iso(s.ended), "version": version} for s in surveys]
        self._db.table("surveyed").insert_all(rows, replace=True)
