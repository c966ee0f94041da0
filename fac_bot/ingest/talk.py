"""Gathers the talk graph's edges from the revisions of a dump as they stream past."""

import re
from collections.abc import Iterable, Iterator

from fac_bot.store import Store
from fac_bot.util.titles import folded
from fac_bot.wiki import Revision

_USER_TALK = 3
_PER_TRANSACTION = 50_000
_UNREGISTERED = re.compile(r"[\d.]+\.\d+|[0-9a-f]*:[0-9a-f:]+|~\d.*")


def storing_edges(revisions: Iterable[Revision], store: Store) -> Iterator[Revision]:
    """Passes every revision on. Subpages count, because talk pages are archived by moving them."""
    edges: dict[tuple[str, str], int] = {}
    for revision in revisions:
        if revision.namespace == _USER_TALK and revision.user:
            pair = folded(revision.user), folded(revision.title.partition(":")[2].partition("/")[0])
            if pair[0] != pair[1] and not any(map(_UNREGISTERED.fullmatch, pair)):
                time = int(revision.time.timestamp())
                edges[pair] = min(time, edges.get(pair, time))
            if len(edges) >= _PER_TRANSACTION:
                store.talk.add(edges)
                edges = {}
        yield revision
    store.talk.add(edges)
