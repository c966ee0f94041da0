"""The commands that only look."""

import re
from datetime import datetime
from pathlib import Path
from typing import get_args

import click

from fac_bot.cli.common import date, json_option, print_json
from fac_bot.discussion import MAX_PAGE_BYTES, check_size, guess_kind, parse, titles
from fac_bot.discussion.model import Kind
from fac_bot.errors import BotError
from fac_bot.files import read_text
from fac_bot.home import Home
from fac_bot.times import utc_now

# A title has a namespace, which a mistyped file name does not; so that is never sent to a wiki.
_TITLE = re.compile(r"[A-Za-z_ ]{2,}:")


@click.command()
@click.argument("page", metavar="FILE|TITLE")
@click.option("--kind", type=click.Choice(get_args(Kind)), help="Default: told from the page.")
@click.option("--at", type=date, metavar="TIME", help="Set the clock. Default: now.")
@json_option
@click.pass_obj
def inspect(home: Home, page: str, kind: Kind | None, at: datetime | None, as_json: bool) -> None:
    """Show one discussion as the bot reads it, with the reasons for its verdict."""
    from fac_bot.forecast.assess import assess
    from fac_bot.forecast.registry import Models
    from fac_bot.report import data
    from fac_bot.report.terminal import Terminal
    from fac_bot.store import read_store

    settings = home.settings
    title, text = _text_of(page, home)
    discussion = parse(text, kind or guess_kind(text, title), title)
    if discussion.kind == "talk":
        if as_json:
            return print_json(data.comments_of(discussion))
        return Terminal().comments(discussion)
    models = Models(home.models, settings).all_current()
    with read_store(home.database) as store:
        (assessment,) = assess([discussion], store, models, settings, at or utc_now())
    if as_json:
        return print_json(data.in_full(assessment))
    return Terminal().assessment(assessment)


def _text_of(page: str, home: Home) -> tuple[str | None, str]:
    if Path(page).exists() or not _TITLE.match(page):
        check_size(Path(page).stat().st_size, page)
        if not (text := read_text(Path(page), MAX_PAGE_BYTES + 1)).strip():
            raise BotError(f"{page} is empty.")
        return None, text
    title = titles.page_title(page)
    found = home.wiki().latest([title], text=True).get(title) if title else None
    if found is None or found.text is None:
        raise BotError(f"{page} is neither a file nor a page that the wiki can show.")
    return found.title, found.text


@click.command()
@click.option("--alive", is_flag=True, help="Check only the daemon's heartbeat.")
@json_option
@click.pass_obj
def status(home: Home, alive: bool, as_json: bool) -> None:
    """Last poll, last edit, models and archive. Exits 1 if the daemon is unwell."""
    from fac_bot import health
    from fac_bot.store import read_store

    if alive:
        beating = health.is_alive(home)
        print_json({"alive": beating}) if as_json else click.echo(
            "alive" if beating else "no heartbeat"
        )
        raise SystemExit(0 if beating else 1)
    with read_store(home.database) as store:
        found = health.status(home, store, utc_now())
    print_json(found) if as_json else click.echo(health.in_words(found))
    raise SystemExit(1 if found["problems"] else 0)


COMMANDS = (inspect, status)
