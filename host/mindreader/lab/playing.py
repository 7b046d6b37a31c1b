"""One game between a machine and a scripted player, or a recorded one."""

from collections.abc import Iterator, Sequence
from copy import copy
from random import Random

from mindreader.errors import UserError
from mindreader.games import game_of
from mindreader.lab.contract import checked_guess
from mindreader.lab.score import Result, result_of
from mindreader.players.base import Player
from mindreader_core.machines.base import Guess, Machine
from mindreader_core.rules import RPS


def contest(machine: Machine, player: Player, rounds: int, rng: Random) -> Iterator[tuple[int, int]]:
    """The machine's move and the player's, in each round. The player has moved before the sample is drawn."""
    for _ in range(rounds):
        move = _checked_move(player.move(machine), machine)
        guess = checked_guess(machine, rng.getrandbits(8))
        machine.learn(guess, move)
        player.learn(guess.move, move)
        yield guess.move, move


def play(machine: Machine, player: Player, rounds: int, rng: Random) -> int:
    """The machine's wins."""
    return result_of(game_of(machine), contest(machine, player, rounds, rng))[0]


def replay(machine: Machine, moves: Sequence[int], rng: Random, opponent: Sequence[int] = ()) -> tuple[int, int]:
    """The machine's wins against recorded moves, and the rounds."""
    return replay_result(machine, moves, rng, opponent)[0], len(moves)


def replay_result(machine: Machine, moves: Sequence[int], rng: Random, opponent: Sequence[int]) -> Result:
    guesses = (guess.move for guess in replayed(machine, moves, rng, opponent))
    return result_of(game_of(machine), zip(guesses, moves, strict=True))


def replayed(machine: Machine, moves: Sequence[int], rng: Random, opponent: Sequence[int] = ()) -> Iterator[Guess]:
    """The machine's own guess at each move. It learns from the moves of `opponent`, which are what the person saw."""
    for index, move in enumerate(moves):
        shown = guess = checked_guess(machine, rng.getrandbits(8))
        if opponent:
            shown = copy(guess)
            shown.move = _checked_move(opponent[index], machine)
        machine.learn(shown, _checked_move(move, machine))
        yield guess


def samples_for(machine: str, seed: int) -> Random:
    """The commutator that a machine has against a file of people."""
    return Random(f"{seed} {machine}")


def _checked_move(move: int, machine: Machine) -> int:
    if move in (0, 1) or (move == 2 and game_of(machine) is RPS):
        return move
    if game_of(machine) is RPS:
        raise UserError(f"A player's move must be 0, 1 or 2, not {move!r}: code rock, paper and scissors so.")
    raise UserError(f"A player's move must be 0 or 1, not {move!r}: code left as 0 and right as 1.")
