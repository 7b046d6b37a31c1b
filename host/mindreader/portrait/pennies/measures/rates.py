"""Things that a coin does half the time: losing a round, switching sides."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from mindreader.portrait.chance import Evidence, binomial_p, heads_at_most, weigh
from mindreader.stats import wilson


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


class RateCounter:
    """Hits and trials, kept apart by name."""

    def __init__(self) -> None:
        self._hits: Counter[str] = Counter()
        self._trials: Counter[str] = Counter()

    def add(self, name: str, outcomes: Sequence[int]) -> None:
        self._hits[name] += sum(outcomes)
        self._trials[name] += len(outcomes)

    def rate(self, name: str) -> Rate:
        return rate_of(self._hits[name], self._trials[name])

    def rates(self) -> dict[str, Rate]:
        return {name: self.rate(name) for name in sorted(self._trials)}

    def overall(self) -> Rate:
        return rate_of(self._hits.total(), self._trials.total())
