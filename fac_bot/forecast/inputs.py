"""What a model sees: a row of features for a discussion at each of its ages."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fac_bot.features.summary import Floats

Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class Inputs:
    names: list[str]
    x: NDArray[np.float32]
    supports: NDArray[np.float32]
    opposes: NDArray[np.float32]
    votes: NDArray[np.float32]

    def __getitem__(self, rows: Rows | slice) -> "Inputs":
        return Inputs(self.names, *(getattr(self, f.name)[rows] for f in fields(self)[1:]))

    @property
    def share(self) -> Floats:
        return plain_share(self.supports, self.opposes)


def plain_share(supports: NDArray[Any], opposes: NDArray[Any]) -> Floats:
    """Supports over supports and opposes, and a half before anyone has taken a side."""
    decided = (supports + opposes).astype(float)
    return np.where(decided > 0, supports / np.maximum(decided, 1e-9), 0.5)
