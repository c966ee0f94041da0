"""The identity of every discussion, and the comments and stances of the open ones."""

import json
from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import Literal, NamedTuple

from fac_bot.discussion import READER_VERSION
from fac_bot.discussion.model import Discussion, Kind
from fac_bot.store.database import Database
from fac_bot.times import DAY, from_iso, iso, iso_or_none
from fac_bot.wiki import Revision

# `left` has gone from the index with no outcome yet; `unknown` never got one.
State = Literal["open", "left", "closed", "unknown"]
Standing = dict[str, str]


class Row(NamedTuple):
    id: int
    kind: Kind
    title: str
    page_id: int
    state: State
    state_since: str | None
    opened: str | None
    source: str | None
    revision_id: int | None
    reader: int | None


_SELECT = f"SELECT {', '.join(Row._fields)} FROM discussions"


class Discussions:
    def __init__(self, db: Database) -> None:
        self._db = db

    def unarchived(self) -> list[Row]:
        return [Row(*row) for row in self._db.rows(f"{_SELECT} WHERE state IN ('open', 'left')")]

    def find(self, page: Revision, opened: datetime | None) -> Row | None:
        """The same discussion, though its page may have been renamed, or deleted and restored."""
        rows = self._db.rows(
            f"""{_SELECT} WHERE page_id = ?1 OR title = ?2
            ORDER BY title = ?2 DESC, page_id = ?1 DESC, id DESC""",
            page.page_id,
            page.title,
        )
        for row in map(Row._make, rows):
            # One alias is not enough: an old title can be given to a new discussion, and an
            # import may bring another wiki's page numbers.
            same_start = opened and row.opened and abs(from_iso(row.opened) - opened) < 3 * DAY
            still_there = row.page_id == page.page_id or row.state != "closed"
            if same_start or (row.title == page.title and still_there):
                return row
        return None

    def add(self, kind: Kind, subject: str) -> int:
        sql = "INSERT INTO discussions (kind, subject, state) VALUES (?, ?, 'unknown')"
        return self._db.run(sql, kind, subject).lastrowid or 0

    def update(self, number: int, **columns: object) -> None:
        assignments = ", ".join(f"{name} = ?" for name in columns)
        self._db.run(
            f"UPDATE discussions SET {assignments} WHERE id = ?", *columns.values(), number
        )

    def leave(self, number: int, page: Revision | None, now: datetime) -> None:
        """Note that it is off the index, unless it has been archived."""
        self._db.run(
            """UPDATE discussions SET state = 'left', state_since = ?, revision_id = ?
            WHERE id = ? AND state != 'closed'""",
            iso(now),
            page and page.id,
            number,
        )

    def give_up(self, number: int) -> None:
        with self._db.transaction():
            self.update(number, state="unknown")
            self.clear(number)

    def write(self, number: int, page: Revision, discussion: Discussion) -> None:
        """Make an open discussion's rows equal this reading, touching only those that differ."""
        comments = ((c.author, iso_or_none(c.time), c.depth, c.text) for c in discussion.comments)
        stances = (
            (s.user, iso_or_none(s.time), s.side, s.strength, s.scope)
            for s in discussion.stances + discussion.leanings
        )
        with self._db.transaction():
            self._match("comments", number, comments)
            self._match("stances", number, stances)
            self.update(
                number,
                title=page.title,
                page_id=page.page_id,
                subject=discussion.subject or page.title,
                state="open",
                opened=iso_or_none(discussion.opened),
                revision_id=page.id,
                reader=READER_VERSION,
            )

    def clear(self, number: int) -> None:
        self._match("comments", number, ())
        self._match("stances", number, ())

    def standing(self, number: int) -> Standing | None:
        """What the last report said of it."""
        ((text,),) = self._db.rows("SELECT standing FROM discussions WHERE id = ?", number)
        return json.loads(text) if text else None

    def set_standing(self, number: int, standing: Standing | None) -> None:
        self.update(number, standing=standing and json.dumps(standing))

    def _match(self, table: str, number: int, rows: Iterable[tuple[object, ...]]) -> None:
        wanted = Counter(rows)
        gone = []
        stored = self._db.rows(f"SELECT rowid, * FROM {table} WHERE discussion_id = ?", number)
        for row in stored:
            if wanted[row[2:]] > 0:
                wanted[row[2:]] -= 1
            else:
                gone.append(row[:1])
        self._db.run_each(f"DELETE FROM {table} WHERE rowid = ?", gone)
        if new := [(number, *row) for row in wanted.elements()]:
            self._db.run_each(f"INSERT INTO {table} VALUES ({', '.join('?' * len(new[0]))})", new)
