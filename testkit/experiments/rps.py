"""Scoring machines of rock-paper-scissors, and a plain counting rule to set beside ours."""

from collections import defaultdict
from random import Random

from mindreader.lab.playing import played
from mindreader.people import Person
from mindreader.players.base import Player
from mindreader_core.machines.base import SAMPLES, Guess
from mindreader_core.machines.rps import RpsMachine, payoff, worths
from mindreader_core.machines.rps_ensemble.purse import RpsPurse
from mindreader_core.machines.rps_maths import proportions


class CountingRule(RpsMachine):
    """Counts what followed the player's last two moves, and plays against that with the purse of rps-ensemble."""

    name = "counting rule"

    def __init__(self) -> None:
        super().__init__([])
        self._counts = defaultdict(lambda: [1, 1, 1])
        self._last_two = ()
        self._purse = RpsPurse()

    def learn(self, guess: Guess, move: int) -> None:
        self._purse.settle(self.shares, move)
        self._counts[self._last_two][move] += 1
        self._last_two = (*self._last_two[-1:], move)
        self.chances = proportions(self._counts[self._last_two])
        self.shares = self._purse.shares(self.chances)


def play(machine: RpsMachine, player: Player, rounds: int, rng: Random) -> list[int]:
    """The machine's payoff in each round."""
    return [payoff(*moves) for moves in played(machine, player, rounds, rng)]


def replay(machine: RpsMachine, person: Person, rounds: int) -> list[tuple[float, bool]]:
    """For each of a person's first rounds, the machine's mean payoff over all samples, and if its forecast was right.

    The machine learns from the opponent that the person really saw, so its own samples change nothing later.
    """
    results = []
    for shown, move in zip(person.opponent[:rounds], person.moves[:rounds], strict=True):
        guess = machine.guess(0)
        results.append((-worths(list(guess.shares))[move] / SAMPLES, guess.forecast == move))
        guess.move = shown
        machine.learn(guess, move)
    return results
