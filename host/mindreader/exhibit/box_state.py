"""What is going on at the box, as its records tell it, and so which screen is due.

Screens are timed by the box's own clock. A game that is sent again is therefore as old as it really is.
"""

import contextlib
from collections import deque
from dataclasses import dataclass
from math import isfinite

from mindreader.audit.results import GameReport
from mindreader.exhibit.in_play import GameOnShow
from mindreader.live.audit import Update
from mindreader.live.patience import READING_SECONDS as READING_SECONDS
from mindreader.live.patience import Patience
from mindreader.logs.events import Ended, Event, Opened, Sealed, Status
from mindreader.logs.games import Answer, LoggedGame
from mindreader.logs.tracker import GameTracker
from mindreader_core.console import WAITING
from mindreader_core.machines import names_for
from mindreader_core.rules import MACHINE, PLAYER, RULES, Rules, rules_of
from mindreader_core.settings import Settings

LAST_ROUND_SECONDS = 1.5  # for its envelope to be seen


@dataclass(frozen=True)
class Visit:
    """A game that was played out, or both games of a blind test that was answered."""

    games: tuple[GameOnShow, ...]
    shown_from: float
    answer: Answer | None = None

    @property
    def featured(self) -> GameOnShow:
        """Of a blind test's games, the one against the learning machine."""
        return self.games[self.answer.reader - 1 if self.answer else 0]


class BoxState:
    def __init__(self) -> None:
        self.settings = Settings()  # as far as the records give them
        self.tally: tuple[int, int] | None = None
        self.in_play: GameOnShow | None = None
        self.visit: Visit | None = None
        self.card = 0  # how many times the visit's cards have been turned
        self.patience = Patience()
        self._box_card = 0  # the box's own count, which knows nothing of touches
        self._tracker = GameTracker()
        self._first_block: GameOnShow | None = None
        self._chosen: str | None = None
        self._reports: deque[GameReport] = deque(maxlen=4)  # a resend shows a game again, but not its report
        self._boot = ("", "")
        self._booted_at = 0.0  # by the host's clock

    @property
    def opponent(self) -> str | None:
        """None during a blind test."""
        if self.in_play is None or (self.visit and self.visit.answer):
            return self._chosen
        return None if self.in_play.game.block else self.in_play.game.machine

    @property
    def blocks(self) -> tuple[GameOnShow, ...]:
        """A blind test's two games, once both are over."""
        first, second = self._first_block, self.in_play
        return (first, second) if first and second and second.game.logged_result else ()

    def follow(self, update: Update, now: float) -> None:
        self._reports.extend(update.games)
        for event in update.events:
            with contextlib.suppress(ValueError):  # settings that this version does not know
                self._take(event, now)

    def uptime(self, now: float) -> float:
        """The host's time by the box's clock."""
        return now - self._booted_at

    def screen(self, now: float) -> str:
        uptime = self.uptime(now)
        if self.visit and uptime >= self.visit.shown_from and not self.patience.over(uptime):
            return "after"
        if self.in_play is None:
            return "waiting"
        if self.blocks and uptime - (self.in_play.ended_at or 0) >= LAST_ROUND_SECONDS:
            return "question"
        return "playing"

    def _take(self, event: Event, now: float) -> None:
        if isfinite(event.seconds):
            self._booted_at = now - event.seconds
        self.patience.follow(event, self.uptime(now))
        if (event.box, event.boot) != self._boot:
            self._boot = event.box, event.boot
            self.in_play = self.visit = None
        game = self._tracker.feed(event)
        if isinstance(event, Status):
            self._status(event)
        elif event.kind == "game":
            self._begin(game)
        elif self.in_play and game is self.in_play.game:
            self._play(self.in_play, event)

    def _status(self, event: Status) -> None:
        if event.state == WAITING:
            self.in_play = None
            self._turn_cards(event)
        rules = rules_of(event.opponent)
        self._set_up(rules, event.mode, event.memory, event.target)
        self.tally, self._chosen = (event.tally.total(PLAYER, rules), event.tally.total(MACHINE, rules)), event.opponent

    def _set_up(self, rules: Rules, mode: str, memory: str, target: int) -> None:
        """Nothing of one game is left on show for the other."""
        settings = Settings(default=names_for(rules)[0], mode=mode, memory=memory, target=target)
        if rules is not self.settings.rules:
            self.tally = self.in_play = self.visit = self._chosen = None
        self.settings = settings

    def _turn_cards(self, status: Status) -> None:
        if status.card:
            self.card += status.card - max(self._box_card, 1)
        elif self._box_card:
            self.visit = None
        elif self._chosen not in (None, status.opponent):  # all that firmware 0.1 says of its centre button
            self.card += 1
        self._box_card = status.card

    def _begin(self, game: LoggedGame | None) -> None:
        self.card = self._box_card = 0
        before, self.in_play, self.visit = self.in_play, None, None
        if game and game.start_seen:
            memory = "fresh" if game.memory is None else "carried"
            self._set_up(RULES[game.play], game.mode, memory, game.target)
            follows_first = before and game.block == 2 and before.game.number == game.number - 1
            self._first_block, self.in_play = before if follows_first else None, GameOnShow(game)

    def _play(self, in_play: GameOnShow, event: Event) -> None:
        if isinstance(event, Sealed):
            in_play.seal(event)
        elif isinstance(event, Opened):
            in_play.open(event)
        elif isinstance(event, Ended) and event.result == "abandoned":
            self.in_play = None
        elif isinstance(event, Ended):
            in_play.end(event)
            in_play.report = next((report for report in self._reports if report.game.key == in_play.game.key), None)
            if not in_play.game.block:
                self.visit = Visit((in_play,), event.seconds + LAST_ROUND_SECONDS)
        elif self.blocks:
            # A moment early, so that rounding cannot leave the question up.
            self.visit = Visit(self.blocks, event.seconds - 1, in_play.game.answer)
