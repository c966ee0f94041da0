"""The numbers that are read off a nomination's page at one moment."""

import re
from collections.abc import Collection, Sequence
from datetime import datetime

from fac_bot.discussion.model import Comment, Discussion, Result
from fac_bot.settings import CURRENT_COORDINATORS
from fac_bot.times import DAY

# The fifteen discussion features of Hu, Lim and Krishnan (2009), in the paper's order.
GENERAL = (
    *("days", "comments", "users", "comments_per_user", "longest_comment", "mean_length"),
    *("deepest", "mean_depth", "self_nomination", "director", "delegate"),
)
VOTING = ("responses", "votes", "support_fraction", "oppose_fraction")
STATE = (
    *("content_supports", "other_supports", "opposes", "unanswered_opposes", "leaning"),
    *("image_review", "source_review", "waits", "withdrawn"),
    *("quiet_days", "nominator_quiet_days", "recent_comments"),
)
MEASURES = GENERAL + VOTING + STATE

DIRECTOR, DELEGATE = "Raul654", "SandyGeorgia"
_RESULTS: dict[Result, float] = {"failed": -1, "absent": 0, "given": 1, "passed": 1.5}
# Stands in for the article's list of editors, which the nomination's page does not have.
_OWN_WORK = re.compile(
    r"""self[\ -]?nom | \b(?:I|we)(?:'ve|\ have)?(?:\ \w+){0,2}?
    \ (?:wrote|written|rewr\w+|work(?:ed|ing)|work|expanded|created|started|improved|brought)\b""",
    re.I | re.X,
)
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
) -> list[float]:
    """`comments` leaves out the nomination itself. What stands at the margin is at depth 1."""
    users = {comment.author for comment in comments}
    lengths = [len(comment.text) for comment in comments] or [0]
    depths = [max(comment.depth, 1) for comment in comments] or [0]
    return [
        *(days, len(comments), len(users), len(comments) / max(len(users), 1)),
        *(max(lengths), sum(lengths) / len(lengths), max(depths), sum(depths) / len(depths)),
        *(self_nomination, not users.isdisjoint(director), not users.isdisjoint(delegates)),
    ]


def voting_features(responses: int, supports: int, opposes: int) -> list[float]:
    """`responses` counts the comments at depth 1."""
    fractions = [side / max(responses, 1) for side in (supports, opposes)]
    return [responses, supports + opposes, *fractions]


def measure(discussion: Discussion, opened: datetime, now: datetime) -> list[float]:
    """`MEASURES`, of a page as it stood at `now`."""
    comments = [c for c in discussion.comments[1:] if c.time is None or c.time <= now]
    director, delegates = closers(now)
    tally = discussion.tally
    responses = max(sum(c.depth <= 1 for c in comments), tally.support + tally.oppose)
    reviewers = tuple(discussion.participants.difference(discussion.nominators))
    content = discussion.supports("content")
    return [
        *general_features(
            comments,
            (now - opened) / DAY,
            says_own_work(discussion),
            director,
            {*delegates, *discussion.coordinators},
        ),
        *voting_features(responses, tally.support, tally.oppose),
        content,
        tally.support - content,
        tally.oppose,
        sum(not oppose.answered for oppose in discussion.opposes),
        sum((s.side == "support") - (s.side == "oppose") for s in discussion.leanings),
        _RESULTS[discussion.reviews["image"].result],
        _RESULTS[discussion.reviews["source"].result],
        sum(w.reason != "question" and now - _WEEK < w.time <= now for w in discussion.waits),
        discussion.withdrawal is not None,
        (now - (discussion.last_comment(now, but=discussion.nominators) or opened)) / DAY,
        (now - (discussion.last_comment(now, but=reviewers) or opened)) / DAY,
        sum(c.time is not None and now - c.time < _WEEK for c in comments),
    ]
