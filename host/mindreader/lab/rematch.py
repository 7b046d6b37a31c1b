"""Two machines play each other through an umpire, as Shannon's and Hagelbarger's did at Bell Laboratories."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from random import Random

from mindreader.games import game_of, same_game
from mindreader.lab.contract import checked_guess
from mindreader.lab.entrants import Entrant, enter
from mindreader.lab.limits import check_length
from mindreader.lab.loading import AnyMachine
from mindreader.lab.score import Score, result_of, score_of
from mindreader_core.machines.base import Machine
from mindreader_core.rules import MACHINE, PENNIES, Rules

ROUNDS = 100_000

# Shannon's machine against SEER, as Hagelbarger is quoted at second hand.
HISTORICAL_SHARES = {"shannon": 55, "seer": 45}

# A round depends on those before it, so one long game is measured in stretches that hardly depend on each other.
_STRETCHES = 100


@dataclass(frozen=True)
class RematchRound:
    first_move: int
    second_move: int
    rules: Rules = field(default=PENNIES, repr=False)

    @property
    def winner(self) -> int | None:
        """0 for the first machine, 1 for the second, and None for a draw."""
        winner = self.rules.winner(int(self.first_move), int(self.second_move))
        return None if winner is None else int(winner != MACHINE)

    @property
    def first_won(self) -> bool:
        return self.winner == 0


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
    """Rounds without end. In pennies both want a match, so the second is told the opposite of the first's move."""
    rules = game_of(first)
    while True:
        first_guess, second_guess = checked_guess(first, rng.getrandbits(8)), checked_guess(second, rng.getrandbits(8))
        first.learn(first_guess, second_guess.move)
        second.learn(second_guess, 1 - first_guess.move if rules is PENNIES else first_guess.move)
        yield RematchRound(first_guess.move, second_guess.move, rules)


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
    other = enter(_usual_rival(one) if second is None else second, check)
    rules = same_game({one.name: one.rules, other.name: other.rules}) or PENNIES
    rng = Random(seed)
    length = max(100, rounds // _STRETCHES) if games == 1 else rounds
    stretches, leads = [], []
    for _ in range(games):
        moves = ((each.first_move, each.second_move) for each in islice(umpire(one.new(), other.new(), rng), rounds))
        results = [result_of(rules, islice(moves, length)) for _ in range(0, rounds, length)]
        stretches += results
        leads.append(sum(wins - losses for wins, losses, _ in results))
    won, lost = sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)
    return Rematch(one.name, other.name, games, score_of(rules, stretches), won, lost)


def _usual_rival(machine: Entrant) -> str:
    """SEER, or in rock-paper-scissors rps-votes. Those two meet Shannon's machine and rps-ensemble."""
    rival, other = ("seer", "shannon") if machine.rules is PENNIES else ("rps-votes", "rps-ensemble")
    return other if machine.name == rival else rival
