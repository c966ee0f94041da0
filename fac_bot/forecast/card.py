"""What a model learned from, and how it did in its backtest."""

from dataclasses import asdict, dataclass, field
from datetime import date, datetime
from typing import Any

from fac_bot.forecast.agreement import Agreement
from fac_bot.util.times import from_iso, iso

# In standard errors. Chance gives such a lead about once in 700 backtests.
CLEAR_LEAD = 3


@dataclass(frozen=True, slots=True)
class BrierScores:
    # The chosen families, the tally alone, and the rate of passing alone.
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
class Contest:
    """The Brier scores of the closing forecast and of the rates of each group alone."""

    forecast: float
    group_rates: float
    # The standard error of their difference.
    error: float

    @property
    def is_won(self) -> bool:
        return self.group_rates - self.forecast > CLEAR_LEAD * self.error


@dataclass(frozen=True, slots=True)
class ClosingBacktest:
    discussions: int
    each_way: Contest
    # Knowing who will pass is enough to win `each_way`. This takes knowing when.
    either_way: Contest

    @property
    def is_won(self) -> bool:
        return self.each_way.is_won and self.either_way.is_won

    @classmethod
    def from_saved(cls, saved: dict[str, Any]) -> "ClosingBacktest":
        contests = Contest(**saved["each_way"]), Contest(**saved["either_way"])
        return cls(saved["discussions"], *contests)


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
    # When the earliest of its latest discussions closed, taking enough of them to know the times.
    current_until: date
    # The terms on which it was learned. Format 1 does not give them.
    offered: list[str] = field(default_factory=list)
    wrong_call_rate: float | None = None
    # By how much each family lowered the Brier score of the linear model when it was added.
    gains: dict[str, float] = field(default_factory=dict)
    # Why it took the place of an older model, if there was one.
    succession: str = ""
    # The number of discussions from each source.
    sources: dict[str, int] = field(default_factory=dict)
    trained: datetime | None = None
    # For a process with groups: the settings that they rested on, and what came of them.
    customs: dict[str, Any] = field(default_factory=dict)
    agreement: Agreement | None = None
    closing: ClosingBacktest | None = None

    def as_saved(self) -> dict[str, Any]:
        saved = asdict(self)
        saved["from"], saved["to"] = str(saved.pop("first_opened")), str(saved.pop("last_closed"))
        saved["current_until"] = str(self.current_until)
        return saved | {"trained": self.trained and iso(self.trained)}

    @classmethod
    def from_saved(cls, saved: dict[str, Any]) -> "Card":
        agreement, closing = saved.get("agreement"), saved.get("closing")
        return cls(
            **{name: saved[name] for name in ("discussions", "passed", "families", "trees")},
            first_opened=date.fromisoformat(saved["from"]),
            last_closed=date.fromisoformat(saved["to"]),
            brier=BrierScores(**saved["brier"]),
            first_calls=CallCounts(**saved["first_calls"]),
            calibration=[CalibrationBin(**tenth) for tenth in saved["calibration"]],
            current_until=date.fromisoformat(saved.get("current_until", saved["to"])),
            offered=list(saved.get("offered", ())),
            wrong_call_rate=saved.get("wrong_call_rate"),
            gains=dict(saved.get("gains", {})),
            succession=str(saved.get("succession", "")),
            sources=dict(saved["sources"]),
            trained=saved["trained"] and from_iso(saved["trained"]),
            customs=dict(saved.get("customs", {})),
            agreement=Agreement.from_saved(agreement) if agreement else None,
            closing=ClosingBacktest.from_saved(closing) if closing else None,
        )
