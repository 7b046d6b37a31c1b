"""Two machines play each other while nobody is playing. No box plays these rounds, so no log or tally has them."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from mindreader.lab.rematch import umpire
from mindreader_core.machines import create, names_for
from mindreader_core.rules import Rules

ROUND_SECONDS = 0.8

_TARGET = 25
_REST = 5  # rounds' worth of time for which a result stays up


@dataclass(frozen=True)
class Demonstration:
    rivals: tuple[str, ...]
    moves: tuple[str, str]
    winner: int | None
    score: list[int]
    rounds: list[int]  # won in all their games
    target: int


def demonstration(rng: Random, rules: Rules) -> Iterator[Demonstration]:
    """The game's first two machines, a picture a round, without end. Like the originals, they keep their memories."""
    rivals = names_for(rules)[:2]
    score, rounds, target = [0, 0], [0, 0], rules.rounds or _TARGET
    for number, played in enumerate(umpire(create(rivals[0]), create(rivals[1]), rng)):
        if played.winner is not None:
            score[played.winner] += 1
            rounds[played.winner] += 1
        moves = rules.moves[played.first_move], rules.moves[played.second_move]
        picture = Demonstration(rivals, moves, played.winner, [*score], [*rounds], target)
        yield picture
        if rules.result(score, number % target + 1, target) is not None:
            yield from [picture] * _REST
            score = [0, 0]
