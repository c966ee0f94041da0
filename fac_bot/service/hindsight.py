"""What a reader must be told of the model behind a forecast for a past time."""

from datetime import datetime

from fac_bot.forecast.forecaster import Forecaster
from fac_bot.forecast.model import Model
from fac_bot.forecast.registry import Models, is_later
from fac_bot.util import words


def model_in_use(
    models: Models, forecaster: Forecaster, moment: datetime
) -> tuple[Model | None, list[str]]:
    """The home's model of that time, or else the starter, and what must be said of it."""
    if model := models.trained_by(forecaster, moment):
        return model, []
    starter = models.starter(forecaster)
    caveats = hindsight_in(starter, moment)
    if (later := models.current(forecaster)) and later is not starter:
        caveats.append(
            f"The model {later.name} is not used, as it was trained later. "
            "If there was one of that time, it is no longer kept."
        )
    return starter, caveats


def hindsight_in(model: Model | None, moment: datetime) -> list[str]:
    if not (model and model.card.trained and is_later(model, moment)):
        return []
    return [
        f"The model {model.name} was trained later, on {words.day(model.card.trained)}, "
        f"with discussions that closed up to {model.card.last_closed}."
    ]
