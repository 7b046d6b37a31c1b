"""How far a measured rate can be trusted."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)
_FIRST_TS = (12.706, 4.303, 3.182, 2.776)


def wilson(successes: float, trials: float, confidence: float = 0.95) -> tuple[float, float]:
    """Wilson's score interval for the rate of independent trials. With no trials it is all of 0..1."""
    if not 0 <= successes <= trials:
        raise ValueError(f"{successes} successes cannot come from {trials} trials")
    if trials == 0:
        return 0.0, 1.0
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = (successes + z * z / 2) / (trials + z * z)
    margin = z * sqrt(successes * (trials - successes) / trials + z * z / 4) / (trials + z * z)
    return 0.0 if successes == 0 else centre - margin, 1.0 if successes == trials else centre + margin


def clustered(groups: Sequence[tuple[float, int]]) -> tuple[float, float]:
    """A 95% interval from the successes and trials of independent groups, such as people or games.

    Where groups differ by more than luck, their trials count for less (Korn and Graubard's effective sample size).
    The interval is never narrower than Wilson's.
    """
    successes, trials = map(sum, zip(*groups, strict=True))
    rate = successes / trials
    if len(groups) == 1 or successes in (0, trials):
        return wilson(successes, trials)
    freedom = len(groups) - 1
    scatter = sum((some - rate * of) ** 2 for some, of in groups) * len(groups) / freedom
    inflation = max(1, scatter / (trials * rate * (1 - rate)) * (_student(freedom) / _Z) ** 2)
    return wilson(successes / inflation, trials / inflation)


def clustered_lead(groups: Sequence[tuple[float, float, int]]) -> tuple[float, float]:
    """A 95% interval for wins less losses a round, from the wins, losses and rounds of independent groups.

    It is never narrower than that of independent rounds, counted with one more win and one more loss.
    """
    wins, losses, rounds = map(sum, zip(*groups, strict=True))
    lead = (wins - losses) / rounds
    padded = rounds + 2
    margin = _Z * sqrt(((wins + losses + 2) / padded - ((wins - losses) / padded) ** 2) / padded)
    if freedom := len(groups) - 1:
        scatter = sum((won - lost - lead * of) ** 2 for won, lost, of in groups) * len(groups) / freedom
        margin = max(margin, _student(freedom) * sqrt(scatter) / rounds)
    return max(-1, lead - margin), min(1, lead + margin)


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, to within 1%: past the table, by Fisher's expansion."""
    if freedom <= len(_FIRST_TS):
        return _FIRST_TS[freedom - 1]
    return _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
