"""A finished game's place among the earlier ones against the same machine."""

from collections import Counter, defaultdict
from typing import NamedTuple

from mindreader.logs.events import Points
from mindreader.logs.games import LoggedGame
from mindreader.text import counted


class Place(NamedTuple):
    beaten: int  # earlier games with fewer wins less losses
    games: int

    def sentence(self, yours: str = "Your score") -> str:
        if not self.games:
            return "No earlier game against this machine is on record, to compare yours with."
        return f"{yours} beats {self.beaten:,} of the {counted(self.games, 'earlier game')} against this machine."


def place_among(earlier: Counter[Points], score: Points) -> Place:
    beaten = sum(games for (won, lost), games in earlier.items() if won - lost < score[0] - score[1])
    return Place(beaten, earlier.total())


class Ranking:
    """Takes games in the order played. Only those of one machine and one length are compared."""

    def __init__(self) -> None:
        self._scores: defaultdict[tuple[str, int], Counter[Points]] = defaultdict(Counter)
        self._places: dict[tuple[str, str, int], Place] = {}

    def add(self, game: LoggedGame) -> None:
        if game.result not in (None, "abandoned"):
            scores, score = self._scores[game.machine, game.length], game.score
            self._places[game.key] = place_among(scores, score)
            scores[score] += 1

    def place(self, game: LoggedGame) -> Place | None:
        return self._places.get(game.key)
