"""A linear classifier of sentences, held as data and scored without scikit-learn."""

import json
import math
import re
from itertools import combinations, pairwise
from pathlib import Path
from struct import Struct
from sys import intern

from fac_bot.processes.fac.wording.acts import ACTS, Act
from fac_bot.processes.fac.wording.concepts import CONCEPTS

SAVED = Path(__file__).with_name("classifier.json")
# Weights and scores are log-odds in twentieths.
UNIT = 20

# A word or a concept, or two of them in order.
Feature = str | tuple[str, str]

# A word, a bold mark, or a mark that changes the sense.
_TOKEN = re.compile(r"[@\w]++(?:['-]\w++)*+|'''|[?:\x7f]")
_MOST_TOKENS, _MOST_CONCEPTS = 60, 9
_STEM = 6
# A feature's weights lie side by side in one integer, so that one addition serves every act. That
# makes scoring ten times as fast, which a page of a hundred sentences needs.
_LANES = Struct(f"<{len(ACTS)}H")
_LANE_BITS = 16
_ZERO = 2 ** (_LANE_BITS - 1)


def features_of(sentence: str) -> set[Feature]:
    """Its words and pairs of words, its concepts and their order, and its length."""
    tokens = _TOKEN.findall(sentence)[:_MOST_TOKENS]
    concepts = [*dict.fromkeys(filter(None, map(CONCEPTS.get, tokens)))][:_MOST_CONCEPTS]
    stems = ["^", *[token[:_STEM] for token in tokens], "$"]
    length = f"LENGTH{len(tokens).bit_length()}"
    return {*stems, *pairwise(stems), *concepts, *combinations(concepts, 2), length}


def name_of(feature: Feature) -> str:
    return feature if isinstance(feature, str) else " ".join(feature)


class Classifier:
    def __init__(self, bias: dict[Act, int], weights: dict[str, dict[Act, int]]) -> None:
        """`weights` gives, by a feature's name, what it adds to the scores of a few acts."""
        self._bias, self._weights = bias, weights
        shifts = {act: _LANE_BITS * number for number, act in enumerate(ACTS)}
        self._start = sum((_ZERO + bias[act]) << shift for act, shift in shifts.items())
        self._packed: dict[Feature, int] = {}
        for name, row in weights.items():
            packed = 0
            for act, weight in row.items():
                packed += weight << shifts[act]
            first, _, second = name.partition(" ")
            # One copy of each word keeps more of the table in the processor's cache.
            self._packed[(intern(first), intern(second)) if second else intern(first)] = packed

    @classmethod
    def load(cls, path: Path = SAVED) -> "Classifier":
        return cls(**json.loads(path.read_bytes()))

    def to_json(self) -> str:
        """A line for each feature, so that a change can be read in a diff."""
        rows = ",\n".join(
            f"{json.dumps(name)}:{json.dumps(row, separators=(',', ':'))}"
            for name, row in sorted(self._weights.items())
        )
        return f'{{"bias":{json.dumps(self._bias)},\n"weights":{{\n{rows}\n}}}}\n'

    def scores(self, sentence: str, least: int) -> dict[Act, int]:
        """Of the acts that score `least` or more."""
        total = sum(filter(None, map(self._packed.get, features_of(sentence))), self._start)
        lanes, floor = _LANES.unpack(total.to_bytes(_LANES.size, "little")), _ZERO + least
        return {act: lane - _ZERO for act, lane in zip(ACTS, lanes, strict=True) if lane >= floor}


def score_of(probability: float) -> int:
    return round(UNIT * math.log(probability / (1 - probability)))
