"""What the votes of the regulars have foretold lately, by the methods of the two papers."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fac_bot.features.summary import Floats

# A panel is drawn from this many of the latest discussions, and from no fewer than `_FEWEST`.
DISCUSSIONS, _FEWEST = 400, 30
_REGULARS = 200
# As in Hu et al. (2009).
_USERS, _PAIRS = 50, 100
_FACTORS = 5
_PENALTY = 50


class PastStance(NamedTuple):
    discussion_id: int
    user: str
    sign: int
    passed: bool


class Panel:
    """Each score is of `stances`: a row for each moment, and a sign for each of the regulars.

    It is a regression on the outcomes of the panel's own discussions, all of which are past.
    """

    def __init__(self, past: Sequence[PastStance]) -> None:
        taken = Counter(stance.user for stance in past)
        busiest = sorted(taken, key=lambda user: (-taken[user], user))[:_REGULARS]
        self._seats = {user: seat for seat, user in enumerate(busiest)}
        outcomes = {stance.discussion_id: stance.passed for stance in past}
        rows = {number: row for row, number in enumerate(outcomes)}
        self._matrix = np.zeros((len(rows), len(busiest)))
        for number, user, sign, _ in past:
            if user in self._seats:
                self._matrix[rows[number], self._seats[user]] = sign
        self._passed = np.array(list(outcomes.values()), float)
        self._weights: dict[str, Floats] = {}

    @classmethod
    def of(cls, past: Iterable[PastStance]) -> "Panel | None":
        stances = list(past)
        enough = len({stance.discussion_id for stance in stances}) >= _FEWEST
        return cls(stances) if enough else None

    def seats(self, users: Sequence[str]) -> Floats:
        """A row for each user, with a one in their column if they are a regular."""
        seat = np.array([self._seats.get(user, -1) for user in users], int)
        seats: Floats = (seat[:, None] == np.arange(len(self._seats))) * 1.0
        return seats

    def weighted_users(self, stances: Floats) -> Floats:
        """Hu's S(p): a weight for the side that each of the busiest users takes."""
        return self._score("users", lambda signs: signs[:, :_USERS], stances)

    def agreeing_pairs(self, stances: Floats) -> Floats:
        """Hu's Ag(p2): a weight for the sides that each of the closest pairs take."""

        def polarity(signs: Floats) -> Floats:
            one, other = (signs[:, seats] for seats in self._closest_pairs)
            return np.where(one * other < 0, -0.5, one + other)

        return self._score("pairs", polarity, stances)

    def factors(self, stances: Floats) -> Floats:
        """Desai's voter matrix, reduced to its strongest factors, with a weight for each."""
        return self._score("factors", lambda signs: signs @ self._loadings, stances)

    @cached_property
    def _closest_pairs(self) -> tuple[NDArray[Any], NDArray[Any]]:
        sided = np.abs(self._matrix)
        together = sided.T @ sided
        agreed = (together + self._matrix.T @ self._matrix) / 2
        one, other = np.triu_indices(len(together), 1)
        # A few disagreements are imagined, so that one shared discussion is no perfect record.
        closest = np.argsort(-(agreed / (together + 3))[one, other], kind="stable")[:_PAIRS]
        return one[closest], other[closest]

    @cached_property
    def _loadings(self) -> Floats:
        loadings: Floats = np.linalg.eigh(self._matrix.T @ self._matrix)[1][:, -_FACTORS:]
        return loadings

    def _score(self, name: str, terms: Callable[[Floats], Floats], stances: Floats) -> Floats:
        if name not in self._weights:
            x = terms(self._matrix)
            self._weights[name] = np.linalg.solve(
                x.T @ x + _PENALTY * np.eye(x.shape[1]), x.T @ (self._passed - self._passed.mean())
            )
        return terms(stances) @ self._weights[name]
