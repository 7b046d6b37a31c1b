"""Collecting from a box's journal whatever the archive lacks.

It keeps no bookmark. The box lists its runs of lines, and the archive says which it has not got whole. So a collection
that was interrupted resumes by itself, on any computer.
"""

import binascii
import random
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from mindreader.audit.follower import Update
from mindreader.box.link import Connected, Disconnected, Quiet
from mindreader.box.link import Event as LinkEvent
from mindreader.live.audit import LiveAudit
from mindreader.logs.events import Booted, Lost, Sealed, Started, Status, named_place, parse_event
from mindreader.logs.journal import JournalReader
from mindreader_core.console import WAITING
from mindreader_core.journal import MARKER
from mindreader_core.transfer import read_transfer_line, transfer_line

TIMEOUT = 5.0  # seconds of silence from a box that has nothing else to do
_TRIES = 3
_OF_A_GAME = ("game", "seal", "open", "end")

# How a collection stands.
COLLECTING = "collecting"
COMPLETE = "complete"
DAMAGED = "damaged"  # complete, but for a part of the journal that cannot be read
UNANSWERED = "unanswered"  # as by release 0.1.0, which has no journal


@dataclass(frozen=True)
class Collection:
    state: str
    missing: int = 0  # lines that the archive lacked
    lines: int = 0  # recovered so far
    games: int = 0

    @property
    def tenths(self) -> int:
        return 10 * self.lines // max(self.missing, self.lines, 1)


@dataclass
class _Stretch:
    """Bytes of a segment that are still to come."""

    segment: int
    offset: int
    end: int
    reader: JournalReader = field(default_factory=JournalReader)


class Collector:
    """`send` writes to the box. Nothing here waits for an answer, so a box that gives none holds nothing up."""

    def __init__(self, send: Callable[[bytes], None], audit: LiveAudit) -> None:
        self._send = send
        self._audit = audit
        self._box = ""
        self._waiting = False  # for a player: only then does the box answer
        self._due = True
        self._tag = random.randrange(10**6)  # so that an answer to an earlier host is not taken for ours
        self._heard_at = 0.0
        self._under_way: Collection | None = None
        self._listed: list[list[str]] | None = None  # None once the list is whole
        self._wanted: deque[_Stretch] = deque()
        self._tries = 0
        self._damaged = False

    @property
    def busy(self) -> bool:
        """Whether lines may yet come from the journal."""
        return self._due or self._under_way is not None

    def follow(self, event: LinkEvent, update: Update) -> Collection | None:
        """Takes anything but an answer. In a lull it begins a collection that is due, or asks again."""
        if isinstance(event, (Connected, Disconnected)):
            self._under_way, self._due, self._waiting = None, True, False
        for each in update.events:
            self._box, self._heard_at = each.box, time.monotonic()
            if isinstance(each, (Status, Started, Sealed)):
                self._waiting = isinstance(each, Status) and each.state == WAITING
            elif isinstance(each, Booted):
                self._under_way = None
            self._due |= isinstance(each, (Booted, Lost))
        self._due |= update.replay_wanted

        if not (isinstance(event, Quiet) and self._waiting and self._audit.recording):
            return None
        if self._under_way:
            return self._ask_again() if time.monotonic() - self._heard_at >= TIMEOUT else None
        if self._due:
            self._under_way, self._listed, self._wanted = Collection(COLLECTING), [], deque()
            self._due, self._damaged, self._tries = False, False, 0
            self._ask()
        return None

    def hear(self, answer: tuple[int, str, list[str]]) -> Collection | None:
        """Takes a line of an answer, as `read_answer` gave it."""
        tag, kind, words = answer
        if tag != self._tag or not self._under_way:
            return None
        if not self._audit.recording:  # the journal is a safer place than this program's memory
            self._under_way, self._due = None, True
            return None
        self._heard_at = time.monotonic()
        try:
            if self._listed is not None:
                return self._hear_list(self._under_way, self._listed, kind, words)
            return self._hear_bytes(self._under_way, kind, words)
        except ValueError:
            return None  # not what any box of ours sends

    def _hear_list(self, so_far: Collection, listed: list[list[str]], kind: str, words: list[str]) -> Collection | None:
        if kind == "run":
            listed.append(words)
        if kind != "done":
            return None
        if words != [str(len(listed))]:
            return self._ask_again()
        wanted, total = [], 0
        for segment, start, end, boot, first, last in listed:
            missing = self._audit.missing(self._box, boot, int(first), int(last))
            if missing or not boot:
                wanted.append((int(segment), int(start), int(end)))
                total += missing
        self._listed, self._wanted = None, deque(_Stretch(*place) for place in sorted(wanted))
        self._under_way = replace(so_far, missing=total)
        return self._ask_next()

    def _hear_bytes(self, so_far: Collection, kind: str, words: list[str]) -> Collection | None:
        stretch = self._wanted[0]
        if kind == "data":
            offset, data = words
            if int(offset) != stretch.offset:  # a line was lost
                return None
            content = binascii.a2b_base64(data)
            stretch.offset, self._tries = stretch.offset + len(content), 0
            new = self._audit.recover(self._box, stretch.reader.feed(content))
            games = {(line.boot, named_place(parse_event(line.text))[0]) for line in new if line.kind in _OF_A_GAME}
            self._under_way = replace(so_far, lines=so_far.lines + len(new), games=so_far.games + len(games))
            return self._under_way if new else None
        if kind != "done":
            return None
        if stretch.offset < stretch.end and words != ["0"]:
            return self._ask_again()
        self._damaged |= stretch.offset < stretch.end or not stretch.reader.whole
        self._wanted.popleft()
        return self._ask_next()

    def _ask_next(self) -> Collection | None:
        if not self._wanted:
            return self._finish(DAMAGED if self._damaged else COMPLETE)
        self._tries = 0
        self._ask()
        return self._under_way

    def _ask_again(self) -> Collection | None:
        if self._tries >= _TRIES:
            return self._finish(UNANSWERED)
        self._ask()
        return None

    def _ask(self) -> None:
        if self._listed is None:
            stretch = self._wanted[0]
            request = f"read {stretch.segment} {stretch.offset} {stretch.end}"
        else:
            request, self._listed = "list", []
        self._tag, self._tries, self._heard_at = self._tag + 1, self._tries + 1, time.monotonic()
        self._send(transfer_line(self._tag, request))

    def _finish(self, state: str) -> Collection | None:
        finished, self._under_way = self._under_way, None
        return finished and replace(finished, state=state)


def read_answer(line: bytes) -> tuple[int, str, list[str]] | None:
    """The tag, kind and words of a line about the journal, or None for any other line."""
    try:
        return read_transfer_line(line) if MARKER.encode() in line else None
    except ValueError:
        return None
