"""The numbers that are read off a nomination's page at one moment."""

import re
from collections.abc import Collection, Sequence
from datetime import datetime

from fac_bot.config.settings import CURRENT_COORDINATORS
from fac_bot.discussion import markup
from fac_bot.discussion.model import Comment, Discussion
from fac_bot.processes.fac.checklist import checklist_of
from fac_bot.processes.fac.model import Nomination, Result
from fac_bot.util.times import DAY

# The fifteen discussion features of Hu, Lim and Krishnan (2009), in the paper's order.
GENERAL = (
    *("days", "comments", "users", "comments_per_user", "longest_comment", "mean_length"),
    *("deepest", "mean_depth", "self_nomination", "director", "delegate"),
)
VOTING = ("responses", "votes", "support_fraction", "oppose_fraction")

DIRECTOR, DELEGATE = "Raul654", "SandyGeorgia"
_RESULTS: dict[Result, float] = {"failed": -1, "absent": 0, "given": 1, "passed": 1.5}
# Stands in for the article's list of editors, which the nomination's page does not have.
_OWN_WORK = re.compile(
    r"""self[\ -]?nom | \b(?:I|we)(?:'ve|\ have)?(?:\ \w+){0,2}?
    \ (?:wrote|written|rewr\w+|work(?:ed|ing)|work|expanded|created|started|improved|brought)\b""",
    re.I | re.X,
)
# "'''Weak support'''"
_BOLD = re.compile(r"'''(.+?)'''")
_SIDE = re.compile(r"\b(?:support|oppose)\b", re.I)
_WEEK = 7 * DAY


def closers(moment: datetime) -> tuple[Collection[str], Collection[str]]:
    """Who directed FAC on a date, and who closed on their behalf."""
    if moment.year <= 2013:
        return (DIRECTOR,), (DELEGATE,) if moment.year >= 2007 else ()
    return (), CURRENT_COORDINATORS


def says_own_work(discussion: Discussion) -> bool:
    return bool(discussion.comments and _OWN_WORK.search(discussion.comments[0].text[:4000]))


def general_features(
    comments: Sequence[Comment],
    days: float,
    self_nomination: bool,
    director: Collection[str],
    delegates: Collection[str],
) -> dict[str, float]:
    """`comments` leaves out the nomination itself. What stands at the margin is at depth 1."""
    users = {comment.author for comment in comments}
    lengths = [len(comment.text) for comment in comments] or [0]
    depths = [comment.depth or 1 for comment in comments] or [0]
    return {
        "days": days,
        "comments": len(comments),
        "users": len(users),
        "comments_per_user": len(comments) / max(len(users), 1),
        "longest_comment": max(lengths),
        "mean_length": sum(lengths) / len(lengths),
        "deepest": max(depths),
        "mean_depth": sum(depths) / len(depths),
        "self_nomination": self_nomination,
        "director": not users.isdisjoint(director),
        "delegate": not users.isdisjoint(delegates),
    }


def voting_features(responses: int, supports: int, opposes: int) -> dict[str, float]:
    """`responses` counts the comments at depth 1."""
    return {
        "responses": responses,
        "votes": supports + opposes,
        "support_fraction": supports / max(responses, 1),
        "oppose_fraction": opposes / max(responses, 1),
    }


def bold_votes(comments: Sequence[Comment]) -> dict[str, float]:
    """As a counting bot reads a page: the users who have each word in bold, and not struck."""
    votes = {
        (comment.author, side)
        for comment in comments
        # Few comments pass this test, which costs less than finding what is struck.
        if _bold_sides(comment.text)
        for side in _bold_sides(markup.without_struck(comment.text))
    }
    sides = [side for _, side in votes]
    return {"bold_supports": sides.count("support"), "bold_opposes": sides.count("oppose")}


def _bold_sides(text: str) -> list[str]:
    return [side.lower() for bold in _BOLD.findall(text) for side in _SIDE.findall(bold)]


def measure(discussion: Nomination, opened: datetime, now: datetime) -> dict[str, float]:
    """Of a page as it stood at `now`."""
    director, delegates = closers(now)
    discussion = discussion.with_coordinators([*director, *delegates])
    comments = [c for c in discussion.comments[1:] if c.time is None or c.time <= now]
    tally = discussion.tally
    responses = max(sum(c.depth <= 1 for c in comments), tally.support + tally.oppose)
    reviewers = tuple(discussion.participants.difference(discussion.nominators))
    content, checks = discussion.supports("content"), discussion.reviews

    def quiet_days(but: tuple[str, ...]) -> float:
        return (now - (discussion.last_comment(now, but) or opened)) / DAY

    return {
        **general_features(
            comments,
            (now - opened) / DAY,
            says_own_work(discussion),
            director,
            {*delegates, *discussion.coordinators}.difference(director),
        ),
        **voting_features(responses, tally.support, tally.oppose),
        **checklist_of(discussion, opened, now)._asdict(),
        **bold_votes(comments),
        "other_supports": tally.support - content,
        "unanswered_opposes": sum(not oppose.answered for oppose in discussion.opposes),
        "leaning": sum((s.side == "support") - (s.side == "oppose") for s in discussion.leanings),
        "image_review": _RESULTS[checks["image"].result],
        "source_review": _RESULTS[checks["source"].result],
        "waits": sum(
            w.reason != "question" and now - _WEEK < w.time <= now for w in discussion.waits
        ),
        "quiet_days": quiet_days(but=discussion.nominators),
        "nominator_quiet_days": quiet_days(but=reviewers),
        "recent_comments": sum(c.time is not None and now - c.time < _WEEK for c in comments),
    }
