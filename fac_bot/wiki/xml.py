"""Streams MediaWiki's XML exports and dumps, a revision at a time."""

import zlib
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from urllib.parse import urlsplit
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from fac_bot.util.errors import BotError
from fac_bot.util.files import open_bytes
from fac_bot.util.times import from_iso
from fac_bot.wiki.interface import Revision

_CHUNK = 256 * 1024
_NAMESPACES = {"Talk": 1, "User": 2, "User talk": 3, "Wikipedia": 4, "File": 6, "Category": 14}


class Dump:
    def __init__(self, path: Path) -> None:
        self._path = path
        # The wiki's host, once the head of the file has been read.
        self.name: str | None = None

    def __iter__(self) -> Iterator[Revision]:
        try:
            yield from self._revisions()
        except (expat.ExpatError, EOFError, zlib.error, ValueError) as error:
            raise BotError(f"{self._path} is not a whole MediaWiki XML export: {error}") from None

    def _revisions(self) -> Iterator[Revision]:
        """ElementTree's own parser makes a string of each line and entity, which takes longer."""
        builder, found = TreeBuilder(), []
        parser = expat.ParserCreate(namespace_separator="}")
        parser.buffer_text, parser.buffer_size = True, _CHUNK
        # The root, the page and so on, down to the element that is being read.
        path: list[Element] = []

        def start(name: str, attributes: dict[str, str]) -> None:
            tag = name.rpartition("}")[2]
            if not path and tag != "mediawiki":
                raise ValueError(f"it begins with <{tag}>")
            path.append(builder.start(tag, attributes))

        def end(_: str) -> None:
            element = builder.end(path.pop().tag)
            if element.tag == "revision":
                found.append(_revision(path[-1], element))
            elif element.tag == "base":
                self.name = urlsplit(element.text or "").netloc or None
            if element.tag in ("revision", "page"):
                path[-1].remove(element)

        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = builder.data
        with open_bytes(self._path) as file:
            for chunk in chain(iter(partial(file.read, _CHUNK), b""), [b""]):
                parser.Parse(chunk, not chunk)
                yield from found
                found.clear()


def _revision(page: Element, revision: Element) -> Revision:
    title = page.findtext("title", "")
    text = revision.find("text")
    # A stub dump gives the size of a text and leaves the text out.
    absent = text is None or "deleted" in text.attrib or (not text.text and "id" in text.attrib)
    contributor = revision.find("contributor")
    user = None
    if contributor is not None:
        user = contributor.findtext("username") or contributor.findtext("ip")
    return Revision(
        title=title,
        page_id=int(page.findtext("id") or 0),
        id=int(revision.findtext("id") or 0),
        time=from_iso(revision.findtext("timestamp", "")),
        text=None if absent or text is None else text.text or "",
        namespace=int(page.findtext("ns") or _NAMESPACES.get(title.partition(":")[0], 0)),
        user=user,
    )
