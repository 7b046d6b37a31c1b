"""Habits that can be said in a sentence, and the strongest of them: the tell."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from typing import Literal

from mindreader.portrait.pennies.measures.history import History

FEWEST_OBSERVATIONS = 6
LEAST_PERCENT = 70

Condition = Literal[
    "always",
    "after_win",
    "after_loss",
    "after_stay",
    "after_switch",
    "after_two_wins",
    "after_two_losses",
    "after_three_alike",
]
Action = Literal["switch", "stay", "left", "right"]


@dataclass(frozen=True)
class Habit:
    """Of the `support` rounds that met the condition, the player took the action in `hits`.

    Wins and losses are the player's. Left and right go only with "always".
    """

    condition: Condition
    action: Action
    hits: int
    support: int

    @property
    def strength(self) -> float:
        """Its excess over a half, times the root of its support."""
        return (self.hits / self.support - 0.5) * sqrt(self.support)


def find_tell(habits: Iterable[Habit]) -> Habit | None:
    """The strongest habit, or the simpler one in a tie."""
    candidates = [
        habit
        for habit in habits
        if habit.support >= FEWEST_OBSERVATIONS and 100 * habit.hits >= LEAST_PERCENT * habit.support
    ]
    return max(candidates, key=lambda habit: habit.strength, default=None)


def conditions(history: History) -> dict[Condition, int]:
    """The rounds that meet each condition, in which the player either stayed or switched."""
    after_outcome = history.has(1) & history.told
    after_loss = after_outcome & history.lost << 1
    after_win = after_outcome & ~after_loss
    after_stay = history.has(1) & history.stayed << 1
    return {
        "always": history.has(1),
        "after_win": after_win,
        "after_loss": after_loss,
        "after_stay": after_stay,
        "after_switch": history.has(1) & history.switched << 1,
        "after_two_wins": after_win & after_win << 1,
        "after_two_losses": after_loss & after_loss << 1,
        "after_three_alike": after_stay & after_stay << 1,
    }


def count_habits(history: History) -> tuple[Habit, ...]:
    rights = history.right.bit_count()
    habits = [
        Habit("always", "left", len(history) - rights, len(history)),
        Habit("always", "right", rights, len(history)),
    ]
    for condition, met in conditions(history).items():
        habits.append(Habit(condition, "switch", (met & history.switched).bit_count(), met.bit_count()))
        habits.append(Habit(condition, "stay", (met & history.stayed).bit_count(), met.bit_count()))
    return tuple(habits)
