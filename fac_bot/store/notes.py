"""Small facts about the bot itself, such as which wiki it reads and when it last polled."""

import json
from datetime import datetime
from typing import Any

from fac_bot.store.database import Database
from fac_bot.util.errors import BotError
from fac_bot.util.times import from_iso, iso


class Notes:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, key: str) -> Any:
        rows = self._db.rows("SELECT value FROM notes WHERE key = ?", key)
        return json.loads(rows[0][0]) if rows else None

    def time(self, key: str) -> datetime | None:
        return from_iso(value) if (value := self.get(key)) else None

    def set(self, **values: object) -> None:
        rows = [{"key": k, "value": json.dumps(value, default=iso)} for k, value in values.items()]
        self._db.table("notes").insert_all(rows, replace=True)

    def bind_to(self, wiki: str | None) -> None:
        """Page and revision numbers mean nothing on another wiki."""
        known = self.get("wiki")
        if wiki and known is None:
            self.set(wiki=wiki)
        elif wiki and known != wiki:
            raise BotError(f"This home belongs to {known}, not {wiki}. Use another --home.")
