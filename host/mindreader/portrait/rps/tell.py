"""A player's strongest habit at rock-paper-scissors."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import sqrt

from mindreader_core.rules import RPS

_FEWEST_OBSERVATIONS = 6
_FEWEST_MATCHES = 4
_LEAST_PERCENT = 55

_MOVE_NAMES = RPS.moves
_TURN_NAMES = ("stay", "up", "down")
_OUTCOME_NAMES = ("draw", "win", "loss")  # the player's

_WHEN = {
    "always": "You",
    **{f"after_{move}": f"After playing {move}, you" for move in _MOVE_NAMES},
    **{f"after_{outcome}": f"After a {outcome}, you" for outcome in _OUTCOME_NAMES},
    **{f"after_machine_{move}": f"After the machine played {move}, you" for move in _MOVE_NAMES},
}
_THEN = {
    **{move: f"played {move}" for move in _MOVE_NAMES},
    "stay": "played the same move again",
    "up": "changed to the move that beats your last",
    "down": "changed to the move that loses to your last",
}


@dataclass(frozen=True)
class Tell:
    """A habit: `when` it shows and what the player does `then`, by names that a display can translate.

    It is the best of many that were looked for, so it is a hint and not proof.
    """

    when: str
    then: str
    matches: int
    observations: int

    @property
    def strength(self) -> float:
        return (self.matches / self.observations - 1 / 3) * sqrt(self.observations)

    def sentence(self) -> str:
        return f"{_WHEN[self.when]} {_THEN[self.then]} {self.matches} times in {self.observations}."


def find_tell(games: Iterable[tuple[bytes, bytes]]) -> Tell | None:
    """From the player's moves in each game, and any that they were shown. It looks across no join between games."""
    seen: defaultdict[tuple[str, tuple[str, ...]], Counter[int]] = defaultdict(Counter)
    for moves, shown in games:
        for when, names, then in _observations(moves, shown):
            seen[when, names][then] += 1
    tells = [
        Tell(when, names[then], matches, counts.total())
        for (when, names), counts in seen.items()
        for then, matches in counts.items()
        if counts.total() >= _FEWEST_OBSERVATIONS
        and matches >= _FEWEST_MATCHES
        and 100 * matches >= _LEAST_PERCENT * counts.total()
    ]
    return max(tells, key=lambda tell: tell.strength, default=None)


def _observations(moves: bytes, shown: bytes) -> Iterator[tuple[str, tuple[str, ...], int]]:
    """Each situation that came up, the names of the three things that could follow, and which did."""
    for move in moves:
        yield "always", _MOVE_NAMES, move
    for index, (last, move) in enumerate(pairwise(moves)):
        turn = (move - last) % 3
        yield "always", _TURN_NAMES, turn
        yield f"after_{_MOVE_NAMES[last]}", _MOVE_NAMES, move
        if shown:
            after_outcome = f"after_{_OUTCOME_NAMES[(last - shown[index]) % 3]}"
            yield after_outcome, _TURN_NAMES, turn
            yield after_outcome, _MOVE_NAMES, move
            yield f"after_machine_{_MOVE_NAMES[shown[index]]}", _MOVE_NAMES, move
