"""Turns a closed page's history into a summary: the page as it stood at each step."""

from bisect import bisect_right
from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import Generic

from fac_bot.discussion.model import Outcome
from fac_bot.features.records import records_of
from fac_bot.features.summary import step_ages, summary_of_pages
from fac_bot.ingest.at_close import figures_of
from fac_bot.processes.process import D, Process
from fac_bot.processes.reading import Unreadable, containing_faults, read_or_none
from fac_bot.store.archive import Derived
from fac_bot.store.fetched import History
from fac_bot.util.times import DAY, HOUR
from fac_bot.wiki import Revision

_CLOSED_WITHIN = 7 * DAY


def ended(process: Process[D], closed: D, page: Revision) -> datetime:
    """A page that dates nothing ended with its last edit."""
    return process.close_of(closed, page.time + DAY) or page.time


class ClosedPage(Generic[D]):
    """Asks for the few texts that it needs, in stages: each tells which are needed next."""

    def __init__(self, process: Process[D], outcome: Outcome, history: History) -> None:
        self.process, self.outcome = process, outcome
        self._revisions, self._is_whole = list(history.revisions), history.is_whole
        self._times = [revision.time for revision in self._revisions]
        # By position in the history.
        self._readings: dict[int, D | None] = {}

    @property
    def history(self) -> History:
        return History(self._revisions, self._is_whole)

    def lacking(self) -> list[int]:
        """The revisions whose text is needed next; none, once it has them all."""
        for stage in (lambda: [-1], self._dating_position, lambda: self._step_positions.values()):
            if ids := [r.id for at in stage() if (r := self._revisions[at]).text is None]:
                return ids
        return []

    def supply(self, asked: Collection[int], texts: Mapping[int, str]) -> None:
        """A revision that was asked for and not given is hidden."""
        self._revisions = [
            replace(r, text=texts.get(r.id, "")) if r.id in asked else r for r in self._revisions
        ]

    def derive(self) -> Derived | None:
        """From the texts that it has. None if the closed page cannot be read."""
        last, opened, end = self._last, self._opened, self._end
        if not (last and opened and end):
            return None
        seen = []
        for age, position in self._step_positions.items():
            discussion = self._read(position)
            if discussion and discussion.outcome:
                end = min(end, self._times[position])
                break
            # A blanked page is vandalism, and a hidden one cannot be read.
            if discussion and discussion.comments:
                seen.append((age, discussion))
        end = max(end, opened)
        try:
            with containing_faults(self._revisions[-1]):
                figures = figures_of(self.process, self._revisions[-1], end, self.outcome)
                summary = summary_of_pages(opened, seen, last, self.process.forecaster.measure)
        except Unreadable:
            return None
        summary = replace(summary, closed=end, outcome=self.outcome)
        starts_late = not self._is_whole and self._times[0] > opened + self.process.step
        records = records_of(summary, self.process.length)
        lacks_revisions = starts_late or bool(self.lacking())
        return Derived(summary, records, self.history.source, lacks_revisions, figures)

    @cached_property
    def _last(self) -> D | None:
        last = len(self._revisions) - 1
        return self._read(last) if self._revisions[last].text else None

    @cached_property
    def _end(self) -> datetime | None:
        if self._last is None:
            return None
        end = ended(self.process, self._last, self._revisions[-1])
        if end == self._last.closed:
            return end
        # The page gives no closing time, so take it to be open until the edits stopped.
        return max([end, *(self._times[at] for at in self._position_at(end + _CLOSED_WITHIN))])

    def _dating_position(self) -> list[int]:
        """A history that starts later than the moment has only its first revision to offer."""
        moment = self._last and self.process.dating_moment(self._last)
        return (self._position_at(moment) or [0]) if moment else []

    @cached_property
    def _opened(self) -> datetime | None:
        if self._last is None or self._end is None:
            return None
        opened = self._last.opened
        for position in self._dating_position():
            if earlier := self._read(position):
                opened = self.process.opening(self._last, earlier)
        return opened or min(self._end, self._times[0])

    @cached_property
    def _step_positions(self) -> dict[float, int]:
        """By age."""
        if self._opened is None or self._end is None:
            return {}
        ages = step_ages(self.process.step, min(self._end - self._opened, self.process.horizon))
        return {
            age: position
            for age in ages.tolist()
            for position in self._position_at(self._opened + age * HOUR)
        }

    def _position_at(self, moment: datetime) -> list[int]:
        """Of the revision that was current then, if there was one."""
        later = bisect_right(self._times, moment)
        return [later - 1] if later else []

    def _read(self, position: int) -> D | None:
        # A text that was never fetched is stood in for by the one before, never by a later one.
        while position and self._revisions[position].text is None:
            position -= 1
        if position not in self._readings:
            self._readings[position] = read_or_none(self.process, self._revisions[position])
        return self._readings[position]
