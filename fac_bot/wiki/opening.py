"""Opens the wiki that a home names."""

from fac_bot.config.home import Home
from fac_bot.wiki.interface import Wiki


def open_wiki(home: Home) -> Wiki:
    if home.export:
        from fac_bot.wiki.export import ExportWiki

        return ExportWiki.from_file(home.export)
    from fac_bot.wiki.live import LiveWiki

    return LiveWiki(home.path, home.api, home.settings.contact)
