"""Scripted players of rock-paper-scissors, made by name."""

from collections.abc import Callable, Iterator
from itertools import cycle, repeat
from random import Random

from mindreader.players.base import LOOP_LENGTH, Changer, FixedMoves, Player
from mindreader_core.machines.base import SAMPLES, Machine
from mindreader_core.machines.rps import MOVES, greatest, payoff, worths


class Reactor(Player):
    """Starts anywhere, then plays `reply` to each round: a function of the machine's move and its own."""

    def __init__(self, rng: Random, reply: Callable[[int, int], int]) -> None:
        self._next_move = rng.choice(MOVES)
        self._reply = reply

    def move(self, machine: Machine) -> int:
        return self._next_move

    def learn(self, guess_move: int, move: int) -> None:
        self._next_move = self._reply(guess_move, move) % 3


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
    return Reactor(rng, lambda shown, move: move if payoff(move, shown) == 1 else move + 1)


PLAYERS: dict[str, Callable[[Random], Player]] = {
    "dice": lambda rng: FixedMoves(_throws(rng, MOVES)),
    "one-move": lambda rng: FixedMoves(repeat(rng.choice(MOVES))),
    "favourite": lambda rng: FixedMoves(_throws(rng, (*MOVES, rng.choice(MOVES)))),
    "cycle": lambda rng: Reactor(rng, lambda shown, move: move + 1),
    "win-stay": _win_stay,
    "beat-last": lambda rng: Reactor(rng, lambda shown, move: shown + 1),
    "loop": _loop,
    "changer": lambda rng: Changer(_loop(rng), _win_stay(rng)),
    "best": lambda rng: BestResponder(),
}
