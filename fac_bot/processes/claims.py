"""Gathers what logs and other pages say of discussions' outcomes."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from itertools import chain

from fac_bot.discussion.model import Outcome
from fac_bot.processes.process import Claim
from fac_bot.util.batches import batches
from fac_bot.wiki import Revision, Wiki

# By the title that the claiming page uses.
Claims = defaultdict[str, set[Outcome]]
_PAGES_AT_ONCE = 50


def claims_in(
    wiki: Wiki, pages: Collection[str], claims_on: Callable[[Revision], Iterable[Claim]]
) -> Claims:
    return gathered(claims_by_page(wiki, pages, claims_on).values())


def claims_by_page(
    wiki: Wiki, pages: Collection[str], claims_on: Callable[[Revision], Iterable[Claim]]
) -> dict[str, list[Claim]]:
    return {
        page.title: list(claims_on(page))
        for batch in batches(sorted(pages), _PAGES_AT_ONCE)
        for page in wiki.latest(batch, text=True).values()
    }


def gathered(lists: Iterable[Iterable[Claim]]) -> Claims:
    claims: Claims = defaultdict(set)
    for title, outcome in chain.from_iterable(lists):
        claims[title].add(outcome)
    return claims


def agreed(claims: Iterable[Outcome | None]) -> Outcome | None:
    """The outcome, if every source that gives one gives the same. It is never guessed."""
    outcomes = {claim for claim in claims if claim}
    return outcomes.pop() if len(outcomes) == 1 else None
