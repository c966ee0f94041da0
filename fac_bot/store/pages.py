"""The last text seen of each watched page, and facts about the nominated articles."""

import json
import zlib
from collections.abc import Collection, Mapping
from datetime import datetime
from typing import NamedTuple

from fac_bot.store.database import Database
from fac_bot.times import from_iso, iso
from fac_bot.wiki import Revision


class ArticleFacts(NamedTuple):
    fetched: datetime
    # None if there is no such article.
    title: str | None = None
    description: str | None = None
    words: int | None = None


class Pages:
    def __init__(self, db: Database) -> None:
        self._db = db

    def watched(self) -> dict[str, Revision | None]:
        """By the title asked for. None is a page known to be missing."""
        return {
            asked: None
            if title is None
            else Revision(
                title, page, number, from_iso(time), text and zlib.decompress(text).decode()
            )
            for asked, title, page, number, time, text in self._db.rows("SELECT * FROM pages")
        }

    def remember(self, pages: Mapping[str, Revision | None]) -> None:
        rows = [(asked, *_columns(page)) for asked, page in pages.items()]
        self._db.run_each("INSERT OR REPLACE INTO pages VALUES (?, ?, ?, ?, ?, ?)", rows)

    def articles(self) -> dict[str, ArticleFacts]:
        rows = self._db.rows("SELECT * FROM articles")
        return {asked: ArticleFacts(from_iso(fetched), *rest) for asked, fetched, *rest in rows}

    def remember_articles(self, articles: Mapping[str, ArticleFacts]) -> None:
        rows = [(asked, iso(facts.fetched), *facts[1:]) for asked, facts in articles.items()]
        self._db.run_each("INSERT OR REPLACE INTO articles VALUES (?, ?, ?, ?, ?)", rows)

    def keep_only(self, pages: Collection[str], articles: Collection[str]) -> None:
        for table, kept in (("pages", pages), ("articles", articles)):
            self._db.run(
                f"DELETE FROM {table} WHERE asked NOT IN (SELECT value FROM json_each(?))",
                json.dumps(list(kept)),
            )


def _columns(page: Revision | None) -> tuple[object, ...]:
    if page is None:
        return (None,) * 5
    text = None if page.text is None else zlib.compress(page.text.encode(), 1)
    return page.title, page.page_id, page.id, iso(page.time), text
