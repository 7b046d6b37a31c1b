"""A machine's wins over several games, and how far its rate can be trusted."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from mindreader.stats import clustered, clustered_lead
from mindreader_core.machines.base import SAMPLES, Guess
from mindreader_core.rules import MACHINE, PLAYER, Rules


class Result(NamedTuple):
    """The machine's, in one game. In a replay these are what its odds would win and lose, and so need not be whole."""

    wins: float
    losses: float
    rounds: int


def happened(rules: Rules, rounds: Iterable[tuple[int, int]]) -> Result:
    """From the machine's move and the player's, in each round."""
    winners = Counter(rules.winner(int(guess), int(move)) for guess, move in rounds)  # a user's moves may be NumPy's
    return Result(winners[MACHINE], winners[PLAYER], winners.total())


def expected(rules: Rules, guesses: Iterable[Guess], moves: Sequence[int]) -> Result:
    """The mean over every sample that the commutator could have given, which is steadier than one draw."""
    samples: Counter[int | None] = Counter()
    for guess, move in zip(guesses, moves, strict=True):
        for own, share in enumerate(guess.shares):
            samples[rules.winner(own, move)] += int(share)
    return Result(samples[MACHINE] / SAMPLES, samples[PLAYER] / SAMPLES, len(moves))


@dataclass(frozen=True)
class Score:
    """`wins` and `losses` are to the nearest round, and `rate` is exact."""

    measure: ClassVar[str] = "Rounds won"  # what `estimate`, `figure` and `span` give
    even: ClassVar[float] = 50  # that figure for a machine that guesses at random

    rules: Rules
    games: Sequence[Result]  # or people, each with all their games in one

    @property
    def total(self) -> Result:
        return Result(*map(sum, zip(*self.games, strict=True)))

    @property
    def wins(self) -> int:
        return round(self.total.wins)

    @property
    def losses(self) -> int:
        not_won = self.rounds - self.wins
        return min(round(self.total.losses), not_won) if self.rules.has_draws else not_won

    @property
    def draws(self) -> int:
        return self.rounds - self.wins - self.losses

    @property
    def rounds(self) -> int:
        return self.total.rounds

    @property
    def rate(self) -> float:
        return self.total.wins / self.rounds

    @property
    def interval(self) -> tuple[float, float]:
        return clustered([(game.wins, game.rounds) for game in self.games])

    @property
    def estimate(self) -> tuple[float, float, float]:
        """Per 100 rounds, with the ends of its 95% interval."""
        low, high = self.interval
        return 100 * self.rate, 100 * low, 100 * high

    def figure(self, places: int = 1) -> str:
        return f"{self.rate:.{places}%}"

    def span(self, places: int = 1) -> str:
        return "-".join(f"{end:.{places}f}" for end in self.estimate[1:])

    def as_json(self) -> dict[str, object]:
        return {"wins": self.wins, "rounds": self.rounds, "rate": self.rate, "interval": self.interval}


class RpsScore(Score):
    """Where a round can be drawn, as in rock-paper-scissors, what counts is the `lead`."""

    measure = "Wins less losses per 100 rounds"
    even = 0

    @property
    def lead(self) -> float:
        """Wins less losses, per 100 rounds."""
        return 100 * (self.total.wins - self.total.losses) / self.rounds

    @property
    def lead_interval(self) -> tuple[float, float]:
        low, high = clustered_lead(self.games)
        return 100 * low, 100 * high

    @property
    def estimate(self) -> tuple[float, float, float]:
        return self.lead, *self.lead_interval

    def figure(self, places: int = 1) -> str:
        return f"{self.lead:+z.{places}f}"

    def span(self, places: int = 1) -> str:
        return " to ".join(f"{end:z.{places}f}" for end in self.lead_interval)

    def as_json(self) -> dict[str, object]:
        lead = {"lead": self.lead, "lead_interval": self.lead_interval}
        return {**super().as_json(), "losses": self.losses, "draws": self.draws, **lead}


def score_of(rules: Rules, results: Iterable[Result]) -> Score:
    return (RpsScore if rules.has_draws else Score)(rules, list(results))
