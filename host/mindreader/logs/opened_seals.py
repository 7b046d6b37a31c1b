"""An opened round's seal, for someone who wants to check it by hand."""

import hashlib
from typing import NamedTuple

from mindreader.logs.games import LoggedGame
from mindreader_core.seal import sealed_text


class OpenedSeal(NamedTuple):
    round: int
    text: str  # what the box says that it sealed
    commit: str  # what it sent before the press

    @property
    def hash(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:32]

    @property
    def matches(self) -> bool:
        return self.hash == self.commit


def opened_seals(game: LoggedGame) -> list[OpenedSeal]:
    """Of every round whose seal and opening were both seen."""
    return [
        OpenedSeal(
            number,
            sealed_text(*game.key, number, game.rules.moves[move], sample, game.salts[number]),
            game.commits[number],
        )
        for number, _, move, sample, *_ in (*game.rounds, *game.loose_rounds)
        if number in game.commits
    ]
