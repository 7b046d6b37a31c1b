"""From an archive to the curator's figures."""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import datetime

from mindreader.archive.logs import Logs
from mindreader.archive.presence import boot_clocks, local_time, presences
from mindreader.logs.clock import BootClock
from mindreader.logs.events import Booted, Ended, Event, Status
from mindreader.logs.games import LoggedGame
from mindreader.logs.selection import Selection
from mindreader.logs.tracker import GameTracker
from mindreader.logs.unlogged import FIRST, Reckoning
from mindreader.usage.figures import BoxUse, LastGame, Play, Span, Usage
from mindreader_core.rules import RULES

_SET_BACK = 900  # seconds; less may be a clock's ordinary correction


def count_usage(logs: Logs, selection: Selection, now: datetime) -> Usage:
    """Of the selection, it heeds `box`, `since` and `until`."""
    since, until = (day.date().isoformat() if day else None for day in (selection.since, selection.until))
    usage = Usage(since, until, [box for box in logs.boxes() if box.startswith(selection.box or "")])
    usage.time_zone = f"{now:%Z} (UTC{now.isoformat()[-6:]})"
    clocks, counters = boot_clocks(logs), []
    seen = presences(logs, clocks, now)
    for box in usage.boxes:
        use = BoxUse(seen[box].state, seen[box].last_heard, seen[box].silence, sorted(map(str, seen[box].days)))
        usage.by_box[box], usage.clock_stood_still = use, max(usage.clock_stood_still, seen[box].nights_lost)
        counters.append(counter := _BoxCounter(usage, use, selection))
        for (boot, clock), between in zip(clocks[box].items(), _days_around(list(clocks[box].values())), strict=True):
            counter.begin_boot(boot, clock, between)
            for event in logs.outline(box, boot):
                counter.feed(event)
        counter.close_game()
    if game := max(filter(None, (each.last_game for each in counters)), key=lambda game: game.began or 0, default=None):
        names = game.box, game.boot, game.number, game.machine
        usage.last_game = LastGame(
            *names, game.logged_result, game.logged_score, local_time(game.began) if game.began else None
        )
    usage.last_heard = max(filter(None, (each.last_heard for each in usage.by_box.values())), default=None)
    for play in usage.plays.values():
        play.sort()
    return usage


def _days_around(clocks: Sequence[BootClock]) -> list[tuple[str | None, str | None]]:
    """For each boot, the last day of the dated boot before it, and the first day of the one after, if there are any."""
    dated = [at for at, clock in enumerate(clocks) if clock.arrivals]
    ends = [None, *(str(local_time(clocks[at].arrivals[-1]).date()) for at in dated)]
    starts = [*(str(local_time(clocks[at].arrivals[0]).date()) for at in dated), None]
    return [(ends[place], starts[place]) for place in (bisect_left(dated, at) for at in range(len(clocks)))]


class _BoxCounter:
    """Adds one box's boots to the figures, in the order in which they happened."""

    def __init__(self, usage: Usage, box: BoxUse, selection: Selection) -> None:
        self.last_game: LoggedGame | None = None  # the last with a date, if any has one
        self._box = box
        self._between: tuple[str | None, str | None] = None, None
        self._usage = usage
        self._selection = selection
        self._tracker = GameTracker()
        self._clock = BootClock()
        self._playing: LoggedGame | None = None
        self._reckoning = Reckoning()
        self._boots_between: int | None = None  # this boot and the one before, until the restart is counted

    def begin_boot(self, boot: str, clock: BootClock, between: tuple[str | None, str | None]) -> None:
        self.close_game()
        first, unseen = not self._reckoning.boot, self._reckoning.begin_boot(boot)
        self._boots_between = None if first else unseen
        self._clock, self._between = clock, between

    def _in_period(self, time: float | None) -> bool:
        """What has no date is within the period if the dated boots on either side of it are."""
        if time is None:
            return Span(*self._between).is_within(self._usage.since, self._usage.until)
        return self._selection.in_period(time)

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
        if game.began and rounds:
            self._box.last_game = local_time(game.began)
        if not self._in_period(game.began):
            usage.undated_left_out += game.began is None and rounds > 0
            return
        usage.unlogged.games += unseen
        if game.play not in RULES:
            usage.unknown_games += 1
        elif not rounds:
            usage.wakes += 1
        else:
            if game.play not in usage.plays:
                usage.plays[game.play] = Play()
            usage.plays[game.play].add(game, self._between)
            self._box.games += 1
            if game.began:
                day = local_time(game.began).date().isoformat()
                self._box.games_by_day[day] = self._box.games_by_day.get(day, 0) + 1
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
