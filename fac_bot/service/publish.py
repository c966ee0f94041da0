"""Saves the report to the bot's own pages, when it is worth an edit and nobody objects."""

import logging
import re

from fac_bot.report import data, page
from fac_bot.report.changes import news
from fac_bot.report.control import ControlPages
from fac_bot.report.report import Report
from fac_bot.store import Store
from fac_bot.util.times import DAY
from fac_bot.util.words import printable
from fac_bot.wiki import Revision, Wiki

log = logging.getLogger(__name__)

_SUMMARY_LENGTH = 400
# An edit summary makes links of brackets, and section links of slashes and stars.
_SUMMARY_MARKUP = re.compile(r"[\[\]{}]|(?<=/)\*")


def due(report: Report, control: ControlPages, pages: dict[str, Revision]) -> list[str]:
    """The bot's pages that show another state, or are a day old."""
    readers = {control.report: page.state_of, control.data: data.state_of}
    return [
        title
        for title, state_of in readers.items()
        if title not in pages
        or state_of(pages[title].text or "") != report.state
        or report.time - pages[title].time >= DAY
    ]


def publish(
    wiki: Wiki,
    store: Store,
    report: Report,
    text: str,
    control: ControlPages,
    pages: dict[str, Revision],
) -> bool:
    """Gives whether anything was saved. `pages` is the wiki as this cycle first saw it."""
    if due(report, control, pages) and not control.objection(pages):
        # The cycle may have been slow, so look again just before saving.
        pages = wiki.before_saving([control.report, control.data, control.shut_off])
    objection = control.objection(pages)
    store.notes.set(objection=objection)
    if objection:
        log.warning("Nothing is saved, because %s.", objection)
        return False
    if not (titles := due(report, control, pages)):
        return False
    summary = _summary(report, store.notes.get("last_change") or 0, pages.get(control.report))
    for title in titles:
        content = text if title == control.report else data.subpage(report)
        saved = wiki.save(title, content, summary, pages.get(title))
        with store.transaction():
            store.pages.remember({title: saved})
            store.notes.set(last_edit=report.time)
            if report.changes:
                store.notes.set(last_change=report.changes[-1].id)
        log.info("Saved %s: %s", title, summary)
    return True


def _summary(report: Report, last_told: int, live: Revision | None) -> str:
    if live is None:
        return "First report"
    told = "; ".join(news([change for change in report.changes if change.id > last_told]))
    if not told:
        unchanged = page.state_of(live.text or "") == report.state
        return (
            "Daily update: no count or verdict has changed"
            if unchanged
            else "Update statuses and forecasts"
        )
    told = _SUMMARY_MARKUP.sub("", " ".join(printable(told).split()))
    return told if len(told) <= _SUMMARY_LENGTH else f"{told[:_SUMMARY_LENGTH]}…"
