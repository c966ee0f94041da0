"""Hu, Lim and Krishnan (2009), on predicting the outcome of featured article nominations."""

from fac_bot.studies.hu2009.experiments import run_experiments
from fac_bot.studies.hu2009.sessions import load_sessions
from fac_bot.studies.hu2009.survey import survey
from fac_bot.studies.study import Study


def reproduce(study: Study) -> None:
    sessions = load_sessions(study)
    survey(study, sessions)
    run_experiments(study, sessions)
    study.finish("Hu, Lim and Krishnan (2009), reproduced")
