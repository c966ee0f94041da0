"""Holds the reading of each closed nomination against what its coordinator did."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from fac_bot.config.settings import Settings
from fac_bot.processes.fac.model import Nomination
from fac_bot.util import words

if TYPE_CHECKING:
    from fac_bot.processes.auditing import Doubt, VerdictAtClose
    from fac_bot.store.archive import Case, Figures

# An archive shows a custom once this share of a year's promotions keep it, and they are this many.
_USUAL, _ENOUGH = 0.75, 10


class _Custom(NamedTuple):
    # A year by which it had surely taken hold on English Wikipedia: an estimate, on the late side.
    since: int
    # How a promotion falls short of it, if it does.
    breach: "Callable[[Figures, Settings], str | None]"


def figures(nomination: Nomination) -> dict[str, int]:
    checks = nomination.reviews
    return {
        "supports": nomination.supports("content"),
        "opposes": len(nomination.opposes),
        "image": checks["image"].met,
        "source": checks["source"].met,
    }


def doubts(
    cases: "Sequence[Case]", settings: Settings, verdict_at_close: "VerdictAtClose"
) -> "Iterator[Doubt]":
    promoted = [case for case in cases if case.outcome == "pass"]
    for custom in _CUSTOMS:
        since = _first_year(custom, promoted, settings)
        for case in promoted:
            if case.closed.year >= since and (breach := custom.breach(case.figures, settings)):
                yield case, f"promoted, but reads as {breach}"
    for case in cases:
        if case.outcome == "fail" and _has_the_numbers(case.figures, settings):
            verdict = verdict_at_close(case)
            if verdict and verdict.status == "promote":
                yield case, "archived, but reads as ready to promote"


def may_be_a_custom(case: "Case", settings: Settings) -> bool:
    """A promotion may lack a check or a third support, but not all support, nor be opposed."""
    read = case.figures
    if case.outcome != "pass" or not read or read["times with no author"]:
        return False
    return not (_unsupported(read, settings) or _opposed(read, settings))


def _first_year(custom: _Custom, promoted: "Sequence[Case]", settings: Settings) -> int:
    """A custom never lapses, or a reader that failed on a whole year would excuse itself."""
    kept = defaultdict(list)
    for case in promoted:
        kept[case.closed.year].append(not custom.breach(case.figures, settings))
    usual = (y for y, k in kept.items() if len(k) >= _ENOUGH and sum(k) >= _USUAL * len(k))
    return min([custom.since, *usual])


def _has_the_numbers(read: "Figures", settings: Settings) -> bool:
    return read["supports"] >= settings.fac_supports and not _opposed(read, settings)


def _unsupported(read: "Figures", settings: Settings) -> str | None:
    return "having no support" if settings.fac_supports and not read["supports"] else None


def _short_of_supports(read: "Figures", settings: Settings) -> str | None:
    is_short = 0 < read["supports"] < settings.fac_supports
    return f"having only {words.spelled(read['supports'], 'support')}" if is_short else None


def _opposed(read: "Figures", settings: Settings) -> str | None:
    is_opposed = read["opposes"] > settings.fac_opposes
    return f"having {words.spelled(read['opposes'], 'standing oppose')}" if is_opposed else None


def _no_image_review(read: "Figures", settings: Settings) -> str | None:
    return "short of an image review" if settings.fac_image_review and not read["image"] else None


def _no_source_review(read: "Figures", settings: Settings) -> str | None:
    return "short of a source review" if settings.fac_source_review and not read["source"] else None


_CUSTOMS = (
    _Custom(2001, _unsupported),
    _Custom(2010, _short_of_supports),
    _Custom(2010, _opposed),
    _Custom(2011, _no_image_review),
    _Custom(2016, _no_source_review),
)
