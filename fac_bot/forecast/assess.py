"""Gives each open discussion its forecast and its verdict."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from fac_bot.discussion.model import Discussion, Kind
from fac_bot.features.ledger import Ledger
from fac_bot.features.summary import Summary, folded, summary_now
from fac_bot.forecast.model import Model
from fac_bot.forecast.predict import Forecast, predict
from fac_bot.forecast.verdict import Verdict, fac_verdict, rfa_verdict
from fac_bot.settings import Settings
from fac_bot.store import Store


@dataclass(frozen=True, slots=True)
class Assessment:
    discussion: Discussion
    forecast: Forecast | None
    # Why there is no forecast.
    withheld: str | None
    verdict: Verdict


def assess(
    discussions: Sequence[Discussion],
    store: Store,
    models: Mapping[Kind, Model | None],
    settings: Settings,
    now: datetime,
    opted_out: Collection[str] = (),
) -> list[Assessment]:
    summaries = [summary_now(discussion, now) for discussion in discussions]
    ledgers = {
        kind: store.archive.ledger(kind, _users(summaries, kind, model))
        for kind, model in models.items()
    }
    return [
        _assess(d, summary, models[d.kind], ledgers[d.kind], settings, now, opted_out)
        for d, summary in zip(discussions, summaries, strict=True)
    ]


def _users(summaries: Sequence[Summary], kind: Kind, model: Model | None) -> set[str]:
    """Those whose records are worth loading."""
    own = [summary for summary in summaries if summary.kind == kind]
    users = {user for summary in own for user in summary.principals}
    if model and {"voters", "reviewers"} & set(model.card["families"]):
        users |= {ballot.user for summary in own for ballot in summary.ballots}
    return users


def _assess(
    discussion: Discussion,
    summary: Summary,
    model: Model | None,
    ledger: Ledger,
    settings: Settings,
    now: datetime,
    opted_out: Collection[str],
) -> Assessment:
    withheld = _why_withheld(discussion, summary, settings, opted_out)
    forecast = None
    if model is None:
        withheld = withheld or "no model yet"
    elif not withheld:
        forecast = predict(discussion, summary, model, ledger, settings)
    if discussion.kind == "rfa":
        return Assessment(discussion, forecast, withheld, rfa_verdict(discussion, forecast, now))
    promoted_before = bool(ledger.records(summary.principals, now)["passes"].any())
    verdict = fac_verdict(discussion, forecast, now, settings, promoted_before)
    return Assessment(discussion, forecast, withheld, verdict)


def _why_withheld(
    discussion: Discussion, summary: Summary, settings: Settings, opted_out: Collection[str]
) -> str | None:
    title = discussion.title or ""
    names = {folded(name) for name in (title, title.partition("/")[2]) if name}
    is_request = discussion.kind == "rfa"
    reasons = {
        "opted out": {*names, *summary.principals, *summary.nominators}
        & set(map(folded, opted_out)),
        "reconfirmation": is_request and names & set(map(folded, settings.reconfirmations)),
        "on hold": discussion.on_hold,
        "withdrawal requested": discussion.withdrawal and not discussion.outcome,
        "too few votes": is_request and len(summary.ballots) < settings.rfa_min_votes,
    }
    return next((reason for reason, applies in reasons.items() if applies), None)
