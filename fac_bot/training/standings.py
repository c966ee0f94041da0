"""Where each discussion stood at each step, for a process that sorts them into groups."""

import numpy as np
from numpy.typing import NDArray

from fac_bot.config.settings import Settings
from fac_bot.features.summary import Summary
from fac_bot.forecast.closing import Grouping
from fac_bot.forecast.inputs import Mask, Rows


class Standings:
    """Its rows are those of a `StepTable`. Cues are packed into bits, to keep it small."""

    def __init__(self, grouping: Grouping, settings: Settings) -> None:
        self.grouping, self._settings = grouping, settings
        self._group, self._by_rule, self._cues = bytearray(), bytearray(), bytearray()

    def add(self, summary: Summary) -> None:
        # A discussion that closed before its first step has no measures.
        if len(summary.ages):
            standing = self.grouping.standing(summary, self._settings)
            self._group += standing.group.tobytes()
            self._by_rule += standing.by_rule.tobytes()
            self._cues += np.packbits(standing.cues, axis=1).tobytes()

    @property
    def group(self) -> NDArray[np.uint8]:
        return np.frombuffer(self._group, np.uint8)

    @property
    def by_rule(self) -> Mask:
        return np.frombuffer(self._by_rule, bool)

    def is_in(self, group: str) -> Mask:
        is_in: Mask = self.group == self.grouping.groups.index(group)
        return is_in

    def cues(self, rows: Rows) -> Mask:
        packed = np.frombuffer(self._cues, np.uint8).reshape(len(self._group), -1)
        return np.unpackbits(packed[rows], axis=1, count=len(self.grouping.cues)).view(bool)
