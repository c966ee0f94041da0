"""The command that reproduces the two papers."""

from dataclasses import asdict
from datetime import datetime
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from fac_bot.cli import common
from fac_bot.config.home import Home
from fac_bot.processes.process import Process

_PAPERS = ("hu2009", "desai2014")


@click.command()
@click.argument("paper", type=click.Choice(_PAPERS))
@click.option("--on", type=common.KIND, help="Default: the process that the paper studied.")
@common.since_option
@common.until_option
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for tables and plots. Default: studies-out/PAPER-KIND in the home.",
)
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, help="Fixes the results.")
@common.json_option
@click.pass_obj
def reproduce(
    home: Home,
    paper: str,
    on: Process[Any] | None,
    since: datetime | None,
    until: datetime | None,
    out: Path | None,
    seed: int,
    as_json: bool,
) -> None:
    """A paper's tables and plots, beside the published figures."""
    from fac_bot.report.terminal import Terminal
    from fac_bot.store import read_store
    from fac_bot.studies.study import Study

    common.check_period(since, until)
    reproduction = import_module(f"fac_bot.studies.{paper}.reproduction")
    process = on or reproduction.STUDIED
    out = out or home.path / "studies-out" / f"{paper}-{process.kind}"
    with read_store(home.database) as store:
        study = Study(store, process, since, until, out, seed, common.progress)
        reproduction.reproduce(study)
    if as_json:
        results = [asdict(result) | {"value": round(result.value, 5)} for result in study.results]
        common.print_json({"results": results, "notes": study.notes})
        return
    terminal = Terminal()
    for title, columns, rows in study.tables:
        terminal.say(f"\n{title}", "bold")
        terminal.table(columns, rows)
    terminal.say("\n" + "\n".join([*study.notes, f"The tables and plots are in {out}."]))


COMMANDS = (reproduce,)
