"""Reads the pages that list discussions and their outcomes: indexes, logs and article histories."""

import re
from datetime import date

from fac_bot.discussion import markup, titles
from fac_bot.discussion.model import Kind, Outcome
from fac_bot.discussion.timestamps import month_name

_LOGS: dict[Outcome, str] = {"pass": "Featured log", "fail": "Archived nominations"}
_RESULTS: dict[str, Outcome] = {"Successful": "pass", "Unsuccessful": "fail"}
CATEGORIES = {
    f"Category:{result} requests for {post}": outcome
    for post in ("adminship", "bureaucratship")
    for result, outcome in _RESULTS.items()
}

# As MediaWiki reads one, to the first closing mark: an index keeps examples in its comments.
_COMMENT = re.compile(r"<!--.*?(?:-->|$)", re.S)
_TRANSCLUSION = re.compile(r"\{\{([^{}|]++)(?:\||\}\})")
_LIST_HEADING = re.compile(r"^==[^\n]{0,80}nominations[^\n]{0,80}==", re.I | re.M)
_HISTORY = re.compile(markup.template(r"article[ _]?(?:history|milestones)"), re.I)
_PROMOTED = ("promoted", "pass", "passed")
_NOT_PROMOTED = ("not promoted", "failed", "fail", "archived", "withdrawn")


def transcluded(wikitext: str, page: str, kind: Kind) -> list[str]:
    """The discussions that an index or a log transcludes, in order, each once."""
    names = map(
        str.strip,
        _TRANSCLUSION.findall(markup.without_hidden(_COMMENT.sub("", markup.tidy(wikitext)))),
    )
    found = (titles.page_title(page + name if name.startswith("/") else name) for name in names)
    return list(dict.fromkeys(t for t in found if t and titles.kind_of(t) == kind))


def looks_like_an_index(wikitext: str) -> bool:
    """Tells an index that lists nothing from one that has been blanked."""
    return _LIST_HEADING.search(markup.tidy(wikitext)) is not None


def logs_of(month: date) -> dict[str, Outcome]:
    """The titles of a month's two logs, and the outcome of what each lists."""
    name = f"{month_name(month.month)} {month.year}"
    return {f"{titles.FAC}/{log}/{name}": outcome for outcome, log in _LOGS.items()}


def outcome_of_log(title: str) -> Outcome | None:
    return next((o for o, log in _LOGS.items() if title.startswith(f"{titles.FAC}/{log}/")), None)


def article_history(talk_page: str) -> dict[str, Outcome]:
    """The outcome of each nomination that an article's talk page records, by its title."""
    call = _HISTORY.search(talk_page)
    values = markup.arguments(markup.without_hidden(call[0])) if call else {}
    outcomes: dict[str, Outcome] = {}
    for action, process in values.items():
        title = titles.page_title(values.get(f"{action}link", "").strip("[]"))
        result = values.get(f"{action}result", "").lower()
        if process.upper() == "FAC" and title and result in _PROMOTED + _NOT_PROMOTED:
            outcomes[title] = "pass" if result in _PROMOTED else "fail"
    return outcomes
