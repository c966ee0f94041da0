"""How one process is forecast: its features, the shape of its models and what it learns from."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Protocol

import numpy as np

from fac_bot.config.settings import Settings
from fac_bot.discussion.model import Discussion
from fac_bot.features.election import DataSet
from fac_bot.features.families import Family
from fac_bot.features.ledger import Ledger
from fac_bot.features.summary import Floats, Summary, summary_now
from fac_bot.features.timeline import Timeline
from fac_bot.forecast.closing import Grouping
from fac_bot.forecast.inputs import Inputs, Mask, Rows
from fac_bot.forecast.scorer import UNCHANGED, Scorer
from fac_bot.forecast.scoring import Predictor, Prepared, Scaling
from fac_bot.util.words import spelled

# The trees' weight in a blend with the linear model.
WEIGHT_OF_TREES = 0.4


class Estimators(Protocol):
    """The kinds of fit that training offers. Each gives plain data."""

    def logistic(self, x: Floats, passed: Mask, strength: float = 1.0) -> Scorer: ...

    def ridge(self, x: Floats, y: Floats, weights: Floats, penalty: float) -> Scorer: ...

    def classifying_trees(self, x: Floats, passed: Mask, least_leaf: int) -> Scorer: ...


@dataclass(frozen=True, slots=True)
class TrainingRows:
    """The steps that one fit learns from, each with the end of its discussion."""

    inputs: Inputs
    scaling: Scaling
    prepared: Prepared
    discussion: Rows
    passed: Mask
    final_share: Floats
    # As `final_share`, with opposes weighted for the pass mark of the day.
    final_weighted_share: Floats


class Forecaster:
    kind: ClassVar[str]
    # The first is always used, and must be called "tally".
    families: ClassVar[Mapping[str, Family]]
    # Whether the chosen families are also given to boosted trees.
    uses_trees: ClassVar[bool] = True
    # The measures that keep the live bot from forecasting a step, and so training from using it.
    no_forecast_while: ClassVar[tuple[str, ...]] = ("withdrawn",)
    fewest_discussions: ClassVar[int] = 100
    # The steps of one discussion are much alike, so more rows than this buy time and no skill.
    most_rows: ClassVar[int] = 25_000
    # The ages, in hours, that `evaluate` reports.
    scored_ages: ClassVar[tuple[int, ...]] = (24, 72, 168, 336, 504)
    rule_of_thumb: ClassVar[str] = "3 supports and no oppose, or 2 opposes and no support"
    # From the least to the most trusted.
    data_sets: ClassVar[Sequence[DataSet]] = ()
    # A model that comes with the package.
    starter: ClassVar[Path | None] = None
    # For a process whose discussions run until someone closes them.
    grouping: ClassVar[Grouping | None] = None

    def predictor_type(self, saved_format: int) -> type[Predictor]:
        return Predictor

    def measure(self, discussion: Any, opened: datetime, now: datetime) -> Mapping[str, float]:
        """What the families need of a page as it stood at `now`, beyond its stances."""
        return {"withdrawn": discussion.withdrawal is not None}

    def blank(self, now: datetime) -> Discussion:
        """A discussion in which nothing has been said."""
        return Discussion(self.kind, None, (), opened=now)

    def discretionary_range(
        self, summary: Summary, settings: Settings
    ) -> tuple[float, float] | None:
        """The support shares between which the closer decides, if the process has such."""
        return None

    def is_forecast(self, summary: Summary, inputs: Inputs, settings: Settings) -> Mask:
        """At which of the summary's ages the live bot would give a forecast."""
        shown = inputs.votes >= self.fewest_votes(settings)
        for name in summary.measures.keys() & set(self.no_forecast_while):
            shown &= summary.measures[name] == 0
        return shown

    def oppose_weight(self, summary: Summary, settings: Settings) -> float:
        return 1.0

    def fewest_votes(self, settings: Settings) -> int:
        """Before a forecast is shown or a call is made."""
        return 0

    def pinned_model(self, settings: Settings) -> str:
        return ""

    def customs(self, settings: Settings) -> dict[str, Any]:
        return self.grouping.customs(settings) if self.grouping else {}

    def tally_in_words(self, discussion: Any, opened: datetime, settings: Settings) -> str:
        """The first of a forecast's reasons."""
        tally = discussion.tally
        return f"{spelled(tally.support, 'support')} and {spelled(tally.oppose, 'oppose')}"

    def calls_by_rule(self, inputs: Inputs) -> tuple[Mask, Mask]:
        """Where `rule_of_thumb` calls a pass, and where a failure."""
        supports, opposes = inputs.supports, inputs.opposes
        return (supports >= 3) & (opposes == 0), (opposes >= 2) & (supports == 0)

    def fit(self, rows: TrainingRows, fit: Estimators, trees: bool, final: bool) -> Predictor:
        """`final` is false for a backtest's fits, which need give only a probability."""
        # Regularise by the number of discussions, which is the evidence, and not of their steps.
        steps_each = len(rows.discussion) / len(np.unique(rows.discussion))
        score = fit.logistic(rows.prepared.x, rows.passed, 0.5 / steps_each)
        if trees:
            least_leaf = max(int(5 * steps_each), 20)
            boosted = fit.classifying_trees(rows.prepared.x, rows.passed, least_leaf)
            score = score.blended(boosted, WEIGHT_OF_TREES)
        return Predictor(rows.scaling, score, UNCHANGED)

    def inputs(
        self,
        summary: Summary,
        ledger: Ledger,
        settings: Settings,
        families: Collection[str] | None = None,
    ) -> Inputs:
        """The features of these families, or of all, at each age. Names are `family.feature`."""
        at = Timeline(summary, ledger, self.oppose_weight(summary, settings))
        columns = {
            f"{name}.{column}": values
            for name, family in self.families.items()
            if families is None or name in families
            for column, values in family.columns(at).items()
        }
        counts = (side.sum(1).astype(np.float32) for side in (at.supports, at.opposes, at.in_force))
        return Inputs(list(columns), np.array(list(columns.values()), np.float32).T, *counts)

    @cached_property
    def blank_summary(self) -> Summary:
        now = datetime(2020, 1, 1, tzinfo=UTC)
        return summary_now(self.blank(now), now, self.measure)

    @cached_property
    def blank_inputs(self) -> Inputs:
        return self.inputs(self.blank_summary, Ledger(), Settings())
