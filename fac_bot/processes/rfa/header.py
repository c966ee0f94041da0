"""Reads what stands above a request's questions: its names, its end and its nominators."""

import re
from collections.abc import Container, Iterable
from datetime import datetime
from itertools import takewhile

from fac_bot.discussion import markup
from fac_bot.discussion.lines import Line
from fac_bot.discussion.signatures import users_in
from fac_bot.discussion.timestamps import first_stamp, time_of
from fac_bot.processes.rfa import titles
from fac_bot.processes.rfa.model import LENGTH
from fac_bot.processes.rfa.votes import label_of
from fac_bot.util.titles import canonical, page_title

_OWN_TITLE = re.compile(r"\[\[([^\[\]|]+)(?:\|([^\[\]]+))?\]\]")
_NAMES_THE_END = re.compile(r"\b(?:end(?:s|ed|ing)?|closed?|final)\b", re.I)
# "{{User|Ash}}", with which the nomination's text begins.
_PRESENTS = re.compile(r"\{\{\s*user\d*\s*\|", re.I)
_MAIN_HEADING = re.compile(r"(?:self[- ]?)?nominations?(?: statements?)?", re.I)
_ABOUT_NOMINATING = re.compile(
    r"nom(?!inee)|accept|statement|monitor|^(?:voluntary )?(?:re-?(?:request|confirm|call)|RRfA)",
    re.I,
)
_OTHER_SECTION = re.compile(r"(?:\w+ ){0,3}(?:questions?|comments|discussion)\b", re.I)
# The first question, or its preamble, where no heading comes before it.
_QUESTIONS = re.compile(
    r"Dear candidate|[:;*' ]*+(?:'''|Q)\d\d?[.:']|.{0,80}Questions for the (?:candidate|nominee)"
)
_ACCEPTANCE = re.compile(r"indicate (?:your )?acceptance|\bI (?:\w+ly )?accept\b(?! that)")
_NOMINATES = re.compile(
    r"""\b(?: co-?\ ?nom | I(?:\ \w++|'\w++){0,4}\ (?:nominat(?:e|ing)|sponsor)\b
      | second(?:ing)?\ th\w+\ nom ) | ^\W*nominat(?:ion|or)\W*(?:'''|:|by|from|statement)""",
    re.I | re.X,
)
_MONITORS = re.compile(r"\W*+(?:RfA )?monitor(?:s|\(s\)|ed by|ing admins?)?\s*(?:[:']|$|\[)", re.I)
_CLOSES = re.compile(
    r"""\W*+ (?: final\b | voice\ your\ opinion | vote\ here | (?:bureau)?'?crat'?s?\ note
      | (?: (?:this\ )?(?:rf[ab]|request|nomination|candidate)\ (?:(?:is|was|has|been)\ )*+
          | I(?:\ have|'ve|\ am|'m)?\  )?
        (?:clos(?:ed|ing)|ended|withdr[ae]wn?|delisted|(?:placed\ )?on\ hold)\b )""",
    re.I | re.X,
)
# "extended", "extension"; and "extended by a day to", which comes before the new end.
_EXTENDED = re.compile(r"\bexten(?:ded|sion)\b", re.I)
_EXTENDED_TO = re.compile(
    r"\bextended\b[^.;()]{0,40}?\b(?:to|until)\b[\s':]*+(?:end\b\D{0,6})?(?=\d)", re.I
)
_OPENING_LENGTH = 600


def names(header: list[Line], title: str | None) -> tuple[str | None, str | None]:
    """The page's title and its candidate. The heading tells `Ash 2` from Ash's second request."""
    for line in header:
        if line.heading and (link := _OWN_TITLE.search(line.unstruck)):
            target = page_title(link[1])
            if target and titles.is_request(target):
                label = canonical(link[2] or "")
                named = label and target.partition("/")[2].startswith(label)
                return title or target, label if named else titles.subject_of(target)
    if title:
        return title, titles.subject_of(title)
    users = (user for line in header for user in users_in(line.unstruck[:_OPENING_LENGTH]))
    return None, next(users, None)


def end_of(header: list[Line]) -> tuple[Line | None, datetime | None]:
    """The first time in the header, unless it is part of the nomination or signs something."""
    nominating = False
    for line in header:
        text = line.unstruck[:_OPENING_LENGTH]
        nominating = nominating or _PRESENTS.match(text) is not None
        if line.heading or not (stamp := first_stamp(text)):
            continue
        is_status = text.startswith(("'''", "<")) and _NAMES_THE_END.search(text, 0, stamp.start())
        if is_status or not (line.author or nominating or _MONITORS.match(text)):
            extended = _EXTENDED_TO.search(text, stamp.end())
            return line, time_of((extended and first_stamp(text[extended.end() :])) or stamp)
    return None, None


def first_end(end_line: Line, end: datetime) -> datetime | None:
    """The end as it was first scheduled, if its line still shows that, struck or not."""
    text = markup.without_hidden(end_line.source)[:_OPENING_LENGTH]
    times = (time_of(first_stamp(part)) for part in text.split(")"))
    return min((time for time in times if time and end - LENGTH <= time < end), default=None)


def says_extended(end_line: Line) -> bool:
    return _EXTENDED.search(end_line.unstruck[:_OPENING_LENGTH]) is not None


def nominators(
    lines: Iterable[Line], sides: Container[Line], candidate: str | None
) -> tuple[str, ...]:
    """Who signed a nomination; the candidate, if nobody else did."""
    signers: list[str] = []
    # What the text since the last signature is, and whether the candidate has accepted.
    accepting = nominating = monitoring = accepted = False
    for line in _nomination(lines, sides):
        text = line.unstruck
        opening = markup.visible(text[:_OPENING_LENGTH])
        if line.heading or _NOMINATES.search(opening):
            accepting = monitoring = False
            nominating = "nom" in opening.lower() and "accept" not in opening[:40].lower()
        accepting = accepting or bool(_ACCEPTANCE.search(opening) and not line.prefix.strip(":"))
        # The monitors are on their label's line, or in a list beneath it.
        monitoring = bool(_MONITORS.match(opening)) or (monitoring and bool(line.prefix))
        if not line.signed or monitoring or _CLOSES.match(opening):
            continue
        # The acceptance is the candidate's, whatever account its signature links to.
        if accepting and candidate and not nominating:
            signers.append(candidate)
        elif line.author and (nominating or not (accepted or (signers and line.prefix))):
            signers.append(line.author)
        accepted, accepting, nominating = accepted or accepting, False, False
    others = [signer for signer in signers if signer != candidate]
    return tuple(dict.fromkeys(others or signers))


def above_the_questions(lines: Iterable[Line], sides: Container[Line]) -> list[Line]:
    return list(takewhile(lambda line: line not in sides and not _ends_nomination(line), lines))


def _nomination(lines: Iterable[Line], sides: Container[Line]) -> list[Line]:
    """The lines from where the nomination plainly starts, if anywhere, up to the questions."""
    above = above_the_questions(lines, sides)
    starts = (
        index
        for index, line in enumerate(above)
        if _PRESENTS.match(line.unstruck) or _MAIN_HEADING.fullmatch(label_of(line) or "")
    )
    return above[next(starts, 0) :]


def _ends_nomination(line: Line) -> bool:
    label = label_of(line) or ""
    if line.heading >= 4 and not _ABOUT_NOMINATING.search(label):
        return True
    is_other = _OTHER_SECTION.match(label) and not _ABOUT_NOMINATING.search(label)
    return bool(is_other or _QUESTIONS.match(line.unstruck))
