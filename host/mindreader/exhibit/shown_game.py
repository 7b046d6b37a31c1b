"""A logged game, with the machine as it stands after the rounds opened so far. It cannot know a sealed move."""

import contextlib
from math import ceil

from mindreader.audit.results import GameReport
from mindreader.logs.events import Points
from mindreader.logs.games import LoggedGame
from mindreader_core.machines.base import SAMPLES, Machine


class ShownGame:
    def __init__(self, game: LoggedGame) -> None:
        self.game = game
        self.report: GameReport | None = None
        self.machine: Machine | None = None  # None if its rules are unknown here, or once a round has been missed
        self.forecast: dict[int, bool] = {}  # by round: whether the odds favoured its move, or chance chose it
        with contextlib.suppress(ValueError):
            self.machine = game.new_machine() if game.known else None

    @property
    def score(self) -> Points:
        player, machine = self.game.logged_score
        return min(player, self.game.target), min(machine, self.game.target)

    def catch_up(self) -> None:
        """Replays the rounds that the game has gained."""
        if not self.game.whole:
            self.machine = None
        if self.machine:
            for played in self.game.rounds[len(self.forecast) :]:
                guess = self.machine.guess(played.sample)
                self.machine.learn(guess, played.player_move)
                self.forecast[played.number] = guess.shares[played.machine_move] > ceil(SAMPLES / len(guess.shares))
