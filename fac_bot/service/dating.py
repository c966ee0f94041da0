"""Fetches the revision from which a discussion's opening is dated."""

from dataclasses import replace
from datetime import datetime

from fac_bot.wiki import Revision, Wiki


def dating_revision(wiki: Wiki, page: Revision, moment: datetime) -> Revision:
    """The page as it stood then, or its first revision if its history starts later."""
    if page.time <= moment:
        return page
    if revision := wiki.revision_at(page.title, moment):
        return revision
    history = wiki.history(page)
    # A page that has been moved since is not found by its title, but has its history.
    earliest = next((r for r in reversed(history) if r.time <= moment), [*history, page][0])
    if earliest.id == page.id:
        return page
    return replace(earliest, text=wiki.texts([earliest.id]).get(earliest.id))
