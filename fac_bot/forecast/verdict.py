"""Whether a discussion has had sufficient deliberation: it is settled, and it has been heard."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from fac_bot import words
from fac_bot.discussion.model import Check, Discussion, Outcome, Wait
from fac_bot.discussion.rfa import LENGTH
from fac_bot.forecast.predict import Forecast
from fac_bot.settings import Settings
from fac_bot.times import DAY

# What a coordinator can do about a nomination, or where a request stands.
FacStatus = Literal["promote", "archive", "contested", "waiting", "needs", "under way", "closed"]
RfaStatus = Literal["open", "withdrawal requested", "on hold", "awaiting closure", "closed"]

_CHECKS: dict[Check, str] = {
    "image": "an image review",
    "source": "a source review",
    "spot-check": "a spot-check of sources",
}
_WAITS = {
    "promised": "waiting for {}'s promised review",
    "unfinished": "waiting for {} to finish their review",
    "question": "waiting for an answer to {}'s question",
    "coordinator's question": "waiting for an answer to {}'s question",
}
# Two ways to say one thing, for a forecast that is near even and one that is not.
UNSETTLED = ("too close to call", "the outcome is not yet settled")
_NEAR_EVEN = 0.3
_HEARD_ALONE = "rests on the checklist alone, as there is no {}"


@dataclass(frozen=True, slots=True)
class Verdict:
    sufficient: bool
    settled: bool
    lean: Outcome | None
    # None of these words change with the clock alone, or the report would be edited for nothing.
    missing: tuple[str, ...]
    notes: tuple[str, ...]
    status: FacStatus | RfaStatus


def rfa_verdict(request: Discussion, forecast: Forecast | None, now: datetime) -> Verdict:
    end = scheduled_end(request)
    missing = []
    status: RfaStatus = "awaiting closure"
    if request.outcome:
        status = "closed"
    elif end is None or now < end:
        status = "withdrawal requested" if request.withdrawal else "open"
        missing.append(f"runs until {words.minute(end)} (UTC)" if end else "has not opened yet")
    if request.on_hold:
        status = "on hold"
        missing.append("on hold for the bureaucrats")
    if forecast and forecast.settled is False:
        missing.append(_unsettled(forecast))
    estimated = end and not request.scheduled_end and not request.outcome
    notes = ["the page gives no end, so it is reckoned from the first vote"] if estimated else []
    return _verdict(forecast, _lean(forecast), missing, notes, status)


def scheduled_end(request: Discussion) -> datetime | None:
    return request.scheduled_end or (request.opened and request.opened + LENGTH)


def fac_verdict(
    nomination: Discussion,
    forecast: Forecast | None,
    now: datetime,
    settings: Settings,
    promoted_before: bool = False,
) -> Verdict:
    if nomination.withdrawal and not nomination.outcome:
        return Verdict(True, True, "fail", (), ("the nominator asks to withdraw",), "archive")
    spot_check_due = settings.fac_spot_check and nomination.first_nomination and not promoted_before
    objections = list(_objections(nomination, settings))
    waits = list(
        dict.fromkeys(
            _WAITS[w.reason].format(w.user) for w in open_waits(nomination, now, settings)
        )
    )
    needs = list(_needs(nomination, settings, spot_check_due))
    ripe = (nomination.opened or now) + settings.fac_days * DAY
    too_young = [f"too new to close before {words.day(ripe)}"] if now < ripe else []
    lacking = objections + needs + waits + too_young
    short = nomination.supports("content") < settings.fac_supports
    stalled = not too_young and (short or bool(objections)) and _is_quiet(nomination, now, settings)

    lean = _lean(forecast) or ("fail" if stalled else None if short or objections else "pass")
    missing = [] if lean == "fail" and stalled else lacking
    if lean == "fail" and not (stalled or lacking):
        missing = ["meets the minimums, but the forecast leans to archiving"]
    if forecast and forecast.settled is False:
        missing = [*(missing or lacking), _unsettled(forecast)]
    notes = (
        [f"no review for {settings.fac_quiet_days:g} days or more", *lacking]
        if stalled and not missing
        else []
    )
    spot_checked = nomination.reviews["spot-check"].result != "absent"
    if settings.fac_spot_check and not (
        spot_checked or spot_check_due or promoted_before or stalled
    ):
        notes.append("not known whether a spot-check is due")

    statuses: dict[FacStatus, object] = {
        "closed": nomination.outcome,
        "promote": not missing and lean == "pass",
        "archive": stalled or (lean == "fail" and forecast and forecast.settled),
        "contested": objections,
        "waiting": waits and not needs,
        "needs": needs and now >= (nomination.opened or now) + settings.fac_quiet_days * DAY,
    }
    applying = [status for status, applies in statuses.items() if applies]
    return _verdict(forecast, lean, missing, notes, applying[0] if applying else "under way")


def open_waits(nomination: Discussion, now: datetime, settings: Settings) -> list[Wait]:
    coordinators = {*settings.coordinators, *nomination.coordinators}
    return [
        wait
        for wait in nomination.waits
        if now - settings.fac_wait_days * DAY < wait.time <= now
        and (wait.reason != "question" or wait.user in coordinators)
    ]


def _verdict(
    forecast: Forecast | None,
    lean: Outcome | None,
    missing: list[str],
    notes: list[str],
    status: FacStatus | RfaStatus,
) -> Verdict:
    if forecast is None or forecast.settled is None:
        notes = [*notes, _HEARD_ALONE.format("threshold yet" if forecast else "forecast")]
    settled = bool(forecast and forecast.settled)
    return Verdict(not missing, settled, lean, tuple(missing), tuple(notes), status)


def _unsettled(forecast: Forecast) -> str:
    return UNSETTLED[abs(forecast.probability - 0.5) > _NEAR_EVEN]


def _lean(forecast: Forecast | None) -> Outcome | None:
    return None if forecast is None else "pass" if forecast.probability >= 0.5 else "fail"


def _objections(nomination: Discussion, settings: Settings) -> Iterator[str]:
    if (opposes := nomination.tally.oppose) > settings.fac_opposes:
        yield f"{words.spelled(opposes, 'oppose')} {'is' if opposes == 1 else 'are'} open"


def _needs(nomination: Discussion, settings: Settings, spot_check_due: bool) -> Iterator[str]:
    supports = nomination.supports("content")
    if (more := settings.fac_supports - supports) > 0:
        yield f"needs {words.spelled(more, 'more support' if supports else 'support')}"
    due = (settings.fac_image_review, settings.fac_source_review, spot_check_due)
    for (check, name), is_due in zip(_CHECKS.items(), due, strict=True):
        review = nomination.reviews[check]
        if review.result == "failed":
            yield f"needs {name} that passes"
        elif is_due and not review.met:
            yield f"needs {name}"


def _is_quiet(nomination: Discussion, now: datetime, settings: Settings) -> bool:
    """A coordinator's warning is no review, though a coordinator may also review."""
    reviewing = {s.user for s in nomination.stances + nomination.leanings}
    reviewing |= {w.user for w in nomination.waits if w.reason in ("promised", "unfinished")}
    reviewing |= {review.reviewer for review in nomination.reviews.values()}
    officials = {*settings.coordinators, *nomination.coordinators} - reviewing
    last = nomination.last_comment(now, but=(*nomination.nominators, *officials))
    return now - (last or nomination.opened or now) >= settings.fac_quiet_days * DAY
