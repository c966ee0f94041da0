"""The folder that holds one bot's settings, database, models and logs."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from fac_bot.config.settings import Settings, load_settings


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
