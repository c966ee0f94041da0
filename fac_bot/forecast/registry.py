"""The saved models of a home, and which of them is in use."""

import logging
from functools import lru_cache
from pathlib import Path

from fac_bot.discussion.model import Kind
from fac_bot.errors import BotError
from fac_bot.files import write_atomically
from fac_bot.forecast.card import card_of
from fac_bot.forecast.model import Model
from fac_bot.processes import PROCESSES
from fac_bot.settings import Settings

log = logging.getLogger(__name__)

STARTERS = Path(__file__).with_name("starter")
_KEPT = 8


class Models:
    def __init__(self, folder: Path, settings: Settings) -> None:
        self._folder = folder
        self._pins: dict[Kind, str] = {"fac": settings.pin_fac, "rfa": settings.pin_rfa}

    def current(self, kind: Kind) -> Model | None:
        """The pinned model, or else the newest that can be read, or else the starter."""
        paths = self._saved(kind) + list(STARTERS.glob(f"{kind}-*.json"))
        if pin := self._pins[kind].removesuffix(".json"):
            if pinned := [path for path in paths if path.stem == pin]:
                return _load(pinned[0], pinned[0].stat().st_mtime_ns)
            there = ", ".join(path.stem for path in paths) or "none"
            raise BotError(f"pin_{kind} names {pin!r}, which is not among the models: {there}.")
        for path in paths:
            try:
                return _load(path, path.stat().st_mtime_ns)
            except BotError as error:
                log.warning("%s An earlier model is used.", error)
        return None

    def all_current(self) -> dict[Kind, Model | None]:
        return {kind: self.current(kind) for kind in PROCESSES}

    def save(self, model: Model) -> Path:
        """The model is in use from the moment that its file has its name."""
        path = self._folder / f"{model.name}.json"
        write_atomically(path.with_suffix(".md"), card_of(model))
        write_atomically(path, model.to_json())
        for old in self._saved(model.kind)[_KEPT:]:
            if old.stem != self._pins[model.kind].removesuffix(".json"):
                old.unlink()
                old.with_suffix(".md").unlink(missing_ok=True)
        return path

    def _saved(self, kind: Kind) -> list[Path]:
        return sorted(self._folder.glob(f"{kind}-[0-9]*.json"), reverse=True)


@lru_cache(maxsize=4)
def _load(path: Path, modified: int) -> Model:
    try:
        return Model.from_json(path.read_text("utf-8"))
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise BotError(f"{path} is not a model that can be read: {error}.") from None
