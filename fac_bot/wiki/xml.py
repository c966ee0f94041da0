"""Streams MediaWiki's XML exports and dumps, a revision at a time."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit
from xml.etree.ElementTree import Element, ParseError, iterparse

from fac_bot.util.errors import BotError
from fac_bot.util.files import open_bytes
from fac_bot.util.times import from_iso
from fac_bot.wiki.interface import Revision

_NAMESPACES = {"Talk": 1, "User": 2, "User talk": 3, "Wikipedia": 4, "File": 6, "Category": 14}


class Dump:
    def __init__(self, path: Path) -> None:
        self._path = path
        # The wiki's host, once the head of the file has been read.
        self.name: str | None = None

    def __iter__(self) -> Iterator[Revision]:
        try:
            yield from self._revisions()
        except (ParseError, EOFError, zlib.error, ValueError) as error:
            raise BotError(f"{self._path} is not a whole MediaWiki XML export: {error}") from None

    def _revisions(self) -> Iterator[Revision]:
        with open_bytes(self._path) as file:
            events = iterparse(file, ("start", "end"))
            _, root = next(events)
            space, _, tag = root.tag.rpartition("}")
            if tag != "mediawiki":
                raise ValueError(f"it begins with <{tag}>")
            ns = space + "}" if space else ""
            page, revision, base = f"{ns}page", f"{ns}revision", f"{ns}base"
            current = root
            for event, element in events:
                if event == "start":
                    if element.tag == page:
                        root.clear()
                        current = element
                elif element.tag == revision:
                    yield _revision(current, element, ns)
                    current.remove(element)
                elif element.tag == base:
                    self.name = urlsplit(element.text or "").netloc or None


def _revision(page: Element, revision: Element, ns: str) -> Revision:
    title = page.findtext(f"{ns}title", "")
    text = revision.find(f"{ns}text")
    # A stub dump gives the size of a text and leaves the text out.
    absent = text is None or "deleted" in text.attrib or (not text.text and "id" in text.attrib)
    contributor = revision.find(f"{ns}contributor")
    user = None
    if contributor is not None:
        user = contributor.findtext(f"{ns}username") or contributor.findtext(f"{ns}ip")
    return Revision(
        title=title,
        page_id=int(page.findtext(f"{ns}id") or 0),
        id=int(revision.findtext(f"{ns}id") or 0),
        time=from_iso(revision.findtext(f"{ns}timestamp", "")),
        text=None if absent or text is None else text.text or "",
        namespace=int(page.findtext(f"{ns}ns") or _NAMESPACES.get(title.partition(":")[0], 0)),
        user=user,
    )
