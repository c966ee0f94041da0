"""Runs all of the paper's experiments."""

from fac_bot.processes.rfa.process import RFA
from fac_bot.studies.desai2014.elections import load_elections
from fac_bot.studies.desai2014.experiments import run_experiments
from fac_bot.studies.study import Study

STUDIED = RFA


def reproduce(study: Study) -> None:
    run_experiments(study, load_elections(study))
    study.finish("Desai, Liu and Mullings (2014), reproduced")
