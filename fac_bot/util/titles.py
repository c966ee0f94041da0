"""User names and page titles, spelled as MediaWiki spells them."""

import html
import re
import unicodedata
from html.entities import html5
from urllib.parse import unquote

_PROJECT = re.compile(r"(?:wikipedia|project|wp) ?: ?(.)", re.I)
# Unlike a browser, MediaWiki wants the semicolon: "Barnes&notes" holds no "&not".
_ENTITY = re.compile(r"&(?:#[0-9]{1,8}|#[xX][0-9a-fA-F]{1,8}|(\w+));")
_ILLEGAL = re.compile(r"[#<>\[\]|{}\x00-\x1f\x7f]")


def canonical(name: str) -> str:
    """Decode escapes, turn underscores into spaces and capitalise the first letter."""
    if name.isalnum() and name.isascii():
        return name[0].upper() + name[1:]
    if "&" in name or "%" in name:
        name = _ENTITY.sub(_character, unquote(name))
    name = " ".join(unicodedata.normalize("NFC", name).replace("_", " ").split())
    first = name[:1].upper()
    return first + name[1:] if len(first) == 1 else name


def page_title(written: str) -> str | None:
    """The title that a link or transclusion names, or None if no page could have it."""
    title = canonical(written).lstrip(": ")
    if project := _PROJECT.match(title):
        title = "Wikipedia:" + canonical(title[project.start(1) :])
    return title if title and not _ILLEGAL.search(title) else None


def folded(user: str | None) -> str:
    """A name as every source can give it: wiki-Elec has only lower case and underscores."""
    return (user or "").replace("_", " ").casefold()


def is_a_bot(user: str | None) -> bool:
    """Going by its name alone."""
    return bool(user and user.endswith("Bot"))


def _character(entity: re.Match[str]) -> str:
    return html5.get(f"{entity[1]};", entity[0]) if entity[1] else html.unescape(entity[0])
