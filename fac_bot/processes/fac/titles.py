"""The titles of nominations, and of the pages that list them."""

import re

INDEX = "Wikipedia:Featured article candidates"
# Everyone who has had an article promoted. A bot keeps it.
PROMOTED_NOMINATORS = "Wikipedia:List of Wikipedians by featured article nominations"

# "Oak/archive2"
_ATTEMPT = re.compile(r"/archive ?(\d{1,3})$")
_NOT_A_NOMINATION = re.compile(r"(?:Featured log|Archived nominations)(?:/.*)?|[Hh]eader|Nominate")


def is_nomination(title: str) -> bool:
    parent, _, rest = title.partition("/")
    return parent == INDEX and bool(rest) and not _NOT_A_NOMINATION.fullmatch(rest)


def subject_of(title: str) -> str:
    """The article that a nomination's title names."""
    return _ATTEMPT.sub("", title.partition("/")[2]) if is_nomination(title) else title


def attempt_of(title: str) -> int:
    return int(number[1]) if (number := _ATTEMPT.search(title)) else 1
