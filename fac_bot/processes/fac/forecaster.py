"""How nominations are forecast."""

from collections.abc import Mapping
from datetime import datetime

from fac_bot.config.settings import Settings
from fac_bot.forecast.forecaster import Forecaster
from fac_bot.processes.fac import measures
from fac_bot.processes.fac.features import FAMILIES
from fac_bot.processes.fac.grouping import NominationGrouping
from fac_bot.processes.fac.model import Nomination
from fac_bot.util.words import spelled


class NominationForecaster(Forecaster):
    kind = "fac"
    families = FAMILIES
    grouping = NominationGrouping()

    def measure(
        self, discussion: Nomination, opened: datetime, now: datetime
    ) -> Mapping[str, float]:
        return measures.measure(discussion, opened, now)

    def blank(self, now: datetime) -> Nomination:
        return Nomination(self.kind, None, (), opened=now)

    def pinned_model(self, settings: Settings) -> str:
        return settings.pin_fac

    def tally_in_words(self, discussion: Nomination, opened: datetime, settings: Settings) -> str:
        supports = spelled(discussion.supports("content"), "content support")
        return f"{supports} and {spelled(discussion.tally.oppose, 'oppose')}"
