"""Which side a sentence takes, going by the rules and the classifier together."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fac_bot.discussion.lines import Line
from fac_bot.discussion.memory import remembered
from fac_bot.discussion.model import Side, Strength
from fac_bot.processes.fac import words
from fac_bot.processes.fac.blocks import Block
from fac_bot.processes.fac.wording.acts import Act
from fac_bot.processes.fac.wording.declarations import (
    Declaration,
    declarations,
    is_disowned,
    names_a_side,
    scope_of,
    side_named,
)
from fac_bot.processes.fac.wording.rules import act_of
from fac_bot.processes.fac.wording.sentences import BOLD

_SIDES: dict[Act, Side] = {
    "support": "support",
    "oppose": "oppose",
    "neutral": "neutral",
    "lean-support": "support",
    "lean-oppose": "oppose",
}
_FIRM = frozenset[Act](("support", "oppose", "neutral"))
# Words with which a stance can be taken that names no side.
_ABOUT_THE_OUTCOME = words.Cues(
    *("promot", "favour", "favor", "endors", "ithdr", "archiv", "trik", "truck", " vote", "close")
)
_THE_WRITER = re.compile(r"\b(?:i|me|my|lean\w*)\b|oppos|'''")
_A_DECLARATION = 70

# "'''Suggest withdrawal'''"
_BOLD_CALL_TO_WITHDRAW = re.compile(
    r"""(?:^|(?<!not)(?<!n't)\ )'''
    (?:(?:i|please|strongly|suggest\w*|recommend\w*|urge|advise|you|speedy|quick|immediate)[\ -])*
    (?: withdraw(?:al|ing)? | archiv(?:e|al|ing) | (?<=speedy\ )close | (?<=quick.)fail )
    (?:\ (?:this|it|the|nomination|now|suggested|recommended|and\ [\w\ ]+))* \W*'''""",
    re.X,
)


class Reading(NamedTuple):
    declarations: tuple[Declaration, ...] = ()
    doubted: tuple[Side, ...] = ()
    urges_withdrawal: bool = False


def readings_in(block: Block) -> Iterator[tuple[Line, Reading]]:
    """Of the few lines that are worth reading closely: the two ends, and those that name a side."""
    first, last = block.lines[0], block.lines[-1]
    for line in block.lines:
        text = line.unstruck
        is_an_end = line is first or line is last
        if names_a_side(text) or (
            is_an_end and (BOLD in text[:6] or _ABOUT_THE_OUTCOME.are_in(text))
        ):
            for sentence in () if line.heading else words.sentences(line):
                if (reading := reading_of(sentence)) is not _NOTHING:
                    yield line, reading


_NOTHING = Reading()


def reading_of(sentence: str) -> Reading:
    is_a_candidate = (
        names_a_side(sentence) or BOLD in sentence or _ABOUT_THE_OUTCOME.are_in(sentence)
    )
    return _read(sentence) if is_a_candidate else _NOTHING


@remembered
def _read(sentence: str) -> Reading:
    """A bold word always counts. In running text, the classifier must allow it."""
    ruled = declarations(sentence)
    about_the_outcome = _ABOUT_THE_OUTCOME.are_in(sentence)
    if not (ruled or about_the_outcome or (names_a_side(sentence) and _is_personal(sentence))):
        return _NOTHING
    if ruled and not about_the_outcome and all(declaration.bold for declaration in ruled):
        return Reading(tuple(ruled))
    acts, doubts = words.meaning(sentence)
    if not acts.isdisjoint(("lean-support", "lean-oppose")):
        acts -= {"support"}
    found = [d for d in ruled if d.bold or act_of(d) in acts or act_of(d) in doubts & {"oppose"}]
    urges = "urge-withdrawal" in acts or ("withdraw" in acts and "withdr" in sentence)
    if _BOLD_CALL_TO_WITHDRAW.search(sentence) and not found:
        urges = True
        found.append(Declaration("oppose", "plain", None, True))
    if is_disowned(sentence) or ("point" in acts and not found and BOLD not in sentence):
        acts, doubts = acts - _FIRM, doubts - _FIRM
    if "retract" in acts and not any(d.retracts for d in found):
        found.insert(0, Declaration(side_named(sentence) or "oppose", "plain", None, False, True))
    if all(d.retracts for d in found):
        left = {d.side for d in found}
        for act in (act for act in _SIDES if act in acts and _SIDES[act] not in left):
            strength: Strength = "plain" if act == _SIDES[act] else "leaning"
            found.append(Declaration(_SIDES[act], strength, scope_of(sentence), False))
    doubted = [side for side in ("support", "oppose") if side in doubts and not found]
    return Reading(tuple(found), tuple(doubted), urges)


def _is_personal(sentence: str) -> bool:
    """A long sentence with no "I" in it speaks of what the sources support."""
    return len(sentence) < _A_DECLARATION or _THE_WRITER.search(sentence) is not None
