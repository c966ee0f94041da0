"""How many discussions a backfill or an import added, and why it left the others out."""

from collections.abc import Collection
from dataclasses import dataclass

from fac_bot.discussion.model import Outcome
from fac_bot.processes.claims import agreed
from fac_bot.util.words import count


@dataclass(slots=True)
class ImportCounts:
    added: int = 0
    known: int = 0
    no_outcome: int = 0
    contradictory: int = 0
    unreadable: int = 0
    edges: int = 0

    def outcome_of(self, claims: Collection[Outcome | None]) -> Outcome | None:
        """The outcome on which the claims agree. Where there is none, it counts why."""
        outcome = agreed(claims)
        self.no_outcome += not any(claims)
        self.contradictory += outcome is None and any(claims)
        return outcome

    def note_stored(self, is_new: bool) -> None:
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
