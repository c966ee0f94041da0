"""Lays the report out as tables of plain text, for the wiki page and the terminal alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from fac_bot import words
from fac_bot.discussion import titles
from fac_bot.discussion.model import Kind
from fac_bot.forecast.card import trained_on
from fac_bot.forecast.verdict import FacStatus
from fac_bot.processes import PROCESSES
from fac_bot.report import Report, cells, news
from fac_bot.report.cells import Cell

GROUPS: dict[FacStatus, str] = {
    "promote": "Enough deliberation to promote",
    "archive": "Stalled or likely to be archived",
    "contested": "Contested",
    "waiting": "Waiting for someone",
    "needs": "Needs an image review, a source review or more reviewers",
    "under way": "Under way",
    "closed": "Closed but still listed",
}
_IN_THE_SUMMARY: dict[FacStatus, str] = {
    "promote": "with enough deliberation to promote",
    "archive": "stalled or likely to be archived",
    "contested": "contested",
    "waiting": "waiting for someone",
    "needs": "in need of reviewers",
}
_SECTIONS: dict[Kind, tuple[str, str]] = {
    "fac": ("Featured article candidates", "No nomination is open at present."),
    "rfa": ("Requests for adminship and bureaucratship", "No request is open at present."),
}
_MOST_CHANGES = 25


@dataclass(frozen=True, slots=True)
class Table:
    heading: str | None
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    tables: Sequence[Table]
    # Said in place of the tables when there are none.
    if_empty: str


def summary(report: Report) -> str:
    def is_open(kind: Kind) -> str:
        noun = "nomination" if kind == "fac" else "request"
        if any(page.title == titles.INDEXES[kind] for page in report.unread):
            return f"the list of {noun}s could not be read"
        listed = [e for e in report.of_kind(kind) if not e.assessment.discussion.outcome]
        unread = sum(page.kind == kind for page in report.unread)
        return words.count(len(listed) + unread, f"open {noun}")

    statuses = [entry.assessment.verdict.status for entry in report.entries]
    parts = [f"{n} {what}" for s, what in _IN_THE_SUMMARY.items() if (n := statuses.count(s))]
    ended = statuses.count("awaiting closure")
    return (
        f"FAC: {is_open('fac')}{': ' if parts else ''}{', '.join(parts)}. "
        f"RfA: {is_open('rfa')}{f', {ended} awaiting closure' if ended else ''}."
    )


def sections(report: Report) -> list[Section]:
    nominations = sorted(
        report.of_kind("fac"), key=lambda e: e.assessment.discussion.opened or report.time
    )
    tables: dict[Kind, list[Table]] = {"fac": [], "rfa": []}
    for status, heading in GROUPS.items():
        group = [entry for entry in nominations if entry.assessment.verdict.status == status]
        rows = [cells.nomination(entry, report.time) for entry in group]
        tables["fac"].append(Table(heading, cells.FAC_COLUMNS, rows))
    rows = [cells.request(entry, report.time) for entry in report.of_kind("rfa")]
    tables["rfa"].append(Table(None, cells.RFA_COLUMNS, rows))
    for kind, found in tables.items():
        rows = [[Cell(p.title), Cell(p.cause)] for p in report.unread if p.kind == kind]
        found.append(Table("Could not be read", ("Page", "Why"), rows))
    return [
        Section(heading, [table for table in tables[kind] if table.rows], if_empty)
        for kind, (heading, if_empty) in _SECTIONS.items()
    ]


def changes(report: Report) -> list[str]:
    """A line for each discussion that changed in the last day, the latest first."""
    lines = news(report.changes)
    more = len(lines) - _MOST_CHANGES
    return lines[:_MOST_CHANGES] + ([f"and {more} more"] if more > 0 else [])


def record(report: Report) -> list[str]:
    """For each process, how the bot's first calls have fared and what its model learned from."""
    lines = []
    for kind, process in PROCESSES.items():
        calls, model = report.first_calls[kind], report.models[kind]
        fared = (
            f"{calls.right:,} of {words.count(calls.made, 'first call')} proved right."
            if calls.made
            else "no discussion with a first call has closed yet."
        )
        learned = (
            f"The model was trained on {trained_on(model)}."
            if model
            else "There is no model yet, so verdicts rest on the checklist alone."
        )
        lines.append(f"{process.name}: {fared} {learned}")
    return lines
