"""Discussions and the report as JSON, for scripts, gadgets and other bots."""

import json
from dataclasses import asdict
from datetime import datetime
from typing import Any

from fac_bot.discussion.model import Discussion, Stance
from fac_bot.forecast.assess import Assessment
from fac_bot.forecast.card import trained_on
from fac_bot.forecast.verdict import scheduled_end
from fac_bot.report import Entry, Report
from fac_bot.times import iso
from fac_bot.words import printable

SUBPAGE_VERSION = 1
Data = dict[str, Any]


def dumps(value: object) -> str:
    return json.dumps(_plain(value), ensure_ascii=False, indent=1)


def comments_of(discussion: Discussion) -> Data:
    comments = [{"author": c.author, "time": c.time, "depth": c.depth} for c in discussion.comments]
    return {"kind": discussion.kind, "title": discussion.title, "comments": comments}


def in_full(assessment: Assessment) -> Data:
    """As `inspect` and `poll` print it."""
    discussion = assessment.discussion
    return (
        _in_brief(assessment)
        | comments_of(discussion)
        | {
            "nominators": discussion.nominators,
            "stances": {s.user: s.side for s in discussion.stances if s.user},
            "leanings": {s.user: s.side for s in discussion.leanings},
            "waits": [
                {"user": w.user, "reason": w.reason, "time": w.time, "line": w.evidence.line}
                for w in discussion.waits
            ],
            "evidence": {
                "stances": [_stance(stance) for stance in discussion.stances + discussion.leanings],
                "reviews": {
                    check: r.evidence._asdict()
                    for check, r in discussion.reviews.items()
                    if r.evidence
                },
            },
        }
    )


def subpage(report: Report) -> str:
    """Holds no comments, and does not say who took which side."""
    return dumps(
        {
            "version": SUBPAGE_VERSION,
            "time": report.time,
            "state": report.state,
            "discussions": [_in_brief(e.assessment) | _of_entry(e) for e in report.entries],
            "unread": [asdict(page) for page in report.unread],
            "first_calls": {kind: calls._asdict() for kind, calls in report.first_calls.items()},
            "models": {
                kind: model and {"name": model.name, "data": trained_on(model)}
                for kind, model in report.models.items()
            },
        }
    )


def state_of(text: str) -> str | None:
    try:
        return str(json.loads(text)["state"])
    except (ValueError, KeyError, TypeError):
        return None


def of_poll(report: Report, edited: bool) -> Data:
    return {
        "discussions": [in_full(entry.assessment) | _of_entry(entry) for entry in report.entries],
        "unread": [asdict(page) for page in report.unread],
        "edited": edited,
    }


def _in_brief(assessment: Assessment) -> Data:
    discussion = assessment.discussion
    brief = {
        "kind": discussion.kind,
        "title": discussion.title,
        "subject": discussion.subject,
        "opened": discussion.opened,
        "outcome": discussion.outcome,
        "tally": discussion.tally._asdict(),
        "withdrawal": discussion.withdrawal is not None,
        "forecast": assessment.forecast and asdict(assessment.forecast),
        "no_forecast": assessment.withheld,
        "verdict": asdict(assessment.verdict),
    }
    if discussion.kind == "fac":
        results = {check: review.result for check, review in discussion.reviews.items()}
        return brief | {
            "spot_check": results.pop("spot-check"),
            "reviews": results,
            "content_supports": discussion.supports("content"),
        }
    return brief | {
        "bureaucratship": discussion.bureaucratship,
        "scheduled_end": scheduled_end(discussion),
        "on_hold": discussion.on_hold,
        "duplicates": discussion.duplicates,
    }


def _of_entry(entry: Entry) -> Data:
    facts = entry.article
    article = facts and facts.title and {"description": facts.description, "words": facts.words}
    return {"revision": entry.page.id, "article": article}


def _stance(stance: Stance) -> Data:
    names = ("user", "side", "strength", "scope", "time", "answered")
    return {name: getattr(stance, name) for name in names} | stance.evidence._asdict()


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {_plain(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, datetime):
        return iso(value)
    return printable(value) if isinstance(value, str) else value
