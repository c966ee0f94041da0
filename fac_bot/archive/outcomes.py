"""What the monthly logs and the articles' talk pages say of nominations' outcomes."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from fac_bot.batches import batches
from fac_bot.discussion import listings, titles
from fac_bot.discussion.model import Outcome
from fac_bot.wiki import Revision, Wiki

# By the title that the log or the talk page uses.
Claims = defaultdict[str, set[Outcome]]
_TALK_PAGES_AT_ONCE = 50


def claims_on(page: Revision) -> Iterable[tuple[str, Outcome]]:
    """The outcomes that one page records, if it is a log or a talk page."""
    if outcome := listings.outcome_of_log(page.title):
        return [(t, outcome) for t in listings.transcluded(page.text or "", titles.FAC, "fac")]
    return listings.article_history(page.text or "").items() if page.namespace == 1 else ()


def claims_in(wiki: Wiki, pages: Collection[str]) -> Claims:
    claims: Claims = defaultdict(set)
    for batch in batches(sorted(pages), _TALK_PAGES_AT_ONCE):
        for page in wiki.latest(batch, text=True).values():
            for title, outcome in claims_on(page):
                claims[title].add(outcome)
    return claims


def talk_page(nomination: str) -> str:
    return f"Talk:{titles.subject_of(nomination)}"
