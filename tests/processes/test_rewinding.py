import json
from itertools import pairwise

import pytest

from fac_bot import sample
from fac_bot.discussion.lines import read_page
from fac_bot.processes.fac.process import FAC
from fac_bot.processes.registry import parse
from fac_bot.processes.rewinding import rewound
from fac_bot.processes.rfa.process import RFA
from fac_bot.util.times import DAY, from_iso
from tests.conftest import NOW
from tests.pages import FAC_HEAD, START, rfa, signature, signed, stamp
from tests.shared import needs_shared, real

THEN = START + 5 * DAY


def dated(text):
    """`<Bo` is Bo's signature before the time in question, and `>Bo` one after it."""
    for user in ("Ada", "Bo", "Cy"):
        text = text.replace(f"<{user}", signature(user, THEN - DAY))
        text = text.replace(f">{user}", signature(user, THEN + DAY))
    return text


def as_of(text, moment=THEN, process=FAC):
    page = read_page(text)
    read = process.read(page, None)
    return rewound(page, read, moment, process.reopened(page, read) if read.outcome else {})


@pytest.mark.parametrize(
    ("whole", "then"),
    [
        ("*One. <Bo\n*Two. >Cy\n*Three. <Bo", "*One. <Bo\n\n*Three. <Bo"),
        ("====Bo====\n'''Support'''\n*A point.\n*That is all. >Bo", "\n\n\n"),
        ("====Bo====\n*A point. <Bo\n*:Done. >Ada", "====Bo====\n*A point. <Bo\n"),
        ("====Bo====\n*A point. <Bo\n*More. >Bo\n*:Done.", "====Bo====\n*A point. <Bo\n\n"),
        ("====Bo====\n=====Lead=====\n*A point. >Bo", "\n\n"),
        ("====Bo====\nHm. <Bo\n=====Lead=====\n*A point. >Bo", "====Bo====\nHm. <Bo\n\n"),
        ("*A point. <Bo Done. >Ada", "*A point. <Bo"),
        ("*Hm. <Bo\n*{{quote|One\ntwo\n}} >Cy\n*Hm. <Bo", "*Hm. <Bo\n\n\n\n*Hm. <Bo"),
        ("====Support from Bo====\nHm. <Bo\n:Good. >Bo", "====Comments from Bo====\nHm. <Bo\n"),
        ("====Support from Bo====\nHm. <Bo\n:Thanks. >Ada", "====Support from Bo====\nHm. <Bo\n"),
        ("====Oppose from Bo====\nHm. <Bo\n:Still no. >Bo", "====Oppose from Bo====\nHm. <Bo\n"),
        ("*<s>'''Oppose'''</s> <Bo\n*:Struck. >Bo", "*'''Oppose''' <Bo\n"),
        ("*<s>'''Oppose'''</s> <Bo\n*Hm. >Cy", "*<s>'''Oppose'''</s> <Bo\n"),
        ("*Hm. <Bo\n{{FACClosed|promoted}} >Cy", "*Hm. <Bo\n"),
    ],
)
def test_what_was_signed_later_is_left_out_and_lines_keep_their_numbers(whole, then):
    head = signed(FAC_HEAD)
    assert as_of(head + dated(whole)) == head + dated(then)


def test_a_request_keeps_its_scheduled_end_and_loses_the_unsigned_votes_after_a_later_one():
    votes = dated("#Yes. <Bo\n#Unsigned.\n#Yes. >Cy\n#Unsigned too.")
    request = parse(as_of(rfa(votes, end=START + 7 * DAY), process=RFA), "rfa")
    assert (request.tally.support, request.scheduled_end) == (2, START + 7 * DAY)


def test_a_final_text_gives_the_stances_that_each_of_its_revisions_had():
    revisions = list(sample.invent(sample.Size(closed_facs=12, closed_rfas=2), NOW))
    final = {revision.title: revision.text for revision in revisions}
    compared = 0
    for process in (FAC, RFA):
        for old, new in pairwise(revisions):
            # A signature cannot tell two edits of one minute apart.
            is_datable = new.text.count(stamp(old.time)) == old.text.count(stamp(old.time))
            if process.owns(old.title) and old.title == new.title and is_datable:
                texts = old.text, as_of(final[old.title], old.time, process)
                was, read = (parse(text, process.kind) for text in texts)
                assert (read.tally, read.outcome) == (was.tally, None)
                assert read.comments == was.comments
                compared += 1
    assert compared > 150


@needs_shared
def test_a_real_page_is_reopened_with_all_that_was_said_before_its_close():
    for name, expected in json.loads(real("fac-2014/expected.json")).items():
        text, closed = real(f"fac-2014/{name}"), from_iso(expected["closed"])
        earlier = as_of(text, closed)
        said = [c for c in parse(text).comments if c.time and c.time < closed]
        kept = [c for c in parse(earlier).comments if c.time and c.time < closed]
        assert [(c.author, c.time) for c in kept] == [(c.author, c.time) for c in said]
        assert (parse(earlier).outcome, earlier.count("\n")) == (None, text.count("\n"))


@needs_shared
@pytest.mark.parametrize("name", ["DGG", "Ealdgyth", "Cyberpower678", "Cyberpower678_2"])
def test_a_real_request_has_only_the_votes_cast_so_far(name):
    text = real(f"rfa/{name}.wiki")
    whole = parse(text, "rfa")
    moment = whole.opened + 2 * DAY
    then = parse(as_of(text, moment, RFA), "rfa")
    assert (then.outcome, then.scheduled_end, then.opened) == (None, None, whole.opened)
    cast = {(s.user, s.side, s.evidence.line) for s in whole.stances if s.time and s.time <= moment}
    assert {(s.user, s.side, s.evidence.line) for s in then.stances if s.time} == cast
