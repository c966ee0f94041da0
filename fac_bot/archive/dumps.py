"""Archives the closed discussions in an XML export or dump, holding one page at a time."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from fac_bot.archive import Haul, Progress, history, outcomes
from fac_bot.archive.history import Closed
from fac_bot.archive.talk import storing_edges
from fac_bot.discussion import titles
from fac_bot.discussion.model import Kind, Outcome
from fac_bot.store import Store
from fac_bot.wiki import Revision
from fac_bot.wiki.export import ExportWiki, redirect_target
from fac_bot.wiki.xml import Dump


def import_dump(store: Store, dump: Dump, progress: Progress) -> Haul:
    """Two passes: a log may come after the nominations that it lists.

    The first also proves the file whole before any discussion is stored.
    """
    claims: outcomes.Claims = defaultdict(set)
    moves: dict[str, str] = {}
    any_discussions = False
    edges = store.talk.size()
    first_pass = storing_edges(progress(dump, "Reading outcomes and talk pages"), store)
    for title, revisions in groupby(first_pass, lambda r: r.title):
        page = max(revisions, key=lambda revision: (revision.time, revision.id))
        for nomination, outcome in outcomes.claims_on(page):
            claims[nomination].add(outcome)
        if titles.kind_of(title):
            if target := redirect_target(page.text or ""):
                moves[title] = target
            any_discussions |= page.text is not None
    for old, new in moves.items():
        claims[new] |= claims[old]
    haul = Haul(edges=store.talk.size() - edges)
    second_pass = progress(dump, "Reading discussions") if any_discussions else ()
    for title, revisions in groupby(second_pass, lambda r: r.title):
        if (kind := titles.kind_of(title)) and title not in moves:
            _import_page(store, kind, title, revisions, claims[title], haul)
    return haul


def _import_page(
    store: Store,
    kind: Kind,
    title: str,
    revisions: Iterable[Revision],
    claims: set[Outcome],
    haul: Haul,
) -> None:
    wiki = ExportWiki(revisions, None)
    for page in wiki.latest([title], text=True).values():
        discussion = history.read(page, kind)
        if outcome := haul.agreed([*claims, discussion.outcome if discussion else None]):
            history.archive(store, [Closed(kind, outcome, wiki.history(page))], wiki.texts, haul)
