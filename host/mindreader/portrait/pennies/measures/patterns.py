"""Overproduced patterns: sequences of four moves, each taken together with its mirror image."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache
from math import exp, fsum, log
from operator import mul

from mindreader.portrait.chance import Evidence, weigh
from mindreader.portrait.pennies.measures.history import History, spell

LENGTH = 4
SHAPES = 1 << LENGTH - 1  # a shape is a pattern's three steps as bits, 1 for a switch

_TILTS: list[float] = [0.001 * 8000 ** (step / 59) for step in range(60)]  # from 0.001 to 8
_STATES = SHAPES // 2  # the two steps that one pattern shares with the next


@dataclass(frozen=True)
class Pattern:
    moves: str  # such as "LRLL"
    mirror: str  # "RLRR"
    count: int
    coin: float
    p: float


@dataclass(frozen=True)
class Patterns:
    """`ranked` has any findings first, and then the commonest. `windows` counts the places for a pattern."""

    ranked: tuple[Pattern, ...]
    windows: int
    evidence: Evidence


def measure_patterns(history: History) -> Patterns:
    times = history.sequences(LENGTH)
    windows = sum(times)
    patterns = []
    for code in range(SHAPES):
        mirror = len(times) - 1 - code
        count = times[code] + times[mirror]
        p = _chernoff_bound(code ^ code >> 1, count, history)
        patterns.append(Pattern(spell(code, LENGTH), spell(mirror, LENGTH), count, windows / SHAPES, p))
    patterns.sort(key=lambda pattern: (not weigh(pattern.p, windows, searched=SHAPES).significant, -pattern.count))
    return Patterns(tuple(patterns), windows, weigh(min(pattern.p for pattern in patterns), windows, searched=SHAPES))


def _chernoff_bound(shape: int, count: int, history: History) -> float:
    """On the chance that a coin plays a shape so often. A binomial test would cry wolf: LLLL comes in clumps."""

    def log_bound(index: int) -> float:
        # Where a game ends depends on its patterns. The coin may finish those under way, so that this favours none.
        tilt, lengths = _TILTS[index], history.lengths.items()
        return fsum(games * _moment(shape, tilt, rounds - 1)[0] for rounds, games in lengths) - tilt * count

    best = bisect_left(range(len(_TILTS) - 1), True, key=lambda index: log_bound(index + 1) >= log_bound(index))
    return exp(min(0.0, log_bound(best)))  # it is convex in the tilt, so the least is where it stops falling


@lru_cache(8192)
def _moment(shape: int, tilt: float, windows: int) -> tuple[float, list[list[float]]]:
    """log E[exp(tilt * count)] over so many of a coin's windows, and how it is shared by first and last state."""
    scale, matrix = 0.0, [[0.0] * _STATES for _ in range(_STATES)]
    if not windows:
        return scale, matrix
    if windows == 1:
        for played in range(SHAPES):
            matrix[played >> 1][played % _STATES] = exp(tilt * (played == shape)) / 2
    else:
        (early, first), (late, second) = (_moment(shape, tilt, half) for half in (windows // 2, (windows + 1) // 2))
        columns = list(zip(*second, strict=True))
        scale, matrix = early + late, [[sum(map(mul, row, column)) for column in columns] for row in first]
    size = sum(map(sum, matrix)) / _STATES
    return scale + log(size), [[cell / size for cell in row] for row in matrix]
