"""The display as a step: a follower's updates in, and scenes out. It has no thread, socket, port, file or clock.

Whoever drives it hands over each update, draws `scene(now)` often, and passes on what the page says. The page says
"down left" or "up centre", which only a virtual box obeys; or "card 2", "language 1", "opponent seer" or "reading on".
"""

import re
from collections.abc import Callable
from dataclasses import replace
from math import isfinite
from random import Random

from mindreader.audit.follower import Update
from mindreader.box.virtual import VirtualBox
from mindreader.exhibit.cards import Cards, EarlierScores, cards_of
from mindreader.exhibit.demonstration import ROUND_SECONDS, demonstration
from mindreader.exhibit.scene import Scene, scene_of
from mindreader.exhibit.shown_game import ShownGame
from mindreader.logs.events import Event, Status
from mindreader.logs.games import LoggedGame
from mindreader_core.buttons import BUTTON_NAMES, CENTRE, LEFT, RIGHT
from mindreader_core.rules import RULES
from mindreader_core.transfer import transfer_line

# By what the page says, the arguments for `VirtualBox.edge`.
EDGES = {
    f"{way} {BUTTON_NAMES[button]}": (button, way == "down")
    for button in (LEFT, CENTRE, RIGHT)
    for way in ("down", "up")
}
_TOUCH = re.compile(r"(card|language|opponent|reading) [a-z0-9-]{1,20}")


def request_for(touch: str) -> bytes:
    """What to send to the box when the page says this. Empty for a button, or for anything unknown."""
    return transfer_line(0, touch) if _TOUCH.fullmatch(touch) else b""


class Display:
    """`send` writes to the box, and `earlier` gives the scores that a finished game is ranked among.

    Give the box too if it is `virtual`: in the ritual, its lamp shows a guess before its log does.
    """

    def __init__(
        self,
        send: Callable[[bytes], None],
        earlier: EarlierScores,
        languages: int = 1,
        virtual: VirtualBox | None = None,
    ) -> None:
        self._send, self._earlier, self._languages, self._virtual = send, earlier, languages, virtual
        self._boot = ("", "")
        self._status: Status | None = None
        self._latest: Event | None = None  # the status, or a later event of the game
        self._heard_at = 0.0
        self._number = 0  # of the latest game
        self._games: dict[int, ShownGame] = {}  # it and the one before, by number
        self._cards: Cards | None = None
        self._demonstrations = {name: demonstration(Random(0), rules) for name, rules in RULES.items()}
        self._demonstrated = {name: (0.0, next(rounds)) for name, rounds in self._demonstrations.items()}

    def follow(self, update: Update, now: float) -> None:
        """`now` is in seconds, on a clock that never jumps."""
        for event, game in update.steps:
            self._follow_event(event, game, now)
            if game:
                self._follow_game(game)
        for report in update.games:
            if (shown := self._games.get(report.game.number)) and shown.game.key == report.game.key:
                shown.report, self._cards = report, None

    def scene(self, now: float) -> Scene:
        status, latest, games = self._status, self._latest, self._visit()
        if not (status and latest):
            return Scene("absent", absence="silent")
        if games and not self._cards:
            self._cards = cards_of(games, self._earlier)
        still_for = now - self._heard_at
        uptime = latest.seconds + still_for if isfinite(latest.seconds) else 0
        scene = scene_of(status, latest is not status, games, self._cards, uptime, still_for)
        if scene.screen == "waiting":
            play = scene.setup.play
            if now - self._demonstrated[play][0] >= ROUND_SECONDS:
                self._demonstrated[play] = now, next(self._demonstrations[play])
            scene = replace(scene, demonstration=self._demonstrated[play][1])
        if self._virtual and scene.game and scene.game.seal and status.mode == "ritual":
            side = self._virtual.side_lit()
            lamp = None if side is None else scene.setup.moves[side]
            scene = replace(scene, game=replace(scene.game, lamp=lamp))
        return replace(scene, virtual=self._virtual is not None)

    def _follow_event(self, event: Event, game: LoggedGame | None, now: float) -> None:
        if (event.box, event.boot) != self._boot:
            self._boot, self._status, self._latest = (event.box, event.boot), None, None
            self._games, self._cards = {}, None
        if isinstance(event, Status) and _is_later(event, self._status):
            self._status = event
            if event.languages != self._languages:
                self._send(transfer_line(0, f"languages {self._languages}"))
        if (game or isinstance(event, Status)) and _is_later(event, self._latest):
            self._latest, self._heard_at, self._number = event, now, game.number if game else self._number

    def _follow_game(self, game: LoggedGame) -> None:
        shown = self._games.get(game.number)
        if game.start_seen and not (shown and shown.game is game):
            shown = self._games[game.number] = ShownGame(game)
        if shown:
            shown.catch_up()
        self._games = {number: each for number, each in self._games.items() if 0 <= self._number - number <= 1}
        self._cards = None

    def _visit(self) -> list[ShownGame]:
        first, last = self._games.get(self._number - 1), self._games.get(self._number)
        return [] if not last else [first, last] if first and last.game.block == 2 else [last]


def _is_later(event: Event, other: Event | None) -> bool:
    """A box that is asked to resend gives old lines after new ones."""
    return other is None or event.sequence > other.sequence
