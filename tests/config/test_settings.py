from datetime import UTC, datetime

import pytest

from fac_bot.config.settings import Settings, load_settings
from fac_bot.util.errors import BotError


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "fac-bot.toml").write_bytes(text.encode(encoding))
    return load_settings(tmp_path / "fac-bot.toml")


def test_a_file_saved_by_notepad_reads_like_any_other(tmp_path):
    found = load(
        tmp_path, 'fac_supports = 4\r\ncoordinators = ["User:Ian_Rose", "zoë"]\r\n', "utf-8-sig"
    )
    assert found == Settings(fac_supports=4, coordinators=("Ian Rose", "Zoë"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("poll_minute = 5", "Did you mean poll_minutes"),
        ("[bot]\npoll_minutes = 5", "no setting called 'bot'"),
        ("poll_minutes = '5'", "must be a number"),
        ("poll_minutes = 0", "must be from"),
        ("poll_minutes = nan", "must be from"),
        ("fac_supports = true", "whole number"),
        ("wrong_call_rate = 2", "must be from"),
        ("coordinators = 'Bo'", "a list"),
        ("coordinators = [1]", "text in quotes"),
        ("report_page = '../Elsewhere'", "name of a subpage"),
        ("report_page = 'a|b'", "name of a subpage"),
        (
            "discretionary_ranges = [{kind='rfa', since=2020-01-01, low=0.6, high=0.7}]",
            "must look like",
        ),
        ("contact = me", "line 1"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, text, cause):
    with pytest.raises(BotError, match=cause):
        load(tmp_path, text)


def test_another_encoding_is_named(tmp_path):
    with pytest.raises(BotError, match="UTF-8"):
        load(tmp_path, "fac_supports = 4", "utf-16")


def test_a_new_range_holds_from_its_date_and_leaves_the_past_alone(tmp_path):
    found = load(
        tmp_path, "discretionary_ranges = [{kind='rfa', since=2027-01-01, low=60, high=70}]"
    )
    lows = [
        found.range_for(datetime(year, 6, 1, tzinfo=UTC), False).low for year in (2007, 2020, 2027)
    ]
    assert lows == [70, 65, 60]
    assert found.range_for(datetime(2027, 6, 1, tzinfo=UTC), True).low == 80
