"""When things happened. A box knows only its uptime, so its lines are dated by the host that saw some of them come."""

from bisect import bisect_left
from collections.abc import Iterable

from mindreader.logs.lines import Line

LATEST_TIME = 10**10  # in Unix time; only damage gives a later one
_BURST = 5.0  # seconds within which the lines of a resend arrive
_STALE = 600.0  # a resent line that is older than this is not dated by its arrival


def seconds(uptime: str | bytes) -> float | None:
    """An uptime as a number, or None if it is not one."""
    try:
        value = float(uptime)
    except ValueError:
        return None
    return value if 0 <= value < LATEST_TIME else None


class BootClock:
    """Dates the lines of one boot, given some that have a time of arrival."""

    def __init__(self, dated: Iterable[Line] = ()) -> None:
        readings = ((seconds(b"".join(line.text.split(b" ", 5)[4:5])), line.arrived) for line in dated)
        self._readings = sorted((up, arrived) for up, arrived in readings if up is not None and arrived is not None)
        # When the boot began, by each reading. Of those in a burst only the last was sent as soon as it was written.
        self.starts = [arrived - uptime for uptime, arrived in self._readings]
        for at in reversed(range(len(self._readings) - 1)):
            if 0 <= self._readings[at + 1][1] - self._readings[at][1] <= _BURST:
                self.starts[at] = self.starts[at + 1]

    @property
    def arrivals(self) -> list[float]:
        """When the lines that set it came, in the order in which they were written."""
        return [arrived for _, arrived in self._readings]

    def date(self, uptime: str, arrived: float | None = None) -> float | None:
        """When a line was written, in Unix time, or None if nothing tells."""
        elapsed = seconds(uptime)
        if elapsed is None or not self._readings:
            return arrived
        at = min(bisect_left(self._readings, (elapsed,)), len(self._readings) - 1)
        reckoned = self.starts[at] + elapsed
        resent = arrived and 0 <= self._readings[at][1] - arrived <= _BURST and arrived - reckoned > _STALE
        return reckoned if (arrived is None or resent) and 0 <= reckoned < LATEST_TIME else arrived
