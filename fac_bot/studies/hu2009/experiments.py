"""The paper's classifiers: Tables 5 to 8, their t-tests and the precision-recall curves."""

import warnings
from collections.abc import Iterator

import numpy as np
from scipy.stats import ttest_rel
from sklearn.calibration import CalibratedClassifierCV
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import average_precision_score, precision_recall_curve
from sklearn.svm import LinearSVC

from fac_bot.features.summary import Floats
from fac_bot.processes.fac import measures
from fac_bot.studies.hu2009 import people, published
from fac_bot.studies.hu2009.sessions import Sessions
from fac_bot.studies.plots import figure
from fac_bot.studies.study import Mask, Result, Rows, Study

# The blocks of features that a classifier is given.
Setting = tuple[str, ...]
_BASE: Setting = ("g+c",)
_CURVES = (
    _BASE,
    ("v",),
    ("g+c", "v"),
    ("g+c", "S(p)"),
    ("g+c", "Ag(p1)"),
    ("g+c", "L(p)", "Ag(p1)"),
)


def _settings() -> Iterator[tuple[str, Setting, float]]:
    for setting, theirs in published.DISCUSSION.items():
        yield "5", setting, theirs
    for table, figures, values in (
        ("6", published.USERS, people.USER_VALUES),
        ("7", published.PAIRS, people.PAIR_VALUES),
    ):
        for ranking, row in figures.items():
            for value, theirs in zip(values, row, strict=True):
                yield table, (*_BASE, f"{ranking}({value})"), theirs
    for blocks, theirs in published.COMBINED.items():
        yield "8", (*_BASE, *blocks), theirs


def run_experiments(study: Study, sessions: Sessions) -> None:
    failed, folds = ~sessions.passed, study.folds(sessions.passed)
    calls = [(sessions, train, test, study.seed) for train, test in folds]
    by_fold = study.in_parallel("Fitting 35 settings in each fold", chances_of_failing, calls)
    scores = {
        setting: np.array(
            [
                average_precision_score(failed[test], f[setting])
                for f, (_, test) in zip(by_fold, folds, strict=True)
            ]
        )
        for setting in by_fold[0]
    }
    prior = float(failed.mean())
    study.results.append(Result("baseline", "maximum prior", "pr_auc", prior, published.PRIOR))
    rows: list[tuple[object, ...]] = [("5", "baseline", prior, None, published.PRIOR, None, None)]
    for table, setting, theirs in _settings():
        name, ours = " + ".join(setting), scores[setting]
        study.results.append(Result(name, "linear SVM", "pr_auc", float(ours.mean()), theirs))
        # Against the same setting without its last block, and without its middle one.
        simpler = [setting[:-1], setting[::2] if len(setting) == 3 else ()]
        tests = [_better(ours, scores[other]) if other else None for other in simpler]
        rows.append((table, name, float(ours.mean()), float(ours.std(ddof=1)), theirs, *tests))
    columns = (
        "Table",
        "Features",
        "PR-AUC",
        "SD",
        "Published",
        "p, without the last",
        "p, without the users",
    )
    study.table("tables5-8-results", "Tables 5 to 8: PR-AUC on failures", columns, rows)
    tested = failed[np.concatenate([test for _, test in folds])]
    with figure(study.out / "pr-curves.png") as axes:
        for setting in _CURVES:
            precision, recall, _ = precision_recall_curve(
                tested, np.concatenate([f[setting] for f in by_fold])
            )
            axes.step(recall, precision, where="post", label=" + ".join(setting))
        axes.axhline(prior, color="grey", linestyle=":", label="baseline")
        axes.set(xlabel="Recall of failures", ylabel="Precision", ylim=(0, 1.02))
        axes.legend(fontsize="small")


def chances_of_failing(
    sessions: Sessions, train: Rows, test: Rows, seed: int
) -> dict[Setting, Floats]:
    """Top users, top pairs, scaling and calibration all come from `train` alone."""
    blocks = {
        name: np.column_stack([v for feature, v in sessions.features.items() if feature in members])
        for name, members in (("g+c", measures.GENERAL), ("v", measures.VOTING))
    }
    for rank, describe in (
        (people.top_users, people.user_features),
        (people.top_pairs, people.pair_features),
    ):
        for ranking, top in rank(sessions[train]).items():
            blocks |= {f"{ranking}({value})": x for value, x in describe(sessions, top).items()}
    blocks = {name: normalised(x, train) for name, x in blocks.items()}
    chances = {}
    for _, setting, _ in _settings():
        x = np.hstack([blocks[name] for name in setting])
        chances[setting] = _svm(x[train], sessions.passed[train], seed).predict_proba(x[test])[:, 0]
    return chances


def normalised(x: Floats, train: Rows) -> Floats:
    """Z-scores by the training rows, in every column that is not binary."""
    seen = x[train]
    binary = np.isin(seen, (0, 1)).all(0)
    spread = seen.std(0)
    return np.where(binary, x, (x - seen.mean(0)) / np.where(spread > 0, spread, 1))


def _svm(x: Floats, passed: Mask, seed: int) -> CalibratedClassifierCV:
    """As SVMlight: its default C, and a cost factor of failures over passes (the paper's 0.2)."""
    svm = LinearSVC(
        loss="hinge",
        C=1 / max(float((x**2).sum(1).mean()), 1e-9),
        class_weight={True: (~passed).sum() / passed.sum(), False: 1},
        # liblinear penalises the intercept, which SVMlight does not.
        intercept_scaling=10,
        random_state=seed,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return CalibratedClassifierCV(svm, method="sigmoid", cv=3, ensemble=False).fit(x, passed)


def _better(ours: Floats, other: Floats) -> float:
    """The p-value of a paired, one-tailed t-test over the folds."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        return float(ttest_rel(ours, other, alternative="greater").pvalue)
