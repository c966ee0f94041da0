"""Wikitext to frozen values. Pure: no I/O and no clock."""

import re

from fac_bot.discussion import fac, rfa, titles
from fac_bot.discussion.lines import Page, read_page
from fac_bot.discussion.model import Comment, Discussion, Kind
from fac_bot.discussion.threads import comments_of, threads_of
from fac_bot.errors import BotError

__all__ = ["Comment", "Discussion", "Kind", "parse"]

# Raise it when a page may read differently: stored pages are then read again.
READER_VERSION = 1
MAX_PAGE_BYTES = 2 * 1024 * 1024
_REQUEST = re.compile(
    r"""^=+[ ]*\[\[\w+:Requests[ _]for[ _](?:admin|bureaucrat)ship/ | \{\{Rf[AB][ _]tally
    | ^[=';]+[ ]*Support[=' ]*\s+\#""",
    re.I | re.M | re.X,
)


def _talk(page: Page, title: str | None) -> Discussion:
    return Discussion("talk", title, comments_of(threads_of(page.lines)))


_READERS = {"fac": fac.read, "rfa": rfa.read, "talk": _talk}


def parse(wikitext: str, kind: Kind = "fac", title: str | None = None) -> Discussion:
    """Read one discussion. Any text within MediaWiki's size limit can be read."""
    if kind not in _READERS:
        raise ValueError(f"kind must be one of {', '.join(_READERS)}, not {kind!r}")
    check_size(len(wikitext[: MAX_PAGE_BYTES + 1].encode(errors="replace")), "The page")
    return _READERS[kind](read_page(wikitext), title)


def guess_kind(wikitext: str, title: str | None) -> Kind:
    """By the title; or, for a file, by the marks that only a request has."""
    if title:
        return titles.kind_of(title) or "talk"
    return "rfa" if _REQUEST.search(wikitext) and "Nominator(s)" not in wikitext else "fac"


def check_size(size: int, name: str) -> None:
    if size > MAX_PAGE_BYTES:
        raise BotError(f"{name} is larger than 2 MiB, which is the limit for a wiki page.")
