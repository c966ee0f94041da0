"""The folder that holds one bot's settings, database, models and logs."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from fac_bot.settings import Settings, load_settings

if TYPE_CHECKING:
    from fac_bot.wiki import Wiki


@dataclass(frozen=True)
class Home:
    path: Path
    api: str | None = None
    export: Path | None = None

    @property
    def database(self) -> Path:
        return self.path / "fac-bot.db"

    @property
    def models(self) -> Path:
        return self.path / "models"

    @property
    def logs(self) -> Path:
        return self.path / "logs"

    @property
    def poll_lock(self) -> Path:
        return self.path / "fac-bot.lock"

    @property
    def heartbeat(self) -> Path:
        return self.logs / "heartbeat"

    @cached_property
    def settings(self) -> Settings:
        return load_settings(self.path / "fac-bot.toml")

    def wiki(self) -> "Wiki":
        if self.export:
            from fac_bot.wiki.export import ExportWiki

            return ExportWiki.from_file(self.export)
        from fac_bot.wiki.live import LiveWiki

        return LiveWiki(self.path, self.api, self.settings.contact)
