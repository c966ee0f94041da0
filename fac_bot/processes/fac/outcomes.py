"""What the monthly logs and the articles' talk pages say of nominations' outcomes."""

import re
from collections.abc import Iterable
from datetime import date, datetime

from fac_bot.discussion import listings, markup
from fac_bot.discussion.model import Outcome
from fac_bot.processes.claims import claims_in
from fac_bot.processes.fac.titles import INDEX, is_nomination
from fac_bot.processes.process import Claim
from fac_bot.util.times import month_name
from fac_bot.util.titles import page_title
from fac_bot.wiki import Revision, Wiki

_LOGS: dict[Outcome, str] = {"pass": "Featured log", "fail": "Archived nominations"}
_HISTORY = re.compile(markup.template(r"article[ _]?(?:history|milestones)"), re.I)
_PROMOTED = ("promoted", "pass", "passed")
_NOT_PROMOTED = ("not promoted", "failed", "fail", "archived", "withdrawn")
_TALK_NAMESPACE = 1


def logs_of(month: date) -> dict[str, Outcome]:
    """The titles of a month's two logs, and the outcome of what each lists."""
    name = f"{month_name(month.month)} {month.year}"
    return {f"{INDEX}/{log}/{name}": outcome for outcome, log in _LOGS.items()}


def claims_on(page: Revision) -> Iterable[Claim]:
    """The outcomes that one page records, if it is a log or a talk page."""
    if outcome := _outcome_of_log(page.title):
        listed = listings.transcluded(page.text or "", INDEX)
        return [(title, outcome) for title in listed if is_nomination(title)]
    return article_history(page.text or "").items() if page.namespace == _TALK_NAMESPACE else ()


def article_history(talk_page: str) -> dict[str, Outcome]:
    """The outcome of each nomination that an article's talk page records, by its title."""
    call = _HISTORY.search(talk_page)
    values = markup.arguments(markup.without_hidden(call[0])) if call else {}
    outcomes: dict[str, Outcome] = {}
    for action, process in values.items():
        title = page_title(values.get(f"{action}link", "").strip("[]"))
        result = values.get(f"{action}result", "").lower()
        if process.upper() == "FAC" and title and result in _PROMOTED + _NOT_PROMOTED:
            outcomes[title] = "pass" if result in _PROMOTED else "fail"
    return outcomes


def nominations(wiki: Wiki, since: datetime | None) -> dict[Revision, set[Outcome]]:
    """Every nomination, with what the logs that were edited from `since` on say of it."""
    pages = {page.title: page for page in wiki.subpages(INDEX)}
    logs = [t for t, p in pages.items() if _outcome_of_log(t) and not (since and p.time < since)]
    claims = claims_in(wiki, logs, claims_on)
    # A log keeps the old title of a nomination whose article has been renamed.
    for title, page in wiki.latest([title for title in claims if title not in pages]).items():
        claims[page.title] |= claims[title]
    return {page: claims[title] for title, page in pages.items() if is_nomination(title)}


def _outcome_of_log(title: str) -> Outcome | None:
    return next((o for o, log in _LOGS.items() if title.startswith(f"{INDEX}/{log}/")), None)
