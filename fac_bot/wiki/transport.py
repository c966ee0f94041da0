"""Paces, checks and retries every HTTP request that pywikibot makes.

pywikibot takes a 429 with a JSON body for a success, ignores `Retry-After` on a 5xx and can sleep
for twenty minutes. So it is set never to retry, and is only ever shown good replies.
"""

import logging
import time
from collections import deque
from typing import Any

import requests
from requests.adapters import HTTPAdapter
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

log = logging.getLogger(__name__)

_TIMEOUTS = (10, 25)
_ATTEMPTS = 4
# No attempt at a request starts later than this after the first, in seconds.
_PATIENCE = 30
_LONGEST_PAUSE = 3600
_PASSING_API_ERRORS = ("maxlag", "readonly", "ratelimited")


class Unreachable(ConnectionError):
    """A ConnectionError, because that is what pywikibot lets through untouched."""


class _Passing(Exception):
    """A failure that another attempt may cure."""


class Transport(HTTPAdapter):
    def __init__(self, user_agent: str, per_minute: int | None, advice: str | None = None) -> None:
        """`advice` is logged the first time that the rate holds a request back."""
        super().__init__()
        self._advice = advice
        self._user_agent = user_agent
        self._sent: deque[float] = deque(maxlen=per_minute or 0)
        self._not_before = 0.0

    def send(  # type: ignore[override]
        self, request: requests.PreparedRequest, **options: Any
    ) -> requests.Response:
        request.headers["User-Agent"] = self._user_agent
        self._keep_to_the_rate()
        deadline = time.monotonic() + _PATIENCE
        cause = "it asked for a pause, which is not over"
        for attempt in range(_ATTEMPTS):
            pause = max(self._not_before - time.monotonic(), 2 ** (attempt - 1) if attempt else 0)
            if time.monotonic() + pause > deadline:
                break
            time.sleep(pause)
            try:
                return self._attempt(request, options | {"timeout": _TIMEOUTS})
            except _Passing as failure:
                cause = str(failure)
                log.debug("Attempt %d failed: %s", attempt + 1, cause)
        raise Unreachable(cause)

    def _keep_to_the_rate(self) -> None:
        if self._sent and len(self._sent) == self._sent.maxlen:
            pause = max(0, self._sent[0] + 60 - time.monotonic())
            if pause and self._advice:
                log.warning("Slowed to %d requests a minute. %s", len(self._sent), self._advice)
                self._advice = None
            time.sleep(pause)

    def _attempt(
        self, request: requests.PreparedRequest, options: dict[str, Any]
    ) -> requests.Response:
        self._sent.append(time.monotonic())
        try:
            response = super().send(request, **options)
            _ = response.content
        except requests.exceptions.SSLError:
            raise Unreachable("no secure connection could be made") from None
        except requests.Timeout:
            raise _Passing("it did not answer in time") from None
        except requests.RequestException:
            raise _Passing("the connection failed or was cut") from None
        self._note_pause(response.headers.pop("Retry-After", None))
        _check(response)
        return response

    def _note_pause(self, header: str | None) -> None:
        try:
            seconds = Retry().parse_retry_after(header) if header else 0
        except InvalidHeader:
            seconds = 0
        self._not_before = time.monotonic() + min(seconds, _LONGEST_PAUSE)


def _check(response: requests.Response) -> None:
    status = response.status_code
    if status == 429:
        raise _Passing("it refuses so many requests (HTTP 429); is `contact` set?")
    if status >= 500:
        raise _Passing(f"it is out of service (HTTP {status})")
    if response.is_redirect:
        raise Unreachable(f"it redirects to {response.headers['Location'].partition('?')[0]}")
    if status != 200:
        raise Unreachable(f"it answers HTTP {status}; is that the address of api.php?")
    try:
        reply = response.json()
    except ValueError:
        reply = None
    if not isinstance(reply, dict) or not reply:
        raise _Passing("its answer is not that of a MediaWiki API")
    error = reply.get("error")
    if isinstance(error, dict) and error.get("code") in _PASSING_API_ERRORS:
        raise _Passing(f"it is busy ({error['code']})")
