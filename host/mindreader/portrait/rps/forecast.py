"""How often a machine of rock-paper-scissors foresaw the player's move."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from mindreader.portrait.rps.dice import chance_of_hits
from mindreader.stats import wilson
from mindreader_core.machines.base import Guess, Machine
from mindreader_core.machines.rps import RpsGuess, RpsMachine

FIRST_COUNTED_ROUND = 4


@dataclass(frozen=True)
class ForecastAccuracy:
    """`low` and `high` are the rate's 95% interval, and `p` is how often dice would be forecast as well or better."""

    hits: int
    trials: int
    rate: float | None
    low: float
    high: float
    p: float


def accuracy_of(hits: int, trials: int) -> ForecastAccuracy:
    rate = hits / trials if trials else None
    return ForecastAccuracy(hits, trials, rate, *wilson(hits, trials), chance_of_hits(hits, trials))


class Noticed(NamedTuple):
    """A machine's best clue: its kind, its right calls and its calls."""

    kind: str
    hits: int
    calls: int


class Forecasts(NamedTuple):
    hits: int
    trials: int
    noticed: Noticed


def judge_forecasts(machine: Machine, rounds: Iterable[tuple[int, Guess]]) -> Forecasts | None:
    """Counts one game's right forecasts from round 4."""
    if not isinstance(machine, RpsMachine):
        return None
    right = [isinstance(guess, RpsGuess) and guess.forecast == move for move, guess in rounds]
    counted = right[FIRST_COUNTED_ROUND - 1 :]
    return Forecasts(sum(counted), len(counted), Noticed(*machine.noticed()))
