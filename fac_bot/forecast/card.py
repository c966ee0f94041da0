"""What a model learned from, and how it did in its backtest."""

from dataclasses import asdict, dataclass, field
from datetime import date, datetime
from typing import Any

from fac_bot.util.times import from_iso, iso


@dataclass(frozen=True, slots=True)
class BrierScores:
    # The chosen families with trees, the tally alone, and the rate of passing alone.
    recipe: float
    tally: float
    base_rate: float


@dataclass(frozen=True, slots=True)
class CallCounts:
    made: int
    wrong: int


@dataclass(frozen=True, slots=True)
class CalibrationBin:
    forecast: float
    passed: float
    steps: int


@dataclass(frozen=True, slots=True)
class Card:
    discussions: int
    passed: int
    first_opened: date
    last_closed: date
    families: list[str]
    trees: bool
    brier: BrierScores
    first_calls: CallCounts
    calibration: list[CalibrationBin]
    # The number of discussions from each source.
    sources: dict[str, int] = field(default_factory=dict)
    trained: datetime | None = None

    def as_saved(self) -> dict[str, Any]:
        saved = asdict(self)
        saved["from"], saved["to"] = str(saved.pop("first_opened")), str(saved.pop("last_closed"))
        return saved | {"trained": self.trained and iso(self.trained)}

    @classmethod
    def from_saved(cls, saved: dict[str, Any]) -> "Card":
        return cls(
            **{name: saved[name] for name in ("discussions", "passed", "families", "trees")},
            first_opened=date.fromisoformat(saved["from"]),
            last_closed=date.fromisoformat(saved["to"]),
            brier=BrierScores(**saved["brier"]),
            first_calls=CallCounts(**saved["first_calls"]),
            calibration=[CalibrationBin(**tenth) for tenth in saved["calibration"]],
            sources=dict(saved["sources"]),
            trained=saved["trained"] and from_iso(saved["trained"]),
        )
