"""What a sentence can do, and the interface of anything that tells."""

from typing import Literal, NamedTuple, Protocol, get_args

Act = Literal[
    # A stance: declared, leaned to or taken back; and a reviewer's call to withdraw.
    "support", "oppose", "neutral", "lean-support", "lean-oppose", "retract", "urge-withdrawal",
    # Where a review stands.
    "all-well", "finished", "not-yet", "fail", "more", "point",
    # A nominator's.
    "withdraw", "keep-open",
    # A coordinator's.
    "warning", "request", "recusal",
    # It tells of the writer's own check of these.
    "images", "sources", "spot-check",
]  # fmt: skip
ACTS: tuple[Act, ...] = get_args(Act)


class Meaning(NamedTuple):
    acts: frozenset[Act]
    # What it may also do. A doubt is shown as unsure, and never counts.
    doubts: frozenset[Act] = frozenset()


class Wording(Protocol):
    def __call__(self, sentence: str) -> Meaning:
        """`sentence` is as `sentences_of` gives it."""
