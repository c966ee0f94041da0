"""The invented wiki as time passes, and as a file."""

from collections import deque
from collections.abc import Iterable
from datetime import datetime
from itertools import groupby
from pathlib import Path
from xml.sax.saxutils import escape

from fac_bot.util.times import iso
from fac_bot.wiki import Revision
from fac_bot.wiki.export import ExportWiki

NAME = "invented.example"


class Replay(ExportWiki):
    """Shows only the revisions that have been made by its own time."""

    def __init__(self, revisions: Iterable[Revision], now: datetime) -> None:
        super().__init__((), NAME)
        future = []
        for revision in revisions:
            if revision.time <= now:
                self.add(revision)
            else:
                future.append(revision)
        self._future = deque(sorted(future, key=lambda revision: revision.time))

    def advance(self, now: datetime) -> None:
        while self._future and self._future[0].time <= now:
            self.add(self._future.popleft())


def write_export(revisions: Iterable[Revision], path: Path) -> None:
    """As Special:Export would. A page's revisions must come together."""
    with path.open("w", encoding="utf-8") as file:
        file.write('<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11">\n')
        file.write(f"<siteinfo><base>https://{NAME}/wiki/Main_Page</base></siteinfo>\n")
        for (title, namespace, page), edits in groupby(
            revisions, lambda r: (r.title, r.namespace, r.page_id)
        ):
            file.write(f"<page><title>{escape(title)}</title><ns>{namespace}</ns><id>{page}</id>\n")
            file.writelines(
                f"<revision><id>{edit.id}</id><timestamp>{iso(edit.time)}</timestamp>"
                f"<contributor><username>{escape(edit.user or 'Editor')}</username></contributor>"
                f'<text xml:space="preserve">{escape(edit.text or "")}</text></revision>\n'
                for edit in edits
            )
            file.write("</page>\n")
        file.write("</mediawiki>\n")
