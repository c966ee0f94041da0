"""Where nominations' outcomes are recorded: the monthly logs, talk pages and their own close."""

import re
from collections.abc import Iterable
from datetime import date, datetime

from fac_bot.discussion import listings, markup
from fac_bot.discussion.lines import Line, Page, read_page
from fac_bot.discussion.model import Outcome
from fac_bot.processes.claims import claims_by_page, gathered
from fac_bot.processes.fac.closing import closing_of, is_closing_note
from fac_bot.processes.fac.titles import INDEX, is_nomination
from fac_bot.processes.process import Claim, Listing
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
    if outcome := outcome_of_log(page.title):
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


def nominations(wiki: Wiki, since: datetime | None) -> Listing:
    """Every nomination, with what the logs that were edited from `since` on say of it."""
    pages = {page.title: page for page in wiki.subpages(INDEX)}
    logs = [t for t, p in pages.items() if outcome_of_log(t) and not (since and p.time < since)]
    by_log = claims_by_page(wiki, logs, claims_on)
    claims = gathered(by_log.values())
    # A log keeps the old title of a nomination whose article has been renamed.
    moved = wiki.latest([title for title in claims if title not in pages])
    for title, page in moved.items():
        claims[page.title] |= claims[title]
    found = pages.keys() | moved.keys()
    return Listing(
        {page: claims[title] for title, page in pages.items() if is_nomination(title)},
        {
            log: [title for title, _ in listed if title not in found]
            for log, listed in by_log.items()
        },
    )


def reopened(page: Page) -> dict[Line, str]:
    """The box around a closed nomination, and the coordinator's closing note."""
    said = set(closing_of(page).lines)
    return {line: "" for line in page.lines if line not in said or is_closing_note(line.unstruck)}


def in_the_closing_note(page: Page) -> set[Outcome]:
    """The box is added later, by a bot or by hand, and can differ from the last note."""
    notes = [line.unstruck for line in page.lines if is_closing_note(line.unstruck)]
    return {outcome for note in notes[-1:] if (outcome := closing_of(read_page(note)).outcome)}


def outcome_of_log(title: str) -> Outcome | None:
    return next((o for o, log in _LOGS.items() if title.startswith(f"{INDEX}/{log}/")), None)
