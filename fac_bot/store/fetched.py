"""What was fetched of closed discussions: revisions, and data sets' votes. It is never lost."""

import json
import lzma
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from fac_bot.features.election import Election
from fac_bot.store.database import Database
from fac_bot.util.times import from_iso, iso
from fac_bot.wiki import Revision


@dataclass(frozen=True, slots=True)
class History:
    # Oldest first. A text that was never fetched is None, and one that is hidden is empty.
    revisions: Sequence[Revision]
    # Whether it lists every revision, as a live wiki does. An export may hold only the last.
    is_whole: bool = False

    @property
    def source(self) -> str:
        return "revisions" if self.is_whole or len(self.revisions) > 1 else "page"

    def joined(self, newer: "History") -> "History":
        """Every revision of either, under the title and number that the page had last."""
        both = {(revision.time, revision.id): revision for revision in self.revisions}
        for revision in newer.revisions:
            key = revision.time, revision.id
            both[key] = both[key] if key in both and both[key].text else revision
        # Another wiki's export may give the same edit under another number.
        ordered = sorted(both.values(), key=lambda r: (r.time, r.text is not None, r.id))
        page = max(newer.revisions[-1], self.revisions[-1], key=lambda revision: revision.time)
        named = [replace(r, title=page.title, page_id=page.page_id) for r in ordered]
        return History(named, self.is_whole or newer.is_whole)


class Fetched:
    def __init__(self, db: Database) -> None:
        self._db = db

    def history(self, number: int) -> History | None:
        for title, page_id, data, is_whole in self._db.rows(
            """SELECT title, page_id, data, is_whole FROM discussions
            JOIN revisions ON discussion_id = id WHERE id = ?""",
            number,
        ):
            revisions = [
                Revision(title, page_id, revision_id, from_iso(time), text)
                for revision_id, time, text in json.loads(lzma.decompress(data))
            ]
            return History(revisions, bool(is_whole))
        return None

    def add_history(self, number: int, history: History) -> History:
        """Adds to what is there, and gives the whole."""
        with self._db.transaction():
            if earlier := self.history(number):
                history = earlier.joined(history)
            # Compressed together, each revision costs little more than what it added.
            rows = [(r.id, iso(r.time), r.text) for r in history.revisions]
            data = lzma.compress(json.dumps(rows, ensure_ascii=False).encode(), preset=1)
            row = {"discussion_id": number, "data": data, "is_whole": history.is_whole}
            self._db.table("revisions").insert(row, replace=True)
        return history

    def elections(self, number: int) -> dict[str, Election]:
        """By the name of their data set."""
        rows = self._db.rows("SELECT source, data FROM elections WHERE discussion_id = ?", number)
        return {source: Election.from_json(zlib.decompress(data)) for source, data in rows}

    def add_election(self, number: int, source: str, election: Election) -> bool:
        """Of two copies from one data set, the fuller is kept. True if that is this one."""
        with self._db.transaction():
            earlier = self.elections(number).get(source)
            if earlier and len(earlier.votes) >= len(election.votes):
                return False
            data = zlib.compress(election.to_json().encode(), 3)
            row = {"discussion_id": number, "source": source, "data": data}
            self._db.table("elections").insert(row, replace=True)
        return True

    def move_elections(self, old: int, new: int) -> None:
        with self._db.transaction():
            for source, election in self.elections(old).items():
                self.add_election(new, source, election)
            self._db.table("elections").delete_where("discussion_id = ?", [old])
