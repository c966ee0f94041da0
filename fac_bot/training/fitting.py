"""Fits one recipe on some of a table's discussions."""

import warnings
from dataclasses import dataclass

import numpy as np

from fac_bot.forecast.forecaster import TrainingRows
from fac_bot.forecast.inputs import Inputs, Mask, Rows
from fac_bot.forecast.scoring import Predictor, Scaling
from fac_bot.training import estimators
from fac_bot.training.table import StepTable


@dataclass(frozen=True, slots=True)
class Recipe:
    families: tuple[str, ...]
    trees: bool = False


def fit(table: StepTable, discussions: Mask, recipe: Recipe, final: bool = False) -> Predictor:
    forecaster = table.process.forecaster
    rows = _sample(table.forecast_rows_of(discussions), forecaster.most_rows)
    inputs, discussion = table.inputs[rows], table.discussion[rows]
    scaling = _scaling(inputs, recipe)
    ends = (end[discussion] for end in (table.final_share, table.final_weighted_share))
    sample = TrainingRows(
        inputs, scaling, scaling(inputs), discussion, table.passed[discussion], *ends
    )
    return forecaster.fit(sample, estimators, recipe.trees, final)


def _sample(rows: Rows, most: int) -> Rows:
    if len(rows) <= most:
        return rows
    return np.sort(np.random.default_rng(0).choice(rows, most, replace=False))


def _scaling(inputs: Inputs, recipe: Recipe) -> Scaling:
    names = [name for name in inputs.names if name.partition(".")[0] in recipe.families]
    x = inputs.x[:, [inputs.names.index(name) for name in names]].astype(float)
    # A feature that is never known comes out as a constant zero.
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        low, high, mean, scale = (
            np.nan_to_num(statistic(x, axis=0))
            for statistic in (np.nanmin, np.nanmax, np.nanmean, np.nanstd)
        )
    scale[scale < 1e-9] = 1
    return Scaling(names, low.tolist(), high.tolist(), mean.tolist(), scale.tolist())
