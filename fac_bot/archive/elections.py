"""Reads SNAP's two data sets of RfA votes, wiki-Elec and wiki-RfA."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from statistics import median_low

from fac_bot.discussion.model import Outcome
from fac_bot.discussion.rfa import LENGTH, plausible
from fac_bot.discussion.timestamps import first_stamp, time_of
from fac_bot.features.summary import Summary, summary_of_votes
from fac_bot.times import from_iso

_SIGNS = {"1": 1, "0": 0, "-1": -1}
_ELEC_OUTCOMES: dict[str, Outcome] = {"1": "pass", "0": "fail"}
_RFA_OUTCOMES: dict[str, Outcome] = {"1": "pass", "-1": "fail"}


class BadLine(ValueError):
    def __init__(self, number: int, line: str) -> None:
        super().__init__(f"line {number} cannot be read: {line.strip()[:60]!r}")


@dataclass(slots=True)
class Election:
    outcome: Outcome
    candidate: str = ""
    nominators: list[str] = field(default_factory=list)
    votes: list[tuple[str, int, datetime | None]] = field(default_factory=list)

    @property
    def times(self) -> list[datetime]:
        return plausible([time for _, _, time in self.votes if time])

    def summary(self) -> Summary | None:
        """The first and last vote stand in for the opening and the close."""
        if not (times := self.times) or not self.candidate:
            return None
        first, last = min(times), max(times)
        kept = [vote for vote in self.votes if vote[2] is None or first <= vote[2] <= last]
        kept.sort(key=lambda vote: vote[2] or first)
        votes = list({vote[0] or index: vote for index, vote in enumerate(kept)}.values())
        return summary_of_votes(self.candidate, self.nominators, votes, (first, last), self.outcome)


def wiki_elec(lines: Iterable[str]) -> list[Election]:
    elections: list[Election] = []
    for number, line in enumerate(lines, 1):
        try:
            match line.split():
                case ["V", sign, _, day, clock, *name]:
                    vote = " ".join(name), _SIGNS[sign], from_iso(f"{day} {clock}")
                    elections[-1].votes.append(vote)
                case ["E", outcome]:
                    elections.append(Election(_ELEC_OUTCOMES[outcome]))
                case ["U", _, *name]:
                    elections[-1].candidate = " ".join(name)
                case ["N", user_id, *name]:
                    elections[-1].nominators += [] if user_id == "-1" else [" ".join(name)]
                case [first, *_] if first != "T" and "#" not in first:
                    raise ValueError
        except (ValueError, KeyError, IndexError):
            raise BadLine(number, line) from None
    return elections


def wiki_rfa(lines: Iterable[str]) -> list[Election]:
    elections: list[Election] = []
    for number, record in _records(lines):
        try:
            candidate, outcome = record["TGT"], _RFA_OUTCOMES[record["RES"]]
            vote = record["SRC"], _SIGNS[record["VOT"]], time_of(first_stamp(record["DAT"]))
        except KeyError:
            raise BadLine(number, f"SRC:{record['SRC']}") from None
        last = elections[-1] if elections else None
        if (
            not last
            or (last.candidate, last.outcome) != (candidate, outcome)
            or _restarts(last, vote)
        ):
            elections.append(last := Election(outcome, candidate))
        last.votes.append(vote)
    return elections


def _restarts(election: Election, vote: tuple[str, int, datetime | None]) -> bool:
    """Two requests by one candidate may follow each other. Each lists its supports first."""
    order = (1, -1, 0)
    _, sign, time = vote
    if order.index(sign) >= order.index(election.votes[-1][1]):
        return False
    return not (time and election.times) or abs(time - median_low(election.times)) > LENGTH


def _records(lines: Iterable[str]) -> Iterator[tuple[int, dict[str, str]]]:
    start = 0
    record: dict[str, str] = {}
    for number, line in enumerate(lines, 1):
        key, _, value = line.strip().partition(":")
        if key == "SRC":
            if record:
                yield start, record
            start, record = number, {}
        if key in ("SRC", "TGT", "VOT", "RES", "DAT"):
            record[key] = value.strip()
    if record:
        yield start, record
