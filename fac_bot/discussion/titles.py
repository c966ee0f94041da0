"""User names and page titles, spelled as MediaWiki spells them."""

import html
import re
import unicodedata
from urllib.parse import unquote

from fac_bot.discussion.model import Kind

FAC = "Wikipedia:Featured article candidates"
RFA = "Wikipedia:Requests for adminship"
RFB = "Wikipedia:Requests for bureaucratship"
INDEXES: dict[Kind, str] = {"fac": FAC, "rfa": RFA}

_PROJECT = re.compile(r"(?:wikipedia|project|wp) ?: ?(.)", re.I)
_ILLEGAL = re.compile(r"[#<>\[\]|{}\x00-\x1f\x7f]")
_ATTEMPT = {"fac": re.compile(r"/archive ?(\d{1,3})$"), "rfa": re.compile(r" ([1-9]|1\d)$")}
_NOT_A_DISCUSSION = re.compile(
    r"""(?:Featured\ log|Archived\ nominations)(?:/.*)?
    | [Hh]eader | [Bb]ureaucratship | Front\ matter | Nominate | Debriefs""",
    re.X,
)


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


def kind_of(title: str) -> Kind | None:
    """Which process a page is a discussion of, if any."""
    parent, _, rest = title.partition("/")
    if not rest or _NOT_A_DISCUSSION.fullmatch(rest):
        return None
    if parent == FAC:
        return "fac"
    return "rfa" if parent in (RFA, RFB) and "/" not in rest else None


def subject_of(title: str) -> str:
    """The article or candidate that a discussion's title names."""
    kind = kind_of(title)
    return _ATTEMPT[kind].sub("", title.partition("/")[2]) if kind else title


def attempt_of(title: str) -> int:
    number = _ATTEMPT[kind].search(title) if (kind := kind_of(title)) else None
    return int(number[1]) if number else 1
