"""Lays the report out as tables of plain text, for the wiki page and the terminal alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from fac_bot.processes.cells import Cell, Table
from fac_bot.report.changes import news
from fac_bot.report.closes import agreement_in_words
from fac_bot.report.model_card import trained_on
from fac_bot.report.report import Part, Report
from fac_bot.util import words

_MOST_CHANGES = 25


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    tables: Sequence[Table]
    # Said in place of the tables when there are none.
    if_empty: str


def summary(report: Report) -> str:
    return " ".join(f"{part.process.name}: {_headline(part)}." for part in report.parts)


def cautions(report: Report) -> list[str]:
    """What must be read before any verdict is trusted."""
    alarms = (part.alarm for part in report.parts if part.alarm)
    return [
        *(f"Take care: {alarm}. Check each verdict by hand." for alarm in alarms),
        *report.caveats,
    ]


def _headline(part: Part) -> str:
    process = part.process
    if any(page.title == process.index for page in part.unread):
        return f"the list of {process.noun}s could not be read"
    still_open = sum(not entry.assessment.discussion.outcome for entry in part.entries)
    counted = words.count(still_open + len(part.unread), f"open {process.noun}")
    return counted + process.headline([entry.assessment.verdict.status for entry in part.entries])


def sections(report: Report) -> list[Section]:
    found = []
    for part in report.parts:
        process = part.process
        unread = [[Cell(page.title), Cell(page.cause)] for page in part.unread]
        tables = [
            *process.tables(part.entries, report.time),
            Table("Could not be read", ("Page", "Why"), unread),
        ]
        if_empty = f"No {process.noun} is open at present."
        found.append(Section(process.heading, [t for t in tables if t.rows], if_empty))
    return found


def changes(report: Report) -> list[str]:
    """A line for each discussion that changed in the last day, the latest first."""
    lines = news(report.changes)
    more = len(lines) - _MOST_CHANGES
    return lines[:_MOST_CHANGES] + ([f"and {more} more"] if more > 0 else [])


def record(report: Report) -> list[str]:
    """For each process, how the bot's first calls and groups have fared, and its model's data."""
    lines = []
    for part in report.parts:
        process, calls, model = part.process, part.first_calls, part.model
        fared = (
            f"{calls.right:,} of {words.count(calls.made, 'first call')} proved right."
            if calls.made
            else "no discussion with a first call has closed yet."
        )
        learned = (
            f"The model was trained on {trained_on(model, process)}."
            if model
            else "There is no model yet, so verdicts rest on the checklist alone."
        )
        lines.append(f"{process.name}: {fared} {learned}")
        if model and (agreement := model.card.agreement) and process.forecaster.grouping:
            lines.append(
                f"{process.name}: the checklist was replayed on the "
                f"{words.count(agreement.discussions, process.noun)} that closed last before "
                f"{words.day(model.card.trained or report.time)}, with the settings of that day. "
                f"{agreement_in_words(agreement, process.forecaster.grouping.rule)}"
            )
    return lines
