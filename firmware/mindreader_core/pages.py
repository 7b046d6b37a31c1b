"""The latest of the log, in RAM: for a host that is slow, stalled or not there yet, and until the journal has it.

Adding never waits. When there is no more room the oldest page goes, and its unsent lines are counted in `lost`.
"""

from .entries import MEMORY, EntryContext, EntryReader, EntryWriter, blob
from .store import Memory
from .ticks import Clock

_ROOM = 8192  # bytes of heap: two games to 50 take under half
_PAGE_OVERHEAD = 512  # its objects, and its share of the contexts' texts
_PAGE_BYTES = 6144  # then another is begun; a game of 1,000 rounds takes up to 5,000
_NO_MEMORY = Memory()


class Page:
    """Entries that can be read from `context` alone. A game begins one, with any memory that it carries."""

    def __init__(self, context: EntryContext) -> None:
        self.context = context
        self.last = context.sequence
        self.data = bytearray()
        self.game = 0  # its number
        self.memory = _NO_MEMORY

    def reader(self) -> EntryReader:
        return EntryReader(self.context.copy(), self.data)


class Pages:
    def __init__(self, box: str, boot: str, clock: Clock) -> None:
        self.lost = 0
        self.added = 0  # bytes, since `close_after`
        self._clock = clock
        self._writer = EntryWriter(EntryContext(box, boot, 0, clock.reading(), []))
        self._pages: list[Page] = []
        self._turn()
        self._reading = self._pages[0]
        self._reader = self._reading.reader()
        # Sequence numbers.
        self._sent = 0
        self._before_previous_game = 0
        self._before_current_game = 0

    def add(self, text: str) -> None:
        self._append(self._writer.text(self._clock.reading(), text))

    def add_game(self, text: str, number: int, secret: bytes, memory: Memory) -> None:
        """`memory` is left out of `text`, where its field is empty. With no `secret`, rounds are kept as text."""
        page = self._turn()
        page.game, page.memory = number, memory
        self._before_previous_game, self._before_current_game = self._before_current_game, page.last
        if memory.data:
            page.data.extend(blob(MEMORY, memory.data))
        now = self._clock.reading()
        self._append(self._writer.game(now, text, secret) if secret else self._writer.text(now, text))

    def add_seal(self, text: str, move: int, sample: int) -> None:
        self._append(self._writer.seal(self._clock.reading(), text, move, sample))

    def add_open(self, text: str, move: int, score: list[int]) -> None:
        self._append(self._writer.open(self._clock.reading(), text, move, score))

    def take(self) -> bytes | None:
        """The next line to send, without its ending."""
        if self._reader.context.sequence == self._writer.context.sequence:
            return None
        if self._reader.context.sequence == self._reading.last:
            self._read_after(self._reading.last)
        line = self._reader.read()
        self._sent = max(self._sent, self._reader.context.sequence)
        return line

    def rewind(self) -> None:
        """Goes back to the start of the previous game."""
        if self._before_previous_game < self._reader.context.sequence:
            self._read_after(self._before_previous_game)

    def close_after(self, sequence: int) -> list[Page]:
        """The pages that have later lines. Nothing more is added to them."""
        self._turn()
        self.added = 0
        return [page for page in self._pages[:-1] if page.last > sequence]

    def _read_after(self, sequence: int) -> None:
        """Moves to the first page that has a later line."""
        for page in self._pages:
            if page.last > sequence:
                break
        self._reading, self._reader = page, page.reader()

    def _append(self, entry: bytes) -> None:
        page = self._pages[-1]
        page.data.extend(entry)
        page.last += 1
        self.added += len(entry)
        if len(page.data) >= _PAGE_BYTES:
            self._turn()

    def _turn(self) -> Page:
        """Begins a page, unless the last is still blank, and makes room for it."""
        pages = self._pages
        self._writer.leave_game()
        if not pages or pages[-1].data:
            pages.append(Page(self._writer.context.copy()))
        while sum(len(page.data) + len(page.memory.data) + _PAGE_OVERHEAD for page in pages) > _ROOM:
            dropped = pages.pop(0)
            self.lost += max(0, dropped.last - self._sent)
            self._sent = max(self._sent, dropped.last)
            if self._reading is dropped:
                self._read_after(dropped.last)
        return pages[-1]
