"""Holds the authors and times on every real page against Wikimedia's own comment parser."""

import re
from collections import Counter

import pytest

from fac_bot.discussion.lines import read_page
from tests import mediawiki
from tests.shared import DATA, needs_shared

pytestmark = needs_shared

FOLDERS = ("fac", "fac-2014", "rfa", "talk")
# DiscussionTools needs Linter and VisualEditor, and the pages use the other two.
EXTENSIONS = ("Linter", "VisualEditor", "DiscussionTools", "Cite", "ParserFunctions")
# The signatures that only we find, by the reason why DiscussionTools does not.
EXPLAINED = {
    "it has no time": 17,
    "it has no link to a user before its time": 10,
    "its time is in an older form": 3,
    "it is in a template, and the test wiki has none": 20,
    "it shares a paragraph with another, and a paragraph is one comment there": 20,
}
NO_TIME, NO_LINK, OLD_TIME, IN_TEMPLATE, SAME_PARAGRAPH = EXPLAINED


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    """For each page: its name, its text, and the comments that DiscussionTools finds."""
    paths = [path for folder in FOLDERS for path in sorted((DATA / folder).glob("*.wiki"))]
    pages = []
    with mediawiki.running(tmp_path_factory.mktemp("mediawiki"), EXTENSIONS) as wiki:
        for number, path in enumerate(paths):
            title, text = f"Talk:{number}", path.read_text("utf-8")
            wiki.edit(title, text)
            reply = wiki.call(action="discussiontoolspageinfo", page=title, prop="threaditemshtml")
            # One under a subheading is listed under each heading above it too.
            by_id = dict(comments_in(reply["discussiontoolspageinfo"]["threaditemshtml"]))
            pages.append((path.name, text, Counter(by_id.values())))
    return pages


def comments_in(items):
    for item in items:
        if item["type"] == "comment":
            yield item["id"], (item["author"], item["timestamp"][:16])
        yield from comments_in(item["replies"])


def signed_lines(text):
    return [line for line in read_page(text).lines if line.signed]


def signature_of(line):
    return line.author, line.time and f"{line.time:%Y-%m-%dT%H:%M}"


def why_only_ours(line, signed, written):
    if line.time is None:
        return NO_TIME
    clock, own = f"{line.time:%H:%M}", written[line.number - 1]
    above = "\n".join([*written[: line.number - 1], own[: own.rindex(clock)]])
    if f"{clock}, {line.time.day} {line.time:%B %Y}" in own and above.count("{{") > above.count(
        "}}"
    ):
        return IN_TEMPLATE
    if not re.search(rf"\[\[(?:User|Special:Contrib).*{clock}", own, re.I) or not line.author:
        return NO_LINK
    if f"{clock}, {line.time.day} {line.time:%B %Y} (UTC)" not in own:
        return OLD_TIME
    for other in signed:
        is_next = abs(other.number - line.number) == 1 and not (other.prefix or line.prefix)
        if other is not line and (other.number == line.number or is_next):
            return SAME_PARAGRAPH
    return None


def test_every_comment_that_it_finds_has_the_same_author_and_time_here(compared):
    assert sum(theirs.total() for *_, theirs in compared) == 3237
    for name, text, theirs in compared:
        assert not theirs - Counter(map(signature_of, signed_lines(text))), name


def test_every_further_signature_is_of_a_known_kind(compared):
    reasons = Counter()
    for name, text, theirs in compared:
        signed, written = signed_lines(text), text.split("\n")
        for signature, number in (Counter(map(signature_of, signed)) - theirs).items():
            alike = (line for line in signed if signature_of(line) == signature)
            found = list(filter(None, (why_only_ours(line, signed, written) for line in alike)))
            reasons.update(found[:number] or [f"unexplained: {name}, {signature}"])
    assert reasons == EXPLAINED
