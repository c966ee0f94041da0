"""Runs the folds, and sets their errors beside the paper's."""

from collections import defaultdict
from itertools import chain

import numpy as np
from sklearn.decomposition import PCA

from fac_bot.studies.desai2014 import published
from fac_bot.studies.desai2014.elections import Elections
from fac_bot.studies.desai2014.folds import JOINED, Errors, Fold, select_voters
from fac_bot.studies.plots import figure
from fac_bot.studies.study import Result, Study

_NO_GRAPH = "import a history or stub dump that holds the User talk pages"
_COLUMNS = (
    *("Experiment", "Model", "Protocol", "Test", "Least test", "Training", "Least training"),
    *("Published test", "Published least test", "Published training", "Published least training"),
)


def run_experiments(study: Study, elections: Elections) -> None:
    chosen = select_voters(elections, np.arange(len(elections.passed)), study.seed)
    calls = [(Fold(elections, *rows, study.seed), chosen) for rows in study.folds(elections.passed)]
    found: dict[tuple[str, str, bool], list[Errors]] = defaultdict(list)
    for errors in chain(
        *study.in_parallel("Running every experiment in each fold", Fold.errors, calls)
    ):
        found[errors[:3]].append(errors)
    order = list(dict.fromkeys(experiment for experiment, _, _ in found))
    rows: list[list[object]] = []
    for (experiment, model, leaks), runs in sorted(
        found.items(), key=lambda item: order.index(item[0][0])
    ):
        test, train = np.array([errors[3:] for errors in runs]).T
        theirs = (*published.ERRORS.get((experiment, model), ()), *[None] * 4)[:4]
        study.results.append(
            Result(experiment, model, "error", float(test.mean()), theirs[0], leaks)
        )
        leak = (
            "leaks: static graph" if experiment in (published.GRAPH, JOINED) else "leaks: all data"
        )
        ours = test.mean(), test.min(), train.mean(), train.min()
        rows.append([experiment, model, leak if leaks else "clean", *ours, *theirs])
    if elections.graph_then is None:
        rows += [[name, _NO_GRAPH, *[None] * 9] for name in (published.GRAPH, JOINED)]
        study.notes.append(f"There is no talk graph in the store. For its rows, {_NO_GRAPH}.")
    study.notes.append(
        "A row that leaks weighs or selects voters on all the data, as the paper seems to, or uses "
        "the graph as it was after the election. In the paper's selection and graph tables the "
        "test and training columns look swapped: its least training errors are multiples of 1/276, "
        "the size of one test fold. That gap is not the leak's."
    )
    study.table("errors", "Error", _COLUMNS, rows)
    selected = [
        (name, ", ".join(elections.voters[v] for v in columns)) for name, columns in chosen.items()
    ]
    study.table(
        "selected-voters",
        "Voters selected on all the data",
        ("Method", "Voters"),
        selected,
        brief=False,
    )
    _plots(study, elections)


def _plots(study: Study, elections: Elections) -> None:
    clean = [result for result in study.results if not result.leaks]
    with figure(study.out / "errors.png", size=(9, 1 + len(clean) / 4.5)) as axes:
        names = [f"{result.experiment}: {result.model}" for result in clean]
        axes.barh(names, [result.value for result in clean], label="here, without leaks")
        axes.plot([result.published or np.nan for result in clean], names, "kx", label="published")
        axes.set(xlabel="Mean test error", ylim=(len(clean), -1))
        axes.legend()
    points = PCA(2, random_state=study.seed).fit_transform(elections.votes)
    with figure(study.out / "pca.png") as axes:
        for label, rows, marker in (
            ("passed", elections.passed, "."),
            ("failed", ~elections.passed, "x"),
        ):
            axes.plot(*points[rows].T, marker, markersize=3, label=label)
        axes.set(
            xlabel="First component", ylabel="Second component", title="Elections by their votes"
        )
        axes.legend()
