"""Whether a discussion has had sufficient deliberation: it is settled, and it has been heard."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal

from fac_bot.config.settings import Settings
from fac_bot.forecast.forecast import Forecast
from fac_bot.processes.assessment import Verdict, lean_of, verdict_from
from fac_bot.processes.fac.model import Check, Nomination, Wait
from fac_bot.util import words
from fac_bot.util.times import DAY

# What a coordinator can do about a nomination.
Status = Literal["promote", "archive", "contested", "waiting", "needs", "under way", "closed"]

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


def verdict_on(
    nomination: Nomination,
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

    lean = lean_of(forecast) or ("fail" if stalled else None if short or objections else "pass")
    missing = [] if lean == "fail" and stalled else lacking
    if lean == "fail" and not (stalled or lacking):
        missing = ["meets the minimums, but the forecast leans to archiving"]
    if unsettled := forecast and forecast.settled is False:
        missing = missing or lacking
    notes = (
        [f"no review for {settings.fac_quiet_days:g} days or more", *lacking]
        if stalled and not missing and not unsettled
        else []
    )
    spot_checked = nomination.reviews["spot-check"].result != "absent"
    if settings.fac_spot_check and not (
        spot_checked or spot_check_due or promoted_before or stalled
    ):
        notes.append("not known whether a spot-check is due")

    statuses: dict[Status, object] = {
        "closed": nomination.outcome,
        "promote": not (missing or unsettled) and lean == "pass",
        "archive": stalled or (lean == "fail" and forecast and forecast.settled),
        "contested": objections,
        "waiting": waits and not needs,
        "needs": needs and now >= (nomination.opened or now) + settings.fac_quiet_days * DAY,
    }
    applying = [status for status, applies in statuses.items() if applies]
    return verdict_from(applying[0] if applying else "under way", lean, missing, notes, forecast)


def open_waits(nomination: Nomination, now: datetime, settings: Settings) -> list[Wait]:
    coordinators = {*settings.coordinators, *nomination.coordinators}
    return [
        wait
        for wait in nomination.waits
        if now - settings.fac_wait_days * DAY < wait.time <= now
        and (wait.reason != "question" or wait.user in coordinators)
    ]


def _objections(nomination: Nomination, settings: Settings) -> Iterator[str]:
    if (opposes := nomination.tally.oppose) > settings.fac_opposes:
        yield f"{words.spelled(opposes, 'oppose')} {'is' if opposes == 1 else 'are'} open"


def _needs(nomination: Nomination, settings: Settings, spot_check_due: bool) -> Iterator[str]:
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


def _is_quiet(nomination: Nomination, now: datetime, settings: Settings) -> bool:
    """A coordinator's warning is no review, though a coordinator may also review."""
    reviewing = {s.user for s in nomination.stances + nomination.leanings}
    reviewing |= {w.user for w in nomination.waits if w.reason in ("promised", "unfinished")}
    reviewing |= {review.reviewer for review in nomination.reviews.values()}
    officials = {*settings.coordinators, *nomination.coordinators} - reviewing
    last = nomination.last_comment(now, but=(*nomination.nominators, *officials))
    return now - (last or nomination.opened or now) >= settings.fac_quiet_days * DAY
