"""Writing to the archive from a live box, which cannot be made to wait. What cannot be written yet is kept."""

import logging
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

from mindreader.archive.connection import mention_unarchived, rescue_folders, unarchived_path
from mindreader.archive.inspector import Inspector
from mindreader.archive.logs import Heartbeat
from mindreader.archive.store import Archive, ArchiveError
from mindreader.atomic import write_whole
from mindreader.logs.lines import Key, Line
from mindreader_core.records import LINE_END, MAX_LINE

T = TypeVar("T")

BACKLOG_LINES = 100_000  # some ten days in a museum
_BATCH = 500
_TIMEOUT = 0.02
_LAST_TIMEOUT = 2.0
_RETRY_SECONDS = 1.0
_HEARTBEAT_SECONDS = 900
_RECENT_SECONDS = 600  # longer than it takes to move an archive to a slow memory stick
_RECENT_LINES = 1000  # more than a box sends in that time

_log = logging.getLogger(__name__)


class Recorder:
    """Writes to whichever archive is at `path`: if that is moved away, it is left whole and a new one is started."""

    def __init__(self, path: Path) -> None:
        self._failure: ArchiveError | None = None
        self._inspector = Inspector(path)
        self._recent: deque[tuple[float, Line]] = deque(maxlen=_RECENT_LINES)  # with when each was written
        self._path = path
        self._archive: Archive | None = None
        self._tried_at = 0.0
        self._dropped = 0
        self._last_beat = ("", 0)
        self._sync = self._unconsolidated = False
        # Waiting to be written.
        self._lines: dict[Key, list[Line]] = {}
        self._chatter: deque[tuple[bytes, float]] = deque(maxlen=1000)
        self._heartbeats: list[Heartbeat] = []
        self.read(Archive.boxes)  # so that trouble shows at once
        mention_unarchived(path.parent)

    @property
    def trouble(self) -> ArchiveError | None:
        """Why lines are waiting in memory; or else damage that has not stopped them from being written."""
        return self._failure or self._inspector.damage

    @property
    def writable(self) -> bool:
        return self._failure is None

    @property
    def drained(self) -> bool:
        """Whether the archive has every line."""
        return self.writable and not self._lines

    def add_line(self, line: Line) -> bool:
        """False if it is kept already, or cannot be."""
        waiting = any(line.text == other.text for other in self._lines.get(line.key, ()))
        if waiting or self.read(lambda archive: archive.has(line)):
            return False
        if len(self._lines) >= BACKLOG_LINES:
            self._dropped += 1
            return False
        self._lines.setdefault(line.key, []).append(line)
        self._sync |= line.kind == "status"  # between games, when nobody is waiting for the screen
        return True

    def add_chatter(self, text: bytes, arrived: float) -> None:
        self._chatter.append((text.rstrip(b"\r\n")[: 4 * MAX_LINE], arrived))

    def add_heartbeat(self, box: str, now: float) -> None:
        """Call it at any time while the box is connected. One is kept for each quarter of an hour."""
        if self._last_beat != (beat := (box, int(now // _HEARTBEAT_SECONDS))):
            self._last_beat = beat
            self._heartbeats.append((box, int(now)))

    def read(self, query: Callable[[Archive], T]) -> T | None:
        """None if the archive cannot be used."""
        if not (self._archive or self._may_try()):
            return None
        try:
            return query(self._opened(_TIMEOUT))
        except ArchiveError as error:
            self._fail(error)
            return None

    def flush(self) -> None:
        """Takes a few milliseconds at most, so a long backlog takes many calls."""
        self._follow_move()
        if self._may_try() and (self._failure or self._has_unwritten()):
            self._write(_TIMEOUT)
        elif self._unconsolidated and self._archive:  # in a lull, so that a plain copy has every finished game
            self._unconsolidated = False
            with suppress(ArchiveError):  # the lines are safe either way
                self._archive.consolidate()

    def close(self) -> str | None:
        """Makes a last try. If lines are left, says what became of them."""
        self._inspector.finish(_LAST_TIMEOUT)
        if self._inspector.damage:
            _log.warning("%s", self._inspector.damage)  # a short run may have ended before it was found
        self._disconnect()
        self._sync = True
        while self._has_unwritten() and self._write(_LAST_TIMEOUT):
            pass
        self._disconnect()
        texts = [line.text + LINE_END for line in chain(*self._lines.values())]
        self._lines = {}
        lost = f"{self._dropped:,} lines were lost while the archive could not take them. " if self._dropped else ""
        if not texts:
            return lost.strip() or None
        for folder in rescue_folders(self._path.parent):
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                write_whole(rescue := unarchived_path(folder, ".log"), b"".join(texts))
                remedy = f"add them later with `mindreader import {rescue}`"
                return f"{lost}{len(texts):,} lines could not be archived: {remedy}."
        return f"{len(texts) + self._dropped:,} lines could not be saved. {self.trouble}"

    def _has_unwritten(self) -> bool:
        return bool(self._lines or self._chatter or self._heartbeats)

    def _write(self, timeout: float) -> bool:
        keys = list(islice(self._lines, _BATCH))
        try:
            archive = self._opened(timeout)
            with archive.writing(sync=self._sync):
                archive.add(line for key in keys for line in self._lines[key])
                archive.add_chatter(self._chatter)
                archive.add_heartbeats(self._heartbeats)
        except ArchiveError as error:
            self._fail(error)
            return False
        self._unconsolidated |= self._sync
        self._failure, self._sync = None, False
        self._recent.extend((time.monotonic(), line) for key in keys for line in self._lines.pop(key))
        self._chatter.clear()
        self._heartbeats.clear()
        return True

    def _opened(self, timeout: float) -> Archive:
        self._archive = self._archive or Archive(self._path, timeout)
        return self._archive

    def _may_try(self) -> bool:
        return not self._failure or time.monotonic() - self._tried_at >= _RETRY_SECONDS

    def _fail(self, error: ArchiveError) -> None:
        self._failure, self._tried_at = error.with_traceback(None), time.monotonic()

    def _follow_move(self) -> None:
        """Lets go of an archive that has been moved or deleted, after completing it from its -wal file."""
        old = self._archive
        if not old or old.is_at(self._path):
            return
        self._inspector.finish(0)
        whole = False
        with suppress(ArchiveError, OSError):
            whole = old.consolidate() and any(map(old.is_at, self._path.parent.iterdir()))
        old.close()
        self._archive, self._failure, self._sync = None, None, True
        self._inspector = Inspector(self._path)
        _log.warning("The archive was moved away. Logging carries on in %s.", self._path)
        # A move to another disk is a copy, as is a repair, and lacks whatever was written after it began.
        if self.read(Archive.boxes) or not whole:
            for written, line in self._recent:
                if time.monotonic() - written < _RECENT_SECONDS:
                    self._lines.setdefault(line.key, []).append(line)
        self._recent.clear()
        mention_unarchived(self._path.parent)

    def _disconnect(self) -> None:
        self._follow_move()
        if self._archive:
            self._archive.close()
        self._archive = None
