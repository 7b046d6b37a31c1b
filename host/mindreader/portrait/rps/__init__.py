"""What games of rock-paper-scissors show of a player, in numbers and stable ids. `messages` puts it into English."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mindreader.logs.events import Round, RpsRound
from mindreader.logs.games import LoggedGame
from mindreader.portrait.luck import Luck, chance_of_tell, luck_of
from mindreader.portrait.rps.dice import chance_of_lead
from mindreader.portrait.rps.forecast import ForecastAccuracy, accuracy_of, forecast_accuracy
from mindreader.portrait.rps.ranking import Place, Ranking
from mindreader.portrait.rps.tell import Tell, TellFinder
from mindreader_core.machines import create
from mindreader_core.machines.base import Guess, Machine
from mindreader_core.machines.rps import MOVES, RpsMachine
from mindreader_core.rules import MACHINE, PLAYER, RPS


class Noticed(NamedTuple):
    """A machine's best clue: its kind, its right calls and its calls."""

    kind: str
    hits: int
    calls: int


@dataclass(frozen=True)
class RpsPortrait:
    """Wins and losses are the player's. Each luck says how often dice would do as much."""

    games: int
    rounds: int
    machines: list[str]
    wins: int
    losses: int
    draws: int
    lead: int  # wins less losses
    lead_luck: Luck | None  # None if it is level
    moves: tuple[int, ...]  # how often the player chose rock, paper and scissors
    forecast: ForecastAccuracy
    forecast_luck: Luck
    tell: Tell | None
    tell_luck: Luck | None  # only for one game
    noticed: Noticed | None  # in the last game, if its rules are known here
    place: Place | None  # of the last game, if it was finished


class RpsGame(NamedTuple):
    """One game, replayed once however many portraits it goes into."""

    machine: str
    rounds: Sequence[Round]  # with the moves that the machine learned from
    winners: Counter[int | None]
    forecast: ForecastAccuracy
    noticed: Noticed | None
    place: Place | None = None
    shown: bool = True  # whether the player saw an opponent's moves

    @classmethod
    def logged(cls, game: LoggedGame, place: Place | None = None) -> "RpsGame":
        forecasts = _forecasts(game.new_machine() if game.known else None, game.rounds)
        return cls(game.machine, game.rounds, Counter(played.winner for played in game.rounds), *forecasts, place)

    @classmethod
    def replayed(
        cls, machine: str, moves: Sequence[int], guesses: Sequence[Guess], opponent: Sequence[int]
    ) -> "RpsGame":
        """Recorded moves, with the guesses that a machine made at them afterwards."""
        own = [guess.move for guess in guesses]
        shown = enumerate(zip(moves, opponent or own, strict=True), 1)
        rounds = [RpsRound(number, move, other, 0, "") for number, (move, other) in shown]
        winners = Counter(map(RPS.winner, own, moves))
        return cls(machine, rounds, winners, *_forecasts(create(machine), rounds), shown=bool(opponent))


def _forecasts(machine: Machine | None, rounds: Sequence[Round]) -> tuple[ForecastAccuracy, Noticed | None]:
    if not isinstance(machine, RpsMachine):
        return accuracy_of(0, 0), None
    return forecast_accuracy(machine, rounds), Noticed(*machine.noticed())


class RpsPortrayer:
    """Takes games one at a time, and then makes their portrait."""

    def __init__(self) -> None:
        self._machines: Counter[str] = Counter()
        self._winners: Counter[int | None] = Counter()
        self._moves: Counter[int] = Counter()
        self._hits = self._trials = 0
        self._tells = TellFinder()
        self._noticed: Noticed | None = None
        self._place: Place | None = None

    def add(self, game: RpsGame) -> None:
        self._machines[game.machine] += 1
        self._winners += game.winners
        self._moves.update(played.player_move for played in game.rounds)
        self._hits += game.forecast.hits
        self._trials += game.forecast.trials
        self._tells.add(game.rounds, game.shown)
        self._noticed, self._place = game.noticed, game.place

    def portrait(self) -> RpsPortrait:
        games, rounds = self._machines.total(), self._winners.total()
        wins, losses = self._winners[PLAYER], self._winners[MACHINE]
        forecast, tell = accuracy_of(self._hits, self._trials), self._tells.strongest()
        tell_chance = tell and chance_of_tell(RPS.name, tell.strength, rounds)
        return RpsPortrait(
            games=games,
            rounds=rounds,
            machines=sorted(self._machines),
            wins=wins,
            losses=losses,
            draws=self._winners[None],
            lead=wins - losses,
            lead_luck=luck_of(chance_of_lead(wins - losses, rounds), rounds) if wins != losses else None,
            moves=tuple(self._moves[move] for move in MOVES),
            forecast=forecast,
            forecast_luck=luck_of(forecast.p, forecast.trials),
            tell=tell,
            tell_luck=luck_of(tell_chance, rounds) if tell_chance and games == 1 else None,
            noticed=self._noticed,
            place=self._place,
        )


def portray_rps(games: Iterable[LoggedGame], ranking: Ranking | None = None) -> RpsPortrait:
    """Of the games of rock-paper-scissors among these. The last is ranked among the others, and any in `ranking`."""
    portrayer, ranking = RpsPortrayer(), ranking or Ranking()
    for game in games:
        if game.play == RPS.name and game.rounds:
            ranking.add(game)
            portrayer.add(RpsGame.logged(game, ranking.place(game)))
    return portrayer.portrait()
