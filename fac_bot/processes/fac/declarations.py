"""Finds where a reviewer's words declare a stance, rather than deny, promise or mention one."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from fac_bot.discussion import markup
from fac_bot.discussion.lines import Line
from fac_bot.discussion.model import Scope, Side, Strength


class Declaration(NamedTuple):
    side: Side
    strength: Strength
    # None when it does not say what it covers.
    scope: Scope | None
    bold: bool
    retracts: bool = False


_SIDES: dict[str, Side] = {"sup": "support", "opp": "oppose", "obj": "oppose", "neu": "neutral"}
_STEMS = ("support", "oppos", "object", "neutral")
_WORD = re.compile(
    r"\b(?:support(?:ing|ed)?|oppos(?:e|ed|ing|ition)|(?<!the )object(?:ion)?|neutral)\b"
)
# After one of these, the word is a noun or says what a source does.
_IN_PASSING = (" this ", " that ", " an ", " of ", " not ", " it ", " which ")
_VOTE_TEMPLATE = re.compile(
    r"\{\{\s*(?:(?:strong|bold|b|(?:font ?)?colou?r\|[#\w]+)\|)?'*"
    r"((?:weak |strong )?(?:support|oppose|neutral))'*\s*\}\}"
)
_QUOTED = re.compile(r"""(?<![\w=])"[^"]{0,400}+"|“[^“”]{0,400}+”""")
# An apostrophe after italics, as in ''Gazette'''s, opens nothing.
_BOLD = re.compile(r"(?<![\w'])'{3,5}+((?:[^']++|'(?!''))*+)(?:'{3,5}|$)")
# Only its capital shows that "If" begins a sentence after a bold word, and sets no condition.
_NEW_SENTENCE = re.compile(r"''' (?=If |When |Once )")
_SENTENCE_END = re.compile(r"[.!?](?:\s|$)")
_CLAUSE_BREAK = re.compile(r"[,;:()–—]|\s-+\s|\b(?:and|but|so|though|although)\b")
_ADVERB = r"(?:now|therefore|thus|hereby|also|still|very|more\ than|\w+ly)"
_QUALITY = r"""(?:very|weak|strong|full|firm|mild|slight|tentative|conditional|provisional
    |reluctant|regretful|qualified|cautious|enthusiastic
    |lean(?:ing)?|towards?|prose|content|images?|sources?|\w+ly)"""
# A bold phrase that opens its sentence, such as "Weakish support".
_LABEL = re.compile(r"(?:[\w-]+,? ){1,2}(?:support|oppose)\W*")
_ONLY_QUALITIES = re.compile(rf"(?:{_QUALITY}\s+)*", re.X)
_STANDS_ALONE = re.compile(
    r"""\s*(?: $ | [.,:;!(–—§] | -(?!\w)
    | (?:per|until|unless|pending|subject\ to|because|since|given|now)\b
    | for\ (?:now|promotion|fa)\b | (?:on|as)\s | from\ me | with\ (?:a\ few|\w+\ (?:comm|nit))
    | (?:its\ |the\ |this\ )?(?:promotion|nomination|candidacy|fac)\b
    | (?:this|the)(?:\ [\w-]+){0,2}?
      \ (?:article|biography|nomination|candidate|piece|work|one)\b(?!'s\ [^p])
    | (?:this|it)(?:'s\ promotion|\ for\ |\ now|\ on\ |\s*(?:[.,!]|$)) )""",
    re.X,
)
_SPEAKER_DOES = re.compile(
    rf"""(?: \b(?:happy|pleased|glad|delighted|ready)\ to
    | \b(?:chang|switch|mov|upgrad)(?:e|ed|ing)?\ (?:\w+\ ){{0,3}}to
    | \bi(?:'m|\ am|\ can|\ must|\ have\ to|\ will|'ll)? | ^\s*now
    | \b(?:have|has|adding|add|offer|give|lend)\ (?:\w+\ )?my
    | \blean(?:ing|s)?(?:\ (?:to|towards?))? | \b(?:inclined|minded)\ to
    | \bno\ (?:hesitation|problem)(?:\ in)? | \bnothing\ to\ stop\ me(?:\ from)?
    )\s+(?:(?:{_ADVERB}|{_QUALITY})\s+)*$""",
    re.X,
)
_IS_NOW = re.compile(r"\b(?:am|i'm) (?:\w+ )?$")
_NO_REASON_NOT_TO = re.compile(r"\b(?:no|any) (?:reason not to|(?:hesitation|problem)(?: in)?)\s*$")
_DENIED = re.compile(
    r"(?:\b(?:not|no|never|cannot|unable|neither|nor|without|rather than|short of)|n't)"
    r"(?:\s+[\w']+){0,5}\s*$"
)
_PROMISED = re.compile(
    r"""\b(?: expect\w* | hop(?:e|es|ing|efully) | anticipat\w+ | intend\w* | plan(?:ning)?\ to
    | look(?:ing)?\ forward | likely | probably | may | might | before | close\ to | whether
    | consider(?:ing)? | tempted | nearly | almost )\b""",
    re.X,
)
_MODAL = re.compile(r"\b(?:will|would|shall|can|could|should)\b|'ll\b|'d\b")
_WOULD = re.compile(r"\bwould\b|'d\b")
_CONDITION = re.compile(
    r"\b(?:once|if|when|after|provided|unless|then|otherwise|soon|shortly|tomorrow|later)\b"
)
_CONDITIONAL = re.compile(r"\s*,?\s*(?:once|if|when|as soon as|provided)\b")
_SOMEONE_ELSES = re.compile(
    r"""(?: \b(?:your|his|her|their|the|that|those|any|another|one|two|three|\d+|previous|earlier)
    | (?<!\bit)(?<!\bthat)(?<!\bhere)'s
    | \b(?:you|he|she|they|who|others|reviewers?)(?:\ (?!my\b)\w+){0,2}
    | \b(?:wrote|said|says|voted) )\s+(?:(?:weak|strong|bolded|kind)\s+)?$""",
    re.X,
)
_RETRACTED_BEFORE = re.compile(
    r"""\b(?:(?:strik|withdraw|retract|remov|lift|dropp|rescind)(?:e|n|ed|ing)?|struck|withdrew)
    \s+(?:out\s+)?(?:(?:my|the)\s+)?(?:(?:earlier|previous|weak|strong)\s+)?$ | \bno\ longer\s+$""",
    re.X,
)
_RETRACTED_AFTER = re.compile(r"\W*(?:is |now )*(?:struck|stricken|withdrawn|retracted)\b")
_LEFT_BEHIND = re.compile(r"\bfrom\s+(?:my\s+)?(?:\w+\s+)?$")
_LEANING = re.compile(
    r"\b(?:lean(?:ing|s)?|inclined|minded|tending|conditional|provisional|tentative|moral)"
)
_WEAK = re.compile(r"\b(?:weak|mild|slight|reluctant)")
_STRONG = re.compile(r"\bstrong")
_LIMIT = re.compile(
    r"\s*(?:\(|(?:\w+ ){1,4}\((?=\w+(?: \w+)?\))|"
    r"(?:\w+ ){0,3}?(?:on|for|regarding|re|as(?= (?:an? \w+ review|far as|to )))\b"
    r"|[-–—,] ?(?=\w+ only))"
)
_LIMIT_END = re.compile(r"[;)–—]|\s-\s|\b(?:not|but|i|no|pending|subject|with)\b|n't")
_SCOPES: dict[Scope, re.Pattern[str]] = {
    "content": re.compile(r"\b(?:prose|content|comprehensive|all\b|everything|overall|1a\b|mos\b)"),
    "image": re.compile(r"\b(?:images?|media|licensing|criterion (?:3|three))\b"),
    "source": re.compile(r"\b(?:sourc(?:es?|ing)|referenc(?:es|ing)|citations|1c|2c)\b"),
}
# Marks a link to a user, which straight after the word is the signature.
_USER = "§"
_CONTEXT, _CLAUSE, _PHRASE = 160, 80, 40
_LONGEST_BOLD = 120
_MOST_ON_A_LINE = 20


def plain_words(text: str) -> str:
    """What a reader sees of a line, in lower case and without anything in quotation marks."""
    text = markup.visible(text).lower().replace("’", "'").lstrip("*#:; \t")
    return _QUOTED.sub(markup.GAP, text) if '"' in text or "“" in text else text


def lines_naming_a_side(lines: Iterable[Line]) -> list[Line]:
    """The few lines that are worth reading closely. A search for one letter is nearly free."""
    return [
        line
        for line in lines
        if "ppo" in (text := line.unstruck)
        or ("j" in text and "bject" in text)
        or "eutral" in text
        or ("P" in text and "PPO" in text)
        or ("J" in text and "JECT" in text)
        if _side_words(text.lower())
    ]


def declarations(text: str, heading: bool = False) -> list[Declaration]:
    """The stances that one line declares, in order. A heading counts as bold."""
    if "'" in text:
        text = _NEW_SENTENCE.sub("'''. ", text)
    words = plain_words(text.replace("[[User", f"{_USER}[[User"))
    if "{" in words:
        words = _VOTE_TEMPLATE.sub(lambda vote: f"'''{vote[1]}'''", words)
    spans = [m.span(1) for m in _BOLD.finditer(words)] if "'''" in words else []
    found = []
    for word in _side_words(words):
        start, end = word.span()
        span = next((words[a:b] for a, b in spans if a <= start < b <= a + _LONGEST_BOLD), None)
        bold = heading or span is not None
        after = _unstyled(words[end : end + _CONTEXT])
        if not (bold or _STANDS_ALONE.match(after) or _RETRACTED_AFTER.match(after)):
            continue
        if stop := _SENTENCE_END.search(after):
            after = after[: stop.start() + 1]
        before = _unstyled(words[max(0, start - _CONTEXT) : start])
        before = before[max(before.rfind(". "), before.rfind("! "), before.rfind("? ")) + 1 :]
        labels = bool(span and _LABEL.fullmatch(span) and span.startswith(before.strip() or "."))
        if declaration := _judge(word[0], before, after, bold, labels):
            found.append(declaration)
    return found


def _side_words(words: str) -> list[re.Match[str]]:
    """The words that name a side. `find` gets there many times sooner than a search would."""
    found = []
    for stem in _STEMS:
        at = -1
        while (at := words.find(stem, at + 1)) >= 0:
            if (word := _WORD.match(words, at)) and not words.endswith(_IN_PASSING, 0, at):
                found.append(word)
    return sorted(found, key=re.Match.start)[:_MOST_ON_A_LINE] if found else found


def _unstyled(text: str) -> str:
    return text.replace("'''", "").replace("''", "")


def _judge(word: str, before: str, after: str, bold: bool, labels: bool) -> Declaration | None:
    side = _SIDES[word[:3]]
    clause = _CLAUSE_BREAK.split(before[-_CLAUSE:])[-1]
    if _RETRACTED_BEFORE.search(clause[-_PHRASE:]) or _RETRACTED_AFTER.match(after):
        retracts = not _DENIED.search(clause.replace("no longer", "")) and not (
            _is_promised(before, clause, after) or _SOMEONE_ELSES.search(clause.replace("the", ""))
        )
        ours = bold or " my " in clause or side == "oppose" or not before.strip()
        return Declaration(side, "plain", None, bold, True) if retracts and ours else None
    opens = _ONLY_QUALITIES.fullmatch(clause.lstrip()) is not None
    if not (labels or _is_vote_word(word, before, clause, after, bold, opens)):
        return None
    asks = after.endswith("?") and not (bold and opens and after != "?")
    if asks or (not opens and _is_not_theirs(before, clause, after)):
        return None
    return Declaration(side, _strength(side, clause, after), _scope(clause, after), bold)


def _is_vote_word(word: str, before: str, clause: str, after: str, bold: bool, opens: bool) -> bool:
    """Tell a vote from "the sources support this" and "a gold object"."""
    alone = _STANDS_ALONE.match(after) is not None
    if (
        word in ("support", "oppose")
        and bold
        and (opens or alone or after.startswith((" from ", " by ")))
    ):
        return True
    spoken = _SPEAKER_DOES.search(clause) is not None
    if word in ("opposition", "supported", "objection"):
        return bold and opens and alone
    starts = opens and (bold or clause == before)
    if word == "opposed":
        # "I opposed" tells of another time.
        return starts or (spoken and _IS_NOW.search(clause) is not None)
    if word in ("object", "neutral") and not bold:
        return starts or (spoken and word != "neutral")
    return spoken or starts


def _is_not_theirs(before: str, clause: str, after: str) -> bool:
    """Denied, someone else's, left behind or only promised."""
    if _DENIED.search(clause) and not _NO_REASON_NOT_TO.search(clause):
        return True
    near = clause[-_PHRASE:]
    return bool(_SOMEONE_ELSES.search(near) or _LEFT_BEHIND.search(near)) or _is_promised(
        before, clause, after
    )


def _is_promised(before: str, clause: str, after: str) -> bool:
    if _PROMISED.search(clause):
        return True
    regrets = _WOULD.search(clause) and " but " in after
    return bool(regrets or (_MODAL.search(clause) and _CONDITION.search(before + after)))


def _strength(side: Side, clause: str, after: str) -> Strength:
    near = " ".join(clause.split()[-4:])
    if _LEANING.search(near) or (side != "neutral" and after.startswith((", lean", " (lean"))):
        return "leaning"
    if side == "support" and _CONDITIONAL.match(after):
        return "leaning"
    return "weak" if _WEAK.search(near) else "strong" if _STRONG.search(near) else "plain"


def _scope(clause: str, after: str) -> Scope | None:
    limit = _LIMIT.match(after)
    covers = _LIMIT_END.split(after[limit.end() :])[0][:60] if limit else ""
    covers += " " + " ".join(clause.split()[-1:])
    return next((scope for scope, words in _SCOPES.items() if words.search(covers)), None)
