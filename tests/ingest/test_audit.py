import json
from dataclasses import replace
from datetime import UTC, datetime
from itertools import cycle

import pytest

from fac_bot import sample
from fac_bot.config.settings import Settings
from fac_bot.ingest.audit import alarm, audit
from fac_bot.ingest.backfill import backfill
from fac_bot.ingest.importer import import_file
from fac_bot.ingest.rereading import reread
from fac_bot.processes.fac.process import FAC
from fac_bot.processes.registry import PROCESSES
from fac_bot.processes.rfa.process import RFA
from fac_bot.sample.replay import write_export
from fac_bot.util.times import DAY
from fac_bot.wiki import Revision, WikiError
from fac_bot.wiki.export import ExportWiki
from tests.archives import UNKNOWN_SUPPORT, closed_fac, load, nominations
from tests.conftest import NOW
from tests.ingest.test_importer import wiki_elec
from tests.ingest.test_rereading import fails, with_reader
from tests.pages import READY, START, election, fac, signature, stamp
from tests.scene import ASH, OAK, Scene, index
from tests.shared import DATA, needs_shared, real

SETTINGS = Settings()
LOG = f"{FAC.index}/Featured log/March 2026"
ELM = f"{FAC.index}/Elm/archive1"
NO_SOURCE_REVIEW = READY.replace("====Source review====\nAll reliable. @So\n", "")
CONTRADICTORY = "the outcomes that are recorded for it contradict each other"
BOX = "<!--FAtop-->\nThe article was '''{}''' by [[User:Co|Co]] 09:00, 31 March 2026 (UTC).\n"


def doubts(store, process=FAC, settings=SETTINGS):
    return dict(audit(store, process, settings).doubtful)


def left_out(store):
    return dict(audit(store, FAC, SETTINGS).left_out)


def closed_rfa(final, supports=100, opposes=10, result="Successful"):
    text = election(supports, opposes, START + 7 * DAY)
    status = text.splitlines()[1]
    closing = f"'''Final {final}; ended {stamp(START + 7 * DAY)}'''"
    return f"[[Category:{result} requests for adminship]]\n" + text.replace(status, closing)


def late(side):
    return f"\n====Ed====\n'''{side}'''. {signature('Ed', START + 31 * DAY)}"


@pytest.mark.parametrize(
    ("page", "why"),
    [
        (closed_fac(READY), None),
        (closed_fac(UNKNOWN_SUPPORT), "promoted, but reads as having no support"),
        (closed_fac(READY.replace("'''Support'''. @Di", "Ja. @Di")), "only two supports"),
        (closed_fac(READY.replace("Image review====\nAll licensed", "Im====\nJa")), "an image"),
        (closed_fac(NO_SOURCE_REVIEW), "promoted, but reads as short of a source review"),
        (closed_fac(READY + "====Ed====\n'''Oppose'''. @Ed"), "one standing oppose"),
        (closed_fac(READY, "archived"), "archived, but reads as ready to promote"),
        (closed_fac(READY + "====Ed====\n'''Oppose'''. @Ed", "archived"), None),
        (closed_fac(READY, "archived", days=3), None),
        (closed_fac(READY + f"*Hm. {{{{sig|Ed}}}} {stamp(START)}"), "no author was found for 1"),
        (BOX.format("not promoted") + closed_fac(""), CONTRADICTORY),
        (BOX.format("promoted") + closed_fac(READY), None),
        (closed_fac(READY) + late("Oppose"), None),
        (closed_fac(UNKNOWN_SUPPORT) + late("Support"), "having no support"),
    ],
    ids=lambda value: value if value and len(value) < 70 else "",
)
def test_a_nomination_is_held_against_its_close(store, page, why):
    load(store, {OAK: page})
    found = doubts(store)
    assert why in found[OAK] if why else found == {}


@pytest.mark.parametrize(
    ("page", "why"),
    [
        (closed_rfa("(100/10/0)"), None),
        (closed_rfa("(102/9/0)"), None),
        (closed_rfa("{{RfA tally|Ash}}"), None),
        (closed_rfa("(110/10/0)"), "reads as 100/10/0, but its final tally is 110/10/0"),
        (closed_rfa("(100/1/0)", opposes=1).replace("=Oppose=", "=Nay="), "reads as 100/0/0"),
        (closed_rfa("{{RfA tally|Ash}}").replace("=Support=", "=Aye="), "but reads as 0/10/0"),
        (
            ":''The following discussion is preserved as an archive of a request that "
            "'''did not succeed'''.\n" + closed_rfa("(100/10/0)"),
            CONTRADICTORY,
        ),
    ],
    ids=lambda value: value if value and len(value) < 70 else "",
)
def test_a_request_is_held_against_its_final_tally(store, page, why):
    load(store, {ASH: page})
    found = doubts(store, RFA)
    assert why in found[ASH] if why else found == {}


def test_every_page_is_named_where_an_unknown_wording_was_planted(store):
    revisions = list(sample.invent(sample.Size(closed_facs=40, closed_rfas=8), NOW))
    final = {revision.title: revision.text for revision in revisions}
    promoted = [title for title, text in final.items() if "FACClosed|promoted" in text]
    wordings = [("Support", "Zorp"), ("Image review", "Zorp"), ("Source review", "Zorp")]
    planted = dict(zip(promoted[::2], cycle([*wordings, ("[[User", "[[Zorp")])))
    planted |= dict.fromkeys([title for title in final if RFA.owns(title)][::2], wordings[0])
    edited = [replace(r, text=r.text.replace(*planted.get(r.title, ("", "")))) for r in revisions]
    named = set()
    for process in PROCESSES:
        backfill(ExportWiki(edited, None), store, process)
        named |= doubts(store, process).keys()
    assert len(planted) > 12 and named >= planted.keys()
    # The invented coordinator now and then promotes against custom.
    assert len(named - planted.keys()) <= 2


def test_the_settings_say_what_is_due(store):
    load(store, {OAK: closed_fac(NO_SOURCE_REVIEW), ELM: closed_fac(NO_SOURCE_REVIEW, "archived")})
    assert list(doubts(store)) == [OAK]
    assert list(doubts(store, settings=Settings(fac_source_review=False))) == [ELM]


def test_a_check_counts_from_the_year_in_which_it_became_the_custom_and_never_lapses(store):
    for year, with_it, without in ((2012, 4, 8), (2013, 10, 2), (2014, 0, 12)):
        bodies = [READY] * with_it + [NO_SOURCE_REVIEW] * without
        load(store, nominations(bodies, datetime(year, 1, 1, tzinfo=UTC)))
    assert audit(store, FAC, SETTINGS).years == {2012: (12, 0), 2013: (12, 2), 2014: (12, 12)}


@needs_shared
def test_at_most_two_real_pages_are_named(store, tmp_path):
    expected = json.loads(real("fac-2014/expected.json"))
    pages = {page["title"]: real(f"fac-2014/{name}") for name, page in expected.items()}
    for path in (DATA / "rfa").glob("*.wiki"):
        pages[f"{RFA.index}/{path.stem.replace('_', ' ')}"] = path.read_text("utf-8")
    imported(store, tmp_path, pages)
    audits = [audit(store, process, SETTINGS) for process in PROCESSES]
    assert [found.checked for found in audits] == [7, 4]
    assert sum(len(found.doubtful) + len(found.left_out) for found in audits) <= 2


def test_a_data_set_has_nothing_to_audit(store, tmp_path):
    (tmp_path / "votes").write_text(wiki_elec())
    assert import_file(store, tmp_path / "votes", PROCESSES).added == 1
    assert str(audit(store, RFA, SETTINGS)) == "0 checked, 0 doubtful, 0 left out"


def test_what_a_new_reader_cannot_read_is_named(store):
    load(store, {OAK: closed_fac(READY)})
    reread(store, faulty := with_reader(FAC, fails))
    assert doubts(store, faulty) == {OAK: "it can no longer be read"}


def test_the_limit_needs_a_fair_number_of_recent_discussions(store):
    load(store, nominations([UNKNOWN_SUPPORT] * 19, START - 1500 * DAY))
    assert alarm(store, FAC, SETTINGS) is None
    load(store, nominations([READY], START - 1400 * DAY))
    assert "19 of the last 20" in alarm(store, FAC, SETTINGS)
    assert alarm(store, FAC, Settings(audit_limit=0.95)) is None
    load(store, nominations([READY] * 20, START))
    assert alarm(store, FAC, SETTINGS) is None


def test_many_archivings_do_not_hide_misread_promotions(store):
    load(store, nominations([UNKNOWN_SUPPORT] * 4 + [READY] * 16, START))
    load(store, nominations([""] * 30, START + 30 * DAY, "archived"))
    assert "4 of the last 20 nominations that were promoted" in alarm(store, FAC, SETTINGS)


def imported(store, folder, pages):
    numbered = enumerate(pages.items(), 1)
    revisions = [Revision(title, n, n, START + 40 * DAY, text) for n, (title, text) in numbered]
    write_export(revisions, folder / "dump.xml")
    import_file(store, folder / "dump.xml", PROCESSES)


@pytest.fixture(params=["backfill", "import"])
def fill(request, store, tmp_path):
    """Edits a wiki's pages, and brings them into the store in one way or the other."""
    scene, current = Scene(tmp_path / "scene"), {}
    scene.now += 40 * DAY

    def fill(pages):
        current.update(pages)
        for title, text in pages.items():
            scene.edit(title, text)
        if request.param == "import":
            imported(store, tmp_path, current)
        else:
            backfill(scene.wiki, store, FAC)

    return fill


@pytest.mark.parametrize(
    ("pages", "why"),
    [
        ({OAK: fac(READY)}, "no outcome is recorded for it"),
        ({OAK: closed_fac("", "archived"), LOG: index(OAK)}, CONTRADICTORY),
        ({OAK: "x" * 2**21 + "x"}, "it has no readable text or dates"),
        ({LOG: index(OAK)}, f"{LOG} lists it, but its page was not found"),
    ],
    ids=["no outcome", "contradictory", "unreadable", "missing"],
)
def test_what_is_left_out_is_named_until_it_is_archived(fill, store, pages, why):
    fill(pages)
    assert left_out(store) == {OAK: why}
    fill({OAK: closed_fac(READY)})
    assert (left_out(store), doubts(store)) == ({}, {})
    assert store.db.rows("SELECT * FROM left_out") == []


def test_an_open_nomination_and_a_mended_log_are_not_named(fill, store):
    fill({OAK: fac(READY)})
    fill({FAC.index: index(OAK), LOG: index(ELM)})
    assert list(left_out(store)) == [ELM]
    fill({LOG: index()})
    assert left_out(store) == {}


def test_a_page_that_has_been_moved_is_not_named_by_its_old_title(fill, store):
    fill({OAK: fac(READY)})
    fill({OAK: f"#REDIRECT [[{ELM}]]", ELM: fac(READY), LOG: index(OAK)})
    assert (left_out(store), list(store.archive.outcomes("fac"))) == ({}, [ELM])


def test_a_log_that_later_contradicts_the_archive_makes_a_page_doubtful(fill, store):
    fill({OAK: closed_fac("", "archived")})
    fill({LOG: index(OAK)})
    assert (doubts(store), left_out(store)) == ({OAK: CONTRADICTORY}, {})
    fill({LOG: index()})
    assert doubts(store) == {}


def test_a_backfill_that_is_cut_short_names_what_it_has_yet_to_fetch(store, tmp_path):
    def down(page):
        raise WikiError("down")

    scene = Scene(tmp_path / "scene")
    scene.edit(OAK, closed_fac(READY))
    scene.wiki.history = down
    with pytest.raises(WikiError):
        backfill(scene.wiki, store, FAC)
    assert "has not fetched it yet" in left_out(store)[OAK]


@pytest.mark.parametrize(
    ("text", "why"),
    [(fac(READY), "no outcome"), (closed_fac("", "archived"), "contradict"), (None, "readable")],
    ids=["no outcome", "contradictory", "hidden"],
)
def test_a_poll_remembers_what_left_the_index_and_was_not_archived(tmp_path, text, why):
    scene = Scene(tmp_path)
    scene.open(OAK, fac(READY))
    scene.poll()
    scene.edit(OAK, text)
    scene.edit(FAC.index, index())
    scene.edit(LOG, index(OAK) if why == "contradict" else index())
    scene.poll()
    with scene.store() as store:
        assert why in left_out(store)[OAK]
    scene.edit(OAK, closed_fac(READY))
    scene.poll()
    assert scene.rows("SELECT * FROM left_out") == []


def test_the_command_prints_the_documented_json_and_exits_with_zero(bot, tmp_path):
    assert bot.json("audit")["checked"] == {"fac": 0, "rfa": 0}
    assert not list(bot.home.iterdir())
    pages = {OAK: closed_fac(UNKNOWN_SUPPORT), ELM: fac(""), ASH: closed_rfa("(100/10/0)")}
    page = Revision("", 0, 0, START + 40 * DAY)
    write_export([replace(page, title=t, text=x) for t, x in pages.items()], tmp_path / "dump.xml")
    bot.run("import", tmp_path / "dump.xml")
    assert bot.json("audit") == {
        "checked": {"fac": 1, "rfa": 1},
        "doubtful": [
            {"kind": "fac", "title": OAK, "why": "promoted, but reads as having no support"}
        ],
        "left_out": [{"kind": "fac", "title": ELM, "why": "no outcome is recorded for it"}],
        "years": [
            {"kind": "fac", "year": 2026, "checked": 1, "doubtful": 1},
            {"kind": "rfa", "year": 2026, "checked": 1, "doubtful": 0},
        ],
        "problems": [],
    }
    shown = bot.run("audit", "fac").stdout
    assert f"{OAK}: promoted, but" in shown and "100%" in shown and "RfA" not in shown
