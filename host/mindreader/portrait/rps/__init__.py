"""What games of rock-paper-scissors show of a player, in numbers and stable ids. `messages` puts it into English."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from mindreader.logs.games import LoggedGame
from mindreader.portrait.luck import Luck, chance_of_tell, luck_of
from mindreader.portrait.played import Played
from mindreader.portrait.ranking import Place, Ranking
from mindreader.portrait.rps.dice import chance_of_lead
from mindreader.portrait.rps.forecast import ForecastAccuracy, Noticed, accuracy_of, judge_forecasts
from mindreader.portrait.rps.tell import Tell, find_tell
from mindreader_core.machines.rps import MOVES
from mindreader_core.rules import MACHINE, PLAYER, RPS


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


def portray_rps(games: Iterable[LoggedGame]) -> RpsPortrait:
    """Of the games of rock-paper-scissors among these. The last is ranked among the others."""
    played, ranking = [], Ranking()
    for game in games:
        ranking.add(game)
        played.append(Played.logged(game, RPS, judge_forecasts)._replace(place=ranking.place(game)))
    return portrait_of(played)


def portrait_of(every: Sequence[Played]) -> RpsPortrait:
    games = [game for game in every if game.moves]
    rounds, last = sum(len(game.moves) for game in games), games[-1] if games else None
    wins, losses = (round(sum(game.score[side] for game in games)) for side in (PLAYER, MACHINE))
    judged = [game.forecasts for game in games if game.forecasts]
    forecast = accuracy_of(sum(each.hits for each in judged), sum(each.trials for each in judged))
    tell = find_tell((game.moves, game.shown) for game in games)
    tell_chance = chance_of_tell(RPS.name, tell.strength, rounds) if tell and len(games) == 1 else None
    return RpsPortrait(
        games=len(games),
        rounds=rounds,
        machines=sorted({game.machine for game in games}),
        wins=wins,
        losses=losses,
        draws=max(0, rounds - wins - losses),
        lead=wins - losses,
        lead_luck=luck_of(chance_of_lead(wins - losses, rounds), rounds) if wins != losses else None,
        moves=tuple(sum(game.moves.count(move) for game in games) for move in MOVES),
        forecast=forecast,
        forecast_luck=luck_of(forecast.p, forecast.trials),
        tell=tell,
        tell_luck=luck_of(tell_chance, rounds) if tell_chance else None,
        noticed=last.forecasts.noticed if last and last.forecasts else None,
        place=last.place if last else None,
    )
