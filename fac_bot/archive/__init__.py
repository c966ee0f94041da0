"""Brings closed discussions into the store, from a wiki, a dump or a data set."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any

from fac_bot.discussion.model import Outcome
from fac_bot.words import count

# Wraps a long loop, given what it is doing, to show how far it has got.
Progress = Callable[[Iterable[Any], str], Iterable[Any]]


def quietly(items: Iterable[Any], description: str) -> Iterable[Any]:
    return items


def agreed(claims: Iterable[Outcome | None]) -> Outcome | None:
    """The outcome, if every source that gives one gives the same. It is never guessed."""
    outcomes = {claim for claim in claims if claim}
    return outcomes.pop() if len(outcomes) == 1 else None


@dataclass(slots=True)
class Haul:
    added: int = 0
    known: int = 0
    no_outcome: int = 0
    contradictory: int = 0
    unreadable: int = 0
    edges: int = 0

    def agreed(self, claims: Collection[Outcome | None]) -> Outcome | None:
        """As `agreed`, and counts why there is none."""
        outcome = agreed(claims)
        self.no_outcome += not any(claims)
        self.contradictory += outcome is None and any(claims)
        return outcome

    def stored(self, is_new: bool) -> None:
        self.added += is_new
        self.known += not is_new

    def __str__(self) -> str:
        rest = {
            "already stored": self.known,
            "left out with no known outcome": self.no_outcome,
            "left out with contradictory outcomes": self.contradictory,
            "left out with no readable text or dates": self.unreadable,
            "edges added to the talk graph": self.edges,
        }
        parts = [f"{number:,} {what}" for what, number in rest.items() if number]
        return "; ".join([f"{count(self.added, 'discussion')} added", *parts])
