"""From an archive to the curator's figures."""

from datetime import datetime

from mindreader.archive.logs import Logs
from mindreader.logs.clock import BootClock
from mindreader.logs.events import Booted, Ended, Event, Status
from mindreader.logs.games import LoggedGame
from mindreader.logs.selection import Selection
from mindreader.logs.tracker import GameTracker
from mindreader.logs.unlogged import FIRST, Reckoning
from mindreader.usage.figures import LastGame, Play, Usage
from mindreader_core.rules import RULES

PLAYS = {name: rules.title.capitalize() for name, rules in RULES.items()}
_SET_BACK = 900  # seconds; less may be a clock's ordinary correction


def count_usage(logs: Logs, selection: Selection) -> Usage:
    """Of the selection, it heeds `box`, `since` and `until`."""
    since, until = (day.date().isoformat() if day else None for day in (selection.since, selection.until))
    usage = Usage(since, until, [box for box in logs.boxes() if box.startswith(selection.box or "")])
    counters = [_BoxCounter(usage, selection) for _ in usage.boxes]
    for box, counter in zip(usage.boxes, counters, strict=True):
        for boot in logs.boots(box):
            counter.begin_boot(boot, logs.clock(box, boot))
            for event in logs.outline(box, boot):
                counter.feed(event)
        counter.close_game()
    if game := max(filter(None, (each.last_game for each in counters)), key=lambda game: game.began or 0, default=None):
        names = game.box, game.boot, game.number, game.machine
        usage.last_game = LastGame(*names, game.logged_result, game.logged_score, _local(game.began))
    usage.last_heard = _local(max(filter(None, (each.last_heard for each in counters)), default=None))
    for play in usage.plays.values():
        play.sort()
    return usage


def _local(time: float | None) -> datetime | None:
    return None if time is None else datetime.fromtimestamp(int(time)).astimezone()


class _BoxCounter:
    """Adds one box's boots to the figures, in the order in which they happened."""

    def __init__(self, usage: Usage, selection: Selection) -> None:
        self.last_game: LoggedGame | None = None  # the last with a date, if any has one
        self.last_heard: float | None = None
        self._usage = usage
        self._in_period = selection.in_period
        self._tracker = GameTracker()
        self._clock = BootClock()
        self._playing: LoggedGame | None = None
        self._reckoning = Reckoning()
        self._boots_between: int | None = None  # this boot and the one before, until the restart is counted

    def begin_boot(self, boot: str, clock: BootClock) -> None:
        self.close_game()
        first, unseen = not self._reckoning.boot, self._reckoning.begin_boot(boot)
        self._boots_between = None if first else unseen
        self._clock = clock
        self.last_heard = next(reversed(clock.arrivals), self.last_heard)

    def feed(self, event: Event) -> None:
        if isinstance(event, (Booted, Status)):
            self._restart(event)
        if isinstance(event, Status) and event.state == "waiting":
            self.close_game()  # its end was lost
        if reading := self._reckoning.feed(event):
            unlogged = self._usage.unlogged
            rounds = sum(reading.unlogged) * self._in_period(self._clock.date(event.uptime, event.arrived))
            unlogged.rounds_before_log += rounds * (reading.change == FIRST)
            unlogged.rounds += rounds * (reading.change != FIRST)
        elif game := self._tracker.feed(event):
            if game is not self._playing and not game.answer:
                self.close_game()
                self._playing = game
            if isinstance(event, Ended):
                self.close_game()

    def close_game(self) -> None:
        game, self._playing, usage = self._playing, None, self._usage
        if not game:
            return
        rounds, unseen = game.rounds_played, self._reckoning.add_game(game)
        game.began = self._clock.date(game.first_uptime, game.arrived)
        if not self._in_period(game.began):
            usage.undated_left_out += game.began is None and rounds > 0
            return
        usage.unlogged.games += unseen
        if game.play not in PLAYS:
            usage.unknown_games += 1
        elif not rounds:
            usage.wakes += 1
        else:
            if game.play not in usage.plays:
                usage.plays[game.play] = Play()
            usage.plays[game.play].add(game)
            before = self.last_game.began if self.last_game else None
            if before and game.began and game.began < before - _SET_BACK:
                usage.clock_set_back += 1
            if game.began or not before:
                self.last_game = game

    def _restart(self, event: Booted | Status) -> None:
        unseen, self._boots_between, usage = self._boots_between, None, self._usage
        if unseen is not None and self._in_period(self._clock.date("0")):
            usage.restarts += 1
            usage.restarts_by_cause[event.reset] = usage.restarts_by_cause.get(event.reset, 0) + 1
            usage.unlogged.boots += unseen
