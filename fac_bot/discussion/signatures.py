"""Finds who signed a line, and when."""

import re
from datetime import datetime

from fac_bot.discussion import markup
from fac_bot.discussion.timestamps import USUAL_STAMP, first_stamp, stamp_before, time_of
from fac_bot.util.titles import canonical

_USER_LINK = re.compile(
    r"""\[\[[ _:]*+(?:(?:w|en|m|meta):)*+
    (?: user(?:[ _]+talk)?[ _]*: | special[ _]*:[ _]*contrib(?:ution)?s/ )
    [ _]*+ (?P<name>(?:[^\[\]|/\#<>{}&\n]++|&\#?)++) (?P<subpage>/)?""",
    re.I | re.X,
)
# Nine lines in ten end like this, and need no search.
_USUAL_ENDING = re.compile(
    rf"""\[\[(?:User:|User[ _]talk:|Special:Contributions/)(\w[^\[\]|/\#<>{{}}&]*+)[|\#][^\]]*+\]\]
    (?:[)']|</[a-z]++>)*+\ (?-x:{USUAL_STAMP})\ \(UTC\)\ *+""",
    re.X,
)
_USER_TEMPLATE = re.compile(
    r"\{\{\s*(?:u|user\d*|user[ _]?link|np|noping|ping|re|reply[ _]?to|yo)\s*\|(?:1=)?([^{}|\n]+)",
    re.I,
)
_UNSIGNED = re.compile(
    r"""\{\{\s*+(?:subst:|template:)?
    (?: (undated) | unsigned[ _-]?(?:ip|anon)?[ _-]?2? | uns(?:ig|ign)? | no[ _]?sig(?:n|ned)?
      | not[ _]signed | xsign | ip[ _]?unsigned )
    \s*+\|[^{}\n]{1,300}+\}\}""",
    re.I | re.X,
)
_SPOKEN_OF = (" at ", " on ", " of ", " from ", " since ", " until ", " by ", " end ", " ended ")
_WORDS = re.compile(r"[^\W\d]{2,}[ ,.:;!?]+[^\W\d]{2,}|\. ")
_BEFORE_A_BARE_SIGNATURE = ("-", "—", "–", "&mdash;", "&ndash;")
_UNLINKED_NAME = re.compile(r"(?:\w|\w\))(?<! at)(?<! on)(?<! of)(?<! by)(?<! end) $")
_EXTERNAL_LINK = re.compile(r"\[(?:https?:)?//[^\s<\]]*+")
_ONLY_MARKUP = re.compile(r"(?:</\w+>|[\s')])*+")
# How far before its time a signature's link may stand, with its markup and as a reader sees it.
_REACH, _VISIBLE_REACH = 1200, 100


# Who signed, when, and where on the line the signature ends.
Signature = tuple[str | None, datetime | None, int]


class Names(dict[str, str | None]):
    """User names by the way that they are written. A page repeats a few of them many times."""

    def __missing__(self, written: str) -> str | None:
        name = self[written] = _user(written)
        return name


def with_missing_signatures(text: str) -> str:
    """Write out {{unsigned}} and its kin as the signature that they stand for."""

    def sign(call: re.Match[str]) -> str:
        # The templates disagree on the order of their arguments, and so do their users.
        values = [value for value in markup.arguments(call[0]).values() if value]
        stamp = next(filter(None, map(first_stamp, values)), None)
        user = None if call[1] else next((v for v in values if not first_stamp(v)), None)
        link = f"— [[User:{user}|{user}]]" if user else ""
        return f"{link} {stamp[0]} (UTC)" if stamp else link

    return _UNSIGNED.sub(sign, text)


def signatures(line: str, names: Names) -> list[Signature]:
    """Each signature on a line, in order."""
    zone = line.find("(UTC")
    if zone >= 0:
        if usual := _USUAL_ENDING.fullmatch(line, line.rfind("[[", 0, zone)):
            return [(names[usual[1]], time_of(usual), len(line))]
        if found := _dated(line, names):
            return found
    author = _undated_author(line) if "]" in line else None
    return [(author, None, len(line))] if author else []


def _dated(line: str, names: Names) -> list[Signature]:
    found: list[Signature] = []
    start = seen = 0
    while (zone := line.find("(UTC", seen)) >= 0:
        stamp = stamp_before(line, seen, zone)
        seen = zone + len("(UTC)")
        if stamp is None:
            continue
        at = stamp.start()
        name = _author(line, max(start, at - _REACH), at)
        start = seen
        if name is None or line.endswith(_SPOKEN_OF, 0, at):
            # A time in a sentence is no signature; one that ends the line may be a poor one.
            if not _ONLY_MARKUP.fullmatch(line, seen):
                continue
            if name is None and (found or not _UNLINKED_NAME.search(line, max(0, at - 12), at)):
                continue
        found.append((name and names[name], time_of(stamp), seen))
    return found


def users_in(text: str) -> list[str]:
    """The users that a text links to or pings, in order, each once."""
    links = [(m.start(), m["name"]) for m in _USER_LINK.finditer(text) if not m["subpage"]]
    links += [(m.start(), m[1]) for m in _USER_TEMPLATE.finditer(text)]
    return list(filter(None, dict.fromkeys(_user(name) for _, name in sorted(links))))


def _author(line: str, start: int, end: int) -> str | None:
    """The user of the nearest link, unless that is a subpage and a plain link adjoins it."""
    subpage = None
    at = end
    while (at := line.rfind("[[", start, at)) >= 0:
        link = _USER_LINK.match(line, at)
        if link is None:
            continue
        if subpage and _WORDS.search(_after_link(line, at, subpage.start())):
            break
        if end - at > _VISIBLE_REACH and _is_far(line, at, end):
            break
        if not link["subpage"]:
            return link["name"]
        subpage = link
    if subpage:
        return subpage["name"]
    templates = _USER_TEMPLATE.findall(line, max(start, end - _VISIBLE_REACH), end)
    return templates[-1] if templates and line.endswith("}} ", 0, end) else None


def _is_far(line: str, link: int, end: int) -> bool:
    if end - line.find("]]", link, end) <= _VISIBLE_REACH:
        return False
    return len(_after_link(line, link, end)) > _VISIBLE_REACH


def _after_link(line: str, link: int, end: int) -> str:
    return markup.visible(_EXTERNAL_LINK.sub("", line[link:end].partition("]]")[2]))


def _undated_author(line: str) -> str | None:
    """Three tildes: the line ends with a user's links, two of them or one after a dash."""
    close = line.rfind("]") - 1
    if close < 0 or line[close] != "]" or not _ONLY_MARKUP.fullmatch(line, close + 2):
        return None
    links = [m for m in _USER_LINK.finditer(line, max(0, close - _REACH)) if not m["subpage"]]
    if not links or links[-1].start() != line.rfind("[["):
        return None
    user = _user(links[-1]["name"])
    doubled = len(links) > 1 and _user(links[-2]["name"]) == user
    dashed = line[: links[-1].start()].rstrip("' ").endswith(_BEFORE_A_BARE_SIGNATURE)
    return user if doubled or dashed else None


def _user(written: str) -> str | None:
    name = canonical(written)
    # Only IPv6 addresses hold colons, and MediaWiki writes them in capitals.
    return name.upper() if name.count(":") > 1 else name or None
