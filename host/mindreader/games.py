"""The table of games: all that the host knows of each, beyond the core's `Rules`. Games are never mixed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from mindreader.errors import UserError
from mindreader.logs.events import Points
from mindreader.logs.games import LoggedGame
from mindreader.players import pennies, rps
from mindreader.players.base import Player
from mindreader.portrait.group import Portrayal
from mindreader.portrait.pennies import cards as pennies_cards
from mindreader.portrait.pennies import report as pennies_report
from mindreader.portrait.rps import cards as rps_cards
from mindreader.portrait.rps import report as rps_report
from mindreader_core.rules import PENNIES, RPS, RULES, Rules, rules_of


@dataclass(frozen=True)
class GameKind:
    usual_machine: str  # the strongest
    players: Mapping[str, Callable[[Random], Player]]  # scripted, by name; the first plays at random
    portrayal: Portrayal[Any]
    cards: Callable[[LoggedGame, Points], dict[str, object]]  # for the display, from a finished game and its score
    sentences: Callable[[LoggedGame], list[str]]  # and for the terminal


GAMES = {
    PENNIES: GameKind(
        "ensemble", pennies.PLAYERS, pennies_report.PORTRAYAL, pennies_cards.cards, pennies_cards.sentences
    ),
    RPS: GameKind("rps-ensemble", rps.PLAYERS, rps_report.PORTRAYAL, rps_cards.cards, rps_cards.sentences),
}
ALL_PLAYERS = tuple(dict.fromkeys(name for kind in GAMES.values() for name in kind.players))


def game_called(play: str) -> Rules:
    if play not in RULES:
        raise UserError(f"No game is called {play!r}: choose {' or '.join(RULES)}.")
    return RULES[play]


def game_of(machine: object) -> Rules:
    """A user's machine, like ours, plays rock-paper-scissors if its name starts with "rps-"."""
    return rules_of(str(getattr(machine, "name", "")))


def same_game(games: Mapping[str, Rules]) -> Rules | None:
    """The game that all these are for, if there are any. The keys name them, for when they differ."""
    names = {rules: name for name, rules in reversed(list(games.items()))}
    if len(names) > 1:
        both = ", but ".join(f"{name} is for {rules.title}" for rules, name in names.items())
        raise UserError(f"{both}: keep to one game at a time.")
    return next(iter(names), None)
