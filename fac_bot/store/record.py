"""What the bot has said: its forecasts, which are never rewritten, and the latest changes."""

import json
from datetime import datetime
from typing import NamedTuple

from fac_bot.discussion.model import Kind
from fac_bot.processes import PROCESSES
from fac_bot.store.database import Database
from fac_bot.store.discussions import Standing
from fac_bot.times import iso


class Change(NamedTuple):
    """A discussion's standing before and after a poll, or else an event such as its close."""

    id: int
    discussion: int
    subject: str
    before: Standing | None
    after: Standing
    event: str | None


class Calls(NamedTuple):
    """First calls on discussions that have since closed."""

    made: int
    right: int


class Record:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add_forecast(
        self, number: int, step: int, time: datetime, probability: float, settled: bool, model: str
    ) -> None:
        """Only the first forecast in each step counts."""
        sql = "INSERT OR IGNORE INTO forecasts VALUES (?, ?, ?, ?, ?, ?)"
        self._db.run(sql, number, step, iso(time), probability, settled, model)

    def forecasts(self, number: int) -> list[float]:
        sql = "SELECT probability FROM forecasts WHERE discussion_id = ? ORDER BY step"
        return [probability for (probability,) in self._db.rows(sql, number)]

    def first_calls(self) -> dict[Kind, Calls]:
        rows = self._db.rows(
            """SELECT kind, count(*), sum((probability >= 0.5) = (outcome = 'pass'))
            FROM (SELECT discussion_id, min(step), probability FROM forecasts
                  WHERE settled GROUP BY discussion_id)
            JOIN discussions ON id = discussion_id WHERE state = 'closed' GROUP BY kind"""
        )
        return dict.fromkeys(PROCESSES, Calls(0, 0)) | {k: Calls(*calls) for k, *calls in rows}

    def add_change(
        self,
        number: int,
        time: datetime,
        before: Standing | None,
        after: Standing,
        event: str | None = None,
    ) -> None:
        sql = "INSERT INTO changes VALUES (NULL, ?, ?, ?)"
        self._db.run(sql, number, iso(time), json.dumps([before, after, event]))

    def changes_since(self, since: datetime) -> list[Change]:
        """Oldest first. Earlier ones are of no more use, and are dropped."""
        self._db.run("DELETE FROM changes WHERE time < ?", iso(since))
        rows = self._db.rows(
            """SELECT changes.id, discussion_id, subject, data FROM changes
            JOIN discussions ON discussions.id = discussion_id ORDER BY changes.id"""
        )
        return [Change._make([*row, *json.loads(data)]) for *row, data in rows]
