"""An invented wiki of any size, from a seed. It exercises the bot and says nothing of accuracy."""

from fac_bot.sample.invention import Size, invent

__all__ = ["Size", "invent"]
