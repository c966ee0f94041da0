import pytest

from fac_bot import parse
from fac_bot.util.times import DAY, HOUR
from tests.pages import START, election, signature, stamp

END = START + 7 * DAY
PAGE = election(60, 20, END, hours=120)


def ending(text):
    return parse(PAGE.replace(stamp(END), text), "rfa")


@pytest.mark.parametrize("days", [1, 2, 7])
def test_an_extension_by_whole_days_does_not_move_it(days):
    request = ending(stamp(END + days * DAY))
    assert (request.opened, request.end) == (START, END + days * DAY)


def test_after_an_odd_extension_the_first_vote_stands_in():
    assert ending(stamp(END + 36 * HOUR)).opened == START + HOUR


@pytest.mark.parametrize(
    "line", ["<s>{old}</s> {new}", "{old}, extended to {new}", "{new} (extended from {old})"]
)
def test_the_end_as_first_scheduled_dates_it(line):
    request = ending(line.format(old=stamp(END), new=stamp(END + 36 * HOUR)))
    assert (request.opened, request.end) == (START, END + 36 * HOUR)


def test_a_drafts_end_that_was_put_right_is_no_extension():
    assert ending(f"<s>{stamp(END - 2 * DAY)}</s> {stamp(END)}").opened == START


def test_the_nominators_early_votes_are_no_extension():
    early = "".join(f"#Yes. {signature(f'N{n}', START - (4 - n) * DAY)}\n" for n in range(3))
    assert parse(PAGE.replace("Support=====\n", f"Support=====\n{early}"), "rfa").opened == START


@pytest.mark.parametrize("error", [-365 * DAY, -10 * DAY, -DAY, 10 * DAY])
@pytest.mark.parametrize(
    "below", ["Support=====\n", "Oppose=====\n", f"{stamp(START + 41 * HOUR)}\n"]
)
@pytest.mark.parametrize(
    ("end", "opened"), [(stamp(END), START), (stamp(END + DAY), START), ("soon", START + HOUR)]
)
def test_one_misdated_vote_does_not_move_it(error, below, end, opened):
    page = PAGE.replace(below, f"{below}#Hm. {signature('Zed', START + error)}\n", 1)
    request = parse(page.replace(stamp(END), end), "rfa")
    assert (len(request.stances), request.opened) == (81, opened)
