"""Desai, Liu and Mullings (2014), on predicting RfAs from voters and the talk graph."""

from fac_bot.studies.desai2014.elections import load_elections
from fac_bot.studies.desai2014.experiments import run_experiments
from fac_bot.studies.study import Study


def reproduce(study: Study) -> None:
    run_experiments(study, load_elections(study))
    study.finish("Desai, Liu and Mullings (2014), reproduced")
