"""What the archive tells about the people in an open discussion, up to a given time."""

import json
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from fac_bot.store.database import Database
from fac_bot.util.times import from_iso, iso


class Attempt(NamedTuple):
    # Folded.
    user: str
    subject: str
    closed: datetime
    passed: bool


class Closer(NamedTuple):
    user: str
    closed: int
    passed: int


class Precedents:
    def __init__(self, db: Database) -> None:
        self._db = db

    def attempts(self, kind: str, users: Collection[str], until: datetime) -> list[Attempt]:
        """Of these nominators or candidates, whose names are folded. Earliest first."""
        rows = self._db.rows(
            """SELECT user, subject, closed, passed FROM attempt_records AS record
            JOIN discussions ON id = discussion_id WHERE record.kind = ? AND closed <= ?
            AND user IN (SELECT value FROM json_each(?)) ORDER BY closed, subject""",
            *(kind, iso(until), json.dumps(list(users))),
        )
        return [Attempt(user, what, from_iso(at), bool(passed)) for user, what, at, passed in rows]

    def voters_among(self, kind: str, users: Collection[str], until: datetime) -> set[str]:
        """Those of these folded names who have taken a stance before."""
        sql = """SELECT DISTINCT user FROM stance_records
            WHERE kind = ? AND known <= ? AND user IN (SELECT value FROM json_each(?))"""
        rows = self._db.rows(sql, kind, int(until.timestamp()), json.dumps(list(users)))
        return {user for (user,) in rows}

    def closers(self, kind: str, since: datetime, until: datetime) -> list[Closer]:
        sql = """SELECT closer, count(*), sum(outcome = 'pass') FROM discussions
            WHERE state = 'closed' AND kind = ? AND closed BETWEEN ? AND ? AND closer NOT NULL
            GROUP BY closer"""
        return list(map(Closer._make, self._db.rows(sql, kind, iso(since), iso(until))))

    def closed_by_year(self, kind: str, until: datetime) -> dict[int, int]:
        """How many closed in each year before `until`. The latest year is 0."""
        sql = """SELECT CAST((julianday(?2) - julianday(closed)) / 365.25 AS INTEGER), count(*)
            FROM discussions WHERE state = 'closed' AND kind = ?1 AND closed <= ?2 GROUP BY 1"""
        return dict(self._db.rows(sql, kind, iso(until)))
