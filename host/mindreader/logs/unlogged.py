"""What a box's own counts show that its log does not: its tally, and the numbers of its boots and games.

Both `audit` and `usage` go by this one reckoning.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from mindreader.logs.boots import counter_of
from mindreader.logs.events import Booted, Event, Notice, Status
from mindreader.logs.games import LoggedGame
from mindreader_core.rules import MACHINE, PLAYER
from mindreader_core.settings import RANGES
from mindreader_core.store import TALLY_FILE

Scores = dict[str, list[int]]  # by machine, as in a Tally

BY_A_COMPUTER = ("host", "interrupt")

# How a tally compares with the last one and the games logged since.
FIRST = "first"  # there was no last one
SAME = "same"
GREW = "grew"
FINISHED = "finished"  # it grew by no more than the rest of the game in which the last boot's log stops
DROPPED = "dropped"  # it lacks the last boot's last game: the power failed before it was saved
EMPTIED = "emptied"  # with a cause in the log: by a new image or damage, or else put back as it was before that
REPLACED = "replaced"  # with a cause in the log, by any other value
FELL = "fell"


class Reading(NamedTuple):
    """What one status says of the tally."""

    change: str
    unlogged: tuple[int, int]  # the player's rounds and the machine's, at least
    expected: Scores
    restarted: bool  # since the last reading
    after: str  # the boot of the last reading
    unseen_boots: int


@dataclass
class Reckoning:
    """Follows one box's boots in the order in which they happened."""

    boot: str = ""
    last_game: int | None = None  # in this boot; None until the log shows a game or a restart
    tally: Scores | None = None  # at the last reading, with the games of earlier boots since
    read_in: str = ""
    before_emptied: Scores = field(default_factory=dict)
    # Since the last reading:
    logged: Scores = field(default_factory=dict)  # in counted games that were seen to start and end
    loose: list[int] = field(default_factory=lambda: [0, 0])  # in other games, which may be in the tally
    latest: Scores = field(default_factory=dict)  # the last game, if it is in `logged`
    room: int = 0  # or else the most that a side could still have won in it
    unseen_boots: int = 0
    causes: list[str] = field(default_factory=list)  # for which a tally may be replaced

    def begin_boot(self, boot: str) -> int:
        """Gives how many boots the counter shows between the last and this."""
        before, self.boot = self.boot, boot
        if not before:
            return 0
        self.last_game, unseen = 0, counter_of(boot) - counter_of(before) - 1
        if unseen < 0:
            self._note("image")
            unseen = max(0, counter_of(boot) - 1)
        if self.tally is not None:
            self.tally, self.logged = _sum(self.tally, self.logged), {}
        self.unseen_boots += unseen
        return unseen

    def add_game(self, game: LoggedGame) -> int:
        """Takes a game when nothing more of it will come. Gives how many games its number shows before it, unseen."""
        unseen = 0 if self.last_game is None else max(0, game.number - self.last_game - 1)
        self.last_game, score = game.number, list(game.logged_score)
        if game.known and not game.counted:
            return unseen
        if game.known and game.logged_result:
            self.latest, self.room = {game.machine: score}, 0
            self.logged = _sum(self.logged, self.latest)
        else:
            self.latest, self.room = {}, 0 if game.logged_result else game.target or RANGES["target"][1]
            self.loose = [had + more for had, more in zip(self.loose, score, strict=True)]
        return unseen

    def feed(self, event: Event) -> Reading | None:
        """Takes an event from between rounds."""
        if isinstance(event, Notice) and event.subject == TALLY_FILE:
            self._note(event.problem)
        elif isinstance(event, (Booted, Status)) and event.reset in BY_A_COMPUTER and event.boot != self.read_in:
            self._note("computer")
        return self._read(event.tally.scores) if isinstance(event, Status) else None

    def _read(self, tally: Scores) -> Reading:
        restarted = self.tally is not None and self.boot != self.read_in
        expected = _sum(self.tally or {}, self.logged)
        gain = _sum(tally, expected, -1)
        player, machine = (
            max(0, sum(won[side] for won in gain.values()) - self.loose[side]) for side in (PLAYER, MACHINE)
        )
        change = self._change(gain, _sum(tally, self.logged, -1) if restarted else None)
        unlogged = (player, machine) if change in (FIRST, GREW, FINISHED) else (0, 0)
        reading = Reading(change, unlogged, expected, restarted, self.read_in, self.unseen_boots)
        if change == EMPTIED:
            self.before_emptied = self.tally or self.before_emptied
        self.tally, self.read_in, self.unseen_boots = tally, self.boot, 0
        self.logged, self.loose, self.latest, self.room = {}, [0, 0], {}, 0
        self.causes = ["unsaved"] if "unsaved" in self.causes and not restarted else []
        return reading

    def _change(self, gain: Scores, opening: Scores | None) -> str:
        """`opening` is the tally with which this boot began, if this is its first reading."""
        if self.tally is None or not gain:
            return FIRST if self.tally is None else SAME
        grew, causes = min(map(min, gain.values())) >= 0, self.causes
        if opening is None:
            return GREW if grew else FELL
        if not _sum(gain, self.latest):
            return DROPPED
        if grew and len(gain) == 1 and max(map(max, gain.values())) <= self.room:
            return FINISHED
        restored = "computer" in causes and not (grew and self.unseen_boots)  # an unseen boot explains a rise better
        if restored or "image" in causes or "unsaved" in causes or ("damaged" in causes and not opening):
            return EMPTIED if opening in ({}, self.before_emptied) else REPLACED
        return GREW if grew else FELL

    def _note(self, cause: str) -> None:
        if cause in ("image", "computer", "damaged", "unsaved") and cause not in self.causes:
            self.causes.append(cause)


def spelled(scores: Scores) -> str:
    return ",".join(f"{name}:{player}-{machine}" for name, (player, machine) in sorted(scores.items()))


def _sum(scores: Scores, more: Scores, times: int = 1) -> Scores:
    """Without the machines for which it comes to nothing."""
    pairs = {name: zip(scores.get(name, (0, 0)), more.get(name, (0, 0)), strict=True) for name in scores | more}
    sums = {name: [had + times * added for had, added in pair] for name, pair in pairs.items()}
    return {name: score for name, score in sums.items() if any(score)}
