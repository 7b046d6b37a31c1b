"""How often luck alone would give what one game gave, as a count in a hundred games."""

import json
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple

from mindreader.portrait.chance import LEVEL, weigh

STRENGTH_SCALE = 10_000  # the table has a tell's strength as a whole number of these parts


class Luck(NamedTuple):
    in_100: int
    verdict: Literal["found", "hint", "chance", "too_few"]


def luck_of(chance: float, rounds: int) -> Luck:
    """One scale for every figure, which is the portrait's for a score: its test is two-sided."""
    evidence = weigh(2 * chance, rounds)
    return Luck(
        round(100 * chance), "hint" if evidence.verdict == "chance" and evidence.p <= LEVEL else evidence.verdict
    )


def chance_of_tell(play: str, strength: float, rounds: int) -> float:
    """That someone who plays as many rounds at random has some tell that is as strong.

    It goes by the simulated games of the nearest length in `tells.json`, which `python -m testkit.tell_table` makes.
    """
    by_length = _simulated_tells()[play]
    games = by_length[min(by_length, key=lambda length: abs(int(length) - rounds))]
    as_strong = sum(times for each, times in games.items() if int(each) >= round(strength * STRENGTH_SCALE))
    return (as_strong + 1) / (sum(games.values()) + 1)


@cache
def _simulated_tells() -> dict[str, dict[str, dict[str, int]]]:
    """By game, by its rounds and by the strength of its tell, how many games there were. No tell has strength 0."""
    return dict(json.loads(files(__package__).joinpath("tells.json").read_bytes()))
