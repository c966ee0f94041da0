"""Closed discussions as the paper defines them, which is narrower than the live bot's reading."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import takewhile
from typing import Any

import numpy as np

from fac_bot.discussion import markup
from fac_bot.discussion.model import Comment, Discussion
from fac_bot.features.summary import SIGNS, Floats, Summary
from fac_bot.processes.fac import measures
from fac_bot.processes.fac.closing import is_closing_note
from fac_bot.processes.fac.process import FAC
from fac_bot.processes.fac.wording.declarations import declarations
from fac_bot.processes.fac.wording.sentences import sentences_of
from fac_bot.processes.reading import read_or_none
from fac_bot.studies.study import Mask, Rows, Study, user_matrix
from fac_bot.util.times import DAY
from fac_bot.util.titles import folded

FEATURES = measures.GENERAL + measures.VOTING
_PAPERS_PERIOD = datetime(2004, 1, 1, tzinfo=UTC), datetime(2008, 9, 1, tzinfo=UTC)
_FROM_VOTES_ALONE = ("days", "comments", "users", *measures.VOTING)


@dataclass(frozen=True, slots=True)
class Session:
    subject: str
    passed: bool
    features: dict[str, float]
    # By user.
    nominations: dict[str, float]
    comments: dict[str, float]
    polarity: dict[str, float]
    # The standing stances that the live bot counts, and how many of them the paper's rule misses.
    stances: int = 0
    missed: int = 0


@dataclass(frozen=True, slots=True)
class Sessions:
    """A row for each session. The three sparse matrices have a column for each user."""

    articles: int
    passed: Mask
    features: dict[str, Floats]
    nominations: Any
    comments: Any
    polarity: Any

    @classmethod
    def gathered(cls, sessions: Sequence[Session], names: Sequence[str] = FEATURES) -> "Sessions":
        users = sorted({user for s in sessions for user in (*s.nominations, *s.comments)})
        return cls(
            len({session.subject for session in sessions}),
            np.array([session.passed for session in sessions]),
            {name: np.array([s.features[name] for s in sessions], float) for name in names},
            *(
                user_matrix([getattr(s, part) for s in sessions], users)
                for part in ("nominations", "comments", "polarity")
            ),
        )

    def __getitem__(self, rows: Rows) -> "Sessions":
        parts = {
            part: getattr(self, part)[rows]
            for part in ("passed", "nominations", "comments", "polarity")
        }
        return replace(self, features={name: v[rows] for name, v in self.features.items()}, **parts)

    @property
    def present(self) -> Any:
        return ((self.nominations + self.comments) > 0).astype(float)


def load_sessions(study: Study) -> Sessions:
    found = study.discussions()
    first, last = found[0][1].opened, found[-1][1].opened
    start, end = _PAPERS_PERIOD
    if study.process is not FAC or abs(first - start) > 90 * DAY or abs(last - end) > 90 * DAY:
        study.notes.append(
            "This is not the paper's data. The published figures are for 3,196 FACs from January "
            "2004 to August 2008, of which 17.6% failed; PR-AUC rises with the failure rate."
        )
    if study.process is not FAC:
        left_out = ", ".join(name for name in FEATURES if name not in _FROM_VOTES_ALONE)
        study.notes.append(
            "Each vote counts as one comment, so s equals p, and c equals e but for nominators. "
            f"Left out, as the data sets cannot supply them: {left_out}."
        )
        return Sessions.gathered(
            [session_of_votes(summary) for _, summary in found], _FROM_VOTES_ALONE
        )
    sessions = [
        session_of_page(discussion, summary)
        for number, summary in study.progress(found, "Reading the closed pages")
        if (history := study.store.fetched.history(number))
        if (discussion := read_or_none(FAC, history.revisions[-1]))
    ]
    stances, missed = sum(s.stances for s in sessions), sum(s.missed for s in sessions)
    study.notes.append(
        f"Counting votes at depth 1 only, as the paper does, misses {missed:,} of the {stances:,} "
        f"standing supports and opposes ({missed / max(stances, 1):.1%}). Self-nomination is a "
        "proxy: the nomination says that the nominator wrote or worked on the article."
    )
    return Sessions.gathered(sessions)


def session_of_page(discussion: Discussion, summary: Summary) -> Session:
    before_the_close = takewhile(lambda c: not is_closing_note(c.text), discussion.comments[1:])
    comments = [comment for comment in before_the_close if comment.author]
    votes = [(folded(c.author), _vote(c)) for c in comments if c.depth <= 1]
    signs = Counter(sign for _, sign in votes)
    polarity: dict[str, float] = {user: sign for user, sign in votes if sign}
    general = measures.general_features(
        comments,
        _days(summary),
        measures.says_own_work(discussion),
        [measures.DIRECTOR],
        [measures.DELEGATE],
    )
    standing = [stance for stance in discussion.stances if stance.side != "neutral"]
    return Session(
        subject=summary.subject,
        passed=summary.outcome == "pass",
        features=general | measures.voting_features(len(votes), signs[1], signs[-1]),
        nominations=dict.fromkeys(summary.nominators, 1),
        comments=dict(Counter(folded(comment.author) for comment in comments)),
        polarity=polarity,
        stances=len(standing),
        missed=sum(polarity.get(folded(s.user)) != SIGNS[s.side] for s in standing),
    )


def session_of_votes(summary: Summary) -> Session:
    signed = [ballot for ballot in summary.final if ballot.user]
    comments = [Comment(ballot.user, None, 1, "") for ballot in signed]
    general = measures.general_features(comments, _days(summary), False, (), ())
    return Session(
        subject=summary.subject,
        passed=summary.outcome == "pass",
        features=general | measures.voting_features(len(summary.final), *summary.final_sides),
        nominations=dict.fromkeys(summary.nominators, 1),
        comments={ballot.user: 1 for ballot in signed},
        polarity={ballot.user: ballot.sign for ballot in signed},
    )


def _days(summary: Summary) -> float:
    return ((summary.closed or summary.opened) - summary.opened) / DAY


def _vote(comment: Comment) -> int:
    unstruck = markup.without_struck(markup.without_quotes(markup.without_hidden(comment.text)))
    firm = [
        SIGNS[said.side]
        for line in unstruck.splitlines()
        for sentence in sentences_of(line.partition("[[User")[0])
        for said in declarations(sentence)
        if said.strength != "leaning" and not said.retracts
    ]
    return firm[-1] if firm else 0
