"""One discussion, from a file or from the wiki, as the bot reads and judges it."""

import re
from datetime import datetime
from pathlib import Path
from typing import Any

from fac_bot.config.home import Home
from fac_bot.discussion.lines import MAX_PAGE_BYTES, check_size
from fac_bot.discussion.model import Discussion
from fac_bot.forecast.registry import Models
from fac_bot.processes.assessment import Assessment, Context
from fac_bot.processes.registry import BY_KIND, guess_kind, parse
from fac_bot.service.assess import assess
from fac_bot.store import read_store
from fac_bot.util.errors import BotError
from fac_bot.util.files import read_text
from fac_bot.util.titles import page_title
from fac_bot.wiki.opening import open_wiki

# A title has a namespace, which a mistyped file name does not; so that is never sent to a wiki.
_TITLE = re.compile(r"[A-Za-z_ ]{2,}:")


def read_named(home: Home, name: str, kind: str | None) -> Discussion:
    title, text = _text_of(name, home)
    return parse(text, kind or guess_kind(text, title), title)


def assess_alone(home: Home, discussion: Discussion, now: datetime) -> Assessment[Any] | None:
    """None for a page that belongs to no process."""
    if (process := BY_KIND.get(discussion.kind)) is None:
        return None
    model = Models(home.models, home.settings).current(process.forecaster)
    with read_store(home.database) as store:
        return assess(process, model, Context(now, home.settings, store, [discussion]))[0]


def _text_of(name: str, home: Home) -> tuple[str | None, str]:
    if Path(name).exists() or not _TITLE.match(name):
        check_size(Path(name).stat().st_size, name)
        if not (text := read_text(Path(name), MAX_PAGE_BYTES + 1)).strip():
            raise BotError(f"{name} is empty.")
        return None, text
    title = page_title(name)
    found = open_wiki(home).latest([title], text=True).get(title) if title else None
    if found is None or found.text is None:
        raise BotError(f"{name} is neither a file nor a page that the wiki can show.")
    return found.title, found.text
