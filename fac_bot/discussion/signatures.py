"""Finds who signed a line, and when."""

import re
from datetime import datetime

from fac_bot.discussion import markup
from fac_bot.discussion.links import (
    NEARBY,
    REACH,
    USER_LINK,
    USER_TEMPLATE,
    Signer,
    links_of,
    mention_before,
    signer_before,
    user_name,
)
from fac_bot.discussion.timestamps import MINUTES, stamps_in, time_from, time_of
from fac_bot.discussion.unsigned import noted_author

# Nine signed lines in ten end like this, and need no search. The first group is a name that is
# already spelled as MediaWiki spells it.
_USUAL_ENDING = re.compile(
    r"""\[\[(?:[Uu]ser(?:[ _][Tt]alk)?:|Special:[Cc]ontributions/)
    (?: ([A-Z0-9][-.A-Za-z0-9]*+(?:\ [-.A-Za-z0-9]++)*+)[|\#] | (\w[^\[\]|/\#<>{}&]*+)[|\#] )
    [^\]]*+(?:\]</\w++>)?\]\]++
    (?: \)\ (?=\d) | (?:[ )'•·~]++|</\w++>|\[\[W(?:P|ikipedia):[^\]]*+\]\]++)*+ )
    (\d\d):(\d\d),\ (\d\d?)\ ([A-Za-z]++)\ (\d{4})\ \(UTC\) (?:[ ')}]|</\w++>)*+""",
    re.X,
)
# How a sentence or a quotation ends, and no signature without a link does.
_PLAIN_ENDS = f'.?"”{markup.GAP}'
_CLOSERS = rf"(?:</\w++>|<br ?/?>|\{{\{{[^{{}}]*+\}}\}}|[\s')\]}}{markup.GAP}])*+"
_LINE_END = re.compile(_CLOSERS)
# What stands before a time that is spoken of: "blocked at ", "date=", or a newsletter's last tag.
_SPOKEN_OF = re.compile(
    r"""(?: (?<!added)[ ](?:at|on) | = | (?<!>[ ])@ | "[ ]/>
      | \b(?:of|from|since|until|by|end(?:s|ed|ing)?|dated|before|after|around|stamp(?:ed)?) )
    :?[ ]?['"(\[]*+$""",
    re.X,
)
# Between a user and a time: "'s reply", " above".
_SPEAKS_OF_USER = re.compile(
    r"^['’]s\b|\b(?:above|below|said|says|wrote|comment|vote)\b(?! (?:was )?added)"
)
_SENTENCE_GOES_ON = re.compile(
    r"""['\])]*+ (?: [,;:"”] | </(?:code|tt|cite)>
      | \ (?:above|below|and|but|that|wh\w+|is|was|has|said|says|wrote)\b )""",
    re.X,
)
_CLAUSE_END = re.compile(r"[.!] |, [^\W\d]")
_WORD_OR_STOP = re.compile(r"[.!]|[a-z]{2}")
_SMALL_PRINT = re.compile(r" *<(?:small|sup)>")
# What may stand around the links of a signature that follows its time.
_ONLY_LINKS = re.compile(r"(?:\[\[[^\[\]]*+\]\]|<[^<>]*+>|&\w++;|^ by\b|\W)*+")
# After the last link of a signature with no time, or with a time that cannot be read.
_POOR_DATE = r"(?:[A-Z][a-z]++ )?\d[\w ,.:/-]{3,30}(?:\(UTC\)|(?<=20\d\d))"
_UNDATED_END = re.compile(rf"{_CLOSERS}(?P<date>{_POOR_DATE})?\.?{_CLOSERS}")
_BEFORE_A_BARE_NAME = re.compile(
    r"(?:(?P<dash>[-—–―~]|&[mn]dash;)|[.!]|\w''' )(?:[ '(]|<\w[^<>]*+>)*+$"
)
# Tildes, "--Bo", "Bo (talk)", or the remains of a time.
_UNREADABLE = re.compile(r"(?: ~~~ | --[ ]?[A-Z]\w++ | \w[ ]\(talk\) | 20\d\d[ ]\(UTC\) )$", re.X)
_NOTE_LENGTH = 200

# Who signed, when, and where on the line the signature ends.
Signature = tuple[str | None, datetime | None, int]


def signatures(line: str) -> list[Signature]:
    """Each signature on a line, in order. One that cannot be read has no author."""
    # A link to a user has a colon, and so has a time. List marks stand further left.
    if line.find(":", 4) < 0:
        if line[-1:] in _PLAIN_ENDS:
            return []
    elif minutes := MINUTES.search(line):
        clock = minutes.start()
        usual = _USUAL_ENDING.fullmatch(line, line.rfind("[[", 0, clock))
        if usual := usual or _USUAL_ENDING.fullmatch(line, line.rfind("[[User", 0, clock)):
            name, written, hour, minute, day, month, year = usual.groups()
            time = time_from(hour, minute, day, month, year)
            return [(name or user_name(written), time, len(line))]
        if stamps := list(stamps_in(line)):
            return _dated(line, stamps) or _undated(line, stamps[-1].end())
    return _undated(line, 0)


def users_in(text: str) -> list[str]:
    """The users that a text links to or pings, in order, each once."""
    links = [(m.start(), m["name"]) for m in USER_LINK.finditer(text) if not m["subpage"]]
    links += [(m.start(), m[1]) for m in USER_TEMPLATE.finditer(text)]
    return list(filter(None, dict.fromkeys(user_name(name) for _, name in sorted(links))))


def _dated(line: str, stamps: list[re.Match[str]]) -> list[Signature]:
    signers, seen = [], 0
    for stamp in stamps:
        signers.append(signer_before(line, seen, stamp.start()))
        seen = stamp.end()
    last = next(filter(None, reversed(signers)), None)
    found: list[Signature] = []
    for stamp, signer in zip(stamps, signers, strict=True):
        end = stamp.end()
        ends_line = len(line) - end < REACH and _LINE_END.fullmatch(line, end) is not None
        # "Per [[User:Ed]], yes. Bo 10:00" is not Ed's.
        if signer and ends_line and _CLAUSE_END.search(signer.rest) and _is_per(line, signer):
            signer = None
        if not ends_line and (name := _name_after(line, stamp, signer)):
            note = _SMALL_PRINT.search(line, end) if stamp is not stamps[-1] else None
            found.append((name, time_of(stamp), note.start() if note else len(line)))
        elif signer is None:
            stands_alone = ends_line or _is_annotated(line, end)
            if stamp["zone"] and stands_alone and not found and not _is_spoken_of(line, stamp):
                found.append((None, time_of(stamp), end))
        elif stamp["zone"] or (ends_line and not any(map(str.isalpha, signer.rest))):
            is_followed = last is not None and last.name != signer.name
            if not _is_cited(line, stamp, signer, ends_line, is_followed):
                found.append((signer.name, time_of(stamp), end))
    return found


def _is_cited(
    line: str, stamp: re.Match[str], signer: Signer, ends_line: bool, is_followed: bool
) -> bool:
    """Whether a user and a time point to an earlier comment, rather than sign this one."""
    is_spoken_of, is_bracketed = _is_spoken_of(line, stamp), signer.rest.endswith("(")
    if ends_line and not (is_spoken_of or is_bracketed):
        return False
    of_user = _is_per(line, signer) or _SPEAKS_OF_USER.search(signer.rest)
    if ends_line:
        return bool(of_user)
    if is_spoken_of or of_user:
        return not noted_author(line[max(0, signer.start - _NOTE_LENGTH) : stamp.end()])
    goes_on = signer.rest.endswith(", ") or _SENTENCE_GOES_ON.match(line, stamp.end())
    return is_followed and bool(is_bracketed or goes_on or _mention(line, signer))


def _is_spoken_of(line: str, stamp: re.Match[str]) -> bool:
    at = stamp.start()
    is_label = line.startswith("]", stamp.end()) or stamp[0].endswith(")]]")
    if is_label and not line.endswith((") ", "]] ", "> "), 0, at):
        return True
    return _SPOKEN_OF.search(line, max(0, at - NEARBY), at) is not None


def _mention(line: str, signer: Signer) -> re.Match[str] | None:
    return mention_before(line, links_of(line, signer)[0])


def _is_per(line: str, signer: Signer) -> bool:
    mention = _mention(line, signer)
    return bool(mention and mention["surely"])


def _is_annotated(line: str, end: int) -> bool:
    """Whether someone's small print follows, other than a note that names the author."""
    return bool(_SMALL_PRINT.match(line, end)) and not noted_author(line[end : end + REACH])


def _name_after(line: str, stamp: re.Match[str], before: Signer | None) -> str | None:
    """The author of a signature that has its time first, or whom a note after the time names."""
    if len(line) - stamp.end() > REACH or _is_spoken_of(line, stamp):
        return None
    if before and not (_WORD_OR_STOP.search(before.rest) or _mention(line, before)):
        return None
    rest = line[stamp.end() :]
    if later := MINUTES.search(rest):
        # Only small print, such as a clerk's note, may bring another time.
        note = _SMALL_PRINT.search(rest, 0, later.start())
        rest = rest[: note.start()] if note else ""
    links = _ONLY_LINKS.match(rest)
    is_signature = links and len(markup.visible(rest[links.end() :])) <= NEARBY
    after = signer_before(rest, 0, links.end()) if links and is_signature else None
    return after.name if after else noted_author(rest)


def _undated(line: str, start: int) -> list[Signature]:
    """A signature without a time that can be read, in `line[start:]`."""
    if ("[" in line or "{" in line) and (name := _bare_name(line, start) or noted_author(line)):
        return [(name, None, len(line))]
    if line[-1:] in _PLAIN_ENDS:
        return []
    ending = line[start:][-NEARBY:].rstrip()
    if (ending.endswith(("k)", "C)", "~")) or "--" in ending) and _UNREADABLE.search(ending):
        return [(None, None, len(line))]
    return []


def _bare_name(line: str, start: int) -> str | None:
    """Three tildes: the line ends with a user's links, and not as the end of a sentence."""
    link = line.rfind("[[", start)
    if link < 0 or not (last := USER_LINK.match(line, link)):
        return None
    ending = _UNDATED_END.fullmatch(line, line.find("]]", link) + 2)
    signer = ending and signer_before(line, start, len(line))
    if not (ending and signer) or _mention(line, signer) or mention_before(line, link):
        return None
    if last["subpage"] and signer.start == link:
        return None
    first, *others = links_of(line, signer)
    before = _BEFORE_A_BARE_NAME.search(line, max(0, first - _NOTE_LENGTH), first)
    is_set_off = before and (before["dash"] or "." not in signer.rest)
    return signer.name if others or ending["date"] or is_set_off else None
