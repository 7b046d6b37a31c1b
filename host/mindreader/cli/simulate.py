import json
from collections import Counter
from functools import partial
from typing import Any

import click

from mindreader.cli.log_file import log_option, log_writer
from mindreader.cli.options import json_option, machine_option, virtual_box_options, virtual_settings
from mindreader.errors import UserError
from mindreader.games import ALL_PLAYERS, GAMES
from mindreader.lab.rigged.cheats import CHEATS
from mindreader.lab.simulation import simulate, simulate_cheat
from mindreader.stats import wilson
from mindreader.text import counted
from mindreader_core.rules import DRAW, MACHINE, PLAYER
from mindreader_core.settings import Settings

_CHEATS = "\b\nThe cheats:\n" + "\n".join(f"  {name:<15} {box.__doc__}" for name, box in CHEATS.items())


@click.command("simulate", epilog=_CHEATS)
@machine_option
@click.option(
    "--player", type=click.Choice(ALL_PLAYERS), help="Who plays it.  [default: coin; against an rps- machine, dice]"
)
@click.option("--games", type=click.IntRange(min=1), help="Games, or blind tests.  [default: 10; with --cheat, 300]")
@click.option("--cheat", type=click.Choice(tuple(CHEATS)), metavar="NAME", help="Rig the box, for `audit` to catch.")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed and options give the same log.")
@virtual_box_options
@log_option
@json_option
def command(
    machine: str,
    player: str | None,
    games: int | None,
    cheat: str | None,
    seed: int,
    label: str,
    log_path: str | None,
    as_json: bool,
    **chosen: Any,
) -> None:
    """Let a scripted player play the virtual box.

    \b
    mindreader simulate --machine seer --player alternate --games 100 --seed 1 --log seer.log
    mindreader simulate --machine rps-ensemble --player win-stay
    mindreader simulate --log - | mindreader audit -
    mindreader simulate --cheat match-point --log - | mindreader audit -
    """
    settings = virtual_settings(machine, **chosen)
    player = _player_for(settings, player)
    results: Counter[int | None] = Counter()
    played = won = lost = 0
    with log_writer(log_path) as log:
        play = partial(simulate_cheat, cheat) if cheat else simulate
        for game in play(settings, player, games or (300 if cheat else 10), seed, log, label):
            results[game.winner] += 1
            played += game.rounds
            won += game.score[MACHINE]
            lost += game.score[PLAYER]
    low, high = wilson(won, played)
    counts = {"games": results.total(), "machine_games": results[MACHINE], "rounds": played, "machine_rounds": won}
    opponent = f"{machine} and the coin" if settings.mode == "blind" else machine
    summary = (
        f"Against the player '{player}', {opponent} won {results[MACHINE]:,} of {results.total():,} games and "
        f"{won:,} of {played:,} rounds ({won / max(played, 1):.1%}; 95% interval {low:.1%} to {high:.1%})."
    )
    if settings.rules.has_draws or settings.rounds:
        counts |= {"drawn_games": results[DRAW], "player_rounds": lost, "drawn_rounds": played - won - lost}
        summary += (
            f"\nIt drew {counted(results[DRAW], 'game')}. It lost {counted(lost, 'round')}, so its wins less losses "
            f"were {100 * (won - lost) / max(played, 1):.1f} per 100 rounds."
        )
    if as_json:
        summary = json.dumps({"machine": machine, "player": player, **counts, "interval": [low, high]})
    click.echo(summary, err=log_path == "-")


def _player_for(settings: Settings, name: str | None) -> str:
    """The player who was asked for, or else the one who plays this game at random."""
    names = list(GAMES[settings.rules].players)
    if name and name not in names:
        raise UserError(
            f"{settings.default} plays {settings.rules.title}, and the player '{name}' does not: choose from "
            f"{', '.join(names)}."
        )
    return name or names[0]
