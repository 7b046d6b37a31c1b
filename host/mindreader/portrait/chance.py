"""How often a fair coin would do as much, and how seldom that must be to count as a finding."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import exp, factorial, lgamma, log
from typing import Literal

LEVEL = 0.05  # the most that a coin player risks of getting any finding at all
TESTS = 8  # six measures, the reading and the change, which share that risk equally
THRESHOLD = LEVEL / TESTS
FEWEST_TRIALS = 9  # even eight alike in eight are too likely to be a finding

Verdict = Literal["found", "chance", "too_few"]


@dataclass(frozen=True)
class Evidence:
    """`p` allows for whatever was searched within one test; `verdict` also allows for the other tests."""

    p: float
    verdict: Verdict

    @property
    def significant(self) -> bool:
        return self.verdict == "found"


def weigh(p: float, trials: int, searched: int = 1) -> Evidence:
    """The evidence of the smallest `p` among `searched` comparisons, which rests on so many trials."""
    p = min(1.0, p * searched)
    return Evidence(p, "too_few" if trials < FEWEST_TRIALS else "found" if p <= THRESHOLD else "chance")


def heads_at_most(heads: int, tosses: int) -> float:
    """The binomial tail, for up to half of the tosses."""
    first = exp(_log_choose(tosses, heads) - tosses * log(2))
    return _tail(first, (k / (tosses - k + 1) for k in range(heads, 0, -1)))


def binomial_p(hits: int, trials: int) -> float:
    """The exact two-sided test against a half."""
    return min(1.0, 2 * heads_at_most(min(hits, trials - hits), trials))


def fisher_p(a: int, b: int, c: int, d: int) -> float:
    """Fisher's exact test of the table [[a, b], [c, d]], as twice the tail on the side to which it leans."""
    if a * d > b * c:
        a, b, c, d = b, a, d, c
    first = exp(_log_choose(a + b, a) + _log_choose(c + d, c) - _log_choose(a + b + c + d, a + c))
    return min(1.0, 2 * _tail(first, ((a - k) * (d - k) / ((b + k + 1) * (c + k + 1)) for k in range(min(a, d)))))


def chi_square_p(statistic: float, freedom: int) -> float:
    """The upper tail, for an even number of degrees of freedom."""
    half = statistic / 2
    return min(1.0, exp(-half) * sum(half**k / factorial(k) for k in range(freedom // 2)))


def _log_choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)


def _tail(term: float, ratios: Iterable[float]) -> float:
    """Sums shrinking terms, each a ratio of the last, until they no longer matter."""
    total = term
    for ratio in ratios:
        term *= ratio
        total += term
        if term <= total * 1e-16:
            break
    return total
