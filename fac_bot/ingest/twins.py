"""A data set has no titles, so its elections are known by their candidate and their votes."""

from fac_bot.features.summary import Summary
from fac_bot.store import Store
from fac_bot.util.times import DAY
from fac_bot.util.titles import folded

_OPENED_WITHIN = 15 * DAY


def twins_of(store: Store, summary: Summary, untitled_only: bool) -> list[int]:
    """The archived discussions that are this one, as another source gave it."""
    span = summary.opened - _OPENED_WITHIN, summary.opened + _OPENED_WITHIN
    name = folded(summary.subject)
    return [
        number
        for number, subject in store.archive.opened_between(summary.kind, *span, untitled_only)
        if _same_name(name, folded(subject))
        if (other := store.archive.summary(number)) and _share_their_votes(summary, other)
    ]


def _same_name(one: str, other: str) -> bool:
    """wiki-Elec cuts some names at the first space."""
    return one == other or one.startswith(f"{other} ") or other.startswith(f"{one} ")


def _share_their_votes(one: Summary, other: Summary) -> bool:
    def votes(summary: Summary) -> set[tuple[str, float]]:
        start = summary.opened.timestamp() / 60
        return {(b.user.partition(" ")[0], round(start + 60 * b.cast, 0)) for b in summary.final}

    ours, theirs = votes(one), votes(other)
    return 2 * len(ours & theirs) >= max(1, min(len(ours), len(theirs)))
