"""Keeps the store in step with the indexes: what is open, what has left, and how it ended."""

import logging
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from fac_bot.archive import Haul, agreed, history, outcomes
from fac_bot.discussion import READER_VERSION, listings, titles
from fac_bot.discussion.model import Discussion, Kind, Outcome
from fac_bot.polling.watch import Watch
from fac_bot.store import Store
from fac_bot.store.discussions import Row
from fac_bot.times import DAY, from_iso
from fac_bot.wiki import Revision, Wiki, WikiError

log = logging.getLogger(__name__)

# How long a page that left the index with no outcome is watched for one.
_PATIENCE = 14 * DAY
# More than this many, and more than half, do not leave with no outcome at once.
_SUSPICIOUS = 4
_ENDINGS: dict[tuple[Kind, Outcome], str] = {
    ("fac", "pass"): "promoted",
    ("fac", "fail"): "archived",
    ("rfa", "pass"): "closed as successful",
    ("rfa", "fail"): "closed as unsuccessful",
}


@dataclass(frozen=True, slots=True)
class Tracker:
    wiki: Wiki
    store: Store
    now: datetime
    # A dry run's store cannot take archives.
    archiving: bool

    def keep(self, page: Revision, discussion: Discussion) -> int:
        """Bring a listed discussion's rows up to date, and give its number."""
        discussions = self.store.discussions
        row = discussions.find(page, discussion.opened)
        current = ("open", page.title, page.id, READER_VERSION)
        if row and (row.state, row.title, row.revision_id, row.reader) == current:
            return row.id
        if row and row.state == "closed" and discussion.outcome:
            return row.id
        with self.store.transaction():
            if row and self.archiving:
                self.store.archive.reopen(row.id)
            number = row.id if row else discussions.add(discussion.kind, page.title)
            discussions.write(number, page, discussion)
        return number

    def follow_leavers(self, watch: Watch, listed: Collection[str], kept: Collection[int]) -> None:
        """Archive what has gone from the indexes, once its outcome is known."""
        rows = self.store.discussions.unarchived()
        leavers = [row for row in rows if row.id not in kept and row.title not in listed]
        watch.add([row.title for row in leavers])
        pages = watch.pages
        # One that left earlier is looked at again only when its page is edited.
        due = [
            row
            for row in leavers
            if row.state == "open"
            or (row.title in pages and pages[row.title].id != row.revision_id)
        ]
        ended = self._outcomes(due, pages)
        for kind, index in titles.INDEXES.items():
            were_open = [row for row in rows if (row.kind, row.state) == (kind, "open")]
            vanished = sum(row in due and row.id not in ended for row in were_open)
            if vanished > max(_SUSPICIOUS, len(were_open) / 2):
                raise WikiError(
                    f"{index} has lost {vanished} discussions that have no outcome. "
                    "It looks damaged, so the last report stands."
                )
        for row in leavers:
            if row in due:
                self._leave(row, pages.get(row.title), ended.get(row.id))
            elif row.state_since and self.now - from_iso(row.state_since) > _PATIENCE:
                self.store.discussions.give_up(row.id)

    def _outcomes(self, rows: list[Row], pages: dict[str, Revision]) -> dict[int, Outcome]:
        """From each page itself; where it is silent, from the logs and the article's history."""
        found: dict[int, Outcome] = {}
        for row in rows:
            discussion = history.read(pages[row.title], row.kind) if row.title in pages else None
            if discussion and discussion.outcome:
                found[row.id] = discussion.outcome
        nominations = [row for row in rows if row.kind == "fac" and row.title in pages]
        if nominations:
            last_month = self.now.replace(day=1) - DAY
            logs = [*listings.logs_of(self.now), *listings.logs_of(last_month)]
            talk = [outcomes.talk_page(row.title) for row in nominations if row.id not in found]
            claims = outcomes.claims_in(self.wiki, [*logs, *talk])
            for row in nominations:
                if outcome := agreed([found.pop(row.id, None), *claims[row.title]]):
                    found[row.id] = outcome
        return found

    def _leave(self, row: Row, page: Revision | None, outcome: Outcome | None) -> None:
        store = self.store
        if page and outcome and self.archiving:
            try:
                if revisions := self.wiki.history(page):
                    closed = history.Closed(row.kind, outcome, revisions, self.wiki.is_live)
                    history.archive(store, [closed], self.wiki.texts, Haul())
            except WikiError as error:
                log.warning("%s will be archived at the next poll: %s", row.title, error)
                return
        with store.transaction():
            if outcome or row.state == "open":
                ending = _ENDINGS[row.kind, outcome] if outcome else "no longer listed"
                store.record.add_change(row.id, self.now, None, {}, ending)
            store.discussions.set_standing(row.id, None)
            store.discussions.leave(row.id, page, self.now)
