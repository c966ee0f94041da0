import csv
import json
import subprocess
import sys
import tomllib
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fac_bot import BotError, parse
from fac_bot.discussion import markup
from tests.shared import DATA, needs_shared, real

CASES = tomllib.loads(Path(__file__).with_name("cases.toml").read_text("utf-8"))["case"]


def reading(text, kind):
    discussion = parse(text, kind)
    dated = [comment for comment in discussion.comments if comment.time]
    reviews = discussion.reviews if kind == "fac" else {}
    return {
        "tally": list(discussion.tally),
        "outcome": discussion.outcome,
        "opened": discussion.opened and f"{discussion.opened:%Y-%m-%dT%H:%M:%SZ}",
        "nominators": list(discussion.nominators),
        "stances": {s.user: s.side for s in discussion.stances if s.user},
        "reviews": {k: r.result for k, r in reviews.items() if k != "spot-check"},
        "authors": [comment.author for comment in dated],
        "times": [f"{comment.time:%Y-%m-%dT%H:%M}" for comment in dated],
    }


def assert_reads_as(text, kind, expected):
    found = reading(text, kind)
    judged = found.keys() & expected.keys()
    assert judged
    assert {key: found[key] for key in judged} == {key: expected[key] for key in judged}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
@pytest.mark.parametrize("save", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_each_case_reads_right_however_it_is_saved(case, save):
    assert_reads_as(save(case["text"]), case["kind"], case)


@needs_shared
def test_real_pages_read_as_recorded():
    for name, expected in json.loads(real("expected.json")).items():
        assert_reads_as(real(name), name[:3], expected)


@needs_shared
def test_everyone_read_as_an_author_really_edited_the_page():
    for editors in (DATA / "fac").glob("*.editors.json"):
        latest = max((DATA / "fac").glob(editors.name.replace("editors.json", "*.wiki")))
        authors = parse(latest.read_text("utf-8")).participants
        assert authors <= {user for _, user in json.loads(editors.read_text("utf-8"))}


@needs_shared
def test_comments_agree_with_discussiontools():
    rows = csv.DictReader(real("talk/village-pump.comments.tsv").splitlines(), delimiter="\t")
    theirs = Counter((row["author"], row["time"]) for row in rows)
    comments = parse(real("talk/village-pump.wiki"), "talk").comments
    ours = Counter((c.author, c.time and f"{c.time:%Y-%m-%dT%H:%MZ}") for c in comments)
    assert (theirs - ours).total() <= 0.01 * theirs.total()
    assert (ours - theirs).total() <= 0.015 * theirs.total()


BREAKAGE = [
    *("{{", "}}", "[[", "]]", "<s>", "</s>", "<!--", "-->", "'''", "''", "\n", "\n#", "\n*", "=="),
    *("|", "{{tq|", "{{od}}", "{{unsigned|", "{{unsigned|a\n=b}}", "<nowiki>", "(UTC)", "\x7f"),
    *("\x00", "\ud800", "\r", "[[User:", "[[User: ]] 00:00, 1 May 9999 (UTC)", "&#10;", "İ"),
    *("{{FACClosed}}", "\n====Support====\n", "\n'''Image review'''", "Nominator(s):"),
]


@settings(max_examples=1500, derandomize=True, deadline=None)
@given(
    st.sampled_from(CASES),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 40), st.sampled_from(BREAKAGE))),
    st.sampled_from(["fac", "rfa", "talk"]),
)
def test_no_mangling_is_fatal(case, edits, kind):
    """Nor does it make the reader invent anyone, or point at a line that is not there."""
    text = case["text"]
    for where, cut, piece in edits:
        at = int(where * len(text))
        text = text[:at] + piece + text[at + cut :]
    discussion = parse(text, kind)
    lines = markup.tidy(text).split("\n")
    users = [stance.user for stance in discussion.stances if stance.user]
    assert len(users) == len(set(users))
    assert set(users) <= discussion.participants
    assert all(0 < stance.evidence.line <= len(lines) for stance in discussion.stances)
    assert all(f"{c.time.year}" in "".join(lines) for c in discussion.comments if c.time)


def test_a_page_over_the_limit_is_refused_with_the_limit():
    with pytest.raises(BotError, match="2 MiB"):
        parse("é" * (1024 * 1024 + 1))


def test_the_library_loads_nothing_heavy():
    code = "import sys, fac_bot; fac_bot.parse('x'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pywikibot", "sklearn", "numpy", "matplotlib"} & set(loaded)
