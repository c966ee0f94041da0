"""Keeps what was fetched apart from what is derived, and names every stored number.

It spells out both formats for itself, so that no later change to the code can change it.
"""

import json
import math
import struct
import zlib
from datetime import datetime, timedelta
from typing import Any

from sqlite_utils import Database

_MEASURES_OF_FORMAT_1 = (
    *("days", "comments", "users", "comments_per_user", "longest_comment", "mean_length"),
    *("deepest", "mean_depth", "self_nomination", "director", "delegate"),
    *("responses", "votes", "support_fraction", "oppose_fraction"),
    *("content_supports", "other_supports", "opposes", "unanswered_opposes", "leaning"),
    *("image_review", "source_review", "waits", "withdrawn"),
    *("quiet_days", "nominator_quiet_days", "recent_comments"),
)
_LEDGER_OF_FORMAT_1 = (
    *("stances", "supports", "opposes", "passed_supported", "passed_opposed"),
    *("pull_of_supports", "pull_of_opposes", "attempts", "passes", "shares"),
)
_TABLES = (
    "ALTER TABLE discussions RENAME COLUMN standing TO reported",
    "ALTER TABLE discussions ADD COLUMN version TEXT",
    "UPDATE discussions SET version = 'format 1'",
    "ALTER TABLE discussions DROP COLUMN reader",
    "ALTER TABLE discussions ADD COLUMN lacks_revisions INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE discussions ADD COLUMN closer TEXT",
    "ALTER TABLE revisions ADD COLUMN is_whole INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE surveyed ADD COLUMN version TEXT",
    """CREATE TABLE elections (
        discussion_id INTEGER REFERENCES discussions, source TEXT, data BLOB NOT NULL,
        PRIMARY KEY (discussion_id, source))""",
    """CREATE TABLE stance_records (
        kind TEXT, user TEXT, discussion_id INTEGER REFERENCES discussions,
        known INTEGER NOT NULL, sign INTEGER NOT NULL, passed INTEGER NOT NULL, pull REAL NOT NULL,
        PRIMARY KEY (kind, user, discussion_id)) WITHOUT ROWID""",
    """CREATE TABLE attempt_records (
        kind TEXT, user TEXT, discussion_id INTEGER REFERENCES discussions,
        known INTEGER NOT NULL, passed INTEGER NOT NULL, share REAL NOT NULL,
        PRIMARY KEY (kind, user, discussion_id)) WITHOUT ROWID""",
    """CREATE TABLE turnout_records (
        kind TEXT NOT NULL, discussion_id INTEGER PRIMARY KEY REFERENCES discussions,
        known INTEGER NOT NULL, log_stances REAL)""",
    """CREATE TABLE close_figures (
        discussion_id INTEGER PRIMARY KEY REFERENCES discussions, data TEXT NOT NULL)""",
    """CREATE TABLE left_out (
        title TEXT PRIMARY KEY, kind TEXT NOT NULL, reason TEXT NOT NULL, log TEXT)""",
)
_RECORDS = (
    """INSERT OR IGNORE INTO stance_records
    SELECT kind, user, discussion_id, known, value(data, 'supports') - value(data, 'opposes'),
        (SELECT outcome = 'pass' FROM discussions WHERE id = discussion_id),
        round(value(data, 'pull_of_supports') + value(data, 'pull_of_opposes'), 7)
    FROM ledger WHERE user != '#' AND value(data, 'stances')""",
    """INSERT OR IGNORE INTO attempt_records
    SELECT kind, user, discussion_id, known, value(data, 'passes'), round(value(data, 'shares'), 7)
    FROM ledger WHERE user != '#' AND value(data, 'attempts')""",
    """INSERT INTO turnout_records
    SELECT kind, discussion_id, known,
        CASE WHEN value(data, 'attempts') THEN round(value(data, 'stances'), 7) END
    FROM ledger WHERE user = '#'""",
    "DROP TABLE ledger",
)


def m002_fetched_and_derived(db: Database) -> None:
    db.register_function(_ledger_value, deterministic=True, name="value")
    for statement in (*_TABLES, *_RECORDS):
        db.execute(statement)
    summaries = db.table("summaries")
    closed = db.execute("SELECT id, source FROM discussions JOIN summaries ON discussion_id = id")
    for number, source in closed.fetchall():
        summary = json.loads(zlib.decompress(summaries.get(number)["data"]))
        if source in ("wiki-Elec", "wiki-RfA"):
            election = _packed(_election(summary))
            db.table("elections").insert(
                {"discussion_id": number, "source": source, "data": election}
            )
        columns = zip(*summary["measures"], strict=True)
        summary["measures"] = dict(zip(_MEASURES_OF_FORMAT_1, columns, strict=False))
        summary["tags"] = ["bureaucratship"] if summary.pop("bureaucratship") else []
        summaries.update(number, {"data": _packed(summary)})


def _ledger_value(data: bytes, name: str) -> float:
    return float(struct.unpack_from("<f", data, 4 * _LEDGER_OF_FORMAT_1.index(name))[0])


def _election(summary: dict[str, Any]) -> dict[str, Any]:
    """Format 1 kept a data set's votes only in their summary."""
    opened = datetime.fromisoformat(summary["opened"])

    def time(age: float) -> str | None:
        if age == math.inf:
            return None
        return (opened + timedelta(seconds=round(3600 * age))).isoformat()

    return {
        "outcome": summary["outcome"],
        "candidate": summary["subject"],
        "nominators": summary["nominators"],
        "votes": [[user, sign, time(cast)] for user, sign, cast, *_ in summary["ballots"]],
        "opened": summary["opened"],
    }


def _packed(value: object) -> bytes:
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode(), 3)
