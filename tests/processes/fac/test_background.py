import pytest

from fac_bot.processes.fac import titles
from fac_bot.processes.fac.process import FAC
from fac_bot.util.times import DAY
from tests.archives import closed_fac, load, nominations
from tests.pages import READY, START, fac, signature
from tests.scene import OAK, Scene, index

ELM = f"{FAC.index}/Elm/archive1"
NEEDS_A_SPOT_CHECK = ("needs a spot-check of sources",)


@pytest.fixture
def scene(tmp_path):
    scene = Scene(tmp_path)
    scene.now = START + 25 * DAY
    return scene


def archive(scene, pages):
    with scene.store() as store:
        load(store, pages)


def by_others(pages):
    return {title: text.replace("Ada", "Zed") for title, text in pages.items()}


def years_of_nominations(years):
    starts = [START - (365 * year + 100) * DAY for year in range(years)]
    return by_others({t: p for s in starts for t, p in nominations([READY] * 10, s).items()})


def assessed(scene, page):
    scene.open(OAK, page)
    return scene.poll().parts[0].entries[0].assessment


def promoted_nominators(*users):
    rows = [*users, *(f"Veteran {number}" for number in range(150))]
    return "{|\n" + "".join(f"|-\n| [[user:{user}|]] || [[Oak|★]]\n" for user in rows) + "|}"


@pytest.mark.parametrize(
    ("text", "missing"),
    [(promoted_nominators(), NEEDS_A_SPOT_CHECK), (promoted_nominators("Ada"), ()), ("Gone", ())],
    ids=["not on it", "on it", "blanked"],
)
def test_the_wikis_list_tells_who_is_a_first_time_nominator(scene, text, missing):
    scene.edit(titles.PROMOTED_NOMINATORS, text)
    verdict = assessed(scene, fac(READY)).verdict
    assert verdict.missing == missing
    assert ("not known whether a spot-check is due" in verdict.notes) is (text == "Gone")


@pytest.mark.parametrize(("years", "missing"), [(5, NEEDS_A_SPOT_CHECK), (3, ())])
def test_so_does_an_archive_that_reaches_far_enough(scene, years, missing):
    archive(scene, years_of_nominations(years))
    assert assessed(scene, fac(READY)).verdict.missing == missing


def test_an_earlier_promotion_outweighs_the_statement_and_a_later_one_does_not(scene):
    page = fac(READY).replace("A tree.", "This is my first FAC.")
    archive(scene, {ELM: closed_fac(READY, days=40)})
    assert assessed(scene, page).verdict.missing == NEEDS_A_SPOT_CHECK
    scene.now += 20 * DAY
    assert assessed(scene, page).verdict.missing == ()


def test_a_second_solo_nomination_is_noted_on_the_later_and_blocks_nothing(scene):
    scene.edit(OAK, fac(READY))
    scene.edit(ELM, fac(READY, START + DAY).replace("Oak", "Elm"))
    scene.edit(FAC.index, index(OAK, ELM))
    first, second = (entry.assessment.verdict for entry in scene.poll().parts[0].entries)
    assert set(second.notes) - set(first.notes) == {"Ada has another solo nomination open: Oak"}
    assert second.status == "promote"


@pytest.mark.parametrize(("days_before", "is_noted"), [(5, True), (15, False)])
def test_a_renomination_within_two_weeks(scene, days_before, is_noted):
    earlier = closed_fac("", "archived", START - (30 + days_before) * DAY).replace("Oak", "Elm")
    archive(scene, {ELM: earlier})
    note = "opened within two weeks of a nominator's archived nomination: Elm, on 24 Feb 2026"
    notes = assessed(scene, fac(READY)).verdict.notes
    assert [found for found in notes if "two weeks" in found] == [note] * is_noted


@pytest.mark.parametrize(("closed", "status"), [(60, "waiting"), (400, "promote")])
def test_whoever_was_closing_nominations_then_is_a_coordinator(scene, closed, status):
    archive(scene, {ELM: closed_fac(READY, start=START - closed * DAY)})
    found = assessed(scene, fac(READY) + f":Is the lead settled? {signature('Co', scene.now)}")
    assert found.verdict.status == status
    assert len(FAC.brief_json(found.discussion)["coordinator_notes"]) == (status == "waiting")


def test_the_report_shows_the_notes_of_a_nomination_that_is_not_ready_as_text(scene):
    scene.edit(OAK, fac("").replace("[[Oak]]", "[[Oak ''~~~'']]"))
    scene.edit(ELM, fac("", START + 20 * DAY).replace("Oak", "Elm"))
    scene.edit(FAC.index, index(OAK, ELM))
    scene.poll()
    page = (scene.home.logs / "report.wiki").read_text("utf-8")
    assert "has another solo nomination open" in page and "~~~" not in page


def test_coordinators_who_cannot_close_it_are_named(scene):
    page = fac(READY + "====Co====\nRecusing to review. '''Support'''. @Co")
    notes = assessed(scene, page.replace("Ada", "Ian Rose")).verdict.notes
    assert {"Co, a coordinator, has recused", "Ian Rose, a coordinator, is a nominator"} < set(
        notes
    )


def test_brief_supports_from_strangers_are_noted_and_still_count(scene):
    archive(scene, nominations([READY] * 100, START - 200 * DAY))
    long = "I read it against the standard history, and found nothing that is left out. " * 4
    body = READY + f"*'''Support'''. @Zed\n*'''Support'''. {long} @Yan\n*'''Support'''. @IP"
    found = assessed(scene, fac(body).replace("IP", "192.0.2.7"))
    assert [note for note in found.verdict.notes if "brief" in note] == [
        "a brief support is from a user with no earlier review on record: Zed",
        "a brief support is from an unregistered user: 192.0.2.7",
    ]
    assert found.discussion.supports("content") == 6
