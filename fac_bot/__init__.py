"""Reads Wikipedia's FAC and RfA discussions and says which have had sufficient deliberation."""

from fac_bot.discussion import Comment, Discussion, parse
from fac_bot.errors import BotError

__all__ = ["BotError", "Comment", "Discussion", "parse"]
__version__ = "0.1.0"
