"""When each box is known to have been running, and whether the computer's clock can be believed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import accumulate, groupby, pairwise
from typing import Literal

from mindreader.archive.logs import Logs
from mindreader.logs.clock import BootClock
from mindreader.text import counted

_HOUR = 3600
_SILENT_HOURS = 48  # longer than a museum's closed day
_REPLACED_HOURS = 30 * 24
_SHORTEST_NIGHT = 3 * _HOUR
_OPENING_HOURS = (3 * _HOUR, 16 * _HOUR)

# A box is "replaced" if it stopped long ago, before another was first heard.
State = Literal["running", "off", "silent", "replaced", "never live"]


@dataclass(frozen=True)
class Presence:
    state: State = "never live"
    last_heard: datetime | None = None
    silence: str = ""  # how long ago that was, in words
    days: frozenset[date] = frozenset()  # on which it was heard, or which lie within one boot
    nights_lost: int = 0  # by the computer's clock


def boot_clocks(logs: Logs) -> dict[str, dict[str, BootClock]]:
    """By box and boot, in order."""
    return {box: {boot: logs.clock(box, boot) for boot in logs.boots(box)} for box in logs.boxes()}


def presences(logs: Logs, boots: Mapping[str, Mapping[str, BootClock]], now: datetime) -> dict[str, Presence]:
    """Of every box, given the `boot_clocks` of these logs."""
    heartbeats, found = logs.heartbeats(), dict.fromkeys(boots, Presence())
    live = {box: [clock for clock in clocks.values() if clock.arrivals] for box, clocks in boots.items()}
    for box, clocks in live.items():
        if not clocks:
            continue
        # A time that is still to come was noted by a clock that was wrong, and would hide any silence until then.
        idle = [time for heard, time in heartbeats if heard == box and time < now.timestamp() + _HOUR]
        last = max([clocks[-1].arrivals[-1], *idle])
        hours = int(now.timestamp() - last) // _HOUR
        state: State = "running" if hours < 1 else "off" if hours < _SILENT_HOURS else "silent"
        if hours >= _REPLACED_HOURS and any(
            other[0].arrivals[0] > last for name, other in live.items() if other and name != box
        ):
            state = "replaced"
        spans = [(local_time(min(clock.arrivals)).date(), local_time(max(clock.arrivals)).date()) for clock in clocks]
        days = {start + timedelta(day) for start, end in spans for day in range((end - start).days + 1)}
        days.update(local_time(time).date() for time in idle)
        ago = counted(hours // 24, "day") if hours >= _SILENT_HOURS else counted(hours, "hour")
        found[box] = Presence(
            state, local_time(last), f"{ago} ago" * (hours > 0), frozenset(days), _nights_lost(clocks)
        )
    return found


def local_time(time: float) -> datetime:
    return datetime.fromtimestamp(int(time)).astimezone()


def _nights_lost(clocks: Sequence[BootClock]) -> int:
    """A computer with no clock of its own wakes at the time when it was switched off. That shows in one of two ways."""
    # A box on its own supply counts the night, so its boot seems to have begun ever earlier.
    earliest = (accumulate(clock.starts, min) for clock in clocks)
    counted_by_box = sum(before - after > _SHORTEST_NIGHT for starts in earliest for before, after in pairwise(starts))
    # Or days of play follow each other with no night between. Once could be a power cut, or a lunch hour.
    nightless = (
        _OPENING_HOURS[0] < day.arrivals[-1] - day.starts[-1] < _OPENING_HOURS[1]
        and following.starts[0] - day.arrivals[-1] < _SHORTEST_NIGHT
        for day, following in pairwise(clocks)
    )
    runs = (sum(run) for _, run in groupby(nightless))
    return counted_by_box + sum(nights for nights in runs if nights > 1)
