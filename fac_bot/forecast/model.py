"""A trained model: plain data that turns features into a probability.

A FAC model scores the features directly. An RfA model first projects the final support share,
and then asks how often such a share passes with so much time left.
"""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

import numpy as np

from fac_bot.discussion.model import Kind
from fac_bot.features.families import PASS_MARK
from fac_bot.features.summary import Floats
from fac_bot.forecast.scorer import Scorer, sigmoid
from fac_bot.forecast.table import Inputs

FORMAT = 1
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


def room_to_move(prepared: Prepared) -> Floats:
    """How far an RfA's share can still move, as a fraction of what it can at the start."""
    room: Floats = np.sqrt(prepared.held["tally.time_left"] + 0.01)
    return room


def drift_terms(prepared: Prepared) -> Floats:
    """Each feature twice: as it is, and as it matters while there are few votes."""
    thinness = 5 / np.sqrt(np.expm1(prepared.held["tally.log_votes"]) + 3)[:, None]
    return np.hstack([prepared.x, prepared.x * thinness, thinness])


def pass_terms(prepared: Prepared, drift: Floats) -> Floats:
    left, votes = prepared.held["tally.time_left"], prepared.held["tally.log_votes"]
    margin = 10 * (prepared.held["tally.share"] + drift * room_to_move(prepared) - PASS_MARK)
    sure = margin / np.sqrt(left + 0.08)
    return np.column_stack([sure, sure * votes / 3, margin, left, votes])


def interval_terms(inputs: Inputs, prepared: Prepared, drift: Floats) -> Floats:
    held = prepared.held
    return np.column_stack([inputs.share, held["tally.log_votes"], held["tally.time_left"], drift])


@dataclass(frozen=True)
class Model:
    kind: Kind
    scaling: Scaling
    # For a FAC the log-odds of passing; for an RfA the drift of the support share.
    score: Scorer
    # From the score to calibrated log-odds.
    calibration: Scorer
    # For an RfA: the 10th and 90th percentile of the share's move.
    interval: tuple[Scorer, ...] = ()
    # The confidence at which a discussion is settled; None if too few past calls were made.
    threshold: float | None = None
    name: str = ""
    card: dict[str, Any] = field(default_factory=dict)

    def log_odds(self, inputs: Inputs) -> Floats:
        pieces: list[Floats] = [np.empty(0)]
        for start in range(0, len(inputs.x), _ROWS_AT_ONCE):
            prepared = self.scaling(inputs[start : start + _ROWS_AT_ONCE])
            if self.kind == "rfa":
                terms = pass_terms(prepared, self.score(drift_terms(prepared)))
            else:
                terms = self.score(prepared.x)[:, None]
            pieces.append(self.calibration(terms))
        return np.concatenate(pieces)

    def probability(self, inputs: Inputs) -> Floats:
        return np.clip(sigmoid(self.log_odds(inputs)), 1e-4, 1 - 1e-4)

    def share_interval(self, inputs: Inputs) -> tuple[Floats, Floats]:
        """Where the final support share falls four times in five."""
        prepared = self.scaling(inputs)
        terms = interval_terms(inputs, prepared, self.score(drift_terms(prepared)))
        ends = [inputs.share + end(terms) * room_to_move(prepared) for end in self.interval]
        low, high = np.sort(np.clip(ends, 0, 1), axis=0).round(3)
        return low, high

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT} | asdict(self), separators=(",", ":")) + "\n"

    @classmethod
    def from_json(cls, text: str) -> "Model":
        saved = json.loads(text)
        if saved.pop("format") > FORMAT:
            raise ValueError("it is from a newer release of fac-bot")
        saved |= {part: Scorer(**saved[part]) for part in ("score", "calibration")}
        saved["interval"] = tuple(Scorer(**end) for end in saved["interval"])
        return cls(**saved | {"scaling": Scaling(**saved["scaling"])})
