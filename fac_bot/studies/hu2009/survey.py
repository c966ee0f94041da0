"""The paper's study of its data: Tables 1 to 4 and Figures 2 to 6."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np

from fac_bot.features.summary import Floats
from fac_bot.studies.hu2009 import people, published
from fac_bot.studies.hu2009.sessions import Sessions
from fac_bot.studies.plots import figure
from fac_bot.studies.study import Rows, Study

_BINS = 20
_MAJORITIES = range(50, 101, 10)
_ACTIVITIES = {"N": "nominations", "S": "sessions", "C": "comments"}


def survey(study: Study, sessions: Sessions) -> None:
    _summary(study, sessions)
    _distributions(study, sessions)
    _consensus(study, sessions)
    _activeness(study, sessions)
    users, pairs = people.top_users(sessions), people.top_pairs(sessions)
    present = {name: people.user_features(sessions, top)["e"] for name, top in users.items()}
    _overlap(study, "table3-top-users", "Table 3: the top 50 users", users, present)
    present = {name: people.pair_features(sessions, top)["e"] for name, top in pairs.items()}
    _overlap(study, "table4-top-pairs", "Table 4: the top 100 pairs", pairs, present)


def consensus(sessions: Sessions, majority: int) -> dict[str, Floats]:
    """By bin of the proportion of vote: the sessions with such a majority, and those it won.

    A majority is more than that percentage of the votes, or all of them.
    """
    found = sessions.features
    votes, responses = found["votes"], np.maximum(found["responses"], 1)
    supports = np.round(found["support_fraction"] * responses)
    larger = np.maximum(supports, votes - supports)
    clear = (votes > 0) & ((100 * larger > majority * votes) | (larger == votes))
    won = (2 * supports > votes) == sessions.passed
    bins = np.clip(np.ceil((_BINS * votes / responses).round(9)) - 1, 0, _BINS - 1).astype(int)
    return {
        f"{outcome}{what}": np.bincount(bins, clear & among & which, _BINS).astype(float)
        for outcome, among in (("passed", sessions.passed), ("failed", ~sessions.passed))
        for what, which in (("", True), (" won", won))
    }


def jaccard(one: Rows, other: Rows) -> float:
    first, second = ({str(item) for item in items.tolist()} for items in (one, other))
    return len(first & second) / max(len(first | second), 1)


def _summary(study: Study, sessions: Sessions) -> None:
    passed, found = sessions.passed, sessions.features
    ours = {
        "subjects": sessions.articles,
        "sessions": len(passed),
        "passed": int(passed.sum()),
        "failed": int((~passed).sum()),
        "comments": int(found["comments"].sum()),
        "users": sessions.comments.shape[1],
        "nominators": int(np.count_nonzero(sessions.nominations.sum(0))),
        "mean days": float(found["days"].mean()),
    }
    for name in ("comments", "users", "votes"):
        ours[f"mean {name}, passed"] = float(found[name][passed].mean())
        ours[f"mean {name}, failed"] = float(found[name][~passed].mean())
    rows = [(name, value, published.SUMMARY.get(name)) for name, value in ours.items()]
    study.table("table1-summary", "Table 1: the data", ("Number of", "Here", "Published"), rows)


def _distributions(study: Study, sessions: Sessions) -> None:
    with figure(study.out / "figures2-4-distributions.png", columns=3) as panels:
        for axes, name in zip(panels, ("comments", "users", "votes"), strict=True):
            values = sessions.features[name]
            split = [values[sessions.passed], values[~sessions.passed]]
            axes.hist(split, bins=min(30, int(values.max()) + 1), label=["passed", "failed"])
            axes.set(xlabel=f"{name.capitalize()} in a session", ylabel="Sessions")
            axes.legend()


def _consensus(study: Study, sessions: Sessions) -> None:
    tops = np.arange(1, _BINS + 1) / _BINS
    rows = []
    with figure(study.out / "figure5-consensus.png", 2, len(_MAJORITIES)) as panels:
        for (above, below), majority in zip(panels.T, _MAJORITIES, strict=True):
            found = consensus(sessions, majority)
            rows += [
                (majority, top, *map(int, n)) for top, *n in zip(tops, *found.values(), strict=True)
            ]
            found |= {f"all{w}": found[f"passed{w}"] + found[f"failed{w}"] for w in ("", " won")}
            for outcome, marker in (("passed", "o-"), ("failed", "x-"), ("all", "k:")):
                above.plot(tops, found[outcome], marker, label=outcome)
                seen = found[outcome] > 0
                below.plot(tops[seen], found[f"{outcome} won"][seen] / found[outcome][seen], marker)
            above.set(title=f"Majority of {majority}%", ylabel="Sessions with such a majority")
            below.set(
                xlabel="Proportion of vote", ylabel="Share that the majority won", ylim=(0, 1.05)
            )
            above.legend()
    columns = (
        "Majority",
        "Proportion of vote up to",
        "Passed",
        "With supporters ahead",
        "Failed",
        "With opposers ahead",
    )
    study.table("figure5-consensus", "Figure 5: consensus", columns, rows, brief=False)


def _activeness(study: Study, sessions: Sessions) -> None:
    scores = people.activeness(sessions)
    with figure(study.out / "figure6-activeness.png", columns=3) as panels:
        for axes, (ranking, name) in zip(panels, _ACTIVITIES.items(), strict=True):
            amounts, users = np.unique(scores[ranking][scores[ranking] > 0], return_counts=True)
            axes.plot(amounts, users, ".")
            axes.set(xlabel=f"Number of {name}", ylabel="Users")
            if len(amounts):
                axes.set(xscale="log", yscale="log")
    with np.errstate(invalid="ignore"):
        rows = [
            (
                _ACTIVITIES[a],
                _ACTIVITIES[b],
                np.corrcoef(scores[a], scores[b])[0, 1],
                published.CORRELATIONS[a, b],
            )
            for a, b in combinations(_ACTIVITIES, 2)
        ]
    study.table(
        "table2-correlations",
        "Table 2: Pearson correlations",
        ("Of", "With", "Here", "Published"),
        rows,
    )


def _overlap(
    study: Study, name: str, title: str, tops: Mapping[str, Rows], present: Mapping[str, Floats]
) -> None:
    rows: list[tuple[str, float, float]] = [
        (
            f"Sessions covered by {ranking}",
            int(present[ranking].any(1).sum()),
            published.COVERED[ranking],
        )
        for ranking in tops
    ]
    rows += [
        (f"Jaccard of {a} and {b}", jaccard(tops[a], tops[b]), published.JACCARD[a, b])
        for a, b in combinations(tops, 2)
    ]
    study.table(name, title, ("Measure", "Here", "Published"), rows)
