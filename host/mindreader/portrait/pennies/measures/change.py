"""Whether, and about when, the player changed strategy.

Neighbouring stretches of play are compared at many places and widths, and the evidence allows for them all. Switching
is compared after wins and after losses separately: a steady player switches differently once the machine starts to win.
"""

from array import array
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import log
from typing import NamedTuple

from mindreader.portrait.chance import Evidence, chi_square_p, weigh
from mindreader.portrait.pennies.measures.habits import Action, Condition, Habit, conditions
from mindreader.portrait.pennies.measures.history import History

SHORTEST = 8  # rounds on each side of a change
NARROWEST = 48  # the first width; a shorter history is only ever cut in two
MOST_CLUMPING = 3


@dataclass(frozen=True)
class Change:
    """`round` of `game` is about the first of the new strategy. Games count from 1 among those portrayed.

    `before` and `after` are the habit that moved most, in the two stretches that were compared.
    """

    game: int
    round: int
    before: Habit
    after: Habit


class _Trait:
    """A habit as running totals, so that any stretch is a subtraction."""

    def __init__(self, history: History, condition: Condition, action: Action, met: int, done: int) -> None:
        self._condition: Condition = condition
        self._action: Action = action
        self._support = array("i", accumulate(history.flags(met), initial=0))
        self._hits = array("i", accumulate(history.flags(met & done), initial=0))

    def habit(self, start: int, end: int) -> Habit:
        hits, support = (totals[end] - totals[start] for totals in (self._hits, self._support))
        return Habit(self._condition, self._action, hits, support)

    def contrast(self, start: int, cut: int, end: int) -> float:
        """The G statistic for a rate that differs on the two sides of the cut."""
        hits, support = self._hits, self._support
        before = _fit(hits[cut] - hits[start], support[cut] - support[start])
        after = _fit(hits[end] - hits[cut], support[end] - support[cut])
        return 2 * (before + after - _fit(hits[end] - hits[start], support[end] - support[start]))


class _View(NamedTuple):
    """Traits that are tested together."""

    traits: tuple[_Trait, ...]
    clumping: float = 1.0

    def contrast(self, start: int, cut: int, end: int) -> float:
        return sum([trait.contrast(start, cut, end) for trait in self.traits]) / self.clumping


def find_change(history: History) -> tuple[Change | None, Evidence]:
    """The clearest change, if it is a finding."""
    rounds = len(history)
    if rounds < 2 * SHORTEST:
        return None, weigh(1.0, trials=0)
    views, widths = _views(history), _widths(rounds)
    candidates = []
    for width in widths:
        cuts = range(SHORTEST, rounds - SHORTEST + 1, width // 12)
        for view in views:
            places = ((max(cut - width, 0), cut, min(cut + width, rounds)) for cut in cuts)
            start, cut, end = max(places, key=lambda place: view.contrast(*place))
            contrast = view.contrast(start, cut, end)
            surprise = contrast / 2 - log(len(cuts))  # -log p, which cannot underflow
            candidates.append((surprise, contrast, len(cuts), view, start, end))
    _, statistic, tried, view, first, last = max(candidates, key=lambda candidate: candidate[0])
    evidence = weigh(chi_square_p(statistic, 2), rounds, searched=tried * len(candidates))
    return _pinpoint(history, view, first, last) if evidence.significant else None, evidence


def _views(history: History) -> tuple[_View, _View]:
    met = conditions(history)
    situations: tuple[Condition, ...] = ("after_win", "after_loss") if history.told else ("always",)
    switching = tuple(_Trait(history, each, "switch", met[each], history.switched) for each in situations)
    side = _Trait(history, "always", "right", history.every, history.right)
    # A player who seldom switches drifts from side to side with no change of mind, by this factor in variance.
    clumping = history.stayed.bit_count() / max(1, history.switched.bit_count())
    return _View(switching), _View((side,), min(max(1.0, clumping), MOST_CLUMPING))


def _widths(rounds: int) -> list[int]:
    widths = [NARROWEST]
    while 2 * widths[-1] < rounds:
        widths.append(4 * widths[-1])
    return widths


def _pinpoint(history: History, view: _View, start: int, end: int) -> Change:
    cuts = range(start + SHORTEST, end - SHORTEST + 1, 1 + (end - start) // 100_000)
    cut = max(cuts, key=lambda cut: view.contrast(start, cut, end))
    trait = max(view.traits, key=lambda trait: trait.contrast(start, cut, end))
    return Change(*history.locate(cut), before=trait.habit(start, cut), after=trait.habit(cut, end))


@lru_cache(16_384)
def _fit(hits: int, support: int) -> float:
    """The log-likelihood of a stretch at its own rate."""
    return sum(times * log(times / support) for times in (hits, support - hits) if times)
