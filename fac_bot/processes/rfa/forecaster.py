"""How requests are forecast."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from fac_bot.config.settings import Settings
from fac_bot.features.summary import Summary
from fac_bot.features.timeline import PASS_MARK
from fac_bot.forecast.forecaster import Estimators, Forecaster, TrainingRows
from fac_bot.forecast.inputs import Inputs, Mask
from fac_bot.forecast.scoring import Predictor
from fac_bot.processes.rfa.data_sets import WIKI_ELEC, WIKI_RFA
from fac_bot.processes.rfa.features import FAMILIES
from fac_bot.processes.rfa.model import BUREAUCRATSHIP, Request
from fac_bot.processes.rfa.projection import Format1Projection, ShareProjection, fit_projection
from fac_bot.util.times import HOUR


class RequestForecaster(Forecaster):
    kind = "rfa"
    families = FAMILIES
    # On wiki-Elec they took ten times as long to fit, and forecast no better.
    uses_trees = False
    no_forecast_while = ("withdrawn", "on_hold", "reconfirmation")
    # With fewer, the starter model is the better one.
    fewest_discussions = 200
    most_rows = 50_000
    scored_ages = (6, 24, 48, 72, 120)
    rule_of_thumb = "50 votes at 95%, or 10 at 50% or less"
    data_sets = (WIKI_ELEC, WIKI_RFA)
    starter = Path(__file__).with_name("starter") / "rfa-starter.json"

    def predictor_type(self, saved_format: int) -> type[Predictor]:
        return Format1Projection if saved_format == 1 else ShareProjection

    def measure(self, discussion: Request, opened: datetime, now: datetime) -> Mapping[str, float]:
        return {
            **super().measure(discussion, opened, now),
            "on_hold": discussion.on_hold,
            "reconfirmation": discussion.reconfirmation is not None,
            "extra_hours": replace(discussion, opened=opened).extension / HOUR,
        }

    def blank(self, now: datetime) -> Request:
        return Request(self.kind, None, (), opened=now)

    def discretionary_range(self, summary: Summary, settings: Settings) -> tuple[float, float]:
        zone = settings.range_for(summary.opened, BUREAUCRATSHIP in summary.tags)
        return zone.low / 100, zone.high / 100

    def oppose_weight(self, summary: Summary, settings: Settings) -> float:
        """Puts the middle of the discretionary range of the day at `PASS_MARK`."""
        middle = sum(self.discretionary_range(summary, settings)) / 2
        return (middle / (1 - middle)) / (PASS_MARK / (1 - PASS_MARK))

    def fewest_votes(self, settings: Settings) -> int:
        return settings.rfa_min_votes

    def pinned_model(self, settings: Settings) -> str:
        return settings.pin_rfa

    def tally_in_words(self, discussion: Request, opened: datetime, settings: Settings) -> str:
        if discussion.tally.share is None:
            return "nobody has taken a side"
        zone = settings.range_for(opened, discussion.bureaucratship)
        share = 100 * discussion.tally.share
        place = "above" if share > zone.high else "below" if share < zone.low else "within"
        return f"support is {place} the discretionary range of {zone.low:g}% to {zone.high:g}%"

    def calls_by_rule(self, inputs: Inputs) -> tuple[Mask, Mask]:
        decided = inputs.supports + inputs.opposes
        return (decided >= 50) & (inputs.share >= 0.95), (decided >= 10) & (inputs.share <= 0.5)

    def fit(self, rows: TrainingRows, fit: Estimators, trees: bool, final: bool) -> Predictor:
        return fit_projection(rows, fit, final)
