"""Links to users, and which of them stand together as one signature."""

import re
from typing import NamedTuple

from fac_bot.discussion import markup
from fac_bot.util.titles import canonical

# The user namespace on the largest other Wikipedias, to which some signatures link.
_USER_ABROAD = (
    "benutzer(?:in)?|utilisat(?:eur|rice)|usu[aá]ri[oa]|utente|gebruiker|wikipedyst(?:a|ka)"
    "|användare|bruk?g?er|käyttäjä|участни(?:к|ца)|利用者|用户"
)
# "[[User talk:Bo", "[[:de:Benutzer:Bo". The name is empty where only the wiki could work it out.
USER_LINK = re.compile(
    rf"""\[\[[ _:]*+ (?:(?:w|en):)*+
    (?P<wiki> (?:(?!user:|talk:|category:|template:|file:|image:|wp:)[a-z-]{{1,14}}+:){{1,3}}? )??
    (?: (?: user(?:[ _]+talk)? | \{{\{{ns:(?:[23]|user(?:[ _]talk)?)\}}\}} ) [ _]*:
      | special[ _]*:[ _]*(?:contrib(?:ution)?s|emailuser)/
      | (?(wiki) (?:\w++[ _])?(?:{_USER_ABROAD})(?:[ _]\w++)?: | (?!) ) )
    [ _]*+ (?P<name>(?:[^\[\]|/\#<>{{}}&\n]++|&\#?)++|(?=\{{)) (?P<subpage>/)?""",
    re.I | re.X,
)
USER_TEMPLATE = re.compile(
    r"\{\{\s*(?:u|user\d*|user[ _]?link|np|noping|ping|re|reply[ _]?to|yo)\s*\|(?:1=)?([^{}|\n]+)",
    re.I,
)
# A signature kept on a subpage, "{{User:Bo/sig}}", or linked by its address.
_INDIRECT = re.compile(
    r"""(?: \{\{(?:subst:|fullurl:)? | \.org/wiki/ ) User(?:[ _]talk)?:
    ( [^/|{}\[\]\#?]++(?=[/|}]) | [^\s/|{}\[\]\#?]++ )""",
    re.I | re.X,
)
# What stands before the link to a user who is spoken of: "per ", and less surely "by ".
_BEFORE_A_MENTION = re.compile(
    r"""(?: \b(?: (?P<surely>per|with|see|cf\.?|echoing|quoting) | as|by|from|to|of|and|at|like )
      | @ ) (?<!added[ ]by) [ (']*+ (?:-[ ])? $""",
    re.I | re.X,
)
_EXTERNAL_LINK = re.compile(r"\[(?:https?:)?//[^\s<\]]*+")
# Two words in a row, or the end of a sentence.
_PROSE = re.compile(r"[^\W\d]{2}[ ,.:;!?]++[^\W\d]{2}|\. ")
# How far before its time a signature's link may stand, with its markup and as a reader sees it.
REACH, _VISIBLE_REACH = 1200, 100
# Room for a word or two.
NEARBY = 20


class Signer(NamedTuple):
    name: str | None
    # Where the link that names them starts, and what a reader sees after their last link.
    start: int
    rest: str


def user_name(written: str) -> str | None:
    name = canonical(written)
    # Only IPv6 addresses hold colons, and MediaWiki writes them in capitals.
    return name.upper() if name.count(":") > 1 else name or None


def signer_before(line: str, start: int, end: int) -> Signer | None:
    """The user of the link nearest `end`.

    A link to a subpage or another wiki may be someone else's, so it yields to a plain link
    beside it.
    """
    start = max(start, end - REACH)
    signer, at, following = None, end, end
    while (at := line.rfind("[[", start, at)) >= 0:
        if (link := USER_LINK.match(line, at)) is None:
            continue
        between = _after_link(line, at, following)
        if _PROSE.search(between) if signer else len(between) > _VISIBLE_REACH:
            break
        found = Signer(user_name(link["name"]), at, signer.rest if signer else between)
        if not (link["subpage"] or link["wiki"]):
            mention = signer and mention_before(line, at)
            return signer if mention and mention["surely"] else found
        signer, following = signer or found, at
    return signer or _indirect_signer(line, start, end)


def links_of(line: str, signer: Signer) -> list[int]:
    """Where the signer's links start, in order, as far back as they stand together."""
    starts, at = [signer.start], signer.start
    while (at := line.rfind("[[", max(0, signer.start - REACH), at)) >= 0:
        if link := USER_LINK.match(line, at):
            between = _after_link(line, at, starts[-1])
            if user_name(link["name"]) != signer.name or _PROSE.search(between):
                break
            starts.append(at)
    return starts[::-1]


def mention_before(line: str, link: int) -> re.Match[str] | None:
    """The word that makes a link a mention. The group `surely` is set if it leaves no doubt."""
    return _BEFORE_A_MENTION.search(line, max(0, link - NEARBY), link)


def _indirect_signer(line: str, start: int, end: int) -> Signer | None:
    if line.endswith(("}} ", "] ", "]) "), 0, end):
        start = max(start, end - 2 * _VISIBLE_REACH)
        found = [*USER_TEMPLATE.finditer(line, start, end), *_INDIRECT.finditer(line, start, end)]
        if last := max(found, key=re.Match.start, default=None):
            return Signer(user_name(last[1]), last.start(), "")
    return None


def _after_link(line: str, link: int, end: int) -> str:
    text = line[link:end].partition("]]")[2]
    return markup.visible(_EXTERNAL_LINK.sub("", text) if "//" in text else text)
