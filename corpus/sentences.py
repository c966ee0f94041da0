"""Loads the labelled sentences."""

from pathlib import Path
from typing import NamedTuple

from fac_bot.processes.fac.wording.acts import ACTS, Act
from fac_bot.processes.fac.wording.sentences import sentences_of

_FOLDER = Path(__file__).with_name("sentences")


class Example(NamedTuple):
    sentence: str
    acts: frozenset[Act]


def examples(part: str) -> list[Example]:
    """`part` is "training" or "unseen". A line holds labels, a tab and a sentence of wikitext."""
    found = []
    for path in sorted(_FOLDER.glob(f"{part}*.tsv")):
        for line in path.read_text("utf-8").splitlines():
            labels, text = line.split("\t")
            acts = frozenset(act for act in ACTS if act in labels.split(","))
            found.append(Example(" ".join(sentences_of(text)), acts))
    return found
