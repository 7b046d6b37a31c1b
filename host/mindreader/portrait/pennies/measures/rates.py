"""Things that a coin does half the time: losing a round, switching sides."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from mindreader.portrait.chance import Evidence, binomial_p, heads_at_most, weigh
from mindreader.portrait.played import Played
from mindreader.stats import wilson
from mindreader_core.rules import MACHINE


@dataclass(frozen=True)
class Rate:
    """`low` and `high` are its 95% interval. A coin has `coin_low` to `coin_high` hits, 95% of the time or more."""

    hits: int
    trials: int
    rate: float | None
    low: float
    high: float
    coin: float  # the hits that a coin has on average
    coin_low: int
    coin_high: int
    evidence: Evidence


@lru_cache(1024)
def rate_of(hits: int, trials: int) -> Rate:
    coin_low = bisect_left(range(trials // 2), True, key=lambda heads: heads_at_most(heads, trials) > 0.025)
    return Rate(
        hits,
        trials,
        hits / trials if trials else None,
        *wilson(hits, trials),
        coin=trials / 2,
        coin_low=coin_low,
        coin_high=trials - coin_low,
        evidence=weigh(binomial_p(hits, trials), trials),
    )


def machine_wins(games: Sequence[Played]) -> Rate:
    return rate_of(round(sum(game.score[MACHINE] for game in games)), sum(len(game.moves) for game in games))
