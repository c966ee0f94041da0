"""Turns a closed page's history into a summary: the page as it stood at each step."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from fac_bot.archive import Haul
from fac_bot.discussion import parse
from fac_bot.discussion.model import Discussion, Kind, Outcome
from fac_bot.discussion.rfa import LENGTH, plausible
from fac_bot.errors import BotError
from fac_bot.features.summary import steps, summary_of_pages
from fac_bot.processes import PROCESSES
from fac_bot.store import Store
from fac_bot.times import DAY, HOUR
from fac_bot.wiki import Revision

_CLOSED_WITHIN = 7 * DAY
Texts = Callable[[Collection[int]], dict[int, str]]


@dataclass(frozen=True, slots=True)
class Closed:
    kind: Kind
    outcome: Outcome
    # Oldest first. Their text is asked for only where it is needed.
    history: Sequence[Revision]
    # An export may hold only the last revision of a page; a live wiki gives them all.
    is_whole: bool = False


def read(page: Revision, kind: Kind) -> Discussion | None:
    try:
        return None if page.text is None else parse(page.text, kind, page.title)
    except BotError:
        return None


def ended(discussion: Discussion, page: Revision) -> datetime:
    """When a closed page says that it closed, or else when it was last signed or edited."""
    opened = discussion.opened
    if discussion.closed and opened and opened <= discussion.closed:
        return discussion.closed
    if discussion.kind == "rfa" and (
        cast := plausible([s.time for s in discussion.stances if s.time])
    ):
        return max(cast)
    return discussion.last_comment(page.time + DAY) or page.time


def archive(store: Store, group: Sequence[Closed], texts: Texts, haul: Haul) -> None:
    """Archive a few discussions at once, so that their revisions share requests."""
    known = texts([closed.history[-1].id for closed in group])
    plans = [_Plan(closed, known) for closed in group]
    for wanted in (_Plan.early_revision, _Plan.step_revisions):
        known |= texts([r.id for plan in plans for r in wanted(plan) if r.id not in known])
    for plan in plans:
        plan.store(store, haul)


def refresh(store: Store) -> int:
    """Read again, with no request, what an earlier reader summarised. Gives how many."""
    outdated = store.archive.outdated()
    for number, kind, outcome, source in outdated:
        if revisions := store.archive.revisions(number):
            closed = Closed(kind, outcome, revisions, is_whole=source == "revisions")
            _Plan(closed, {r.id: r.text for r in revisions if r.text is not None}).store(
                store, Haul()
            )
    return len(outdated)


class _Plan:
    """Which revisions of one discussion are wanted. `known` gains their text between the calls."""

    def __init__(self, closed: Closed, known: dict[int, str]) -> None:
        self._closed, self._known = closed, known
        self._readings: dict[int, Discussion | None] = {}
        self._page = closed.history[-1]
        self._last = self._read(self._page)
        self._end = ended(self._last, self._page) if self._last else None
        if self._last and self._end and self._end != self._last.closed:
            # The page gives no closing time, so take it to be open until the edits stopped.
            edits = self._standing_at(self._end + _CLOSED_WITHIN)
            self._end = max([self._end, *(revision.time for revision in edits)])

    def early_revision(self) -> list[Revision]:
        """A closed RfA no longer shows its scheduled end, which dates its opening."""
        if self._closed.kind != "rfa" or not (self._last and self._last.opened):
            return []
        return self._standing_at(self._last.opened + HOUR)

    def step_revisions(self) -> list[Revision]:
        return [revision for _, revision in self._steps()]

    def store(self, store: Store, haul: Haul) -> None:
        opened, end = self._opened(), self._end
        if not (self._last and opened and end):
            haul.unreadable += 1
            return
        seen, kept = [], self.early_revision()
        for age, revision in self._steps():
            discussion = self._read(revision)
            if discussion and discussion.outcome:
                end = min(end, revision.time)
                break
            # A blanked page is vandalism, and a hidden one cannot be read.
            if discussion and discussion.comments:
                seen.append((age, discussion))
                kept.append(revision)
        summary = summary_of_pages(opened, seen, self._last)
        summary = replace(summary, closed=max(end, opened), outcome=self._closed.outcome)
        chosen = {r.id: r for r in sorted([*kept, self._page], key=lambda r: r.time)}
        revisions = [replace(r, text=self._known.get(r.id)) for r in chosen.values()]
        whole = self._closed.is_whole or len(self._closed.history) > 1
        haul.stored(store.archive.add(summary, "revisions" if whole else "page", revisions))

    def _opened(self) -> datetime | None:
        first = self._last.opened if self._last else None
        for revision in self.early_revision():
            early = self._read(revision)
            # Some requests had two days of discussion before the first vote.
            if (
                first
                and early
                and (end := early.scheduled_end)
                and abs(end - LENGTH - first) < 3 * DAY
            ):
                return end - LENGTH
        return first or (self._end and min(self._end, self._closed.history[0].time))

    def _steps(self) -> Iterator[tuple[float, Revision]]:
        if (opened := self._opened()) and self._end:
            kind = self._closed.kind
            for age in steps(kind, opened, min(self._end, opened + PROCESSES[kind].horizon)):
                for revision in self._standing_at(opened + age * HOUR):
                    yield float(age), revision

    def _standing_at(self, moment: datetime) -> list[Revision]:
        later = bisect_right(self._closed.history, moment, key=lambda revision: revision.time)
        return list(self._closed.history[max(later - 1, 0) : later])

    def _read(self, revision: Revision) -> Discussion | None:
        if revision.id not in self._readings:
            page = replace(revision, text=self._known.get(revision.id))
            self._readings[revision.id] = read(page, self._closed.kind)
        return self._readings[revision.id]
