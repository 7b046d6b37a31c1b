"""Scripted players of rock-paper-scissors, made by name."""

from collections.abc import Callable, Iterator
from itertools import cycle, repeat
from random import Random

from mindreader.players.base import LOOP_LENGTH, Changer, FixedMoves, Player, Reactor
from mindreader_core.machines.base import SAMPLES, Machine
from mindreader_core.machines.rps import MOVES, greatest, payoff, worths


class BestResponder(Player):
    """Knows what the machine would play on every sample, and makes the move that is worth most in this round."""

    def move(self, machine: Machine) -> int:
        played = [machine.guess(sample).move for sample in range(SAMPLES)]
        return greatest(worths([played.count(move) for move in MOVES]))


def _throws(rng: Random, faces: tuple[int, ...]) -> Iterator[int]:
    while True:
        yield rng.choice(faces)


def _loop(rng: Random) -> Player:
    return FixedMoves(cycle(rng.choices(MOVES, k=LOOP_LENGTH)))


def _win_stay(rng: Random) -> Player:
    """Keeps a move that won, and otherwise takes the next one up."""
    return Reactor(rng.choice(MOVES), lambda shown, move: move if payoff(move, shown) == 1 else (move + 1) % 3)


PLAYERS: dict[str, Callable[[Random], Player]] = {
    "dice": lambda rng: FixedMoves(_throws(rng, MOVES)),
    "one-move": lambda rng: FixedMoves(repeat(rng.choice(MOVES))),
    "favourite": lambda rng: FixedMoves(_throws(rng, (*MOVES, rng.choice(MOVES)))),
    "cycle": lambda rng: Reactor(rng.choice(MOVES), lambda shown, move: (move + 1) % 3),
    "win-stay": _win_stay,
    "beat-last": lambda rng: Reactor(rng.choice(MOVES), lambda shown, move: (shown + 1) % 3),
    "loop": _loop,
    "changer": lambda rng: Changer(_loop(rng), _win_stay(rng)),
    "best": lambda rng: BestResponder(),
}
