"""Reads closed discussions from a wiki, newest first. Stopped, it goes on where it was."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from fac_bot.ingest.archiving import archive_pages, leave_out, why_undecided
from fac_bot.ingest.counts import ImportCounts
from fac_bot.ingest.history import ClosedPage, ended
from fac_bot.ingest.rereading import reread
from fac_bot.processes.claims import agreed, claims_in
from fac_bot.processes.process import Listing, Process
from fac_bot.processes.reading import read_or_none
from fac_bot.store import Store
from fac_bot.store.fetched import History
from fac_bot.store.left_out import Reason
from fac_bot.store.surveys import Survey
from fac_bot.util.batches import batches
from fac_bot.util.progress import Progress, quietly
from fac_bot.wiki import Revision, Wiki

_SURVEY_BATCH = 50
# Enough discussions to fill requests for revisions, and few enough to hold in memory.
_GROUP = 5


def backfill(
    wiki: Wiki,
    store: Store,
    process: Process[Any],
    since: datetime | None = None,
    until: datetime | None = None,
    progress: Progress = quietly,
) -> ImportCounts:
    """Archive what closed from `since` on and before `until`."""
    listing = process.pages_to_archive(wiki, since)
    claims = listing.pages
    still_open = _still_open(wiki, store, process)
    # First, because it may find that it lacks revisions.
    reread(store, process, progress)
    stored = store.archive.page_ids()
    _update_left_out(wiki, store, process, listing)
    store.left_out.forget(still_open & {page.title for page in claims})
    # A page that was last edited before a date cannot have closed after it.
    recent = [p for p in claims if p.title not in still_open and not (since and p.time < since)]
    ends = {page: page.time for page in recent if page.page_id not in stored}
    counts = ImportCounts(known=len(recent) - len(ends))
    surveys = _surveys(wiki, store, process, list(ends), progress)
    for page, survey in surveys.items():
        ends[page] = survey.ended
        claims[page] |= {survey.outcome} if survey.outcome else set()
    wanted = [
        page
        for page, end in sorted(ends.items(), key=lambda pair: pair[1], reverse=True)
        if (not since or since <= end) and (not until or end < until)
    ]
    records = {t for page in wanted if not claims[page] for t in process.records_of(page.title)}
    recorded = claims_in(wiki, records, process.claims_on)
    said = {page: claims[page] or recorded[page.title] for page in wanted}
    decided = [(page, outcome) for page in wanted if (outcome := agreed(said[page]))]
    undecided: dict[str, Reason] = {
        page.title: why_undecided(said[page]) if page in surveys else "unreadable"
        for page in wanted
        if not agreed(said[page])
    }
    leave_out(store, process, undecided, counts)
    # Each is forgotten as it is archived, so that a run that is cut short leaves the truth.
    store.left_out.add(process.kind, {page.title: "unfetched" for page, _ in decided})
    doing = f"Reading {len(decided):,} {process.name} histories"
    for group in progress(batches(decided, _GROUP), doing):
        closed = [
            ClosedPage(process, outcome, History(revisions, wiki.is_live))
            for page, outcome in group
            if (revisions := wiki.history(page))
        ]
        archive_pages(store, closed, wiki.texts, counts)
    return counts


def _update_left_out(wiki: Wiki, store: Store, process: Process[Any], listing: Listing) -> None:
    """Note what the logs list in vain or now dispute, and forget what has been mended or moved."""
    for log, titles in listing.missing.items():
        store.left_out.set_missing(process.kind, log, titles)
    archived, known = store.archive.outcomes(process.kind), store.left_out.of(process.kind)
    claims = {page.title: outcomes for page, outcomes in listing.pages.items()}
    disputed = {t for t, outcome in archived.items() if claims.get(t, set()) - {outcome}}
    store.left_out.add(process.kind, dict.fromkeys(disputed, "contradictory"))
    settled = {page.title for page in known if page.is_archived and claims.get(page.title)}
    unseen = [page.title for page in known if page.title not in claims and not page.log]
    moved = [title for title, page in wiki.latest(unseen).items() if page.title != title]
    store.left_out.forget([*settled - disputed, *moved])


def _still_open(wiki: Wiki, store: Store, process: Process[Any]) -> set[str]:
    indexes = wiki.latest([process.index], text=True).values()
    store.notes.bind_to(wiki.name)
    listed = {title for index in indexes for title in process.listed(index.text or "")}
    return listed | {row.title for row in store.discussions.unarchived() if row.state == "open"}


def _surveys(
    wiki: Wiki, store: Store, process: Process[Any], pages: Sequence[Revision], progress: Progress
) -> dict[Revision, Survey]:
    """Learn from each page when it ended and how. A page is looked at once for each edit."""
    seen = store.surveys.by_page(process.version)
    unseen = [p for p in pages if p.page_id not in seen or seen[p.page_id].revision_id != p.id]
    doing = f"Dating {len(unseen):,} {process.name} pages"
    for batch in progress(batches(unseen, _SURVEY_BATCH), doing):
        store.surveys.add(_look_at(wiki, process, batch), process.version)
    seen = store.surveys.by_page(process.version)
    return {page: seen[page.page_id] for page in pages if page.page_id in seen}


def _look_at(wiki: Wiki, process: Process[Any], pages: Sequence[Revision]) -> Iterator[Survey]:
    for page in wiki.latest([page.title for page in pages], text=True).values():
        if closed := read_or_none(process, page):
            yield Survey(page.page_id, page.id, ended(process, closed, page), closed.outcome)
