"""The nominations' part of the report: their groups and their rows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import get_args

from fac_bot.config.settings import Settings
from fac_bot.discussion.model import Scope
from fac_bot.processes.assessment import Entry
from fac_bot.processes.cells import Cell, Link, Table, forecast_cell, revision_link, verdict_cell
from fac_bot.processes.fac import titles
from fac_bot.processes.fac.checklist import Status
from fac_bot.processes.fac.model import CHECK_NAMES, Nomination
from fac_bot.processes.fac.verdict import NominationVerdict
from fac_bot.util import words
from fac_bot.util.times import HOUR

_NAMES = (
    "Article",
    "Verdict",
    "Supports",
    "Opposes",
    "Reviews",
    "Forecast",
    "Age",
    "Last activity",
)
_GROUPS: dict[Status, str] = {
    "promote": "Enough deliberation to promote",
    "archive": "Stalled or likely to be archived",
    "contested": "Contested",
    "waiting": "Waiting for someone",
    "needs": "Needs an image review, a source review or more reviewers",
    "under way": "Under way",
    "closed": "Closed but still listed",
}
_IN_THE_SUMMARY: dict[Status, str] = {
    "promote": "with enough deliberation to promote",
    "archive": "stalled or likely to be archived",
    "contested": "contested",
    "waiting": "waiting for someone",
    "needs": "in need of reviewers",
}


def tables(entries: Sequence[Entry[Nomination]], now: datetime) -> Iterator[Table]:
    oldest_first = sorted(entries, key=lambda entry: entry.assessment.discussion.opened or now)
    for status, heading in _GROUPS.items():
        group = [entry for entry in oldest_first if entry.assessment.verdict.status == status]
        yield Table(heading, _NAMES, [_row(entry, now) for entry in group])


def headline(statuses: Sequence[str]) -> str:
    parts = [f"{n} {what}" for s, what in _IN_THE_SUMMARY.items() if (n := statuses.count(s))]
    return f": {', '.join(parts)}" if parts else ""


def guide(settings: Settings) -> list[str]:
    return [
        f"A nomination has been heard with {settings.fac_supports} supports of its content, the "
        f"customary reviews, no open oppose and {settings.fac_days:g} days behind it, when it is "
        "nobody's turn and nothing is unsure; or when there are grounds to archive it.",
        "A review is “given” when it has made points and no more. It meets the minimum once they "
        "are answered, unless its reviewer holds it back. A nominator's own support, a struck "
        "stance and a leaning are not counted.",
    ]


def _row(entry: Entry[Nomination], now: datetime) -> list[Cell]:
    discussion = entry.assessment.discussion
    last = discussion.last_comment(now)
    people = (
        words.count(len(discussion.nominators), "nominator"),
        words.count(len(discussion.participants | set(discussion.nominators)), "participant"),
    )
    reviews = [
        f"{CHECK_NAMES[check].removesuffix(' review').capitalize()}: {review.result}"
        for check, review in discussion.reviews.items()
        if check != "spot-check" or review.result != "absent"
    ]
    opened = discussion.opened or now
    return [
        _article(entry),
        _verdict(entry),
        _supports(discussion),
        _opposes(discussion, now),
        Cell("\n".join(reviews), sort=sum(review.met for review in discussion.reviews.values())),
        forecast_cell(entry),
        Cell(words.span(now - opened), [f"since {words.day(opened)}"], (now - opened) // HOUR),
        Cell(words.minute(last) if last else "none", people, int(last.timestamp()) if last else 0),
    ]


def _verdict(entry: Entry[Nomination]) -> Cell:
    verdict = entry.assessment.verdict
    action = "promote" if verdict.lean == "pass" else "archive"
    is_urgent = isinstance(verdict, NominationVerdict) and verdict.urgent
    not_yet = "Not yet, and urgent" if is_urgent else "Not yet"
    cell = verdict_cell(entry, not_yet, f"Sufficient, to {action}")
    # These matter from the first day, and not only once it is ready.
    notes = [n for n in entry.assessment.discussion.background.notes if n not in cell.details]
    return replace(cell, details=[*cell.details, *notes])


def _article(entry: Entry[Nomination]) -> Cell:
    facts, attempt = entry.article, titles.attempt_of(entry.page.title)
    size = [f"about {facts.words:,} words"] if facts and facts.words else []
    details = [facts.description or "" if facts else "", ", ".join([*size, f"attempt {attempt}"])]
    links = [Link(entry.page.title, "nomination"), revision_link(entry)]
    target = facts.title if facts else None
    return Cell(
        entry.subject, list(filter(None, details)), entry.subject, target, links, strong=True
    )


def _supports(discussion: Nomination) -> Cell:
    scopes = [f"{n} {scope}" for scope in get_args(Scope) if (n := discussion.supports(scope))]
    details = [", ".join(scopes)] if scopes else []
    total = discussion.tally.support
    return Cell(str(total), details + _leaning(discussion, "support"), total)


def _opposes(discussion: Nomination, now: datetime) -> Cell:
    details = [
        (f"{words.span(now - oppose.time)} old, " if oppose.time else "")
        + ("answered" if oppose.answered else "not answered")
        for oppose in discussion.opposes
    ]
    return Cell(str(len(details)), details + _leaning(discussion, "oppose"), len(details))


def _leaning(discussion: Nomination, side: str) -> list[str]:
    leaning = sum(stance.side == side for stance in discussion.leanings)
    return [f"{leaning} leaning, not counted"] if leaning else []
