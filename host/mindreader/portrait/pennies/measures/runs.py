"""Runs on one side. People end them too soon."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from mindreader.portrait.chance import Evidence, binomial_p, weigh
from mindreader.portrait.pennies.measures.history import History

LONG = 6  # runs of this length or more are counted together


@dataclass(frozen=True)
class RunCount:
    length: int  # the last stands for that length or more
    count: int
    coin: float


@dataclass(frozen=True)
class Runs:
    """`longest` is a game's longest run, averaged over the games, and `record` is the longest of all.

    A game's longest grows only when a run that equals it is extended. A coin takes half of those `chances` wherever its
    games end, so that is tested. So is the record, or one huge run could hide among many short ones.
    """

    counts: tuple[RunCount, ...]
    longest: float
    coin_longest: float
    record: int
    extended: int
    chances: int
    evidence: Evidence


def measure_runs(history: History) -> Runs:
    games = history.lengths.total()
    counts = [0] * (LONG + 1)
    extended = chances = record = 0
    stayed = history.flags(history.stayed)
    for start, end in pairwise(history.starts):
        run = longest = 1
        for stay in stayed[start + 1 : end]:
            chances += run == longest
            if stay:
                run += 1
                longest = max(longest, run)
            else:
                counts[min(run, LONG)] += 1
                run = 1
        counts[min(run, LONG)] += 1
        extended += longest - 1
        record = max(record, longest)

    at_least = {
        length: sum(times * _coin_runs_of_at_least(length, rounds) for rounds, times in history.lengths.items())
        for length in range(1, LONG + 1)
    }
    coin_longest = sum(times * _coin_longest(rounds) for rounds, times in history.lengths.items())
    coin_records = (len(history) + games) * 0.5**record  # at most so many of a coin's runs would be as long
    return Runs(
        counts=tuple(RunCount(k, counts[k], at_least[k] - at_least.get(k + 1, 0)) for k in at_least),
        longest=1 + extended / games if games else 0.0,
        coin_longest=coin_longest / games if games else 0.0,
        record=record,
        extended=extended,
        chances=chances,
        evidence=weigh(min(binomial_p(extended, chances), coin_records), len(history) - games, searched=2),
    )


def _coin_runs_of_at_least(length: int, rounds: int) -> float:
    return (rounds - length + 2) * 0.5**length if length <= rounds else 0.0


@cache
def _coin_longest(rounds: int) -> float:
    """The mean of a coin's longest run: the sum, over every limit from 0, of the chance that some run exceeds it."""
    mean = 1.0
    for limit in range(1, min(rounds, 64)):
        within = [1.0] * (limit + 1) + [1 - 0.5**limit]  # the chance of no longer run in 0, 1, ... rounds
        for played in range(limit + 2, rounds + 1):
            within.append(within[-1] - within[played - limit - 1] * 0.5 ** (limit + 1))
        mean += 1 - within[rounds]
    return mean
