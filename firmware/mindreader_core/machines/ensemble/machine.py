"""The ensemble itself, by rules 1. Later rules build on it."""

import struct

from ..base import EVEN_ODDS, SAMPLES, Guess, Machine
from .council import FIRST_CREDITS, TOTAL_CREDIT, Council, apportion
from .cues import Cues
from .habits import MAX_WEIGHT, Habits
from .model import sign
from .oracle import OracleVote
from .prior import PRIOR
from .purse import Purse
from .seer import SeerVote
from .sequences import Sequences
from .shannon import ShannonVote

# Between games, what was learned goes an eighth of the way back to where it started.
_FADE = 8


class Ensemble(Machine):
    """Plays the forecast of five models, as boldly as its purse allows."""

    name = "ensemble"
    cues = Cues

    def __init__(self, prior: tuple[tuple[int, int], ...] = PRIOR) -> None:
        self._prior = prior
        self._habits = Habits(prior, self.cues())
        self._models = (ShannonVote(), SeerVote(), OracleVote(), Sequences(), self._habits)
        self._leans = [0] * len(self._models)
        self._council = Council()
        self._purse = Purse()
        self._stake = 0

    def guess(self, sample: int) -> Guess:
        odds = EVEN_ODDS + self._stake
        return Guess(int(sample >= SAMPLES - odds), odds)

    def learn(self, guess: Guess, move: int) -> None:
        self._purse.settle(self._stake, sign(move))
        self._council.judge(self._leans, sign(move))
        for model in self._models:
            model.learn(guess.move, move)
        self._leans = [model.lean for model in self._models]
        self._stake = self._purse.stake(self._council.forecast(self._leans))

    def weights(self) -> list[tuple[str, int]]:
        """Each model's name and its share of the credit, in thousandths."""
        return list(zip([model.name for model in self._models], apportion(1000, self._council.credits)))

    def accounts(self) -> list[str]:
        """What each model has seen, in the order of `weights`. Only on a computer."""
        from .sentences import account  # which is not flashed

        return [account(model) for model in self._models]

    def memory(self) -> bytes:
        credits = apportion(TOTAL_CREDIT, [_faded(*pair) for pair in zip(self._council.credits, FIRST_CREDITS)])
        weights = [_faded(weight, first) for weight, (first, _) in zip(self._habits.weights, self._prior)]
        return struct.pack(memory_format(self._prior), *(credits + weights))

    def recall(self, memory: bytes) -> None:
        self._council.credits, self._habits.weights = unpack_memory(memory, self._prior)


def memory_format(prior: tuple[tuple[int, int], ...]) -> str:
    """The council's credits, then the habits' weights."""
    return f"<{len(FIRST_CREDITS)}H{len(prior)}h"


def unpack_memory(memory: bytes, prior: tuple[tuple[int, int], ...]) -> tuple[list[int], list[int]]:
    """The credits and the weights. Raises ValueError unless an ensemble with this prior could have left them."""
    if len(memory) != struct.calcsize(memory_format(prior)):
        raise ValueError("not the length of the ensemble's memory")
    numbers = list(struct.unpack(memory_format(prior), memory))
    credits, weights = numbers[: len(FIRST_CREDITS)], numbers[len(FIRST_CREDITS) :]
    if sum(credits) != TOTAL_CREDIT or min(credits) == 0 or max(abs(weight) for weight in weights) > MAX_WEIGHT:
        raise ValueError("not habits and weights that the ensemble could have learned")
    return credits, weights


def _faded(learned: int, first: int) -> int:
    return learned + (first - learned + _FADE // 2) // _FADE
