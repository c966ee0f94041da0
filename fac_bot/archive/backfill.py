"""Reads closed discussions from a wiki, newest first. Stopped, it goes on where it was."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from fac_bot.archive import Haul, Progress, history, outcomes, quietly
from fac_bot.archive.history import Closed
from fac_bot.batches import batches
from fac_bot.discussion import listings, titles
from fac_bot.discussion.model import Kind, Outcome
from fac_bot.processes import PROCESSES
from fac_bot.store import Store
from fac_bot.wiki import Revision, Wiki

_SURVEY_BATCH = 50
# Enough discussions to fill requests for revisions, and few enough to hold in memory.
_GROUP = 5


@dataclass(slots=True)
class _Candidate:
    page: Revision
    claims: set[Outcome]
    ended: datetime | None = None


def backfill(
    wiki: Wiki,
    store: Store,
    kind: Kind,
    since: datetime | None = None,
    until: datetime | None = None,
    progress: Progress = quietly,
) -> Haul:
    """Archive what closed from `since` on and before `until`."""
    haul = Haul()
    listed = _LISTERS[kind](wiki, since)
    index = wiki.latest([titles.INDEXES[kind]], text=True)
    store.notes.bind_to(wiki.name)
    still_open = {
        t
        for page in index.values()
        for t in listings.transcluded(page.text or "", page.title, kind)
    }
    still_open |= {row.title for row in store.discussions.unarchived() if row.state == "open"}
    stored = store.archive.page_ids()
    # A page that was last edited before a date cannot have closed after it.
    recent = [
        c for c in listed if c.page.title not in still_open and not (since and c.page.time < since)
    ]
    candidates = [c for c in recent if c.page.page_id not in stored]
    haul.known = len(recent) - len(candidates)
    _survey(wiki, store, kind, candidates, progress)
    dated = [(c.ended or c.page.time, c) for c in candidates]
    dated.sort(key=lambda pair: pair[0], reverse=True)
    wanted = [c for end, c in dated if (not since or since <= end) and (not until or end < until)]
    if kind == "fac":
        unclaimed = [c for c in wanted if not c.claims]
        claims = outcomes.claims_in(wiki, {outcomes.talk_page(c.page.title) for c in unclaimed})
        for candidate in unclaimed:
            candidate.claims = claims[candidate.page.title]
    decided = [(c.page, outcome) for c in wanted if (outcome := haul.agreed(c.claims))]
    groups = batches(decided, _GROUP)
    for group in progress(groups, f"Reading {len(decided):,} {PROCESSES[kind].name} histories"):
        closed = [
            Closed(kind, outcome, wiki.history(page), wiki.is_live) for page, outcome in group
        ]
        history.archive(store, [c for c in closed if c.history], wiki.texts, haul)
    return haul


def _nominations(wiki: Wiki, since: datetime | None) -> list[_Candidate]:
    pages = {page.title: page for page in wiki.subpages(titles.FAC)}
    logs = [
        t
        for t, page in pages.items()
        if listings.outcome_of_log(t) and not (since and page.time < since)
    ]
    claims = outcomes.claims_in(wiki, logs)
    # A log keeps the old title of a nomination whose article has been renamed.
    for title, page in wiki.latest([title for title in claims if title not in pages]).items():
        claims[page.title] |= claims[title]
    return [_Candidate(page, claims[t]) for t, page in pages.items() if titles.kind_of(t) == "fac"]


def _requests(wiki: Wiki, since: datetime | None) -> list[_Candidate]:
    claims: defaultdict[Revision, set[Outcome]] = defaultdict(set)
    for category, outcome in listings.CATEGORIES.items():
        for page in wiki.members(category):
            if titles.kind_of(page.title) == "rfa":
                claims[page].add(outcome)
    return [_Candidate(page, claimed) for page, claimed in claims.items()]


_LISTERS = {"fac": _nominations, "rfa": _requests}


def _survey(
    wiki: Wiki, store: Store, kind: Kind, candidates: list[_Candidate], progress: Progress
) -> None:
    """Learn from each page when it ended and how. A page is looked at once for each edit."""
    seen = store.archive.surveyed()
    unseen = [c.page for c in candidates if seen.get(c.page.page_id, (0,))[0] != c.page.id]
    doing = f"Dating {len(unseen):,} {PROCESSES[kind].name} pages"
    for batch in progress(batches(unseen, _SURVEY_BATCH), doing):
        store.archive.note_surveyed(list(_looked_at(wiki, batch, kind)))
    seen = store.archive.surveyed()
    for candidate in candidates:
        _, candidate.ended, outcome = seen.get(candidate.page.page_id, (0, None, None))
        candidate.claims |= {outcome} if outcome else set()


def _looked_at(
    wiki: Wiki, pages: list[Revision], kind: Kind
) -> Iterator[tuple[Revision, datetime | None, Outcome | None]]:
    for page in wiki.latest([page.title for page in pages], text=True).values():
        if discussion := history.read(page, kind):
            yield page, history.ended(discussion, page), discussion.outcome
