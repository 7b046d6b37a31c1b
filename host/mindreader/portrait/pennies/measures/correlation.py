"""Serial correlation: whether a move echoes, or avoids, the one made so many rounds before."""

from dataclasses import dataclass
from math import sqrt

from mindreader.portrait.chance import Evidence, fisher_p, weigh
from mindreader.portrait.pennies.measures.history import History

LAGS = 12


@dataclass(frozen=True)
class Lag:
    """Pearson's `r`, or None if either move never varied. A coin's is within `coin_limit` of 0, 95% of the time."""

    lag: int
    pairs: int
    r: float | None
    coin_limit: float
    p: float


@dataclass(frozen=True)
class Correlation:
    lags: tuple[Lag, ...]
    strongest: Lag | None
    evidence: Evidence


def measure_correlation(history: History) -> Correlation:
    lags = tuple(_correlate(history, lag) for lag in range(1, LAGS + 1))
    defined = [lag for lag in lags if lag.r is not None]
    strongest = max(defined, key=lambda lag: (-lag.p, abs(lag.r or 0) * sqrt(lag.pairs)), default=None)
    return Correlation(lags, strongest, weigh(strongest.p if strongest else 1.0, lags[0].pairs, searched=LAGS))


def _correlate(history: History, lag: int) -> Lag:
    paired = history.has(lag)
    then, now = paired & history.right << lag, paired & history.right
    pairs, rights_then, rights_now, both = map(int.bit_count, (paired, then, now, then & now))
    spread = rights_then * (pairs - rights_then) * rights_now * (pairs - rights_now)
    return Lag(
        lag,
        pairs,
        r=(both * pairs - rights_then * rights_now) / sqrt(spread) if spread else None,
        coin_limit=min(1.0, 1.96 / sqrt(pairs)) if pairs else 1.0,
        p=fisher_p(both, rights_then - both, rights_now - both, pairs - rights_then - rights_now + both),
    )
