from datetime import UTC, datetime, timedelta

import pytest

from fac_bot import parse
from tests.pages import rfa, signed

END = datetime(2026, 3, 8, 12, tzinfo=UTC)


def read(text):
    return parse(text, "rfa")


def test_the_header_gives_the_end_and_so_the_opening():
    page = rfa("#Yes. @Bo", end=END).replace("'''{{", "<!-- 01:00, 1 May 2020 (UTC) -->'''{{")
    request = read(page)
    assert (request.scheduled_end, request.opened) == (END, END - timedelta(days=7))
    assert (request.subject, request.nominators) == ("Ash", ("Ada",))
    assert [comment.author for comment in request.comments] == ["Ada", "Bo"]


def test_a_nominators_signature_is_no_end():
    request = read(signed("===Ash===\nReady. @Ada\n'''Support'''\n#Yes. @Bo"))
    assert request.scheduled_end is None
    assert request.opened == request.stances[0].time


@pytest.mark.parametrize(
    ("notice", "held"),
    [
        ("{{Rfah}}", True),
        ("{{ rfah |x}}", True),
        ("<!--{{Rfah}}-->", False),
        ("{{#ifexpr:{{#time:U}}>9|{{Rfah}}}}", False),
    ],
)
def test_a_hold(notice, held):
    assert read(notice + "\n" + rfa(end=END)).on_hold is held


@pytest.mark.parametrize(
    ("category", "outcome", "bureaucratship"),
    [
        ("[[Category:Successful requests for adminship|Ash]]", "pass", False),
        ("[[category: Unsuccessful_requests_for_adminship]]", "fail", False),
        ("[[Category:Successful requests for bureaucratship]]", "pass", True),
        ("[[:Category:Successful requests for adminship]]", None, False),
        ("<!--[[Category:Successful requests for adminship]]-->", None, False),
    ],
)
def test_the_outcome_is_the_category(category, outcome, bureaucratship):
    request = read(category + "\n" + rfa())
    assert (request.outcome, request.bureaucratship) == (outcome, bureaucratship)


def test_a_request_for_bureaucratship_is_known_by_its_title():
    assert read(rfa().replace("adminship", "bureaucratship")).bureaucratship


def test_a_duplicate_counts_once_and_is_named():
    request = read(rfa("#Yes. @Bo\n#Yes. @Cy\n#Yes again. @Bo"))
    assert (request.tally.support, request.duplicates) == (2, ("Bo",))


@pytest.mark.parametrize(
    ("votes", "voters"),
    [
        ("#Yes.\n#:Thanks. @Ash", [None]),
        ("#Yes. [[User:Bo|Bo]] ([[User talk:Bo|talk]])", ["Bo"]),
        ("#Per [[User:Bo|Bo]]", [None]),
        ("#As [[User:Bo]] said at 04:00, 2 January 2026 (UTC), yes. @Cy", ["Cy"]),
        ("#<s>Weak</s> Yes. @Bo", ["Bo"]),
        ("#<s>Yes. @Bo</s>", []),
        ("#<s>Weak. @Bo</s> Strong now. @Bo", ["Bo"]),
        ("# :Yes. @Bo\n#;No. @Cy\n#*No. @Di", ["Bo"]),
        ("#{{tq|Why not}} @Bo\n#{{like}}", ["Bo", None]),
        ("#Yes. @Bo\n======Break======\n#Yes. @Cy", ["Bo", "Cy"]),
        ("#Yes. @Bo\n'''Comments'''\n#A point. @Cy", ["Bo"]),
        ("<!--\n#Yes. @Bo\n-->#Yes. @Cy", ["Cy"]),
    ],
)
def test_who_voted(votes, voters):
    assert [stance.user for stance in read(rfa(votes)).stances] == voters


@pytest.mark.parametrize("heading", [";{}", "'''{}:'''", "<b>{}</b>", "==== '''{}''' ===="])
def test_other_spellings_of_the_sections(heading):
    page = f"{heading.format('Support')}\n#@Bo\n{heading.format('oppose')}\n#@Cy\n#@Di"
    assert read(signed(page)).tally == (1, 2, 0)


def test_only_the_candidate_can_withdraw():
    assert read(rfa(oppose="#No. @Bo\n#:I withdraw my candidacy. @Ash")).withdrawal
    assert not read(rfa(oppose="#I withdraw. @Bo\n#:I withdraw that remark. @Ash")).withdrawal
