from datetime import UTC, datetime

import pytest

from fac_bot import parse
from fac_bot.discussion.lines import read_page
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
        f"{{{{Unsigned4|{TIME}|Bo}}}}",
        f"Bo {TIME} <small>— Preceding unsigned comment added by [[User:Bo|Bo]]</small>",
        f"[[User:Bo|Bo]] <small>—Preceding [[WP:SIG|comment]] was added at {TIME}.</small>",
        "[[User:{{{1|Bo}}}|{{{1|Bo}}}]] " + TIME,
        "[[User{{{talk| talk}}}:{{{1|{{{user|Bo}}}}}}|b]] " + TIME,
        "[[{{ns:2}}:Bo|b]] " + TIME,
        "{{User:Bo/sig}} " + TIME,
        f"[https://en.wikipedia.org/wiki/User:Bo Bo] {TIME}",
        f"[[commons:User:Bo|b]] {TIME}",
        f"[[:zh-min-nan:User talk:Bo|b]] {TIME}",
        f"[[w:de:Benutzer Diskussion:Bo|b]] {TIME}",
        f"[[:fr:Discussion utilisateur:Bo|b]] {TIME}",
        f"[[m:Special:Contributions/Bo|b]] {TIME}",
        f"[[User:Bo|Bo]] ([[:de:Benutzer:Bodo|de]]) {TIME}",
        f"Per [[User:Cy|Cy]]. [[:de:User:Bo|Bo]] {TIME}",
        f"Per [[User:Cy|Cy]] [[:de:User:Bo|Bo]] {TIME}",
        "{{red|[[User:Bo|Bo]]}} ({{blue|[[User talk:Bo|talk]]}}) " + TIME,
        "{{xt|1=Bo [[User talk:Bo|t]]}} " + TIME,
        "{{tq|[[User:Bo|Bo]]}} " + TIME,
        "{{teal|[[User:Bo|Bo]]}} <sup>talk</sup> March 3, 2026 14:05 (UTC)",
        "{{font color|green|[[User:Bo|Bo]]}} " + TIME,
        "[[User:Bo|{{green|Bo}}]] " + TIME,
        "{{green|— [[User:Bo|Bo]] ([[User talk:Bo|talk]]) " + TIME + "}}",
        "[[User:Bo|Bo]] {{gray|" + TIME + "}}",
        f"{TIME} [[User:Bo|Bo]] ([[User talk:Bo|talk]])",
        f"{TIME} &mdash; <b>[[User talk:Bo|Bo]]</b>.",
        "14:05, 3 Mar 2026 [[User:Bo|Bo]]",
        f"I trust [[User:Cy|Cy]] fully {TIME} [[User:Bo|Bo]] <sup>talk to me</sup>",
        "[[User:Bo|Bo]] 14:05, [[March 3]], [[2026]] (UTC)",
        "[[User:Bo|Bo]] [[2026-03-03]] 14:05 (UTC)",
        "[[User:Bo|Bo]] [[3 March|3 Mar]] [[2026]] 14:05 ([[UTC]])",
        "[[User:Bo|Bo]] 14:05, 3 March 2026 UTC",
        "[[User:Bo|Bo]] 14:05, 3 March 2026",
        "[[User:Bo|Bo]] 14:05 GMT, 3rd of March 2026",
        "[[User:Bo|Bo]] 2026-03-03T14:05:00Z",
        "[[User:Bo|Bo]] 15:05, 3. Mar 2026 (CET)",
        "[[User:Bo|Bo]] 9:05 am, March 3, 2026 (EST)",
        "[[User:Bo|Bo]] 01:05, 4 March 2026 (AEDT)",
        "[[User:Bo|Bo]] 19:35, 3 March 2026 (UTC+5:30)",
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


@pytest.mark.parametrize(
    "signature",
    [
        "<small>—The preceding [[WP:SIG|unsigned]] comment was added by [[User:Bo|Bo]].</small>",
        "— Preceding unsigned comment added by [[Special:Contributions/Bo|Bo]] (talk • contribs)",
        "(unsigned vote from [[User:Bo]], who is new here)",
        "''This unsigned comment was left by [[User:Bo|Bo]].''",
        "<small>Previous comment by {{user|Bo}}</small>",
        "(unsigned: [[User:Bo]])",
        "(left unsigned by [[User:Bo]]).",
        "<small>This [[WP:SIG|comment]] was added by [[User:Bo|Bo]].</small>",
        "{{green|[[User:Bo|Bo]]}}",
        "{{unsigned|Bo}}.",
        "{{unsigned|Bo}} {{spa|Bo}}",
        "{{unsigned2|3 March 2026|Bo}}",
        "[[User:Bo|Bo]]",
        "[[User:Bo|Bo]] ([[User talk:Bo|talk]]).",
        "so [[User:Bo|Bo]] 3 March 2026",
        "[[User:Bo|Bo]] 14.05, 3 March 2026 (UTC)",
        "[[User:Bo|Bo]] 14:05, 3 March 2026 (XYT)",
    ],
)
def test_signatures_without_a_known_time(signature):
    assert signers(f"Yes. {signature}") == [("Bo", None)]


@pytest.mark.parametrize(
    "signature",
    [
        *(TIME, f"Bo {TIME}", f"{{{{Bosig}}}} {TIME}", "3 March 2026 (UTC)"),
        *("~~~~", "--Bo", "Bo (talk)", "{{unsigned}}"),
        f"Per [[User:Ed]], of course. Bo {TIME}",
        "Per [[User:Ed]] [[User:{{{1}}}|me]] " + TIME,
    ],
)
def test_words_over_an_unreadable_signature_are_not_the_next_signers(signature):
    unknown, known = parse(signed(f"*Yes. {signature}\n*No. @Cy"), "talk").comments
    assert (unknown.author, known.author) == (None, "Cy")
    assert "Yes" not in known.text


@pytest.mark.parametrize(
    "text",
    [
        "I agree with the unsigned comment by [[User:Bo|Bo]].",
        "Per [[User:Bo|Bo]] ([[User talk:Bo|talk]]).",
        ";Question from [[User:Bo|Bo]] [[User talk:Bo|@]]",
        f"See [[User:Bo]]'s edit at {TIME}",
        ";Optional [[User:Bo/Questions|questions]] from [[User:Bo|Bo]]",
        f"|date={TIME}",
        "====Comments by [[User:Bo|Bo]] ([[User talk:Bo|talk]])====",
        "{{tq|[[User:Bo|Bo]] " + TIME + "}}",
    ],
)
def test_a_mention_is_no_signature(text):
    assert not any(line.signed for line in read_page(text).lines)


@pytest.mark.parametrize("words", ["Support from", "Support —", "'''Oppose''' by"])
def test_a_heading_may_be_signed(words):
    (line,) = read_page(f"==== {words} [[User:Bo|Bo]] {TIME} ====").lines
    assert (line.heading, line.signed, line.author, line.time.hour) == (4, True, "Bo", 14)


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Barnes&notes", "Barnes&notes"),
        ("Barnes&notes;", "Barnes&notes;"),
        ("R&amp;D&copy", "R&D&copy"),
        ("O&#x27;Hara", "O'Hara"),
    ],
)
def test_an_entity_needs_its_semicolon(written, name):
    assert signers(f"[[User:{written}|b]] {TIME}")[0][0] == name
