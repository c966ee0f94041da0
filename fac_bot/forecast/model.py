"""A trained model as it is saved: its predictor, its threshold and its card."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from fac_bot.config.settings import Settings
from fac_bot.features.summary import Summary
from fac_bot.forecast.card import Card
from fac_bot.forecast.closing import ClosingPredictor
from fac_bot.forecast.forecast import ClosingChances
from fac_bot.forecast.forecaster import Forecaster
from fac_bot.forecast.scorer import Scorer
from fac_bot.forecast.scoring import Predictor, Scaling, Spread

FORMAT = 2


class UnusableModel(ValueError):
    """Its message completes the sentence "The model cannot be used, because"."""


@dataclass(frozen=True, slots=True)
class Model:
    kind: str
    predictor: Predictor
    # The confidence at which a discussion is settled; None if too few past calls were made.
    threshold: float | None
    card: Card
    name: str = ""
    format: int = FORMAT
    # None unless it won its backtest.
    closing: ClosingPredictor | None = None

    def closing_chances(self, summary: Summary, forecaster: Forecaster) -> ClosingChances | None:
        """At the summary's first age."""
        if not (self.closing and forecaster.grouping):
            return None
        # Its weights are for the groups as they were, whatever the operator has set since.
        cues = forecaster.grouping.standing(summary, Settings(**self.card.customs)).cues
        promote, archive = self.closing.chances(cues, forecaster.grouping.cues)[0].tolist()
        return ClosingChances(round(promote, 4), round(archive, 4))

    def to_json(self) -> str:
        saved = {"format": self.format, "kind": self.kind} | asdict(self.predictor)
        saved |= {"threshold": self.threshold, "name": self.name, "card": self.card.as_saved()}
        saved |= {"closing": self.closing and asdict(self.closing)}
        return json.dumps(saved, separators=(",", ":")) + "\n"

    @classmethod
    def from_json(cls, text: str | bytes, forecaster: Forecaster) -> "Model":
        """A model that this forecaster can score with, as a trial forecast proves."""
        try:
            model = cls._from_saved(json.loads(text), forecaster)
            inputs = forecaster.blank_inputs
            if unknown := [f for f in model.predictor.scaling.features if f not in inputs.names]:
                raise UnusableModel(f"it names an unknown feature, {unknown[0]}")
            model.predictor.probability(inputs)
            model.predictor.share_interval(inputs)
            model.closing_chances(forecaster.blank_summary, forecaster)
        except UnusableModel:
            raise
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise UnusableModel(f"it is damaged ({type(error).__name__}: {error})") from None
        return model

    @classmethod
    def _from_saved(cls, saved: dict[str, Any], forecaster: Forecaster) -> "Model":
        if saved["format"] > FORMAT:
            raise UnusableModel("it is from a newer release of fac-bot")
        if saved["kind"] != forecaster.kind:
            raise UnusableModel(f"it is of the wrong kind: {saved['kind']}, not {forecaster.kind}")
        if not saved.get("card"):
            raise UnusableModel("it has no card")
        spread = saved.get("spread")
        predictor = forecaster.predictor_type(saved["format"])(
            Scaling(**saved["scaling"]),
            Scorer(**saved["score"]),
            Scorer(**saved["calibration"]),
            tuple(Scorer(**end) for end in saved["interval"]),
            spread and Spread(**spread | {"centre": Scorer(**spread["centre"])}),
        )
        threshold = saved["threshold"] and float(saved["threshold"])
        card = Card.from_saved(saved["card"])
        closing = ClosingPredictor.from_saved(saved["closing"]) if saved.get("closing") else None
        name = str(saved["name"])
        return cls(saved["kind"], predictor, threshold, card, name, saved["format"], closing)
