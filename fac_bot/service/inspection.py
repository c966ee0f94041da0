"""One discussion, from a file or from the wiki, as the bot reads and judges it, now or earlier."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from fac_bot.config.home import Home
from fac_bot.discussion.model import Discussion
from fac_bot.features.summary import step_ages
from fac_bot.forecast.registry import Models
from fac_bot.processes.assessment import Context
from fac_bot.processes.process import Process
from fac_bot.processes.registry import BY_KIND
from fac_bot.report.inspected import Inspected, Step
from fac_bot.service.assess import assess
from fac_bot.service.hindsight import hindsight_in
from fac_bot.service.sources import Source, Version
from fac_bot.store import read_store
from fac_bot.util.errors import BotError
from fac_bot.util.times import HOUR


def inspect(home: Home, source: Source, now: datetime, timeline: bool = False) -> Inspected | None:
    """None for a page that belongs to no process."""
    last = source.last
    if (process := BY_KIND.get(last.discussion.kind)) is None:
        if timeline:
            raise BotError("Only a nomination or a request has a timeline. Try --kind.")
        return None
    dated = _opening_of(process, source)
    opened = dated or last.discussion.opened
    versions = [*(_while_open(process, source, opened, now) if timeline else ()), (now, last)]
    models, forecaster = Models(home.models, home.settings), process.forecaster
    present = models.current(forecaster)
    steps: list[Step] = []
    caveats: list[str] = []
    with read_store(home.database) as store:
        for time, (as_read, revision) in versions:
            discussion = replace(as_read, opened=dated) if dated else as_read
            # With no model of its own from that time, the home's present one is the best there is.
            model = models.trained_by(forecaster, time) or present
            context = Context(time, home.settings, store, [discussion])
            steps.append(Step(time, revision, assess(process, model, context)[0]))
            caveats += hindsight_in(model, time) if steps[-1].assessment.forecast else ()
    if timeline and (close := _close_of(process, last.discussion, now)):
        steps[-1] = steps[-1]._replace(time=close)
    return Inspected(steps[-1].assessment, steps if timeline else (), [*dict.fromkeys(caveats)])


def _opening_of(process: Process[Any], source: Source) -> datetime | None:
    """For every version alike. None where the process trusts each to date itself."""
    last = source.last.discussion
    moment = process.dating_moment(last)
    return moment and process.opening(last, source.for_dating(moment) or last)


def _while_open(
    process: Process[Any], source: Source, opened: datetime | None, now: datetime
) -> Sequence[tuple[datetime, Version]]:
    """At each step of the grid on which forecasts are fitted and recorded."""
    if opened is None:
        return []
    end = _close_of(process, source.last.discussion, now) or now
    ages = step_ages(process.step, min(end - opened, process.horizon)).tolist()
    seen = source.at([time for age in ages if (time := opened + age * HOUR) < end])
    return [(t, v) for t, v in seen if not (v.discussion.outcome or process.is_blank(v.discussion))]


def _close_of(process: Process[Any], discussion: Discussion, now: datetime) -> datetime | None:
    return process.close_of(discussion, now) if discussion.outcome else None
