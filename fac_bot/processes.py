"""The few constants in which FAC and RfA differ."""

from dataclasses import dataclass
from datetime import timedelta

from fac_bot.discussion.model import Kind
from fac_bot.times import DAY, HOUR


@dataclass(frozen=True, slots=True)
class Process:
    name: str
    # The grid on which forecasts are fitted, evaluated and recorded.
    step: timedelta
    # No past revision is kept for an age beyond this.
    horizon: timedelta
    # The ages, in hours, that `evaluate` reports.
    scored_ages: tuple[int, ...]


PROCESSES: dict[Kind, Process] = {
    "fac": Process("FAC", DAY, 90 * DAY, (24, 72, 168, 336, 504)),
    "rfa": Process("RfA", 6 * HOUR, 14 * DAY, (6, 24, 48, 72, 120)),
}
