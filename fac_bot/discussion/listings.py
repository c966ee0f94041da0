"""Reads the pages that list discussions, such as indexes and logs."""

import re

from fac_bot.discussion import markup
from fac_bot.util.titles import page_title

# As MediaWiki reads one, to the first closing mark: an index keeps examples in its comments.
_COMMENT = re.compile(r"<!--.*?(?:-->|$)", re.S)
_TRANSCLUSION = re.compile(r"\{\{([^{}|]++)(?:\||\}\})")
_LIST_HEADING = re.compile(r"^==[^\n]{0,80}nominations[^\n]{0,80}==", re.I | re.M)


def transcluded(wikitext: str, page: str) -> list[str]:
    """The titles that a page transcludes, in order, each once."""
    shown = markup.without_hidden(_COMMENT.sub("", markup.tidy(wikitext)))
    names = map(str.strip, _TRANSCLUSION.findall(shown))
    found = (page_title(page + name if name.startswith("/") else name) for name in names)
    return list(dict.fromkeys(filter(None, found)))


def looks_like_an_index(wikitext: str) -> bool:
    """Tells an index that lists nothing from one that has been blanked."""
    return _LIST_HEADING.search(markup.tidy(wikitext)) is not None
