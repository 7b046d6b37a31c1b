"""The log's pages in flash, so that a host can collect the games that it missed. docs/formats.md is the reference.

A segment is a file that is only ever appended to, and in the end removed. It holds runs: stretches of one boot's log
with no line missing, each of which can be read alone. A run is a frame with its heading, and then one for each save.
"""

import hashlib
import struct

from .checksum import protect, verify
from .entries import MEMORY, MEMORY_DIGEST, EntryContext, blob
from .pages import Page
from .store import SegmentFiles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

MARKER = "MJ1"  # the journal's format

# A frame is its content's length, the content, a summary of the run so far, and a check that follows from the last.
LENGTH_BYTES = 2
SUMMARY_BYTES = 10
CHECK_BYTES = 4
_SUMMARY = ">HII"  # where the run starts; how many games have ever been saved; the last sequence number
_LONGEST_HEADING = 160

_BLOCK = 4096
_SEGMENT_BYTES = 4 * _BLOCK - 16  # littlefs needs the rest of four blocks for its links
_OVERFLOW = 4 * _BLOCK  # for saves that have no game, and so may not begin a segment
_RESERVE = 26 * _BLOCK  # left free, for a larger firmware and to spread the wear
_LAST_RESERVE = 8 * _BLOCK  # for the tally and the memories, if something else has filled the flash
_SMALL_MEMORY = 16  # bytes: not worth leaving out


class Run:
    """Where a run lies in its segment, and which lines it has. With no `boot`, it is a stretch that is damaged."""

    def __init__(self, start: int, boot: str = "", last: int = 0, games_before: int = 0) -> None:
        self.start = self.end = start
        self.boot = boot
        self.first, self.last = last + 1, last
        # Counts of all the games that the box has ever saved.
        self.games_before = self.games = games_before
        # Known only to its writer.
        self.check = b""
        self.first_game = 0

    def frame(self, content: bytes, games: int, last: int) -> bytes:
        """Adds a frame to the run, and gives its bytes."""
        frame = len(content).to_bytes(LENGTH_BYTES, "big") + content + struct.pack(_SUMMARY, self.start, games, last)
        self.check = check_of(self.check + frame)
        self.end += len(frame) + CHECK_BYTES
        self.games, self.last = games, last
        return bytes(frame + self.check)


class Journal:
    """Only a game can push older games out, so no amount of restarting, asking or pressing centre can."""

    def __init__(self, files: SegmentFiles) -> None:
        self.files = files
        self.saved = 0  # the last sequence number of this boot that it has
        self.dropped = 0  # games, until the log has said so
        self.dropped_ever = 0
        self._segment = 0  # the newest, once it has been looked for
        self._games = 0
        self._run: Run | None = None

    def save(self, pages: list[Page]) -> None:
        """Appends pages that follow one another, all or none. Raises OSError."""
        if not self._segment:
            self._find_end()
        games = sum(1 for page in pages if page.game)
        try:
            while True:
                size = self.files.size(self._segment)
                if size <= _SEGMENT_BYTES + _OVERFLOW:  # or else it is no file of ours
                    data = self._frames(pages, size, self._games + games)
                    if size + len(data) <= _SEGMENT_BYTES + (0 if games else _OVERFLOW) or not size:
                        break
                    if not games:
                        return
                self._segment += 1
            if not size or size % _BLOCK + len(data) >= _BLOCK:  # counting the free blocks is slow
                self._make_room(may_drop=games > 0)
            self.files.append(self._segment, data)
        except OSError:
            self._segment, self._run = self._segment + 1, None  # in case this one is the trouble
            raise
        self.saved, self._games = pages[-1].last, self._games + games

    def runs(self, segment: int) -> "Iterator[Run]":
        """A segment's runs, the last first. Damage ends them, with all that comes before it as one stretch."""
        end = self.files.size(segment)
        while end:
            try:
                run = self._run_before(segment, end)
            except (ValueError, OSError):
                run = Run(0)
            run.end = end
            yield run
            end = run.start

    def _run_before(self, segment: int, end: int) -> Run:
        summary = self.files.read(segment, max(0, end - CHECK_BYTES - SUMMARY_BYTES), SUMMARY_BYTES)
        if len(summary) < SUMMARY_BYTES:
            raise ValueError("too short for a frame")
        start, games, last = struct.unpack(_SUMMARY, summary)
        heading = self.files.read(segment, start + LENGTH_BYTES, _LONGEST_HEADING).split(b"\n")[0]
        _, _, boot, before, _, _, games_before = verify(heading).split(" ")
        run = Run(start, boot, int(before), int(games_before))
        if not (0 <= games - run.games < end - start and 0 <= last - run.last < end - start):
            raise ValueError("not this run's summary")
        run.games, run.last = games, last
        return run

    def _find_end(self) -> None:
        numbers = self.files.numbers()
        self._segment = max(numbers + [1])
        for number in reversed(numbers):
            for run in self.runs(number):
                if run.boot:
                    self._games = run.games
                    return

    def _frames(self, pages: list[Page], offset: int, games: int) -> bytes:
        """Goes on with the present run if it ends at `offset` with the line before these, or else begins another."""
        run, context, data = self._run, pages[0].context, b""
        if not (run and run.end == offset and run.last == context.sequence):
            run = self._run = Run(offset, context.boot, context.sequence, self._games)
            data = run.frame(_heading(context, self._games), self._games, context.sequence)
        content = b""
        for page in pages:
            run.first_game = run.first_game or page.game
            content += _entries(page, run)
        return data + run.frame(content, games, pages[-1].last)

    def _make_room(self, may_drop: bool) -> None:
        while (room := self.files.room()) < _RESERVE and may_drop:
            oldest = min(self.files.numbers() + [self._segment])
            if oldest == self._segment:
                break
            runs = list(self.runs(oldest))
            self.files.remove(oldest)
            for run in runs:
                self.dropped += run.games - run.games_before
                self.dropped_ever = max(self.dropped_ever, run.games)
        if room < _LAST_RESERVE:
            raise OSError("the flash is full")


def check_of(data: bytes) -> bytes:
    return bytes(hashlib.sha256(data).digest()[:CHECK_BYTES])


def _heading(context: EntryContext, games: int) -> bytes:
    uptime = context.uptime
    line = f"{MARKER} {context.box} {context.boot} {context.sequence} {uptime.blocks} {uptime.steps} {games}"
    return protect(line) + "".join("\n" + text for text in context.texts).encode() + b"\n"


def _entries(page: Page, run: Run) -> bytes:
    """A page's entries. A memory that a game of the same run left is cut to a digest: a host can replay that game."""
    memory = page.memory.data
    boot, _, game = page.memory.follows.partition(":")
    if len(memory) > _SMALL_MEMORY and boot == run.boot and int(game) >= run.first_game:
        return blob(MEMORY_DIGEST, check_of(memory)) + page.data[len(blob(MEMORY, memory)) :]
    return bytes(page.data)
