"""The templates and notes that others add where a writer forgot to sign."""

import re

from fac_bot.discussion import markup
from fac_bot.discussion.links import USER_LINK, USER_TEMPLATE, user_name
from fac_bot.discussion.timestamps import first_stamp

# A signature that names nobody.
_NOBODY = "~~~~"
_TEMPLATE = re.compile(
    r"""\{\{\s*+(?:subst:|template:)?
    (?: (undated) | unsigned[ _-]?(?:ip|anon)?[ _-]?\d? | uns(?:ig|ign)? | no[ _]?sig(?:n|ned)?
      | not[ _]signed | xsign | ip[ _]?unsigned )
    \s*+(?:\|[^{}\n]{0,300}+)?\}\}""",
    re.I | re.X,
)
_DATE_ALONE = re.compile(r"(?:\d\d? \w+|\w+ \d\d?),? \d{4}")
# "—The preceding [[WP:SIG|unsigned]] comment was added by ", "(unsigned vote from ". It opens a
# sentence, unlike "I agree with the unsigned comment by ".
_NOTE = re.compile(
    r"""(?: ^ | [^\w\s,] ) [ ]*+ (?<!\|) (?:(?:the|this|that)[ ])?
    (?: (?:preceding|previous|above|prior)[ ] (?:{unsigned}[ ])? {noun}
      | (?:(?:preceding|previous|above|prior|left)[ ])? {unsigned} (?:[ ]{noun})?
      | {noun} (?=[ ](?:was[ ])?added[ ]by) )
    (?:[ ](?:above|was|is|added|left|made|posted|written|cast|unsigned|and))*+
    (?:[ ](?:by|from))? (?:[ ](?:user|anon|ip))? [ ':,;—–-]*+ (?=\[\[|\{{\{{)""".format(
        unsigned=r"(?:\[\[[^\[\]|]{1,60}+\|)?(?:unsigned|not[ ]signed)(?:\]\])?",
        noun=r"(?:\[\[[^\[\]|]{1,60}+\|)?"
        r"(?:comment|!?vote|post|message|remark|text|edit|statement|support|oppose)s?(?:\]\])?",
    ),
    re.I | re.X,
)


def with_missing_signatures(text: str) -> str:
    """Write out {{unsigned}} and its kin as the signature that they stand for."""
    return _TEMPLATE.sub(_signature, text)


def noted_author(text: str) -> str | None:
    """The user whom a written-out note names as the author."""
    if "signed" in text or "omment" in text:
        for note in _NOTE.finditer(text):
            if link := USER_LINK.match(text, note.end()):
                return user_name(link["name"])
            if call := USER_TEMPLATE.match(text, note.end()):
                return user_name(call[1])
    return None


def _signature(call: re.Match[str]) -> str:
    # The templates disagree on the order of their arguments, and so do their users.
    values = [value for value in markup.arguments(call[0]).values() if value]
    stamp = next(filter(None, map(first_stamp, values)), None)
    names = (value for value in values if not (first_stamp(value) or _DATE_ALONE.match(value)))
    user = None if call[1] else next(names, None)
    link = f"— [[User:{user}|{user}]]" if user else ""
    if stamp:
        return f"{link} {stamp[0]}{'' if stamp['zone'] else ' (UTC)'}"
    return link if user or call[1] else _NOBODY
