"""A wiki as it stood at some time. It cannot be edited."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from datetime import datetime

from fac_bot.wiki.export import redirect_target
from fac_bot.wiki.interface import Revision, Wiki, WikiError


class PastWiki:
    def __init__(self, wiki: Wiki, moment: datetime) -> None:
        self._wiki, self._moment = wiki, moment
        self.account, self.name, self.is_live = wiki.account, wiki.name, wiki.is_live

    def latest(self, titles: Collection[str], text: bool = False) -> dict[str, Revision]:
        pages = self._under_their_titles_then(titles)
        targets = {t: to for t, page in pages.items() if (to := redirect_target(page.text or ""))}
        reached = self._under_their_titles_then(set(targets.values()))
        self.name = self._wiki.name
        found = {t: reached.get(targets[t]) if t in targets else p for t, p in pages.items()}
        return {t: page if text else replace(page, text=None) for t, page in found.items() if page}

    def revision_at(self, title: str, moment: datetime) -> Revision | None:
        return self._wiki.revision_at(title, min(moment, self._moment))

    def history(self, page: Revision) -> list[Revision]:
        # A page that has been moved since has its history under its new title.
        today = self._wiki.latest([page.title]).get(page.title)
        moved = today and today.page_id == page.page_id
        revisions = self._wiki.history(today if today and moved else page)
        return [replace(r, title=page.title) for r in revisions if r.time <= self._moment]

    def texts(self, revision_ids: Collection[int]) -> dict[int, str]:
        return self._wiki.texts(revision_ids)

    def subpages(self, parent: str) -> Iterator[Revision]:
        raise WikiError("A wiki does not say which subpages a page had in the past.")

    def members(self, category: str) -> Iterator[Revision]:
        raise WikiError("A wiki does not say what a category held in the past.")

    def log_in(self) -> None:
        """Reading needs no account."""

    def before_saving(self, titles: Collection[str]) -> dict[str, Revision]:
        return self.latest(titles, text=True)

    def save(self, title: str, text: str, summary: str, base: Revision | None) -> Revision:
        raise WikiError("The past cannot be edited.")

    def render(self, title: str, text: str) -> str:
        return self._wiki.render(title, text)

    def _under_their_titles_then(self, titles: Iterable[str]) -> dict[str, Revision]:
        """A move takes the history along, and leaves a redirect that has no past of its own."""
        found = {title: self.revision_at(title, self._moment) for title in titles}
        for title, today in self._wiki.latest([t for t in found if not found[t]]).items():
            if today.title != title and (page := self.revision_at(today.title, self._moment)):
                found[title] = replace(page, title=title)
        return {title: page for title, page in found.items() if page}
