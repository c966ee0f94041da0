"""What an audit finds, and what a process is given for its own part of one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from fac_bot.processes.assessment import Verdict
from fac_bot.processes.process import Process
from fac_bot.store.archive import Case

# Why the reading of one archived page is in doubt.
Doubt = tuple[Case, str]
# Reads the page again, so it is for the few cases that their figures do not decide.
VerdictAtClose = Callable[[Case], Verdict | None]


class Finding(NamedTuple):
    title: str
    why: str


class Rate(NamedTuple):
    checked: int
    doubtful: int


@dataclass(frozen=True, slots=True)
class Audit:
    process: Process[Any]
    doubtful: Sequence[Finding]
    left_out: Sequence[Finding]
    # By the year of the close.
    years: Mapping[int, Rate]
    # If the doubts are past `audit_limit`, a sentence that says so.
    alarm: str | None

    @property
    def checked(self) -> int:
        return sum(rate.checked for rate in self.years.values())

    def __str__(self) -> str:
        doubtful, left_out = len(self.doubtful), len(self.left_out)
        return f"{self.checked:,} checked, {doubtful:,} doubtful, {left_out:,} left out"
