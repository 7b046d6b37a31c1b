import json
from collections import Counter
from dataclasses import replace
from importlib.util import find_spec
from itertools import groupby
from math import inf
from pathlib import Path
from typing import Any

import click

from mindreader.archive.store import archive_path
from mindreader.cli.lab_options import check_option, say_what_was_read, table_options, take_table_options
from mindreader.cli.options import json_option
from mindreader.errors import UserError
from mindreader.games import ALL_PLAYERS
from mindreader.lab.entrants import enter_all
from mindreader.lab.evaluation import USUAL_GAMES, USUAL_ROUNDS, Row, chosen_game, evaluate
from mindreader.lab.tables import evaluation_table, people_tables
from mindreader.people import Presses, files_in, read_people
from mindreader.text import counted, printable
from mindreader_core.machines import ALL_NAMES

_CLASS = 40  # the most people in a file who get a row each without being asked


@click.command("evaluate")
@click.argument("files", nargs=-1, type=click.Path(exists=True, path_type=Path), metavar="[FILE]...")
@click.option(
    "--machine",
    "machines",
    metavar="MACHINE",
    multiple=True,
    help=f"Only this one: {', '.join(ALL_NAMES)}, or your own as FILE.py:CLASS or MODULE:CLASS. May be repeated.",
)
@click.option("--player", "players", type=click.Choice(ALL_PLAYERS), multiple=True, help="Only this player, likewise.")
@click.option("--games", type=click.IntRange(min=1), help=f"Games against each player.  [default: {USUAL_GAMES}]")
@click.option("--rounds", type=click.IntRange(min=1), help=f"Rounds a game.  [default: {USUAL_ROUNDS}, or all]")
@click.option("--archive", is_flag=True, help="Also read the games in the archive, as people.")
@click.option(
    "--same-people", is_flag=True, help="The files have no names, but have the same people in the same order."
)
@click.option("--each/--no-each", default=None, help=f"Print a row for each person.  [default: for up to {_CLASS}]")
@table_options
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), help="Also draw it, as .png, .svg or .pdf.")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same result.")
@check_option
@json_option
def command(
    files: tuple[Path, ...],
    machines: tuple[str, ...],
    players: tuple[str, ...],
    games: int | None,
    rounds: int | None,
    archive: bool,
    same_people: bool,
    each: bool | None,
    plot: Path | None,
    seed: int,
    check: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Score every machine against scripted players, or against people's presses.

    A FILE is a table (CSV, text or .xlsx) in which a row is a person, a press or a result link; a box's log; an
    archive; or a folder of these. It says how it read each one, and refuses a table whose headings leave it in doubt.
    An rps- machine, a table of R, P and S, or --play rps makes the game rock-paper-scissors.

    \b
    mindreader evaluate --plot machines.png
    mindreader evaluate class-7b.xlsx
    mindreader evaluate study.csv --person subject --presses key --outcome won
    mindreader evaluate jspsych.csv --where task=choice
    mindreader evaluate --play rps
    mindreader evaluate --archive --machine mine.py:Flip --machine ensemble
    """
    if archive and not archive_path().exists():
        raise UserError("There is no archive yet: fill it with `mindreader log` or `mindreader import`.")
    files += (archive_path(),) * archive
    if plot:
        _check_plot(plot, files)
    if files and games and not players:
        raise UserError("--games counts scripted players' games, and a file has one a person; leave it out.")
    if same_people and len(files_in(files)) < 2:
        raise UserError("--same-people is for several files that have the same people; leave it out.")
    entrants, table = enter_all(machines, check), take_table_options(options)
    rules = chosen_game(entrants, players, table.rules.name if table.rules else None)
    play = rules.name if rules else None
    groups = read_people(files, replace(table, play=play))
    if plot and len({group.play for group in groups}) > 1:
        raise UserError("The files have both games, and a plot is of one: add --play pennies or --play rps.")
    say_what_was_read(groups)
    if same_people:
        groups = list(map(_numbered, groups))
    names = Counter(
        (name, group.play) for group in groups for name in {each.name.casefold() for each in group.people if each.name}
    )
    if shared := sum(times > 1 for times in names.values()):
        click.echo(f"In more than one file, and so one person for the interval: {counted(shared, 'name')}.", err=True)

    rows = evaluate(
        entrants or None, players or None, files=groups, games=games or USUAL_GAMES, rounds=rounds, seed=seed, play=play
    )
    if as_json:
        click.echo(json.dumps({"rows": [_summary(row) for row in rows]}))
    else:
        most = {None: _CLASS, True: inf, False: 0}[each]
        click.echo("\n\n".join(_tables(list(own), most) for _, own in groupby(rows, lambda row: row.play)))
    if plot:
        from mindreader.lab.plot import plot_evaluation

        plot_evaluation(rows, plot)


def _tables(rows: list[Row], most: float) -> str:
    title = f"{rows[0].first.measure} by each machine, with 95% intervals"
    return "\n\n".join([*people_tables(rows, most), title, evaluation_table(rows)])


def _numbered(group: Presses) -> Presses:
    places = {place: number for number, place in enumerate(dict.fromkeys(each.label for each in group.people), 1)}
    return replace(
        group, people=[replace(each, name=each.name or f"person {places[each.label]}") for each in group.people]
    )


def _check_plot(plot: Path, files: tuple[Path, ...]) -> None:
    name = printable(str(plot))
    if plot.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise UserError(f"Cannot draw a plot as {name}; end its name with .png, .svg or .pdf.")
    if not find_spec("matplotlib"):
        raise UserError("--plot needs matplotlib, which is large and so comes apart: run `pip install matplotlib`.")
    if not plot.parent.is_dir():
        raise UserError(f"There is no folder {printable(str(plot.parent))} for the plot; make it first.")
    if plot.exists() and any(plot.samefile(path) for path in files):
        raise UserError(f"The plot would overwrite {name}, which is being read; give it another name.")


def _summary(row: Row) -> dict[str, object]:
    summary: dict[str, object] = {"player": row.player, "play": row.play, "games": row.games, "machines": _scores(row)}
    if row.condition:
        summary["condition"] = row.condition
    if row.people:
        summary["people"] = [{"name": person.player, "machines": _scores(person)} for person in row.people]
    return summary


def _scores(row: Row) -> dict[str, object]:
    return {name: score.as_json() for name, score in row.scores.items()}
