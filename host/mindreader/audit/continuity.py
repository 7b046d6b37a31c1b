"""Whether a box carries on from game to game, and from boot to boot, as it left off: its tally and its memories.

Within an unbroken run of lines, a break is an offence. Across boots it only withholds `fair`, since the log may lack
play. A break with a cause in the log, such as a power cut or a restore, is believed unless it has become a habit.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from mindreader.audit.game import GameAudit
from mindreader.audit.results import Finding, Ledger
from mindreader.logs import unlogged
from mindreader.logs.boots import counter_of
from mindreader.logs.events import Event, Notice, Started, Status
from mindreader.logs.unlogged import Reading, Reckoning, spelled
from mindreader_core.checksum import digest
from mindreader_core.rules import MACHINE, PLAYER

_MEMORIES_KEPT = 8  # for each machine; only a failed save makes a game follow any but the last


@dataclass
class Continuity:
    reckoning: Reckoning = field(default_factory=Reckoning)
    memories: dict[str, dict[str, str]] = field(default_factory=dict)  # by machine and game, what it left, digested
    carried: dict[str, str] = field(default_factory=dict)  # by machine, its last game with carried memory
    first_game: list[int] = field(default_factory=list)  # the log's: its boot's counter, and its number
    ragged: bool = False  # the log begins with something that could not be checked
    played_in: str = ""  # the last boot with a finished game
    restored: bool = False  # a computer may have put other memories on the box
    # What only an unbroken run of lines shows.
    tally_sure: bool = False
    saved: dict[str, str] = field(default_factory=dict)  # by machine, the game whose memory it must have saved

    def lose_track(self) -> None:
        self.tally_sure, self.saved = False, {}

    def begin(self, audit: GameAudit, event: Started) -> None:
        game, follows = audit.game, event.follows
        if game.memory is None:
            return
        left = self.memories.get(game.machine, {}).get(follows) if follows else digest(b"", 16)
        latest = self.saved.get(game.machine, follows)
        # Two virtual boxes may be running on one folder of files, and then each follows the other's games.
        shared = game.box.startswith("virtual-") and not follows.startswith(f"{game.boot}:")
        if follows and follows != latest and not shared:
            audit.find("memory", "memory_skips", event, follows=follows, expected=latest)
        elif left is None:
            self._untraced(event, audit.ledger.box)
            self._remember(game.machine, follows, game.memory)  # if this game is cut short, the next starts from it too
        elif left != digest(game.memory, 16):
            audit.find("memory", "memory_differs" if follows else "memory_from_nowhere", event, follows=follows)
        audit.ledger.count(memory=left is not None)
        self.carried[game.machine] = f"{game.boot}:{game.number}"

    def add_game(self, audit: GameAudit) -> None:
        """Takes a game when nothing more of it will come."""
        game, ledger = audit.game, audit.ledger.box
        first_of_boot = self.reckoning.last_game == 0
        unseen = self.reckoning.add_game(game)
        if not self.first_game:
            self.first_game, self.ragged = [counter_of(game.boot), game.number], self.ragged or not game.start_seen
        elif first_of_boot and (unseen or not game.start_seen) and not ledger.failures.get("complete"):
            ledger.add(Finding("complete", "start_missing", game.box, game.boot, game.sequence, game.number))
        if game.finished and game.boot != self.played_in:
            self.played_in = game.boot
            ledger.count(played_boots=1)
        if audit.machine and game.memory is not None and game.whole and (game.result or audit.winner() is not None):
            self.saved[game.machine] = f"{game.boot}:{game.number}"
            self._remember(game.machine, self.saved[game.machine], audit.machine.memory())
        if not (game.result and audit.machine):
            self.lose_track()

    def feed(self, event: Event, ledger: Ledger) -> None:
        """Takes an event from between rounds."""
        if isinstance(event, Notice) and event.problem == "unsaved":
            self.saved.clear()
        if isinstance(event, Status) and event.reset in unlogged.BY_A_COMPUTER and event.boot != self.reckoning.read_in:
            self.carried, self.restored = {}, True
        won_last = any(score[PLAYER] > score[MACHINE] for score in self.reckoning.latest.values())
        if (reading := self.reckoning.feed(event)) and isinstance(event, Status):
            self._judge_tally(event, reading, ledger)
            if reading.change == unlogged.DROPPED and won_last:
                ledger.excuse("emptied", event)

    def habits(self, ledger: Ledger) -> Iterator[Finding]:
        """The excuses that the box has made too often. Restarts with no play between them earn it none."""
        counts = ledger.counts
        boots, games, rounds = (counts.get(name, 0) for name in ("played_boots", "games", "replay"))
        allowances = (
            ("replaced", 2 + games // 1000, "lifetime", "tally_often_replaced"),
            ("emptied", max(3, boots // 2), "lifetime", "tally_often_replaced"),
            ("untraced", max(3, boots // 2), "complete", "memory_often_untraced"),
            ("cut_off", 100 + rounds // 100, "complete", "ends_often_missing"),
        )
        for excuse, allowed, check, reason in allowances:
            if counts.get(excuse, 0) > allowed:
                details: dict[str, Any] = {"times": counts[excuse], "restarts": counts.get("lifetime", 0)}
                yield Finding(check, reason, *ledger.excused_at[excuse], details=details)

    def _remember(self, machine: str, game: str, memory: bytes) -> None:
        left = self.memories.setdefault(machine, {})
        left[game] = digest(memory, 16)
        if len(left) > _MEMORIES_KEPT:
            del left[next(iter(left))]

    def _untraced(self, event: Started, ledger: Ledger) -> None:
        """The game that left this memory is not in the log, or not whole."""
        boot, _, number = event.follows.rpartition(":")
        place, last = [counter_of(boot), counter_of(number)], self.carried.get(event.machine)
        ledger.count(untraced_memories=1)
        if last is None and not (self.first_game and self.first_game < place <= [counter_of(event.boot) + 1]):
            self.ragged = True  # it is from before the log begins
        elif event.follows == last or (last is None and self.restored):
            ledger.excuse("untraced", event)
        elif not ledger.failures.get("complete"):
            ledger.add(Finding.at(event, "complete", "memory_untraced", {"follows": event.follows}))

    def _judge_tally(self, status: Status, reading: Reading, ledger: Ledger) -> None:
        change, (player, machine), sure = reading.change, reading.unlogged, self.tally_sure
        compared = {"logged": status.tally.encode(), "expected": spelled(reading.expected)}
        self.tally_sure = True
        ledger.count(tally=sure, lifetime=reading.restarted)
        if sure and change != unlogged.SAME:
            ledger.add(Finding.at(status, "tally", "tally_differs", {**compared}, self.reckoning.last_game or None))
        ledger.count(**{"earlier" if change == unlogged.FIRST else "unlogged": player + machine})
        if change in (unlogged.EMPTIED, unlogged.REPLACED):
            ledger.count(replacements=1)
            ledger.excuse(change, status)
        elif change == unlogged.FINISHED:
            ledger.excuse("cut_off", status, player + machine)
        elif change == unlogged.FELL and reading.restarted:
            ledger.add(Finding.at(status, "lifetime", "tally_fell", {"after": reading.after, **compared}))
        elif change == unlogged.GREW and reading.restarted and player + machine:
            gained = {"rounds": player + machine, "player": player, "machine": machine, "boots": reading.unseen_boots}
            ledger.add(Finding.at(status, "complete", "play_unlogged", {"after": reading.after, **gained}))
