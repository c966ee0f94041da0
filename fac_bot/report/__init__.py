"""The report, and its three forms: the wiki page, the JSON subpage and the terminal view."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from fac_bot.discussion import titles
from fac_bot.discussion.model import Check, Kind
from fac_bot.forecast.assess import Assessment
from fac_bot.forecast.model import Model
from fac_bot.forecast.verdict import UNSETTLED
from fac_bot.store.discussions import Standing
from fac_bot.store.pages import ArticleFacts
from fac_bot.store.record import Calls, Change
from fac_bot.wiki import Revision

CHECK_NAMES: dict[Check, str] = {
    "image": "image review",
    "source": "source review",
    "spot-check": "spot-check",
}
_UNTOLD = ("limited supports", "forecast", "status", "verdict")
_SUFFICIENT = "sufficient deliberation"


@dataclass(frozen=True, slots=True)
class Entry:
    """One discussion that an index lists and that could be read."""

    page: Revision
    assessment: Assessment
    article: ArticleFacts | None = None
    # The forecasts on the record, oldest first.
    past_forecasts: Sequence[float] = ()

    @property
    def subject(self) -> str:
        return self.assessment.discussion.subject or titles.subject_of(self.page.title)


@dataclass(frozen=True, slots=True)
class Unread:
    """A listed page, or an index, that could not be read."""

    kind: Kind
    title: str
    cause: str


@dataclass(frozen=True, slots=True)
class Report:
    time: datetime
    entries: Sequence[Entry]
    unread: Sequence[Unread]
    changes: Sequence[Change]
    first_calls: Mapping[Kind, Calls]
    models: Mapping[Kind, Model | None]

    def of_kind(self, kind: Kind) -> list[Entry]:
        return [entry for entry in self.entries if entry.assessment.discussion.kind == kind]

    @property
    def state(self) -> str:
        """Changes when a count, review, status or verdict does, and not with time alone."""
        rows = sorted((e.page.title, list(standing(e.assessment).values())) for e in self.entries)
        unread = sorted((page.title, page.cause) for page in self.unread)
        return hashlib.sha256(json.dumps([rows, unread]).encode()).hexdigest()[:16]


def standing(assessment: Assessment) -> Standing:
    """The facts that are worth an edit when they change."""
    discussion, verdict = assessment.discussion, assessment.verdict
    tally = discussion.tally
    missing = ("not yet settled" if lack in UNSETTLED else lack for lack in verdict.missing)
    return {
        "supports": str(tally.support),
        "opposes": str(tally.oppose),
        "neutrals": str(tally.neutral),
        **{CHECK_NAMES[check]: review.result for check, review in discussion.reviews.items()},
        "duplicates": str(len(discussion.duplicates)),
        "answered opposes": str(sum(oppose.answered for oppose in discussion.opposes)),
        "limited supports": str(tally.support - discussion.supports("content")),
        "forecast": assessment.withheld or "shown",
        "status": verdict.status,
        "verdict": "; ".join(missing) or _SUFFICIENT,
    }


def news(changes: Sequence[Change]) -> list[str]:
    """A line for each discussion, from its earliest change to its latest. The latest come first."""
    by_discussion = defaultdict(list)
    for change in sorted(changes, reverse=True):
        by_discussion[change.discussion].append(change)
    lines = []
    for latest, *earlier in by_discussion.values():
        before = (earlier[-1] if earlier else latest).before
        told = latest.event or ("listed" if before is None else _difference(before, latest.after))
        lines += [f"{latest.subject}: {told}"] if told else []
    return lines


def _difference(before: Standing, after: Standing) -> str:
    changed = [fact for fact, value in after.items() if before.get(fact, value) != value]
    told = [f"{fact} {before[fact]} → {after[fact]}" for fact in changed if fact not in _UNTOLD]
    if "verdict" in changed and (not told or after["verdict"] == _SUFFICIENT):
        told.append(after["verdict"])
    return ", ".join(told)
