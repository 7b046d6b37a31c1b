"""Two machines play each other through an umpire, as Shannon's and Hagelbarger's did at Bell Laboratories."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import NamedTuple

from mindreader.games import game_of, same_game
from mindreader.lab.contract import checked_guess
from mindreader.lab.entrants import enter
from mindreader.lab.limits import check_length
from mindreader.lab.loading import AnyMachine
from mindreader.lab.score import Score, happened, score_of
from mindreader_core.machines import names_for
from mindreader_core.machines.base import Machine
from mindreader_core.rules import MACHINE, PLAYER

ROUNDS = 100_000

# Shannon's machine against SEER, as Hagelbarger is quoted at second hand.
HISTORICAL_SHARES = {"shannon": 55, "seer": 45}

# A round depends on those before it, so one long game is measured in stretches that hardly depend on each other.
_STRETCHES = 100

# By who won as the first machine sees it: the winner's seat, and who won as the second sees it.
_SEATS = {MACHINE: (0, PLAYER), PLAYER: (1, MACHINE), None: (None, None)}


class RematchRound(NamedTuple):
    first_move: int
    second_move: int
    winner: int | None  # 0 for the first machine, 1 for the second, and None for a draw


@dataclass(frozen=True)
class Rematch:
    first: str
    second: str
    games: int
    score: Score  # the first machine's
    games_won: int
    games_lost: int

    @property
    def is_historical(self) -> bool:
        return {self.first, self.second} == HISTORICAL_SHARES.keys()


def umpire(first: Machine, second: Machine, rng: Random) -> Iterator[RematchRound]:
    """Rounds without end. The first machine meets the second's move, and the second is told one that agrees.

    In pennies both want a match, so that is the opposite of the first's move.
    """
    rules = game_of(first)
    moves = range(len(rules.moves))
    while True:
        one, other = checked_guess(first, rng.getrandbits(8)), checked_guess(second, rng.getrandbits(8))
        winner, seconds_view = _SEATS[rules.winner(int(one.move), int(other.move))]
        first.learn(one, other.move)
        second.learn(other, next(move for move in moves if rules.winner(int(other.move), move) == seconds_view))
        yield RematchRound(one.move, other.move, winner)


def rematch(
    first: AnyMachine = "shannon",
    second: AnyMachine | None = None,
    rounds: int = ROUNDS,
    games: int = 1,
    seed: int = 0,
    *,
    check: bool = True,
) -> Rematch:
    """So many games of so many rounds, each between fresh machines. The score is the first machine's."""
    check_length(rounds, games)
    one = enter(first, check)
    usual_rival = next(name for name in names_for(one.rules)[1::-1] if name != one.name)
    other = enter(usual_rival if second is None else second, check)
    same_game({one.name: one.rules, other.name: other.rules})
    rng = Random(seed)
    length = max(100, rounds // _STRETCHES) if games == 1 else rounds
    stretches, leads = [], []
    for _ in range(games):
        moves = ((each.first_move, each.second_move) for each in islice(umpire(one.new(), other.new(), rng), rounds))
        results = [happened(one.rules, islice(moves, length)) for _ in range(0, rounds, length)]
        stretches += results
        leads.append(sum(wins - losses for wins, losses, _ in results))
    won, lost = sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)
    return Rematch(one.name, other.name, games, score_of(one.rules, stretches), won, lost)
