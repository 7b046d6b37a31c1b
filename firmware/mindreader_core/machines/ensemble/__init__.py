"""Our own machine: five models forecast, a council weighs them, and a purse limits what it dares.

`Ensemble` plays by rules 1, and `rules2.Ensemble2` by rules 2.
"""

import struct

from ..base import EVEN_ODDS, SAMPLES, Guess, Machine
from .habits import MAX_WEIGHT, Cues, Habits
from .models import SURE, OracleVote, SeerVote, Sequences, ShannonVote, sign
from .prior import PRIOR
from .purse import Purse

# In the order of the models. Credits always add up to TOTAL_CREDIT.
FIRST_CREDITS = (500, 500, 500, 3500, 15000)
TOTAL_CREDIT = sum(FIRST_CREDITS)

# A tenth of all credit is dealt out afresh each round, so that no model falls too far behind to come back.
_RETURNED = 10

_MAX_LEAN = SURE - SURE // 64  # so that one wrong forecast is never fatal

# Between games, what was learned goes an eighth of the way back to where it started.
_FADE = 8


class Council:
    """Gives each model credit by how likely it found the recent moves, and a voice by the cube of its credit.

    It is the fixed-share rule of Herbster and Warmuth (1998). Cubing keeps the models that are behind from blurring
    the leader's close calls.
    """

    def __init__(self) -> None:
        self.credits = list(FIRST_CREDITS)

    def forecast(self, leans: list[int]) -> int:
        voices = [credit * credit // TOTAL_CREDIT * credit // TOTAL_CREDIT for credit in self.credits]
        return sum([voice * lean for voice, lean in zip(voices, leans)]) // sum(voices)

    def judge(self, leans: list[int], side: int) -> None:
        """Move credit toward the models that leaned to the side, -1 or 1, that was played."""
        earned = [
            credit * (SURE + max(lean * side, -_MAX_LEAN)) // (2 * SURE) for credit, lean in zip(self.credits, leans)
        ]
        kept = apportion(TOTAL_CREDIT - TOTAL_CREDIT // _RETURNED, earned)
        self.credits = [credit + first // _RETURNED for credit, first in zip(kept, FIRST_CREDITS)]


def apportion(whole: int, claims: list[int]) -> list[int]:
    """Parts in proportion to the claims that add up exactly: the largest takes what rounding leaves."""
    total = sum(claims)
    parts = [whole * claim // total for claim in claims]
    parts[claims.index(max(claims))] += whole - sum(parts)
    return parts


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
