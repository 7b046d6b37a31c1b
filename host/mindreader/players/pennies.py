"""Scripted players of matching pennies. A player wins by differing from the machine."""

from collections.abc import Callable, Iterator
from itertools import count, cycle, repeat
from random import Random

from mindreader.players.base import LOOP_LENGTH, Changer, FixedMoves, Player, Reactor
from mindreader.players.best_play import best_move
from mindreader.players.pi import pi_digit
from mindreader_core.machines.base import Machine


class Best(Player):
    """Knows the machine's rules and sees its state."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def move(self, machine: Machine) -> int:
        move = best_move(machine)
        return self._rng.getrandbits(1) if move is None else move


def _switching(rng: Random, rate: float) -> Iterator[int]:
    move = rng.getrandbits(1)
    while True:
        yield move
        move ^= rng.random() < rate


def _loop(rng: Random) -> Player:
    return FixedMoves(cycle([rng.getrandbits(1) for _ in range(LOOP_LENGTH)]))


def _win_stay(rng: Random) -> Player:
    """Stays on a side that won, and leaves one that lost."""
    return Reactor(rng.getrandbits(1), lambda shown, move: 1 - shown)


def _pi(rng: Random) -> Player:
    """Left for an even digit and right for an odd one, from somewhere in the first 10,000."""
    return FixedMoves(pi_digit(place) % 2 for place in count(rng.randrange(10_000)))


PLAYERS: dict[str, Callable[[Random], Player]] = {
    "coin": lambda rng: FixedMoves(_switching(rng, 0.5)),
    "one-sided": lambda rng: FixedMoves(repeat(rng.getrandbits(1))),
    "alternate": lambda rng: FixedMoves(_switching(rng, 1.0)),
    "switcher": lambda rng: FixedMoves(_switching(rng, 0.6)),
    "win-stay": _win_stay,
    "loop": _loop,
    "pi": _pi,
    "changer": lambda rng: Changer(_loop(rng), _win_stay(rng)),
    "best": Best,
}
