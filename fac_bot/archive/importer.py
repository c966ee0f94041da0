"""Tells which kind of file `import` was given, and stores what is in it."""

import codecs
import io
import re
import zlib
from pathlib import Path

from fac_bot.archive import Haul, Progress, elections, quietly
from fac_bot.archive.dumps import import_dump
from fac_bot.batches import batches
from fac_bot.errors import BotError
from fac_bot.files import open_bytes
from fac_bot.store import Store
from fac_bot.store.archive import Source
from fac_bot.wiki.xml import Dump

_HEAD = 4096
_ELEC_START = re.compile(rb"^E\s+[01]\s*$", re.M)
_PER_TRANSACTION = 200


def import_file(store: Store, path: Path, progress: Progress = quietly) -> Haul:
    try:
        with open_bytes(path) as file:
            head = file.read(_HEAD).removeprefix(codecs.BOM_UTF8).lstrip()
        if head.startswith(b"<"):
            return import_dump(store, Dump(path), progress)
        source, found = _elections(path, head)
    except (EOFError, zlib.error, ValueError) as error:
        raise BotError(
            f"{path} is damaged or cut short, so nothing was imported: {error}"
        ) from None
    haul = Haul()
    for chunk in progress(batches(found, _PER_TRANSACTION), f"Storing {source}"):
        summaries = list(filter(None, map(elections.Election.summary, chunk)))
        haul.unreadable += len(chunk) - len(summaries)
        with store.transaction():
            for summary in summaries:
                haul.stored(store.archive.add(summary, source))
    return haul


def _elections(path: Path, head: bytes) -> tuple[Source, list[elections.Election]]:
    with open_bytes(path) as file:
        if head.startswith(b"SRC:"):
            return "wiki-RfA", elections.wiki_rfa(io.TextIOWrapper(file, "utf-8-sig", "replace"))
        if _ELEC_START.search(head):
            return "wiki-Elec", elections.wiki_elec(io.TextIOWrapper(file, "latin-1"))
    raise BotError(f"{path} is not a MediaWiki XML export, wiki-Elec or wiki-RfA.")
