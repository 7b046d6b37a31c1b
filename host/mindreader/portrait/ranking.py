"""A finished game's place among the earlier ones against the same machine."""

from collections import Counter, defaultdict
from typing import NamedTuple

from mindreader.logs.events import Points
from mindreader.logs.games import LoggedGame


class Place(NamedTuple):
    beaten: int  # earlier games with fewer wins less losses
    games: int


class Ranking:
    """Takes games in the order played. Only those of one machine and one length are compared."""

    def __init__(self) -> None:
        self._scores: defaultdict[tuple[str, int], Counter[Points]] = defaultdict(Counter)
        self._places: dict[tuple[str, str, int], Place] = {}

    def add(self, game: LoggedGame) -> None:
        if game.result in (None, "abandoned"):
            return
        scores, (wins, losses) = self._scores[game.machine, game.length], game.score
        beaten = sum(games for (won, lost), games in scores.items() if won - lost < wins - losses)
        self._places[game.key] = Place(beaten, scores.total())
        scores[wins, losses] += 1

    def place(self, game: LoggedGame) -> Place | None:
        return self._places.get(game.key)
