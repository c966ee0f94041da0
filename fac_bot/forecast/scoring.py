"""Turns features into a probability, with nothing but plain data."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fac_bot.features.summary import Floats
from fac_bot.forecast.inputs import Inputs
from fac_bot.forecast.scorer import Scorer, sigmoid

_ROWS_AT_ONCE = 10_000


class Prepared(NamedTuple):
    # Features held to the range of the training data, by name; and standardised, as a matrix.
    held: dict[str, Floats]
    x: Floats


@dataclass(frozen=True, slots=True)
class Scaling:
    features: list[str]
    low: list[float]
    high: list[float]
    mean: list[float]
    scale: list[float]

    def __call__(self, inputs: Inputs) -> Prepared:
        x = inputs.x[:, [inputs.names.index(name) for name in self.features]].astype(float)
        x = np.where(np.isnan(x), self.mean, np.clip(x, self.low, self.high))
        return Prepared(dict(zip(self.features, x.T, strict=True)), (x - self.mean) / self.scale)


@dataclass(frozen=True)
class Predictor:
    """Scores the features directly. A process that forecasts in another way subclasses it."""

    scaling: Scaling
    score: Scorer
    # From the score to calibrated log-odds.
    calibration: Scorer
    # The two ends of `share_interval`, if it gives one.
    interval: tuple[Scorer, ...] = ()

    @property
    def families(self) -> list[str]:
        return list(dict.fromkeys(name.partition(".")[0] for name in self.scaling.features))

    def log_odds(self, inputs: Inputs) -> Floats:
        pieces: list[Floats] = [np.empty(0)]
        for start in range(0, len(inputs.x), _ROWS_AT_ONCE):
            prepared = self.scaling(inputs[start : start + _ROWS_AT_ONCE])
            pieces.append(self.calibration(self.calibration_terms(prepared)))
        return np.concatenate(pieces)

    def probability(self, inputs: Inputs) -> Floats:
        return np.clip(sigmoid(self.log_odds(inputs)), 1e-4, 1 - 1e-4)

    def calibration_terms(self, prepared: Prepared) -> Floats:
        return self.score(prepared.x)[:, None]

    def share_interval(self, inputs: Inputs) -> tuple[Floats, Floats] | None:
        """Where the final support share falls four times in five."""
        return None
