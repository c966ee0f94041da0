"""The last text seen of each watched page, and facts about the nominated articles."""

import json
import zlib
from collections.abc import Collection, Mapping
from typing import Any

from fac_bot.discussion.articles import ArticleFacts
from fac_bot.store.database import Database
from fac_bot.util.times import from_iso, iso
from fac_bot.wiki import Revision


class Pages:
    def __init__(self, db: Database) -> None:
        self._db = db

    def watched(self) -> dict[str, Revision | None]:
        """By the title asked for. None is a page known to be missing."""
        return {row["asked"]: _page(row) for row in self._db.query("SELECT * FROM pages")}

    def get(self, asked: str) -> Revision | None:
        rows = self._db.query("SELECT * FROM pages WHERE asked = ?", [asked])
        return next(map(_page, rows), None)

    def remember(self, pages: Mapping[str, Revision | None]) -> None:
        rows = [{"asked": asked} | _row(page) for asked, page in pages.items()]
        with self._db.transaction():
            self._db.table("pages").insert_all(rows, replace=True)

    def articles(self) -> dict[str, ArticleFacts]:
        return {
            row.pop("asked"): ArticleFacts(from_iso(row.pop("fetched")), **row)
            for row in self._db.query("SELECT * FROM articles")
        }

    def remember_articles(self, articles: Mapping[str, ArticleFacts]) -> None:
        rows = [
            facts._asdict() | {"asked": asked, "fetched": iso(facts.fetched)}
            for asked, facts in articles.items()
        ]
        self._db.table("articles").insert_all(rows, replace=True)

    def keep_only(self, pages: Collection[str], articles: Collection[str]) -> None:
        for table, kept in (("pages", pages), ("articles", articles)):
            self._db.table(table).delete_where(
                "asked NOT IN (SELECT value FROM json_each(?))", [json.dumps(list(kept))]
            )


def _row(page: Revision | None) -> dict[str, object]:
    if page is None:
        return dict.fromkeys(("title", "page_id", "revision_id", "time", "text"))
    return {
        "title": page.title,
        "page_id": page.page_id,
        "revision_id": page.id,
        "time": iso(page.time),
        "text": None if page.text is None else zlib.compress(page.text.encode(), 1),
    }


def _page(row: dict[str, Any]) -> Revision | None:
    if row["title"] is None:
        return None
    text = row["text"] and zlib.decompress(row["text"]).decode()
    return Revision(row["title"], row["page_id"], row["revision_id"], from_iso(row["time"]), text)
