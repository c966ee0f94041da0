"""One cycle: bring the open discussions up to date, assess each, and post the report."""

import logging
from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from pathlib import Path
from typing import Any

from fac_bot.config.home import Home
from fac_bot.forecast.model import Model
from fac_bot.forecast.registry import Models
from fac_bot.ingest.audit import alarm
from fac_bot.processes.assessment import Assessment, Context, Entry
from fac_bot.processes.process import D, Process, Processes
from fac_bot.processes.reading import Unreadable, read
from fac_bot.processes.registry import PROCESSES
from fac_bot.report import page, view
from fac_bot.report.changes import facts_of
from fac_bot.report.control import ControlPages
from fac_bot.report.report import Part, Report, Unread
from fac_bot.service.assess import assess
from fac_bot.service.calls import record
from fac_bot.service.hindsight import model_in_use
from fac_bot.service.publish import publish
from fac_bot.service.track import Tracker
from fac_bot.service.watch import Watch
from fac_bot.store import Store
from fac_bot.util import words
from fac_bot.util.files import write_atomically
from fac_bot.util.times import DAY
from fac_bot.wiki import Revision, Wiki, WikiError

log = logging.getLogger(__name__)


class Mode(Enum):
    LIVE = "posts, and keeps the public record"
    REHEARSAL = "keeps the store, but posts nothing and adds nothing to the record"
    DRY = "works on a scratch store"
    PAST = "works on the wiki and the store as they were, and writes no file"


@dataclass(frozen=True, slots=True)
class Cycle:
    report: Report
    wikitext: str
    # The file that holds the wikitext. A report of the past does not replace the latest one.
    written: Path | None
    # The watched pages, as they were before any edit.
    pages: dict[str, Revision]
    edited: bool


class Poller:
    """Lives as long as its process, so that only a changed page is parsed again."""

    def __init__(
        self,
        home: Home,
        wiki: Wiki,
        mode: Mode,
        page: str | None = None,
        processes: Processes = PROCESSES,
    ) -> None:
        self._home, self._wiki, self._mode, self._processes = home, wiki, mode, processes
        self._models = Models(home.models, home.settings)
        self._readings: dict[str, dict[tuple[str, int], Any]] = {}
        self.posts = mode is Mode.LIVE and wiki.account is not None
        self.control = ControlPages.of_page(page) if page else None
        if wiki.account and not page:
            self.control = ControlPages.of_account(wiki.account, home.settings.report_page)

    def cycle(self, store: Store, now: datetime) -> Cycle:
        if self.posts:
            self._wiki.log_in()
        own_pages = self.control.titles if self.control else ()
        watch = Watch(
            self._wiki, store, [*(process.index for process in self._processes), *own_pages]
        )
        report = self._report(watch, store, now)
        watch.forget_the_rest()
        text = page.wikitext(report, self._home.settings, self.control)
        written = None if self._mode is Mode.PAST else self._home.logs / "report.wiki"
        if written:
            write_atomically(written, text)
        store.notes.set(last_poll=now)
        log.info("%s", view.summary(report))
        edited = False
        if self.posts and self.control:
            edited = publish(self._wiki, store, report, text, self.control, watch.pages)
        return Cycle(report, text, written, watch.pages, edited)

    def _report(self, watch: Watch, store: Store, now: datetime) -> Report:
        listed = {process: watch.listed(process) for process in self._processes}
        if all(titles is None for titles in listed.values()):
            indexes = " nor ".join(process.index for process in listed)
            if self._mode is Mode.PAST:
                raise WikiError(f"At {words.minute(now)} (UTC) this wiki had neither {indexes}.")
            raise WikiError(f"This wiki has neither {indexes}. Is it the right one?")
        watch.add([title for titles in listed.values() for title in titles or ()])
        parts = [self._part(p, titles, watch, store, now) for p, titles in listed.items()]
        return Report(now, parts, store.published.changes_since(now - DAY))

    def _part(
        self,
        process: Process[D],
        listed: list[str] | None,
        watch: Watch,
        store: Store,
        now: datetime,
    ) -> Part:
        found, unread = self._read(process, listed or [], watch.pages)
        if listed is None:
            unread.append(Unread(process.kind, process.index, "the index is blank or missing"))
        archiving = self._mode in (Mode.LIVE, Mode.REHEARSAL)
        tracker = Tracker(process, self._wiki, store, now, archiving)
        found = {revision: tracker.dated(revision, as_read) for revision, as_read in found.items()}
        with store.transaction():
            numbers = [tracker.keep(revision, discussion) for revision, discussion in found.items()]
        tracker.follow_leavers(watch, listed or (), numbers)
        articles = watch.articles({a for d in found.values() if (a := process.article_of(d))}, now)
        model, caveats = self._model(process, now)
        opted_out = self.control.opted_out(watch.pages) if self.control else ()
        context = Context(now, self._home.settings, store, list(found.values()))
        assessments = assess(process, model, context, opted_out)
        entries = []
        with store.transaction():
            for number, revision, assessment in zip(numbers, found, assessments, strict=True):
                self._note(store, number, assessment, now)
                article = articles.get(process.article_of(assessment.discussion) or "")
                past = store.published.forecasts(number)
                entries.append(Entry(revision, assessment, article, past))
        calls = store.published.first_calls(process.kind)
        doubt = alarm(store, process, self._home.settings)
        return Part(process, entries, unread, calls, model, doubt, caveats if entries else ())

    def _model(self, process: Process[D], now: datetime) -> tuple[Model | None, list[str]]:
        if self._mode is Mode.PAST:
            return model_in_use(self._models, process.forecaster, now)
        return self._models.current(process.forecaster), []

    def _read(
        self, process: Process[D], listed: list[str], pages: dict[str, Revision]
    ) -> tuple[dict[Revision, D], list[Unread]]:
        """Each listed page once, even if it is listed under two titles; and the failures."""
        earlier = self._readings.get(process.kind, {})
        found, unread = {}, []
        for title in listed:
            try:
                if (revision := pages.get(title)) is None:
                    raise Unreadable("the page does not exist")
                discussion = earlier.get((revision.title, revision.id)) or read(process, revision)
                if process.is_blank(discussion):
                    raise Unreadable("it is blank or has no signature")
                found[revision.page_id] = revision, discussion
            except Unreadable as cause:
                unread.append(Unread(process.kind, title, str(cause)))
        self._readings[process.kind] = {(r.title, r.id): d for r, d in found.values()}
        return dict(found.values()), unread

    def _note(self, store: Store, number: int, assessment: Assessment[D], now: datetime) -> None:
        before, after = store.discussions.reported(number), facts_of(assessment)
        if before != after:
            store.discussions.set_reported(number, after)
            # On the very first poll everything is new, which is no news.
            if before or store.notes.get("last_poll"):
                store.published.add_change(number, now, before, after)
        if self._mode is Mode.LIVE:
            record(store.published, number, assessment, now)
