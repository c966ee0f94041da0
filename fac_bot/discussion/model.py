"""What a discussion says, as frozen values."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

Kind = Literal["fac", "rfa", "talk"]
Outcome = Literal["pass", "fail"]
Side = Literal["support", "oppose", "neutral"]
Strength = Literal["plain", "weak", "strong", "leaning"]
Scope = Literal["content", "image", "source"]
Check = Literal["image", "source", "spot-check"]
Result = Literal["absent", "given", "passed", "failed"]


@dataclass(frozen=True, slots=True)
class Comment:
    author: str | None
    time: datetime | None
    depth: int
    text: str


class Evidence(NamedTuple):
    """The line of the page that something was read from, counted from 1."""

    line: int
    text: str


@dataclass(frozen=True, slots=True)
class Stance:
    user: str | None
    side: Side
    time: datetime | None
    evidence: Evidence
    strength: Strength = "plain"
    scope: Scope = "content"
    answered: bool = False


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


class Tally(NamedTuple):
    support: int
    oppose: int
    neutral: int

    @property
    def share(self) -> float | None:
        """Supports over supports and opposes."""
        decided = self.support + self.oppose
        return self.support / decided if decided else None


@dataclass(frozen=True, slots=True)
class Discussion:
    kind: Kind
    title: str | None
    comments: tuple[Comment, ...]
    subject: str | None = None
    nominators: tuple[str, ...] = ()
    opened: datetime | None = None
    outcome: Outcome | None = None
    closed: datetime | None = None
    stances: tuple[Stance, ...] = ()
    withdrawal: Evidence | None = None
    # FAC only
    leanings: tuple[Stance, ...] = ()
    reviews: Mapping[Check, Review] = field(default_factory=dict)
    waits: tuple[Wait, ...] = ()
    first_nomination: bool = False
    # Those who opened a thread as a coordinator.
    coordinators: tuple[str, ...] = ()
    # RfA only
    scheduled_end: datetime | None = None
    on_hold: bool = False
    duplicates: tuple[str, ...] = ()
    bureaucratship: bool = False

    @property
    def tally(self) -> Tally:
        sides = Counter(stance.side for stance in self.stances)
        return Tally(sides["support"], sides["oppose"], sides["neutral"])

    @property
    def opposes(self) -> list[Stance]:
        return [stance for stance in self.stances if stance.side == "oppose"]

    @property
    def participants(self) -> set[str]:
        return {comment.author for comment in self.comments if comment.author}

    def supports(self, scope: Scope) -> int:
        return sum(s.side == "support" and s.scope == scope for s in self.stances)

    def last_comment(self, now: datetime, but: tuple[str, ...] = ()) -> datetime | None:
        """The latest signature up to `now`, leaving out the users in `but`."""
        times = (c.time for c in self.comments if c.time and c.time <= now and c.author not in but)
        return max(times, default=None)
