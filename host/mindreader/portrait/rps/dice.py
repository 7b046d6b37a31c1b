"""How often dice would do as much as a player of rock-paper-scissors did."""

from functools import lru_cache
from math import comb, sqrt
from statistics import NormalDist

from mindreader.portrait.luck import STRENGTH_SCALE, chance_of_tell
from mindreader_core.rules import RPS

EXACT_ROUNDS = 300  # past this the normal curve is near enough


def chance_of_hits(hits: int, trials: int) -> float:
    """That so many forecasts or more are right."""
    if trials > EXACT_ROUNDS:
        return NormalDist(0, sqrt(trials * 2 / 9)).cdf(trials / 3 - hits + 0.5)
    ways: int = sum(comb(trials, misses) << misses for misses in range(trials - hits + 1))
    return float(ways / 3**trials)


@lru_cache(1024)
def chance_of_lead(lead: int, rounds: int) -> float:
    """That one side finishes as far ahead as the winner did."""
    if rounds > EXACT_ROUNDS:
        return NormalDist(0, sqrt(rounds * 2 / 3)).cdf(0.5 - abs(lead))
    ways = sum(
        comb(rounds, wins) * comb(rounds - wins, losses)
        for wins in range(rounds + 1)
        for losses in range(wins - abs(lead) + 1)
    )
    return float(ways / 3**rounds)


def dice_with_a_tell(rounds: int) -> int:
    """In how many games of 100 dice have any tell at all."""
    return round(100 * chance_of_tell(RPS.name, 1 / STRENGTH_SCALE, rounds))
