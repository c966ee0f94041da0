import pytest

from fac_bot import sample
from fac_bot.ingest.backfill import backfill
from fac_bot.processes.fac.process import FAC
from fac_bot.processes.registry import PROCESSES
from fac_bot.processes.rfa.process import RFA
from fac_bot.store import open_store
from fac_bot.util.times import DAY, HOUR
from fac_bot.wiki import Revision, WikiError
from fac_bot.wiki.export import ExportWiki
from tests.conftest import NOW
from tests.pages import START, fac, rfa, signature, signed
from tests.scene import ASH, OAK, Scene, index

LOG = f"{FAC.index}/Featured log/March 2026"


def closed(result, days=4):
    return f"\n{{{{FACClosed|{result}}}}} {signature('Co', START + days * DAY)}"


@pytest.fixture
def scene(tmp_path):
    scene = Scene(tmp_path)
    scene.now += 30 * DAY
    return scene


def only(store, kind="fac"):
    ((_, summary),) = store.archive.summaries(kind)
    return summary


def struck_oppose(scene):
    oppose = fac("====Bo====\n'''Oppose'''. @Bo")
    scene.edit(OAK, fac(""), START)
    scene.edit(OAK, oppose, START + 30 * HOUR)
    final = oppose.replace("====Bo", "====Support from Bo").replace("'''Oppose'''", "<s>Oppose</s>")
    scene.edit(OAK, final, START + 80 * HOUR)
    scene.edit(OAK, final + closed("promoted"), START + 4 * DAY)


def test_each_step_is_the_page_as_it_stood_and_not_as_it_ended(scene, store):
    struck_oppose(scene)
    backfill(scene.wiki, store, FAC)
    summary = only(store)
    assert (summary.ages.tolist(), summary.outcome) == ([24, 48, 72], "pass")
    assert summary.measures["opposes"].tolist() == [0, 1, 1]
    assert summary.measures["content_supports"].tolist() == [0, 0, 0]
    assert summary.final_sides == (1, 0)


def test_a_request_opens_a_week_before_its_scheduled_end_and_not_at_its_first_vote(scene, store):
    end = START + 7 * DAY
    vote = f"#Yes. {signature('Bo', START + 49 * HOUR)}"
    scene.edit(ASH, rfa(end=end), START)
    scene.edit(ASH, rfa(vote, end=end), START + 49 * HOUR)
    scene.edit(ASH, "[[Category:Successful requests for adminship]]\n" + rfa(vote), end)
    backfill(scene.wiki, store, RFA)
    assert (only(store, "rfa").opened, only(store, "rfa").ballots[0].since) == (START, 54)


@pytest.mark.parametrize(
    ("note", "other_page", "other_text", "expected"),
    [
        ("", LOG, index(OAK), "1 discussion added"),
        (closed("archived"), LOG, index(), "1 discussion added"),
        (
            "",
            "Talk:Oak",
            f"{{{{Article history|action1=FAC|action1link={OAK}|action1result=failed}}}}",
            "1 discussion added",
        ),
        (closed("archived"), LOG, index(OAK), "1 left out with contradictory outcomes"),
        ("", LOG, index(), "1 left out with no known outcome"),
        ("", FAC.index, index(OAK), "0 discussions added"),
    ],
)
def test_where_an_outcome_comes_from(scene, store, note, other_page, other_text, expected):
    scene.edit(OAK, fac(""), START)
    scene.edit(OAK, fac("*Hm. @Bo") + note)
    scene.edit(other_page, other_text)
    assert str(backfill(scene.wiki, store, FAC)).endswith(expected)


def test_a_log_that_lists_the_old_title_still_counts(scene, store):
    scene.edit(OAK, fac("*Hm. @Bo"))
    scene.edit(LOG, index(OAK))
    scene.move(OAK, f"{FAC.index}/Quercus/archive1")
    assert backfill(scene.wiki, store, FAC).added == 1


def test_a_hidden_or_blanked_revision_costs_only_its_steps(scene, store):
    for day, text in enumerate(
        [fac(""), None, "", fac(signed("Hm. @Bo")), fac("") + closed("archived")]
    ):
        scene.edit(OAK, text, START + day * DAY)
    backfill(scene.wiki, store, FAC)
    assert only(store).ages.tolist() == [72]


def test_newest_first_resumable_and_within_its_dates(store):
    revisions = list(sample.invent(sample.Size(closed_facs=30), NOW))
    wiki = ExportWiki(revisions, None)
    ends = sorted({r.title: r.time for r in revisions if "FACClosed" in r.text}.values())
    asked, real_history = [], wiki.history

    def failing(page):
        asked.append(page.title)
        if len(asked) == 12:
            raise WikiError("down")
        return real_history(page)

    wiki.history = failing
    with pytest.raises(WikiError):
        backfill(wiki, store, FAC, since=ends[5], until=ends[-2])
    assert sorted(s.closed for _, s in store.archive.summaries("fac")) == ends[-12:-2]
    counts = backfill(wiki, store, FAC, since=ends[5], until=ends[-2])
    assert (counts.added, counts.known) == (13, 10)


def test_a_real_wiki_gives_what_its_export_gives_in_few_requests(mediawiki, proxy, bot, store):
    revisions = list(sample.invent(sample.Size(closed_facs=20, closed_rfas=20), NOW))
    mediawiki.load(revisions)
    bot.run("backfill")
    assert len(proxy.requests) <= 2.5 * 40
    wiki = ExportWiki(revisions, None)
    with open_store(bot.home / "fac-bot.db") as live:
        for process in PROCESSES:
            backfill(wiki, store, process)
            ours, theirs = (
                [s.to_json() for _, s in x.archive.summaries(process.kind)] for x in (live, store)
            )
            assert len(ours) == 20 and ours == theirs


def test_a_revision_that_a_real_wiki_hides_costs_only_its_steps(mediawiki, proxy, bot):
    texts = [fac(""), fac("*Libel. @Bo"), fac("*Hm. @Bo"), fac("*Hm. @Bo") + closed("archived")]
    mediawiki.load(
        Revision(OAK, 1, day + 1, START + day * DAY, text) for day, text in enumerate(texts)
    )
    asked = {"prop": "revisions", "rvlimit": 4, "rvdir": "newer", "titles": OAK}
    libel = mediawiki.call(action="query", **asked)["query"]["pages"][0]["revisions"][1]
    mediawiki.act("revisiondelete", type="revision", ids=libel["revid"], hide="content|user")
    bot.run("backfill", "fac")
    with open_store(bot.home / "fac-bot.db") as store:
        assert only(store).ages.tolist() == [48]
