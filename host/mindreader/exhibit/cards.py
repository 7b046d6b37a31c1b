"""The cards that follow a game, as numbers and ids. The page has the words."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from mindreader.exhibit import machine_view
from mindreader.exhibit.fair_play import FairPlay, fair_play
from mindreader.exhibit.shown_game import ShownGame
from mindreader.games import GAMES
from mindreader.logs.events import Points
from mindreader.logs.games import LoggedGame
from mindreader.portrait.ranking import place_among
from mindreader_core.machines import ALL_NAMES, OWN

# Given a finished game, how many others against its machine and target ended at each score.
EarlierScores = Callable[[LoggedGame], Counter[Points]]

_BINS = 20


@dataclass(frozen=True)
class Reveal:
    """A blind test's two scores, the block that had the learning machine, and the one that the player named."""

    scores: list[Points]
    reader: int
    answer: int


@dataclass(frozen=True)
class Result:
    machine: str
    mode: str
    counted: bool
    score: Points
    rounds: int


@dataclass(frozen=True)
class Memory:
    cells: list[machine_view.Cell] | None
    weights: dict[str, float] | None
    inherited: bool  # it began with what earlier games had taught it
    kept: bool  # for the next game


@dataclass(frozen=True)
class Rank:
    games: int
    beaten: int
    bins: list[int]  # games by the player's lead, this one included
    own_bin: int


@dataclass(frozen=True)
class Cards:
    """Of a blind test, all but the reveal and the audit are about the game against the learning machine."""

    reveal: Reveal | None
    result: Result
    measures: dict[str, object]  # from the game's own `cards`
    memory: Memory | None
    earlier: Rank | None
    audit: FairPlay


def known(machine: str) -> str:
    """A newer box may have a machine that the words do not."""
    return machine if machine in (*ALL_NAMES, *OWN) else "unknown"


def cards_of(games: list[ShownGame], earlier: EarlierScores) -> Cards | None:
    """None unless a game was played out, or both games of a blind test were and it was answered."""
    last, answer = games[-1], games[-1].game.answer
    if not last.game.finished or (last.game.block and not (answer and len(games) == 2)):
        return None
    shown = games[answer.reader - 1] if answer else last
    game, machine = shown.game, shown.machine
    memory = Memory(
        machine_view.cells(machine), machine_view.weights(machine), bool(game.memory), game.memory is not None
    )
    return Cards(
        reveal=Reveal([block.score for block in games], answer.reader, answer.answer) if answer else None,
        result=Result(known(game.machine), game.mode, game.counted, shown.score, game.rounds_played),
        measures=GAMES[game.rules].cards(game, shown.score),
        memory=memory if machine else None,
        earlier=_rank(shown.score, earlier(game), game.target) if game.counted else None,
        audit=fair_play(games),
    )


def _rank(score: Points, earlier: Counter[Points], target: int) -> Rank:
    def bin_of(other: Points) -> int:
        return max(0, min((target + other[0] - other[1]) * _BINS // max(2 * target, 1), _BINS - 1))

    bins = [0] * _BINS
    for other, games in [(score, 1), *earlier.items()]:
        bins[bin_of(other)] += games
    beaten, games = place_among(earlier, score)
    return Rank(games, beaten, bins, bin_of(score))
