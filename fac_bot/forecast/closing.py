"""When a discussion with no scheduled end is closed, and which way."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fac_bot.config.settings import Settings
from fac_bot.features.summary import Floats, Summary
from fac_bot.forecast.inputs import Mask
from fac_bot.forecast.scorer import Scorer
from fac_bot.forecast.scoring import probability_of
from fac_bot.util.times import DAY

WITHIN = 7 * DAY


class Standing(NamedTuple):
    """Where a discussion stood, with a row for each of its ages."""

    # A place in `Grouping.groups`.
    group: NDArray[np.uint8]
    # Whether the baseline rule calls it ready to promote.
    by_rule: Mask
    # A column for each of `Grouping.cues`.
    cues: Mask


class Grouping(ABC):
    """How a process sorts its discussions for those who close them, as far as a summary tells."""

    # "promote" and "archive" are among them, and are the calls to close.
    groups: ClassVar[Sequence[str]]
    # What a call to promote is measured against, in words.
    rule: ClassVar[str]
    # The names of the facts, each true or false, from which the closers' habits are learned.
    cues: ClassVar[Sequence[str]]

    @abstractmethod
    def customs(self, settings: Settings) -> dict[str, Any]:
        """The settings on which the groups rest, by name."""

    @abstractmethod
    def standing(self, summary: Summary, settings: Settings) -> Standing: ...


@dataclass(frozen=True, slots=True)
class ClosingPredictor:
    cues: list[str]
    promote: Scorer
    # Given that it is not promoted, so that the two chances never add up to more than one.
    archive: Scorer

    def chances(self, cues: Mask, names: Sequence[str]) -> Floats:
        """Of promotion and of archiving `WITHIN` a week, as two columns."""
        x = cues[:, [names.index(name) for name in self.cues]].astype(np.float32)
        promote = probability_of(self.promote(x))
        return np.column_stack([promote, (1 - promote) * probability_of(self.archive(x))])

    @classmethod
    def from_saved(cls, saved: dict[str, Any]) -> "ClosingPredictor":
        return cls(list(saved["cues"]), Scorer(**saved["promote"]), Scorer(**saved["archive"]))
