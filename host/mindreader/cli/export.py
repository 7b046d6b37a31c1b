import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from mindreader.archive.export import SIGNATURES, WRITERS, missing_rounds, table_of
from mindreader.cli.chosen_games import game_options, open_games
from mindreader.cli.lab_options import link_options, take_table_options
from mindreader.cli.options import play_option
from mindreader.cli.output_file import output_file
from mindreader.errors import UserError
from mindreader.logs.games import LoggedGame
from mindreader.people import check_for_logs, files_in, is_table
from mindreader.text import counted, printable


@click.command("export")
@click.option(
    "--rows", type=click.Choice(["rounds", "games"]), default="rounds", show_default=True, help="What a row is."
)
@click.option("--format", "form", type=click.Choice(["csv", "json"]), help="CSV, unless --output ends in .json.")
@click.option("--json", "form", flag_value="json", help="The same as --format json.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    default="-",
    help="Write to this file instead of standard output.",
)
@click.option("--odds", is_flag=True, help="Add to each round the machine's odds for its move.")
@click.option("--seals", is_flag=True, help="Add to each round its commit and salt, with which to check its seal.")
@play_option
@game_options
@link_options
def command(
    files: tuple[str, ...],
    rows: str,
    form: str | None,
    output: Path,
    odds: bool = False,
    seals: bool = False,
    **choices: Any,
) -> None:
    """Write rounds or games as CSV or JSON.

    Reads each FILE ('-' is standard input) and each folder's logs, or the archive if there is none. A table or a list
    of result links is a log too. In CSV, text that a spreadsheet might take for a formula, a number or a date starts
    with an apostrophe. JSON has it as logged.

    \b
    mindreader export class.log --output rounds.csv
    mindreader export --rows games --machine seer --json
    """
    if rows == "games" and (odds or seals):
        raise click.UsageError("--odds and --seals are for rounds: leave out --rows games.")
    files = tuple(log for name in files for log in _logs_in(name))
    options = take_table_options(choices)
    choices["play"] = options.play
    check_for_logs(map(Path, files), options)
    table = table_of(rows, odds=odds, seals=seals)
    write = WRITERS[form or ("json" if output.suffix.lower() == ".json" else "csv")]
    if output == Path("-"):
        stdout = sys.stdout  # taken now, since the progress bar diverts it
        if isinstance(stdout, io.TextIOWrapper):
            stdout.reconfigure(encoding="utf-8", newline="")  # or Windows would double each CR
        with open_games(files, choices, options=options, quiet=stdout.isatty()) as (games, *_):
            write(table, _minding_gaps(games), stdout)
        stdout.flush()
        return
    with output_file(output, SIGNATURES) as file, open_games(files, choices, options=options) as (games, *_):
        written = write(table, _minding_gaps(games), file)
    click.echo(f"Wrote {output}, with {written:,} {rows.removesuffix('s') if written == 1 else rows}.", err=True)


def _logs_in(name: str) -> list[str]:
    """A folder's logs, as `report` finds them, without its tables: an earlier export may be among those."""
    if not Path(name).is_dir():
        return [name]
    if logs := [str(path) for path in files_in([name]) if not is_table(path)]:
        return logs
    raise UserError(f"{printable(name)} has tables but no logs, which are what `export` reads: give a folder of logs.")


def _minding_gaps(games: Iterator[LoggedGame]) -> Iterator[LoggedGame]:
    """Passes the games on, and then says how many have cells or rounds that the log cannot supply."""
    broken = 0
    for game in games:
        broken += not game.start_seen or missing_rounds(game) > 0
        yield game
    if broken:
        click.echo(f"The log lacks the start or some rounds of {counted(broken, 'game')}: the rest is given.", err=True)
