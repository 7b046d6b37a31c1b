"""The files and choices of the commands that study games."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple

import click

from mindreader.archive.auditing import audit_opened
from mindreader.archive.links import Links
from mindreader.archive.sources import games_of, open_logs
from mindreader.audit.results import Report
from mindreader.cli.options import machine_name, together
from mindreader.cli.progress import progress_bar
from mindreader.logs.games import LoggedGame
from mindreader.logs.selection import LeftOut, Selection
from mindreader.tables.options import TableOptions
from mindreader_core.settings import MODES


def _game_names(context: click.Context, parameter: click.Parameter, names: tuple[str, ...]) -> tuple[str, ...]:
    for name in names:
        if not re.fullmatch(r"(\S+:)?[1-9][0-9]*", name):
            raise click.BadParameter(f"{name!r} is neither a game's number, such as 3, nor BOOT:NUMBER.")
    return names


def _first_day(context: click.Context, parameter: click.Parameter, text: str | None) -> datetime | None:
    if days := re.fullmatch(r"([1-9][0-9]{0,3})[dD]", text or ""):
        return _in_order(context, "since", datetime.combine(date.today() - timedelta(int(days[1]) - 1), time()))
    try:
        return _in_order(context, "since", datetime.strptime(text, "%Y-%m-%d") if text is not None else None)
    except ValueError:
        raise click.BadParameter(
            f"{text!r} is neither a day, such as 2026-03-01, nor a number of days, such as 7d."
        ) from None


def _in_order(context: click.Context, name: str, day: datetime | None) -> datetime | None:
    """Whichever of the two options is read second finds the other."""
    since, until = ((context.params | {name: day}).get(each) for each in ("since", "until"))
    if isinstance(since, datetime) and isinstance(until, datetime) and since > until:
        raise click.UsageError(
            f"--since {since:%Y-%m-%d} is after --until {until:%Y-%m-%d}: give the earlier day first."
        )
    return day


box_option = click.option("--box", metavar="ID", help="Only games on the box whose identity starts with this.")
since_option = click.option(
    "--since",
    callback=_first_day,
    metavar="YYYY-MM-DD|7d",
    help="Only archived games from this day on, or of the last so many days, today included.",
)
until_option = click.option(
    "--until",
    type=click.DateTime(["%Y-%m-%d"]),
    callback=lambda context, parameter, day: _in_order(context, "until", day),
    metavar="YYYY-MM-DD",
    help="Only archived games up to the end of this day.",
)
# They give `files`, and the `choices` that `open_games` takes.
game_options = together(
    click.argument("files", nargs=-1, metavar="[FILE]..."),
    click.option("--last", type=click.IntRange(min=1), metavar="N", help="Only the last N of the games chosen."),
    click.option("--machine", type=machine_name, help="Only games and blind tests against this one, or FILE.py:CLASS."),
    click.option("--mode", type=click.Choice(MODES), help="Only games played in this mode."),
    box_option,
    click.option(
        "--game",
        multiple=True,
        metavar="[BOOT:]N",
        callback=_game_names,
        help="Only this game, as the log numbers it in each boot. May be repeated.",
    ),
    since_option,
    until_option,
)


class ChosenGames(NamedTuple):
    games: Iterator[LoggedGame]  # with those whose start was not seen
    audit: Callable[[], Report]  # of the whole logs, once the games have been read
    links: Links


@contextmanager
def open_games(
    files: Sequence[str],
    choices: dict[str, Any],
    *,
    options: TableOptions | None = None,
    quiet: bool = False,
    watch: Callable[[LoggedGame], None] | None = None,
) -> Iterator[ChosenGames]:
    """Reads the games, with a progress bar unless `quiet`, and then says on standard error what it had to leave out.

    `watch` is shown every game, chosen or not.
    """

    def watched(games: Iterator[LoggedGame]) -> Iterator[LoggedGame]:
        for game in games:
            if watch:
                watch(game)
            yield game

    left_out = LeftOut()
    with nullcontext() if quiet else progress_bar() as progress, open_logs(files, progress, options) as logs:
        games = Selection(**choices).choose(watched(games_of(logs, True, progress)), left_out)
        yield ChosenGames(games, lambda: audit_opened(logs, progress), logs.links)
    for note in filter(None, [*logs.links.notes, str(left_out)]):
        click.echo(note, err=True)
