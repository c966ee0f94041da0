import pytest
import requests

from fac_bot.wiki import transport
from tests.proxy import Proxy


class Clock:
    now = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def wired(monkeypatch, no_network):
    clock, proxy, session = Clock(), Proxy(no_network), requests.Session()
    monkeypatch.setattr(transport, "time", clock)
    session.mount("http://", transport.Transport("test", per_minute=5))
    yield clock, proxy, lambda: session.post(proxy.api)
    proxy.stop()


def test_requests_keep_to_the_rate(wired):
    clock, proxy, send = wired
    proxy.fault = lambda asked: "no pages"
    for _ in range(11):
        send()
    assert clock.now == 120


def test_a_long_pause_is_kept_across_requests_without_waiting_for_it(wired):
    clock, proxy, send = wired
    proxy.fault = lambda asked: "429 for long"
    for _ in range(2):
        with pytest.raises(transport.Unreachable):
            send()
    assert (len(proxy.requests), clock.now) == (1, 0)
    clock.now, proxy.fault = 600, lambda asked: "no pages"
    assert send().ok


@pytest.mark.parametrize(
    "fault", ["429 with JSON", "429 with HTML", "503", "maxlag", "HTML", "empty", "dropped"]
)
def test_a_fault_is_retried_a_few_times_and_never_returned(wired, fault):
    clock, proxy, send = wired
    proxy.fault = lambda asked: fault
    with pytest.raises(transport.Unreachable):
        send()
    assert (len(proxy.requests), clock.now) == (4, 7)
