"""Runs all of the paper's experiments."""

from fac_bot.processes.fac.process import FAC
from fac_bot.studies.hu2009.experiments import run_experiments
from fac_bot.studies.hu2009.sessions import load_sessions
from fac_bot.studies.hu2009.survey import survey
from fac_bot.studies.study import Study

STUDIED = FAC


def reproduce(study: Study) -> None:
    sessions = load_sessions(study)
    survey(study, sessions)
    run_experiments(study, sessions)
    study.finish("Hu, Lim and Krishnan (2009), reproduced")
