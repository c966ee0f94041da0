import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

from fac_bot.discussion import memory
from fac_bot.discussion.memory import forget, remembered


@pytest.fixture
def asked():
    forget()
    return []


@pytest.fixture
def shout(asked):
    @remembered
    def shout(text, ending=""):
        asked.append(text)
        return text.upper() + ending or None

    return shout


def test_a_text_is_worked_on_once_until_all_is_forgotten(shout, asked):
    assert [shout("a"), shout(""), shout("a"), shout("")] == ["A", None, "A", None]
    assert asked == ["a", ""]
    forget()
    assert shout("a") == "A"
    assert asked == ["a", "", "a"]


def test_functions_and_further_arguments_are_kept_apart(shout):
    assert [shout("a"), shout("a", "!"), remembered(len)("a")] == ["A", "A!", 1]


def test_the_text_used_longest_ago_makes_room(shout, asked, monkeypatch):
    monkeypatch.setattr(memory, "MAX_BYTES", 50_000)
    for letter in "abacab":
        shout(letter * 10_000)
    assert [text[0] for text in asked] == ["a", "b", "c", "b"]


@pytest.mark.parametrize("length", [1, 1000])
def test_memory_is_bounded_in_bytes_whatever_the_length_of_the_texts(length, monkeypatch):
    monkeypatch.setattr(memory, "MAX_BYTES", 500_000)
    forget()
    upper = remembered(str.upper)
    tracemalloc.start()
    for number in range(5000):
        upper(f"{number}—" * length)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert 250_000 < held < 550_000


def test_threads_that_crowd_each_other_out_get_right_answers(shout, monkeypatch):
    monkeypatch.setattr(memory, "MAX_BYTES", 5000)
    texts = [f"a{number % 17}" for number in range(5000)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(shout, texts)) == [text.upper() for text in texts]
