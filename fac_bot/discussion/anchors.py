"""The fragment by which a link reaches a section."""

import html
import re
from collections import Counter

from fac_bot.discussion import markup
from fac_bot.discussion.memory import remembered

# "{{u|Bo}}", which shows as the name.
_USER_TEMPLATE = re.compile(
    r"\{\{\s*(?:u|user ?link|noping|np|s|strike)\s*\|(?:1=)?([^{}|]*)\}\}", re.I
)
_TEMPLATE = re.compile(r"\{\{[^{}]*\}\}")
_STYLE = re.compile(r"'{2,5}")
_LONGEST = 500


def anchor_of(heading: str, used: Counter[str]) -> str:
    """As MediaWiki makes it of a heading's wikitext. `used` counts those above it on the page."""
    anchor = _shown(heading[:_LONGEST])
    used[key := anchor.lower()] += 1
    return anchor if used[key] == 1 else f"{anchor}_{used[key]}"


@remembered
def _shown(heading: str) -> str:
    text = markup.without_hidden(heading).strip().strip("=")
    if "{" in text:
        text = _TEMPLATE.sub("", _USER_TEMPLATE.sub(r"\1", text))
    return "_".join(html.unescape(_STYLE.sub("", markup.visible(text))).replace("_", " ").split())
