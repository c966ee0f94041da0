"""The commands that fill the archive and learn from it."""

from datetime import datetime
from pathlib import Path

import click

from fac_bot.cli.common import (
    KIND,
    check_period,
    date,
    json_option,
    print_json,
    progress,
    since_option,
    until_option,
)
from fac_bot.discussion.model import Kind
from fac_bot.errors import BotError
from fac_bot.files import write_atomically
from fac_bot.home import Home
from fac_bot.processes import PROCESSES
from fac_bot.times import utc_now

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("kind", type=KIND, required=False)
@since_option
@until_option
@click.pass_obj
def backfill(home: Home, kind: Kind | None, since: datetime | None, until: datetime | None) -> None:
    """Read closed discussions from the wiki, newest first. It resumes where it stopped."""
    from fac_bot.archive.backfill import backfill
    from fac_bot.store import open_store

    check_period(since, until)
    wiki = home.wiki()
    with open_store(home.database) as store:
        for each in [kind] if kind else PROCESSES:
            haul = backfill(wiki, store, each, since, until, progress)
            click.echo(f"{PROCESSES[each].name}: {haul}.")


@click.command("import")
@click.argument("file", type=_FILE)
@click.pass_obj
def import_(home: Home, file: Path) -> None:
    """Store a MediaWiki XML export or dump, wiki-Elec or wiki-RfA: plain, gzip or bzip2."""
    from fac_bot.archive.importer import import_file
    from fac_bot.store import open_store

    file.stat()
    with open_store(home.database) as store:
        click.echo(f"{import_file(store, file, progress)}.")


@click.command()
@click.argument("kind", type=KIND, required=False)
@click.option(
    "--starter",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Build the package's RfA starter model, which uses tally and time only, in this folder.",
)
@click.pass_obj
def train(home: Home, kind: Kind | None, starter: Path | None) -> None:
    """Retrain now, and use the new model from the next poll on."""
    from fac_bot.forecast import training
    from fac_bot.forecast.backtest import NothingToLearn
    from fac_bot.forecast.card import trained_on
    from fac_bot.forecast.registry import Models
    from fac_bot.store import open_store

    if starter and kind != "rfa":
        raise click.UsageError("Only RfA has a starter model: use train rfa --starter DIR.")
    models, kinds, refusals = (
        Models(starter or home.models, home.settings),
        [kind] if kind else PROCESSES,
        [],
    )
    with open_store(home.database) as store:
        for each in kinds:
            try:
                model = training.train(store, each, home.settings, utc_now(), starter is not None)
            except NothingToLearn as reason:
                refusals.append(str(reason))
                continue
            path = models.save(model)
            click.echo(f"Trained on {trained_on(model)}.\nSaved {path}, with its card beside it.")
    if len(refusals) == len(kinds):
        raise BotError("\n".join(refusals))
    for refusal in refusals:
        click.echo(refusal, err=True)


@click.command()
@click.argument("kind", type=KIND)
@click.option("--split", type=date, help="Default: the date by which 70% had opened.")
@click.option("--predictions", type=_FILE, help="Write every test forecast to this CSV file.")
@click.option(
    "--plot", type=_FILE, help="The calibration plot. Default: models/KIND-calibration.png."
)
@json_option
@click.pass_obj
def evaluate(
    home: Home,
    kind: Kind,
    split: datetime | None,
    predictions: Path | None,
    plot: Path | None,
    as_json: bool,
) -> None:
    """Train on what closed before a date, and test on what opened from it on."""
    from fac_bot.forecast import evaluation, training
    from fac_bot.report import scores
    from fac_bot.store import open_store
    from fac_bot.studies.plots import calibration

    with open_store(home.database) as store:
        table = training.stored_table(store, kind, home.settings)
    result = evaluation.evaluate(table, split, home.settings)
    if predictions:
        write_atomically(predictions, result.predictions())
    plot = plot or home.models / f"{kind}-calibration.png"
    calibration(result.figures["calibration"], plot)
    if as_json:
        print_json(result.figures | {"plot": str(plot)})
    else:
        scores.show(result.figures, evaluation.RULES[kind], plot)


COMMANDS = (backfill, import_, train, evaluate)
