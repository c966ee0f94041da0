import re
from dataclasses import astuple
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from fac_bot import parse
from fac_bot.discussion import lines
from fac_bot.discussion.lines import read_page
from fac_bot.discussion.memory import forget
from tests.pages import rfa, signed
from tests.shared import DATA, needs_shared

# Each signature's minute ends in 0, so a page is cut after every one.
PIECES = [
    *(signed(f"{start}Yes. @{user}\n") for start in ("", "#", "#:", "*") for user in ("Bo", "Ash")),
    *("=====Support=====\n", "=====Oppose=====\n", "==A==\n", "\n", "\r\n", "#", ":", "Words. "),
    *("<!--", "-->", "<s>", "</s>", "<nowiki>", "</nowiki>", "<ref>", "</ref>", "<ref name=a/>"),
    *("<blockquote>", "</blockquote>", "<includeonly>", "</includeonly>", "<del\n", ">", "</del>"),
    *("{{tq|", "{{quote|", "{{s|", "{{green|", "{{u|", "}}", "{{od}}", "{{unsigned|Cy}}", "'''"),
    *("{{#if:", "{{Rfah}}", "[[Category:Successful requests for adminship]]"),
]
pages = st.lists(st.sampled_from(PIECES), max_size=30)


def fields(text):
    page = read_page(text)
    return page.source, page.said, [astuple(line) for line in page.lines]


def fields_uncut(text):
    with patch.object(lines, "_CUT", re.compile("(?!)")):
        return fields(text)


@settings(max_examples=1500, derandomize=True, deadline=None)
@given(pages)
def test_where_a_page_is_cut_changes_nothing(pieces):
    assert fields("".join(pieces)) == fields_uncut("".join(pieces))


@needs_shared
def test_real_pages_read_the_same_in_parts_as_whole():
    for path in DATA.glob("*/*.wiki"):
        assert fields(path.read_text("utf-8")) == fields_uncut(path.read_text("utf-8")), path.name


@settings(max_examples=300, derandomize=True, deadline=None)
@given(pages, st.lists(st.tuples(st.integers(0, 30), st.integers(0, 2), pages), max_size=4))
def test_a_revision_reads_the_same_after_the_earlier_ones_as_cold(pieces, edits):
    def readings():
        text = rfa() + "".join(pieces)
        return fields(text), [parse(text, kind) for kind in ("rfa", "fac", "talk")]

    warm = readings()
    for at, removed, added in edits:
        pieces[at : at + removed] = added[:3]
        warm = readings()
    forget()
    assert warm == readings()


def test_the_next_revision_is_read_only_where_it_changed():
    page = rfa("#Yes. @Bo\n" * 50)
    read_page(page)
    with patch.object(lines, "signatures", wraps=lines.signatures) as looked_at:
        read_page(page.replace("=====Support=====\n", "=====Support=====\n#New.\n"))
    assert 0 < looked_at.call_count <= 2


def test_changing_a_pages_lines_changes_no_later_reading():
    read_page("A point.").lines[0].author = "Bo"
    assert read_page("A point.").lines[0].author is None
