"""Users' past records. They are derived from the summaries, and kept for the sake of speed."""

import json
from collections.abc import Collection, Iterable, Sequence
from functools import partial
from typing import Any

from fac_bot.features import panel
from fac_bot.features.ledger import Ledger
from fac_bot.features.records import AttemptRecord, Records, StanceRecord, TurnoutRecord
from fac_bot.features.summary import Summary
from fac_bot.store.database import Database

_AMONG = "user IN (SELECT value FROM json_each(?))"


class UserRecords:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, kind: str, number: int, records: Records) -> None:
        for table, fields, rows in (
            ("stance_records", StanceRecord._fields, records.stances),
            ("attempt_records", AttemptRecord._fields, records.attempts),
            ("turnout_records", TurnoutRecord._fields, records.turnouts),
        ):
            # Two names can fold to one, which then has one record.
            columns = ("kind", "discussion_id", *fields)
            self._db.insert(table, columns, [(kind, number, *row) for row in rows], replace=True)

    def remove(self, number: int, summary: Summary) -> None:
        """The summary names the users, which saves an index on the discussion."""
        users = json.dumps([*summary.principals, *(ballot.user for ballot in summary.ballots)])
        for table in ("stance_records", "attempt_records"):
            self._db.table(table).delete_where(
                f"kind = ? AND discussion_id = ? AND {_AMONG}", [summary.kind, number, users]
            )
        self._db.table("turnout_records").delete_where("discussion_id = ?", [number])

    def ledger(
        self,
        kind: str,
        users: Collection[str] | None = None,
        turnout: bool = True,
    ) -> Ledger:
        """The records of these users, or of everyone."""
        sql = """SELECT known, log_stances FROM turnout_records
            WHERE kind = ? ORDER BY known, log_stances"""
        return Ledger(
            self._records("stance_records", StanceRecord._fields, kind, users),
            self._records("attempt_records", AttemptRecord._fields, kind, users),
            map(TurnoutRecord._make, self._db.rows(sql, kind) if turnout else ()),
            partial(self._latest_stances, kind),
        )

    def _latest_stances(self, kind: str, before: int) -> Iterable[panel.PastStance]:
        """Discussions that became known in the same second are taken or left together."""
        sql = """SELECT discussion_id, user, sign, passed FROM stance_records
            WHERE kind = ?1 AND known < ?2 AND known >= (SELECT min(known) FROM (
                SELECT known FROM turnout_records
                WHERE kind = ?1 AND known < ?2 ORDER BY known DESC LIMIT ?3))"""
        return map(panel.PastStance._make, self._db.rows(sql, kind, before, panel.DISCUSSIONS))

    def _records(
        self, table: str, fields: Sequence[str], kind: str, users: Collection[str] | None
    ) -> Iterable[Any]:
        among, named = ("1", []) if users is None else (_AMONG, [json.dumps(list(users))])
        sql = f"SELECT {', '.join(fields)} FROM {table} WHERE kind = ? AND {among}"
        return self._db.execute(f"{sql} ORDER BY user, known", [kind, *named])
