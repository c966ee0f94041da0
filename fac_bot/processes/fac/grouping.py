"""A nomination's group at each stored step, and the facts that may move a coordinator to close."""

from dataclasses import fields
from typing import Any, get_args

import numpy as np

from fac_bot.config.settings import Settings
from fac_bot.features.summary import Summary
from fac_bot.forecast.closing import Grouping, Standing
from fac_bot.processes.fac.checklist import MADE, MET, Checklist, Status, status_of

_GROUPS: tuple[Status, ...] = get_args(Status)
_BOLD_SUPPORTS_NEEDED = 3
# A custom is a set of minimums, so a cue says whether a measure has reached a level.
_LEVELS = {
    "days": (4, 7, 10, 14, 17, 21, 24, 28, 35, 42, 56),
    "content_supports": (1, 2, 3, 4, 5),
    "opposes": (1, 2, 3),
    "unanswered_opposes": (1,),
    "urging_withdrawal": (1,),
    "image_check": (MADE, MET),
    "source_check": (MADE, MET),
    "spot_check": (MADE, MET),
    "spot_check_due": (1,),
    "nominators_turns": (1, 2),
    "reviewers_turn_days": (0, 7),
    "withheld_reviews": (1,),
    "warning_days": (0, 3, 7),
    "days_without_review": (2, 4, 7, 14),
    "nominator_quiet_days": (7, 14),
}
_MEASURES, _MINIMUMS = zip(*((n, x) for n, levels in _LEVELS.items() for x in levels), strict=True)


class NominationGrouping(Grouping):
    groups = _GROUPS
    rule = "three bold supports and no bold oppose"
    cues = (
        *(f"group is {group}" for group in _GROUPS),
        *(f"{name} >= {level}" for name, level in zip(_MEASURES, _MINIMUMS, strict=True)),
    )

    def customs(self, settings: Settings) -> dict[str, Any]:
        names = (field.name for field in fields(settings) if field.name.startswith("fac_"))
        return {name: getattr(settings, name) for name in names}

    def standing(self, summary: Summary, settings: Settings) -> Standing:
        measures = summary.measures
        steps = zip(*(measures[name].tolist() for name in Checklist._fields), strict=True)
        statuses = (status_of(Checklist._make(step), settings) for step in steps)
        group = np.array([_GROUPS.index(status) for status in statuses], np.uint8)
        reached = np.array([measures[name] for name in _MEASURES]).T >= _MINIMUMS
        is_supported = measures["bold_supports"] >= _BOLD_SUPPORTS_NEEDED
        return Standing(
            group,
            by_rule=is_supported & (measures["bold_opposes"] == 0),
            cues=np.hstack([group[:, None] == np.arange(len(_GROUPS)), reached]),
        )
