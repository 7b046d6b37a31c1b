"""From the bytes of a box's journal to the lines that it first sent."""

from collections.abc import Iterator
from contextlib import suppress

from mindreader.logs.events import parse_event
from mindreader.logs.games import LoggedGame
from mindreader.logs.tracker import GameTracker
from mindreader_core.checksum import verify
from mindreader_core.entries import EntryContext, EntryReader
from mindreader_core.journal import CHECK_BYTES, LENGTH_BYTES, MARKER, SUMMARY_BYTES, check_of
from mindreader_core.ticks import Uptime


class JournalReader:
    """Reads a segment from the start of any of its runs, as its bytes come. It stops at the first damaged frame."""

    def __init__(self) -> None:
        self._unread = b""
        self._check = b""
        self._run: _RunReader | None = None
        self._failed = False

    @property
    def whole(self) -> bool:
        """Whether every byte so far has been read."""
        return not (self._unread or self._failed)

    def feed(self, data: bytes) -> list[bytes]:
        """The lines, without endings, of the saves that these bytes complete."""
        self._unread += data
        lines: list[bytes] = []
        while not self._failed:
            summary = LENGTH_BYTES + int.from_bytes(self._unread[:LENGTH_BYTES])
            end = summary + SUMMARY_BYTES + CHECK_BYTES
            if len(self._unread) < end:
                break
            frame, check = self._unread[: end - CHECK_BYTES], self._unread[end - CHECK_BYTES : end]
            try:
                if self._run and check == check_of(self._check + frame):
                    lines += list(self._run.lines(frame[LENGTH_BYTES:summary]))
                elif check == check_of(frame):
                    self._run = _RunReader(frame[LENGTH_BYTES:summary])
                else:
                    self._failed = True
            except (ValueError, LookupError):  # intact, and yet not what any box of ours writes
                self._failed = True
            self._unread, self._check = self._unread[end:], check
        return lines


class _RunReader(EntryReader):
    """Works out a memory that the journal left out by replaying the game that left it."""

    def __init__(self, heading: bytes) -> None:
        first, *texts = heading.splitlines()
        marker, box, boot, sequence, blocks, steps, _ = verify(first).split(" ")
        if marker != MARKER:
            raise ValueError("a journal of another format")
        uptime = Uptime(int(blocks), int(steps))
        self._entries = bytearray()
        super().__init__(
            EntryContext(box, boot, int(sequence), uptime, [text.decode() for text in texts]), self._entries
        )
        self._tracker = GameTracker()
        self._latest: dict[str, LoggedGame] = {}  # by machine
        self._forgotten = False

    def lines(self, entries: bytes) -> Iterator[bytes]:
        self._entries += entries
        while line := self.read():
            if self._forgotten:  # better a gap than a line that the box never sent
                self._forgotten = False
                continue
            game = self._tracker.feed(parse_event(line))
            if game and game.memory is not None:
                self._latest.pop(game.machine, None)
                self._latest[game.machine] = game
            yield line

    def recall(self, digest: bytes) -> bytes:
        for game in reversed(self._latest.values()):
            if check_of(memory := _memory_left_by(game)) == digest:
                return memory
        self._forgotten = True
        return b""


def _memory_left_by(game: LoggedGame) -> bytes:
    """Empty if this version cannot replay it."""
    with suppress(ValueError):
        machine = game.new_machine()
        for _ in game.replay(machine):
            pass
        return machine.memory()
    return b""
