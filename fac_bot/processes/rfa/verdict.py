"""A request has been heard at its scheduled end, unless it is on hold."""

from datetime import datetime

from fac_bot.forecast.forecast import Forecast
from fac_bot.processes.assessment import Verdict, lean_of, verdict_from
from fac_bot.processes.rfa.model import Request
from fac_bot.util import words

AWAITING_CLOSURE = "awaiting closure"


def verdict_on(request: Request, forecast: Forecast | None, now: datetime) -> Verdict:
    end = request.end
    missing = []
    status = AWAITING_CLOSURE
    if request.outcome:
        status = "closed"
    elif end is None or now < end:
        status = "withdrawal requested" if request.withdrawal else "open"
        missing.append(f"runs until {words.minute(end)} (UTC)" if end else "has not opened yet")
    if request.on_hold:
        status = "on hold"
        missing.append("on hold for the bureaucrats")
    estimated = end and not request.scheduled_end and not request.outcome
    notes = ["the page gives no end, so it is reckoned from the first vote"] if estimated else []
    return verdict_from(status, request.outcome or lean_of(forecast), missing, notes, forecast)
