"""Reads Wikipedia's FAC and RfA discussions and says which have had sufficient deliberation."""

from fac_bot.discussion.model import Comment, Discussion
from fac_bot.processes.registry import parse
from fac_bot.util.errors import BotError
from fac_bot.util.version import __version__

__all__ = ["BotError", "Comment", "Discussion", "__version__", "parse"]
