"""A nomination as JSON, as the facts that are worth an edit, and as `inspect` lists it."""

from collections.abc import Iterator
from typing import Any

from fac_bot.discussion.model import Evidence
from fac_bot.processes.fac.model import CHECK_NAMES, Nomination
from fac_bot.util import words


def facts(nomination: Nomination) -> dict[str, str]:
    return {
        **{CHECK_NAMES[check]: review.result for check, review in nomination.reviews.items()},
        "answered opposes": str(sum(oppose.answered for oppose in nomination.opposes)),
        "limited supports": str(nomination.tally.support - nomination.supports("content")),
    }


def brief_json(nomination: Nomination) -> dict[str, Any]:
    results = {check: review.result for check, review in nomination.reviews.items()}
    return {
        "spot_check": results.pop("spot-check"),
        "reviews": results,
        "content_supports": nomination.supports("content"),
    }


def full_json(nomination: Nomination) -> dict[str, Any]:
    reviews = nomination.reviews.items()
    return {
        "waits": [
            {"user": w.user, "reason": w.reason, "time": w.time, "line": w.evidence.line}
            for w in nomination.waits
        ],
        "evidence": {"reviews": {c: r.evidence._asdict() for c, r in reviews if r.evidence}},
    }


def readings(nomination: Nomination) -> Iterator[tuple[str, Evidence]]:
    for stance in nomination.stances + nomination.leanings:
        answer = "answered" if stance.answered else "not answered"
        yield f"{stance.in_words} ({stance.scope}; {answer})", stance.evidence
    for check, review in nomination.reviews.items():
        if review.evidence:
            name = CHECK_NAMES[check].capitalize()
            yield f"{name}: {review.result}, by {review.reviewer or 'unsigned'}", review.evidence
    for wait in nomination.waits:
        yield f"{wait.user}: {wait.reason}, {words.day(wait.time)}", wait.evidence
