from datetime import UTC, datetime

import pytest

from fac_bot import parse
from tests.pages import signed

TIME = "14:05, 3 March 2026 (UTC)"


def signers(text):
    return [(comment.author, comment.time) for comment in parse(text, "talk").comments]


@pytest.mark.parametrize(
    "signature",
    [
        f"[[USER:bo]] {TIME}",
        f"[[w:en:User_talk:Bo|b]] {TIME}",
        f"[[special:contribs/Bo|b]] {TIME}",
        f"[[User:B%6F|b]] {TIME}",
        f"[[User:Bo|b]] [[User:Cy/Guestbook|sign]] {TIME}",
        f"As [[User:Cy|Cy]] once said. [[User:Bo/Signature|Bo]] {TIME}",
        f"[[User:Bo|Bo]] [[WP:CAKE|eat]] <small>{TIME}</small>",
        f"{{{{User|Bo}}}} {TIME}",
        "[[User:Bo|Bo]] 14:05 3 Mar. 2026 (UTC)",
        "[[User:Bo|Bo]] 3 March 2026 14:05 (UTC)",
        "[[User:Bo|Bo]] 2026-03-03 14:05:59 (UTC)",
        "[[User:Bo|Bo]] 2026 March 3 14:05 (UTC)",
        "[[User:Bo|Bo]] 14:05, March 3rd, 2026 (UTC)",
        f"{{{{Unsigned IP|1=Bo|2={TIME}}}}}",
        f"{{{{unsigned2|{TIME}|Bo}}}}",
        "{{uns|user=Bo|date=14:05, 3 March 2026}}",
        f"[[User:Bo|Bo]] {{{{undated|{TIME}}}}}",
    ],
)
def test_spellings_of_one_signature(signature):
    assert signers(f"Yes. {signature}") == [("Bo", datetime(2026, 3, 3, 14, 5, tzinfo=UTC))]


def test_an_address_is_written_in_capitals():
    assert signers(f"[[Special:Contributions/2001:db8::a|x]] {TIME}")[0][0] == "2001:DB8::A"


def test_links_to_a_users_archives_are_no_signature():
    assert signers("[[User talk:Bo/Archive 1|1]] - [[User talk:Bo/Archive 2|2]]") == []


def test_a_time_in_a_sentence_is_no_signature():
    assert signers(f"It broke at {TIME}\nSee [[User:Bo]]'s edit of {TIME}, which fixed it.") == []


@pytest.mark.parametrize("outdent", ["{{od}} ", "{{Outdent|3}}", "{{od|:::}}\n", "(outdent) "])
def test_depth_goes_on_through_an_outdent(outdent):
    page = signed(f"A @Bo\n:B @Cy\n::C @Bo\n{outdent}D @Cy\n:E @Bo\nF @Di\n:G @Bo")
    assert [comment.depth for comment in parse(page, "talk").comments] == [0, 1, 2, 3, 4, 0, 1]
