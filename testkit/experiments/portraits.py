"""Portraits of scripted players, in bulk."""

from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random

from mindreader.logs.games import LoggedGame, Round
from mindreader.players.base import Player
from mindreader.players.pennies import PLAYERS
from mindreader.portrait.pennies import Portrait, portray
from mindreader_core.machines import create
from mindreader_core.machines.base import SAMPLES


def play_game(player: Player, machine_name: str, target: int, rng: Random) -> LoggedGame:
    """A game to the target, with no box and no log."""
    machine = create(machine_name)
    game = LoggedGame("bench", "1-0", 1, machine_name, machine.version, target, "normal")
    score = [0, 0]
    while max(score) < target:
        sample = rng.randrange(SAMPLES)
        guess, move = machine.guess(sample), player.move(machine)
        game.rounds.append(Round(sum(score) + 1, move, guess.move, sample, "0.000"))
        score[move == guess.move] += 1
        machine.learn(guess, move)
        player.learn(guess.move, move)
    return game


def portraits(player: str, machine: str, target: int, games: int, runs: int) -> Iterator[Portrait]:
    rng = Random(f"{player} {machine} {target} {games}")
    for _ in range(runs):
        yield portray(play_game(PLAYERS[player](rng), machine, target, rng) for _ in range(games))


def count_outcomes(portrayed: Iterable[Portrait]) -> Counter[str]:
    """How many portraits had each finding, "any" finding, and a "tell"."""
    outcomes: Counter[str] = Counter()
    for portrait in portrayed:
        outcomes.update(portrait.findings, any=int(bool(portrait.findings)), tell=int(portrait.tell is not None))
    return outcomes
