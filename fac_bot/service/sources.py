"""The page that `inspect` was given, as it stood at any time: from a wiki's history, or a file."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, Protocol

from fac_bot.config.home import Home
from fac_bot.discussion.lines import MAX_PAGE_BYTES, check_size, read_page
from fac_bot.discussion.model import Discussion
from fac_bot.processes.registry import BY_KIND, guess_kind, parse, read_as
from fac_bot.processes.rewinding import rewound
from fac_bot.service.dating import dating_revision
from fac_bot.util import words
from fac_bot.util.errors import BotError
from fac_bot.util.files import read_text
from fac_bot.util.titles import page_title
from fac_bot.wiki import Wiki
from fac_bot.wiki.opening import open_wiki
from fac_bot.wiki.past import PastWiki

# A title has a namespace, which a mistyped file name does not; so that is never sent to a wiki.
_TITLE = re.compile(r"[A-Za-z_ ]{2,}:")
_NEVER = datetime.max.replace(tzinfo=UTC)


class Version(NamedTuple):
    discussion: Discussion
    # A file has none.
    revision: int | None = None


class Source(Protocol):
    # As it stands, or as it stood at the time that was asked for.
    last: Version

    def at(self, moments: Sequence[datetime]) -> list[tuple[datetime, Version]]:
        """Without the moments at which it did not exist or is hidden."""

    def for_dating(self, moment: datetime) -> Discussion | None:
        """The page from which to date the opening; none, if there is no history."""


def open_source(home: Home, name: str, kind: str | None, at: datetime | None) -> Source:
    if Path(name).exists() or not _TITLE.match(name):
        return _File(name, kind, at)
    return _WikiPage(open_wiki(home), name, kind, at)


class _File:
    def __init__(self, name: str, kind: str | None, at: datetime | None) -> None:
        check_size(Path(name).stat().st_size, name)
        if not (text := read_text(Path(name), MAX_PAGE_BYTES + 1)).strip():
            raise BotError(f"{name} is empty.")
        self._page = read_page(text)
        self._whole = whole = read_as(kind or guess_kind(text, None), self._page, None)
        self.last = self._version_at(at) if at else Version(whole)
        if at and whole.opened and at < whole.opened and not whole.last_comment(at):
            raise BotError(f"Nothing in {name} had been signed by {words.minute(at)} (UTC).")

    def at(self, moments: Sequence[datetime]) -> list[tuple[datetime, Version]]:
        return [(moment, self._version_at(moment)) for moment in moments]

    def for_dating(self, moment: datetime) -> Discussion | None:
        return None

    def _version_at(self, moment: datetime) -> Version:
        page, whole = self._page, self._whole
        process = BY_KIND.get(whole.kind)
        closed_later = (
            process and whole.outcome and moment < (process.close_of(whole, _NEVER) or moment)
        )
        close = process.reopened(page, whole) if process and closed_later else {}
        return Version(parse(rewound(page, whole, moment, close), whole.kind))


class _WikiPage:
    def __init__(self, wiki: Wiki, name: str, kind: str | None, at: datetime | None) -> None:
        self._wiki = PastWiki(wiki, at) if at else wiki
        title = page_title(name)
        page = self._wiki.latest([title], text=True).get(title) if title else None
        if page is None or page.text is None:
            then = f" as of {words.minute(at)} (UTC)" if at else ""
            raise BotError(f"{name} is neither a file nor a page that the wiki can show{then}.")
        self._page, self._kind = page, kind or guess_kind(page.text, page.title)
        self.last = Version(parse(page.text, self._kind, page.title), page.id)

    def at(self, moments: Sequence[datetime]) -> list[tuple[datetime, Version]]:
        history = self._wiki.history(self._page)
        later = {m: bisect_right(history, m, key=lambda revision: revision.time) for m in moments}
        numbers = {moment: history[index - 1].id for moment, index in later.items() if index}
        versions = {
            number: Version(parse(text, self._kind, self._page.title), number)
            for number, text in self._wiki.texts(set(numbers.values())).items()
        }
        return [(moment, versions[n]) for moment, n in numbers.items() if n in versions]

    def for_dating(self, moment: datetime) -> Discussion | None:
        revision = dating_revision(self._wiki, self._page, moment)
        return parse(revision.text, self._kind, self._page.title) if revision.text else None
