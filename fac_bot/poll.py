"""One cycle: bring the open discussions up to date, assess each, and post the report."""

import logging
from dataclasses import dataclass
from datetime import datetime
from enum import Enum

from fac_bot.archive import history
from fac_bot.discussion import titles
from fac_bot.discussion.model import Discussion, Kind
from fac_bot.files import write_atomically
from fac_bot.forecast.assess import Assessment, assess
from fac_bot.forecast.registry import Models
from fac_bot.home import Home
from fac_bot.polling.publish import publish
from fac_bot.polling.track import Tracker
from fac_bot.polling.watch import Watch
from fac_bot.report import Entry, Report, Unread, page, standing, view
from fac_bot.report.control import ControlPages
from fac_bot.store import Store
from fac_bot.times import DAY
from fac_bot.wiki import Revision, Wiki, WikiError

log = logging.getLogger(__name__)


class Mode(Enum):
    LIVE = "posts, and keeps the public record"
    REHEARSAL = "keeps the store, but posts nothing and adds nothing to the record"
    DRY = "works on a scratch store"


@dataclass(frozen=True, slots=True)
class Cycle:
    report: Report
    wikitext: str
    # The watched pages, as they were before any edit.
    pages: dict[str, Revision]
    edited: bool


class Poller:
    """Lives as long as its process, so that only a changed page is parsed again."""

    def __init__(self, home: Home, wiki: Wiki, mode: Mode, page: str | None = None) -> None:
        self._home, self._wiki, self._mode = home, wiki, mode
        self._models = Models(home.models, home.settings)
        self._readings: dict[tuple[str, int], Discussion | None] = {}
        self.posts = mode is Mode.LIVE and wiki.account is not None
        self.control = ControlPages.of_page(page) if page else None
        if wiki.account and not page:
            self.control = ControlPages.of_account(wiki.account, home.settings.report_page)

    def cycle(self, store: Store, now: datetime) -> Cycle:
        if self.posts:
            self._wiki.log_in()
        own_pages = self.control.titles if self.control else ()
        watch = Watch(self._wiki, store, [*titles.INDEXES.values(), *own_pages])
        report = self._report(watch, store, now)
        watch.forget_the_rest()
        text = page.wikitext(report, self._home.settings, self.control)
        write_atomically(self._home.logs / "report.wiki", text)
        store.notes.set(last_poll=now)
        log.info("%s", view.summary(report))
        edited = False
        if self.posts and self.control:
            edited = publish(self._wiki, store, report, text, self.control, watch.pages)
        return Cycle(report, text, watch.pages, edited)

    def _report(self, watch: Watch, store: Store, now: datetime) -> Report:
        listed, unread = _listed(watch)
        watch.add(listed)
        read = self._read(listed, watch.pages, unread)
        tracker = Tracker(self._wiki, store, now, archiving=self._mode is not Mode.DRY)
        numbers = [tracker.keep(revision, discussion) for revision, discussion in read]
        tracker.follow_leavers(watch, listed, numbers)
        discussions = [discussion for _, discussion in read]
        articles = watch.articles(
            {d.subject for d in discussions if d.kind == "fac" and d.subject}, now
        )
        models = self._models.all_current()
        opted_out = self.control.opted_out(watch.pages) if self.control else ()
        assessments = assess(discussions, store, models, self._home.settings, now, opted_out)
        entries = []
        with store.transaction():
            for number, (revision, discussion), assessment in zip(
                numbers, read, assessments, strict=True
            ):
                self._note(store, number, assessment, now)
                article = (
                    articles.get(discussion.subject or "") if discussion.kind == "fac" else None
                )
                entries.append(Entry(revision, assessment, article, store.record.forecasts(number)))
            changes = store.record.changes_since(now - DAY)
        return Report(now, entries, unread, changes, store.record.first_calls(), models)

    def _read(
        self, listed: dict[str, Kind], pages: dict[str, Revision], unread: list[Unread]
    ) -> list[tuple[Revision, Discussion]]:
        """Each listed page once, even if it is listed under two titles. Failures join `unread`."""
        earlier, self._readings = self._readings, {}
        read = {}
        for title, kind in listed.items():
            if (revision := pages.get(title)) is None:
                unread.append(Unread(kind, title, "the page does not exist"))
                continue
            key = revision.title, revision.id
            self._readings[key] = discussion = earlier.get(key) or history.read(revision, kind)
            if discussion is None:
                unread.append(Unread(kind, title, "its text is hidden or too large"))
            elif not (discussion.comments or discussion.stances or discussion.scheduled_end):
                unread.append(Unread(kind, title, "it is blank or has no signature"))
            else:
                read[revision.page_id] = revision, discussion
        return list(read.values())

    def _note(self, store: Store, number: int, assessment: Assessment, now: datetime) -> None:
        before, after = store.discussions.standing(number), standing(assessment)
        if before != after:
            store.discussions.set_standing(number, after)
            # On the very first poll everything is new, which is no news.
            if before or store.notes.get("last_poll"):
                store.record.add_change(number, now, before, after)
        forecast = assessment.forecast
        if (
            self._mode is Mode.LIVE
            and forecast
            and forecast.step
            and not assessment.discussion.outcome
        ):
            store.record.add_forecast(
                number,
                forecast.step,
                now,
                forecast.probability,
                bool(forecast.settled),
                forecast.model,
            )


def _listed(watch: Watch) -> tuple[dict[str, Kind], list[Unread]]:
    listed: dict[str, Kind] = {}
    unread = []
    for kind, index in titles.INDEXES.items():
        if (found := watch.listed(kind)) is None:
            unread.append(Unread(kind, index, "the index is blank or missing"))
        listed |= dict.fromkeys(found or (), kind)
    if len(unread) == len(titles.INDEXES):
        raise WikiError(
            f"This wiki has neither {titles.FAC} nor {titles.RFA}. Is it the right one?"
        )
    return listed, unread
