"""What the scripted players of every game have in common."""

from collections.abc import Callable, Iterable
from itertools import cycle

from mindreader_core.machines.base import Machine

LOOP_LENGTH = 12
ROUNDS_PER_STRATEGY = 50


class Player:
    def move(self, machine: Machine) -> int:
        """The next move, asked once a round. Only the best player looks at the machine, and none sees the sample."""
        raise NotImplementedError

    def learn(self, guess_move: int, move: int) -> None:
        """Take in a round: the machine's move, and the player's own."""


class FixedMoves(Player):
    """Plays the given moves, whatever happens."""

    def __init__(self, moves: Iterable[int]) -> None:
        self._moves = iter(moves)

    def move(self, machine: Machine) -> int:
        return next(self._moves)


class Reactor(Player):
    """Makes a first move, and then plays `reply` to each round: a function of the machine's move and its own."""

    def __init__(self, first: int, reply: Callable[[int, int], int]) -> None:
        self._next_move, self._reply = first, reply

    def move(self, machine: Machine) -> int:
        return self._next_move

    def learn(self, guess_move: int, move: int) -> None:
        self._next_move = self._reply(guess_move, move)


class Changer(Player):
    """Takes up each strategy in turn, for so many rounds."""

    def __init__(self, *strategies: Player, every: int = ROUNDS_PER_STRATEGY) -> None:
        self._turns = cycle([strategy for strategy in strategies for _ in range(every)])
        self._strategy = next(self._turns)

    def move(self, machine: Machine) -> int:
        return self._strategy.move(machine)

    def learn(self, guess_move: int, move: int) -> None:
        self._strategy.learn(guess_move, move)
        self._strategy = next(self._turns)
