"""Closed discussions: their chosen revisions, their summaries and the users' records."""

import json
import lzma
import zlib
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from typing import Literal, get_args

import numpy as np

from fac_bot.batches import batches
from fac_bot.discussion import READER_VERSION
from fac_bot.discussion.model import Kind, Outcome
from fac_bot.features.ledger import EVERYONE, Ledger, entries_of
from fac_bot.features.summary import Summary, folded
from fac_bot.processes import PROCESSES
from fac_bot.store.database import Database
from fac_bot.store.discussions import Discussions
from fac_bot.times import DAY, from_iso, iso, iso_or_none
from fac_bot.wiki import Revision

# From the least to the most trusted. `page` is a closed page that came without its history.
Source = Literal["page", "wiki-Elec", "wiki-RfA", "revisions"]
_RANKS = {source: rank for rank, source in enumerate(get_args(Source))}
_CHUNK = 500
_SAME_ELECTION_WITHIN = 15 * DAY


class Archive:
    def __init__(self, db: Database, discussions: Discussions) -> None:
        self._db = db
        self._discussions = discussions

    def add(self, summary: Summary, source: Source, revisions: Sequence[Revision] = ()) -> bool:
        """Store a closed discussion, unless it is there from a better source. True if it is new."""
        page = revisions[-1] if revisions else None
        packed = _pack(revisions) if page else None
        with self._db.transaction():
            row = page and self._discussions.find(page, summary.opened)
            known = [(row.id, row.source)] if row else []
            twins = [twin for twin in self._twins(summary, bool(page)) if twin not in known]
            known += twins
            is_new = not any(other for _, other in known)
            worth = _RANKS[source], len(revisions), 0 if revisions else len(summary.ballots)
            if any(self._worth(number) > worth for number, other in known if other):
                return False
            number = known[0][0] if known else self._discussions.add(summary.kind, summary.subject)
            for other, _ in known:
                self.reopen(other)
                if other != number:
                    self._db.run("DELETE FROM discussions WHERE id = ?", other)
            self._write(number, summary, source)
            if page:
                self._db.run("INSERT INTO revisions VALUES (?, ?)", number, packed)
                self._discussions.update(
                    number, title=page.title, page_id=page.page_id, revision_id=page.id
                )
        return is_new

    def reopen(self, number: int) -> None:
        """Take a discussion out of the archive, and its outcome out of everyone's record."""
        with self._db.transaction():
            if not (stored := self._summary(number)):
                return
            self._db.run_each(
                "DELETE FROM ledger WHERE kind = ? AND user = ? AND discussion_id = ?",
                [(stored.kind, user, number) for user in entries_of(stored).users],
            )
            for table in ("summaries", "revisions"):
                self._db.run(f"DELETE FROM {table} WHERE discussion_id = ?", number)
            self._discussions.update(number, state="open", outcome=None, closed=None, source=None)

    def counts(self) -> dict[Kind, dict[Outcome, int]]:
        counts = {kind: dict.fromkeys(get_args(Outcome), 0) for kind in PROCESSES}
        for kind, outcome, count in self._db.rows(
            "SELECT kind, outcome, count(*) FROM discussions WHERE state = 'closed' GROUP BY 1, 2"
        ):
            counts[kind][outcome] = count
        return counts

    def sources(self, kind: Kind) -> dict[str, int]:
        sql = """SELECT source, count(*) FROM discussions
            WHERE state = 'closed' AND kind = ? GROUP BY 1"""
        return dict(self._db.rows(sql, kind))

    def page_ids(self) -> set[int]:
        """The pages whose history is archived."""
        rows = self._db.rows("SELECT page_id FROM discussions WHERE source = 'revisions'")
        return {page_id for (page_id,) in rows}

    def summaries(self, kind: Kind) -> Iterator[tuple[int, Summary]]:
        """Oldest first, read in short pieces so that a poll never waits."""
        numbers = self._db.rows(
            """SELECT id FROM discussions
            WHERE state = 'closed' AND kind = ? ORDER BY opened, subject""",
            kind,
        )
        for chunk in batches([number for (number,) in numbers], _CHUNK):
            for number, data in self._db.rows(
                """SELECT discussion_id, data FROM json_each(?) AS wanted
                JOIN summaries ON discussion_id = wanted.value ORDER BY wanted.key""",
                json.dumps(chunk),
            ):
                yield number, Summary.from_json(zlib.decompress(data))

    def revisions(self, number: int) -> list[Revision]:
        """Those that were chosen, ending with the closed page. A data set's entry has none."""
        return [
            Revision(title, page_id, revision_id, from_iso(time), text)
            for title, page_id, data in self._db.rows(
                """SELECT title, page_id, data FROM discussions
                JOIN revisions ON discussion_id = id WHERE id = ?""",
                number,
            )
            for revision_id, time, text in json.loads(lzma.decompress(data))
        ]

    def outdated(self) -> list[tuple[int, Kind, Outcome, Source]]:
        """The discussions whose pages were read by another version of the reader."""
        return self._db.rows(
            """SELECT id, kind, outcome, source FROM discussions
            JOIN revisions ON discussion_id = id WHERE reader != ?""",
            READER_VERSION,
        )

    def ledger(self, kind: Kind, users: Collection[str]) -> Ledger:
        rows = self._db.rows(
            """SELECT user, known, data FROM ledger
            WHERE kind = ? AND user IN (SELECT value FROM json_each(?))""",
            kind,
            json.dumps([*users, EVERYONE]),
        )
        names, known, data = zip(*rows, strict=True) if rows else ((), (), ())
        return Ledger(names, known, np.frombuffer(b"".join(data), "<f4"))

    def surveyed(self) -> dict[int, tuple[int, datetime | None, Outcome | None]]:
        """For each page that a backfill has looked at: the revision, its end and its outcome."""
        rows = self._db.rows("SELECT * FROM surveyed")
        return {
            page: (rev, ended and from_iso(ended), outcome) for page, rev, ended, outcome in rows
        }

    def note_surveyed(self, rows: list[tuple[Revision, datetime | None, Outcome | None]]) -> None:
        self._db.run_each(
            "INSERT OR REPLACE INTO surveyed VALUES (?, ?, ?, ?)",
            [(page.page_id, page.id, iso_or_none(ended), outcome) for page, ended, outcome in rows],
        )

    def _worth(self, number: int) -> tuple[int, int, int]:
        """The better source wins; of two alike, the one with more revisions or more votes."""
        ((source, reader),) = self._db.rows(
            "SELECT source, reader FROM discussions WHERE id = ?", number
        )
        if source in ("page", "revisions"):
            # A new reader may choose fewer of the stored revisions than the old one did.
            return _RANKS[source], len(self.revisions(number)) if reader == READER_VERSION else 0, 0
        summary = self._summary(number)
        return _RANKS[source], 0, len(summary.ballots) if summary else 0

    def _summary(self, number: int) -> Summary | None:
        rows = self._db.rows("SELECT data FROM summaries WHERE discussion_id = ?", number)
        return Summary.from_json(zlib.decompress(rows[0][0])) if rows else None

    def _write(self, number: int, summary: Summary, source: Source) -> None:
        data = zlib.compress(summary.to_json().encode(), 3)
        self._db.run("INSERT INTO summaries VALUES (?, ?)", number, data)
        known, users, values = entries_of(summary)
        self._db.run_each(
            "INSERT INTO ledger VALUES (?, ?, ?, ?, ?, ?)",
            [
                (summary.kind, user, number, entry, known, row.tobytes())
                for entry, (user, row) in enumerate(zip(users, values.astype("<f4"), strict=True))
            ],
        )
        self._discussions.clear(number)
        self._discussions.update(
            number,
            subject=summary.subject,
            state="closed",
            opened=iso(summary.opened),
            closed=iso_or_none(summary.closed),
            outcome=summary.outcome,
            source=source,
            reader=READER_VERSION,
        )

    def _twins(self, summary: Summary, is_page: bool) -> list[tuple[int, str | None]]:
        """The data sets have no titles, so an election is known by its candidate and its votes."""
        if summary.kind != "rfa":
            return []
        nearby = self._db.rows(
            """SELECT id, subject, source, title FROM discussions
            WHERE state = 'closed' AND kind = 'rfa' AND opened BETWEEN ? AND ?""",
            iso(summary.opened - _SAME_ELECTION_WITHIN),
            iso(summary.opened + _SAME_ELECTION_WITHIN),
        )
        name = folded(summary.subject)
        return [
            (number, source)
            for number, subject, source, title in nearby
            if not (is_page and title) and _same_name(name, folded(subject))
            if (other := self._summary(number)) and _share_their_votes(summary, other)
        ]


def _same_name(one: str, other: str) -> bool:
    """wiki-Elec cuts some names at the first space."""
    return one == other or one.startswith(f"{other} ") or other.startswith(f"{one} ")


def _share_their_votes(one: Summary, other: Summary) -> bool:
    def votes(summary: Summary) -> set[tuple[str, float]]:
        start = summary.opened.timestamp() / 60
        return {(b.user.partition(" ")[0], round(start + 60 * b.cast, 0)) for b in summary.final}

    ours, theirs = votes(one), votes(other)
    return 2 * len(ours & theirs) >= max(1, min(len(ours), len(theirs)))


def _pack(revisions: Sequence[Revision]) -> bytes:
    """Compressed together, each revision costs little more than what it added."""
    rows = [(revision.id, iso(revision.time), revision.text) for revision in revisions]
    return lzma.compress(json.dumps(rows, ensure_ascii=False).encode(), preset=1)
