"""Conditional entropy: how much of a move is still a surprise to someone who saw the two before it."""

from dataclasses import dataclass
from math import comb, log, log2

from mindreader.portrait.chance import Evidence, chi_square_p, weigh
from mindreader.portrait.pennies.measures.history import History, spell

DEPTH = 2
_SETTLED = 200  # from so many sightings on, the correction leaves a coin within 0.00001 of one bit


@dataclass(frozen=True)
class Context:
    moves: str  # such as "LR"
    left: int
    right: int


@dataclass(frozen=True)
class ConditionalEntropy:
    """In bits a move, or None with no trials. The correction for short samples can take `bits` a little over 1."""

    bits: float | None
    uncorrected: float | None
    coin: float | None
    trials: int
    contexts: tuple[Context, ...]
    evidence: Evidence


def measure_entropy(history: History) -> ConditionalEntropy:
    times = history.sequences(DEPTH + 1)
    contexts = tuple(Context(spell(code, DEPTH), *times[2 * code : 2 * code + 2]) for code in range(1 << DEPTH))
    seen = [(context.left, context.right) for context in contexts if context.left + context.right]
    trials = sum(times)
    lopsidedness = sum((left - right) ** 2 / (left + right) for left, right in seen)
    return ConditionalEntropy(
        bits=sum(_corrected_bits(left, right) for left, right in seen) / trials if trials else None,
        uncorrected=sum(_bits(left, right) for left, right in seen) / trials if trials else None,
        coin=sum(_coin_bits(left + right) for left, right in seen) / trials if trials else None,
        trials=trials,
        contexts=contexts,
        evidence=weigh(chi_square_p(lopsidedness, len(contexts)), trials),
    )


def _bits(left: int, right: int) -> float:
    return sum(times * log2((left + right) / times) for times in (left, right) if times)


def _corrected_bits(left: int, right: int) -> float:
    """Miller and Madow's correction: a short sample looks more orderly than its source, by half a nat."""
    return _bits(left, right) + (0.5 / log(2) if left and right else 0.0)


def _coin_bits(tosses: int) -> float:
    if tosses >= _SETTLED:
        return tosses
    return sum(comb(tosses, left) * _corrected_bits(left, tosses - left) for left in range(tosses + 1)) * 0.5**tosses
