"""User names and page titles, spelled as MediaWiki spells them."""

import html
import re
import unicodedata
from urllib.parse import unquote

_PROJECT = re.compile(r"(?:wikipedia|project|wp) ?: ?(.)", re.I)
_ILLEGAL = re.compile(r"[#<>\[\]|{}\x00-\x1f\x7f]")


def canonical(name: str) -> str:
    """Decode escapes, turn underscores into spaces and capitalise the first letter."""
    if "&" in name or "%" in name:
        name = html.unescape(unquote(name))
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
