"""What a featured article nomination says, beyond what any discussion does."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from fac_bot.discussion.model import Discussion, Evidence

Check = Literal["image", "source", "spot-check"]
Result = Literal["absent", "given", "passed", "failed"]
CHECK_NAMES: dict[Check, str] = {
    "image": "image review",
    "source": "source review",
    "spot-check": "spot-check",
}


@dataclass(frozen=True, slots=True)
class Review:
    result: Result = "absent"
    reviewer: str | None = None
    evidence: Evidence | None = None

    @property
    def met(self) -> bool:
        return self.result in ("given", "passed")


@dataclass(frozen=True, slots=True)
class Wait:
    """Something left open by `user`. A `question` matters only if they are a coordinator."""

    user: str
    reason: Literal["promised", "unfinished", "question", "coordinator's question"]
    time: datetime
    evidence: Evidence


@dataclass(frozen=True, slots=True)
class Nomination(Discussion):
    reviews: Mapping[Check, Review] = field(
        default_factory=lambda: dict.fromkeys(CHECK_NAMES, Review())
    )
    waits: tuple[Wait, ...] = ()
    first_nomination: bool = False
    # Those who opened a thread as a coordinator.
    coordinators: tuple[str, ...] = ()
