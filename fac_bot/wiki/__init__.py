"""One interface to a live wiki or an XML export. No other code knows pywikibot."""

from fac_bot.wiki.interface import LoginError, Revision, Wiki, WikiError

__all__ = ["LoginError", "Revision", "Wiki", "WikiError"]
