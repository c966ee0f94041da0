"""The commands that only look."""

from datetime import datetime

import click

from fac_bot.cli.common import date, json_option, print_json
from fac_bot.config.home import Home
from fac_bot.processes.registry import KINDS
from fac_bot.util.times import utc_now


@click.command()
@click.argument("page", metavar="FILE|TITLE")
@click.option("--kind", type=click.Choice(KINDS), help="Default: told from the page.")
@click.option("--at", type=date, metavar="TIME", help="Set the clock. Default: now.")
@json_option
@click.pass_obj
def inspect(home: Home, page: str, kind: str | None, at: datetime | None, as_json: bool) -> None:
    """Show one discussion as the bot reads it, with the reasons for its verdict."""
    from fac_bot.report import data
    from fac_bot.report.terminal import Terminal
    from fac_bot.service.inspection import assess_alone, read_named

    discussion = read_named(home, page, kind)
    assessment = assess_alone(home, discussion, at or utc_now())
    if as_json:
        print_json(data.in_full(assessment) if assessment else data.comments_of(discussion))
    elif assessment:
        Terminal().assessment(assessment)
    else:
        Terminal().comments(discussion)


@click.command()
@click.option("--alive", is_flag=True, help="Check only the daemon's heartbeat.")
@json_option
@click.pass_obj
def status(home: Home, alive: bool, as_json: bool) -> None:
    """Last poll, last edit, models and archive. Exits 1 if the daemon is unwell."""
    from fac_bot.service import health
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
