"""How the groups compare with what the closers did."""

from dataclasses import dataclass
from typing import Any, Literal

# Closed the other way; closed that way, but after more than a week; closed without a call.
MissKind = Literal["other way", "early", "not called"]


@dataclass(frozen=True, slots=True)
class WayCounts:
    """Of the discussions that were called ready to close one way, or were closed that way."""

    called: int
    # These three add up to `called`. The week runs from the first step with the call.
    within_a_week: int
    later: int
    other_way: int
    closed: int
    # Those of `closed` that had the call at their last step.
    on_the_eve: int


@dataclass(frozen=True, slots=True)
class Miss:
    title: str
    kind: MissKind
    why: str


@dataclass(frozen=True, slots=True)
class Agreement:
    discussions: int
    # Those with no step in the day before their close. They count in no `WayCounts.closed`.
    no_eve: int
    promote: WayCounts
    archive: WayCounts
    # The baseline rule's calls to promote.
    baseline: WayCounts
    misses: list[Miss]

    @classmethod
    def from_saved(cls, saved: dict[str, Any]) -> "Agreement":
        return cls(
            saved["discussions"],
            saved["no_eve"],
            promote=WayCounts(**saved["promote"]),
            archive=WayCounts(**saved["archive"]),
            baseline=WayCounts(**saved["baseline"]),
            misses=[Miss(**miss) for miss in saved["misses"]],
        )
