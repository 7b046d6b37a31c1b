"""Logs that can be read in the order in which each box wrote them: the archive, or files that have been sorted."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Protocol, Self

from mindreader.archive.links import Links
from mindreader.logs.boots import order_boots
from mindreader.logs.clock import BootClock
from mindreader.logs.events import Event, parse_event
from mindreader.logs.games import LoggedGame
from mindreader.logs.lines import Line, read_line

# Told what is being done, how much of it is done, and how much there is, if that is known.
Progress = Callable[[str, int, int | None], None]
_PROGRESS_LINES = 2000

Row = tuple[bytes, float | None]  # an intact line, and when it arrived
Heartbeat = tuple[str, int]  # a box, and a Unix time at which a logger had it connected


class Repair(NamedTuple):
    """An owner's mark that a box was mended: when it was made, and the box's last line before it."""

    marked: float
    boot: str
    sequence: int


class Logs(Protocol):
    links: Links = Links()  # the result links among them, and those that were left out

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None: ...

    def boxes(self) -> list[str]: ...

    def logged_boots(self, box: str) -> list[str]:
        """In the order in which they were first logged."""

    def rows(self, box: str, boot: str, after: int = -1) -> Iterator[Row]:
        """A boot's lines after that sequence number, in order. Two different lines with one key are both given."""

    def count(self, box: str | None = None) -> int:
        """How many lines there are, at most."""

    def repairs(self) -> dict[str, Repair]:
        """The latest for each box that has one."""

    def heartbeats(self) -> set[Heartbeat]:
        """An idle box says nothing, so these tell a quiet exhibit from a dead one."""

    def sources(self, game: LoggedGame) -> list[str]:
        """The files that had the game's first line, in order, each as often as it had it."""

    def clock(self, box: str, boot: str) -> BootClock: ...

    def statuses(self, box: str, boot: str) -> Iterable[Row]:
        return (row for row in self.rows(box, boot) if b" status " in row[0])

    def outline(self, box: str, boot: str) -> Iterator[Event]:
        """At least those of a boot's events that say how each game ended, and what was not logged."""
        return (parse_event(*row) for row in self.rows(box, boot))

    def boots(self, box: str) -> list[str]:
        """In the order in which they happened, whatever the host's clock did."""
        return order_boots(self.logged_boots(box), lambda boot: [parse_event(*row) for row in self.statuses(box, boot)])

    def box_rows(self, box: str) -> Iterator[Row]:
        for boot in self.boots(box):
            yield from self.rows(box, boot)

    def lines(self) -> Iterator[Line]:
        """Box by box, in the order in which each wrote them."""
        return (read_line(*row) for box in self.boxes() for row in self.box_rows(box))


def with_progress(
    rows: Iterable[Row], progress: Progress | None, doing: str, total: Callable[[], int]
) -> Iterable[Row]:
    def watched(progress: Progress, total: int) -> Iterator[Row]:
        for done, row in enumerate(rows):
            if not done % _PROGRESS_LINES:
                progress(doing, done, total)
            yield row

    return watched(progress, total()) if progress else rows
