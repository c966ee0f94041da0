"""Every experiment of the paper, on one split of the elections."""

import warnings
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from sklearn.decomposition import NMF, PCA
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from fac_bot.features.timeline import PASS_MARK
from fac_bot.studies.desai2014 import future, voters
from fac_bot.studies.desai2014.elections import Elections
from fac_bot.studies.desai2014.published import ALL, BAYES, GRAPH, LINEAR, LOGISTIC, RANDOM, RBF
from fac_bot.studies.desai2014.rbf import RbfSvm
from fac_bot.studies.study import Rows

JOINED = "graph metrics and 7 voters"
_RANDOM_RUNS, _RANDOM_VOTERS = 20, 100
_COMPONENTS = 10


class Errors(NamedTuple):
    experiment: str
    model: str
    # Whether something was learned from the test rows, or from after the election.
    leaks: bool
    test: float
    train: float


class Fold:
    def __init__(self, elections: Elections, train: Rows, test: Rows, seed: int) -> None:
        self._elections, self._train, self._test, self._seed = elections, train, test, seed

    def errors(self, chosen_on_everything: dict[str, Rows]) -> list[Errors]:
        elections, train = self._elections, self._train
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            chosen = select_voters(elections, train, self._seed)
            return [
                *self._random(),
                *self._voters(train, chosen, leaks=False),
                *self._voters(np.arange(len(elections.passed)), chosen_on_everything, leaks=True),
                *self._factorised(),
                *self._graph(elections.graph_then, chosen[voters.SEVEN], leaks=False),
                *self._graph(
                    elections.graph_static, chosen_on_everything[voters.SEVEN], leaks=True
                ),
                self._scored("75% passes", "rule", elections.share >= PASS_MARK),
                *self._future(),
            ]

    def _random(self) -> Iterator[Errors]:
        votes = self._elections.votes
        # The same draws in every fold.
        random = np.random.default_rng(self._seed)
        for _ in range(_RANDOM_RUNS):
            drawn = random.permutation(votes.shape[1])[:_RANDOM_VOTERS]
            yield from self._classified(RANDOM, votes[:, np.sort(drawn)], models=(RBF, LINEAR))

    def _voters(self, seen: Rows, chosen: dict[str, Rows], leaks: bool) -> Iterator[Errors]:
        votes = self._elections.votes
        weighted = votes.multiply(
            voters.accuracy(votes[seen], self._elections.passed[seen])
        ).tocsr()
        yield from self._classified(ALL, voters.by_side(weighted), leaks, (BAYES,))
        yield from self._classified(ALL, weighted, leaks, (LINEAR,))
        for experiment, columns in chosen.items():
            yield from self._classified(experiment, votes[:, columns].toarray(), leaks)

    def _factorised(self) -> Iterator[Errors]:
        votes = self._elections.votes
        size = min(_COMPONENTS, min(votes[self._train].shape) - 1)
        for name, factors, x in (
            ("PCA", PCA(size, random_state=self._seed), votes),
            ("matrix factorisation", NMF(size, random_state=self._seed), voters.by_side(votes)),
        ):
            yield from self._classified(
                name, self._scaled(factors.fit(x[self._train]).transform(x))
            )

    def _graph(self, metrics: Any, seven: Rows, leaks: bool) -> Iterator[Errors]:
        if metrics is not None:
            x = self._scaled(np.log1p(metrics))
            yield from self._classified(GRAPH, x, leaks)
            joined = np.hstack([x, self._elections.votes[:, seven].toarray()])
            yield from self._classified(JOINED, joined, leaks)

    def _future(self) -> Iterator[Errors]:
        passed = self._elections.passed[self._train]
        for experiment, x in future.feature_sets(self._elections, self._train).items():
            for name, model in future.fitted_models(x[self._train], passed, self._seed):
                yield self._scored(experiment, name, model.predict(x))

    def _scaled(self, x: Any) -> Any:
        return StandardScaler().fit(x[self._train]).transform(x)

    def _classified(
        self,
        experiment: str,
        x: Any,
        leaks: bool = False,
        models: Iterable[str] = (LOGISTIC, RBF, LINEAR),
    ) -> Iterator[Errors]:
        classifiers: dict[str, Any] = {
            LOGISTIC: LogisticRegression(max_iter=1000),
            RBF: RbfSvm(),
            LINEAR: LinearSVC(random_state=self._seed),
            BAYES: MultinomialNB(),
        }
        for name in models:
            model = classifiers[name].fit(x[self._train], self._elections.passed[self._train])
            yield self._scored(experiment, name, model.predict(x), leaks)

    def _scored(self, experiment: str, model: str, predicted: Any, leaks: bool = False) -> Errors:
        wrong = predicted != self._elections.passed
        return Errors(experiment, model, leaks, wrong[self._test].mean(), wrong[self._train].mean())


def select_voters(elections: Elections, rows: Rows, seed: int) -> dict[str, Rows]:
    votes, passed = elections.votes[rows], elections.passed[rows]
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return {name: select(votes, passed, seed) for name, select in voters.SELECTORS.items()}
