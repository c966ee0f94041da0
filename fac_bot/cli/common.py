"""Options and output that several commands share."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import Any

import click

from fac_bot.processes.process import Process
from fac_bot.processes.registry import BY_KIND
from fac_bot.util.times import from_iso


def date(value: str) -> datetime:
    """An option's type. click shows this function's name as the option's value."""
    with suppress(ValueError, OverflowError):
        if 1970 <= (time := from_iso(value)).year < 3000:
            return time
    raise ValueError(f"{value!r} is not a date such as 2026-03-19 or 2026-03-19T12:00Z.")


class _Kind(click.Choice[str]):
    """A process, by the name of its kind."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return value if isinstance(value, Process) else BY_KIND[super().convert(value, param, ctx)]


KIND = _Kind(list(BY_KIND))
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
since_option = click.option("--since", type=date, help="Only what closed on or after this date.")
until_option = click.option("--until", type=date, help="Only what closed before this date.")


def check_period(since: datetime | None, until: datetime | None) -> None:
    if since and until and until <= since:
        raise click.UsageError("--until must be later than --since.")


def print_json(value: object) -> None:
    from fac_bot.report.data import dumps

    click.echo(dumps(value).encode())


def progress(items: Iterable[Any], description: str) -> Iterable[Any]:
    """A bar on a terminal's standard error, and a line elsewhere."""
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    if items == []:
        return items
    if not console.is_terminal:
        click.echo(f"{description}…", err=True)
        return items
    return track(items, description, console=console, transient=True)
