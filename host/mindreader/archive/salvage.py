"""Reading what is left of a damaged archive.

SQLite gives up at the first bad page, and cannot reach the pages below it. But each line is stored verbatim and has a
checksum, so the file's bytes are searched instead. https://www.sqlite.org/fileformat2.html describes what lies around.
"""

import logging
import re
import struct
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from mindreader.archive.connection import companions, has_content
from mindreader.archive.logs import Logs
from mindreader.archive.sorting import SortedLogs
from mindreader.archive.store import Archive, ArchiveError, archive_path
from mindreader.logs.lines import Line, Scanner
from mindreader_core.records import MARKER

_PAGE = 4096
_LONGEST_IN_PAGE = 1002  # a longer row keeps only its start in the page, and the number of the page that has the rest
_START_IN_PAGE = 489

# A row of `lines`, up to its text: the header's size, the six columns' types, and then the boot and the sequence.
_ROW = re.compile(
    rb"[\x07\x08][\x01-\x04\x09][\x01-\x06\x09]([\x81-\xff]?[\0-\x7f])([\x0d-\x7f])"
    rb"([\0\x04\x05\x07])[\x08\x09].{0,12}?(?=%b )" % MARKER.encode(),
    re.DOTALL,
)
_TIME_BYTES = {0: 0, 4: 4, 5: 6, 7: 8}  # by type: none, a whole number of two sizes, or a float

_log = logging.getLogger(__name__)


def open_archive(path: Path, source: str = "") -> Logs:
    """Opens an archive to be read. If it is damaged, warns and gives what can be salvaged."""
    if not is_damaged(path):
        return Archive(path, create=False, source=source)
    remedy = "`mindreader archive --repair` keeps" if path == archive_path() else "a backup may have more than"
    _log.warning("%s is damaged, so only its intact lines are read: %s those.", path, remedy)
    intact = salvage(path, source)
    if not intact.boxes():
        intact.close()
        raise ArchiveError("damaged", f"{path} has no intact lines: use a backup.")
    return intact


def is_damaged(path: Path) -> bool:
    try:
        with Archive(path, create=False) as archive:
            archive.check()
    except ArchiveError as error:
        if error.cause == "damaged":
            return True
        raise
    return False


def salvage(path: Path, source: str = "") -> Logs:
    """The intact lines of a damaged archive, which is left as it is."""
    intact = SortedLogs()
    for lines in _salvaged_lines(path):
        intact.add_archived(sorted(lines, key=lambda line: line.key), source)
    with suppress(ArchiveError), Archive(path, create=False) as archive:
        intact.marks = archive.repairs()
        intact.heard = archive.heartbeats()
    return intact


def _salvaged_lines(path: Path) -> Iterator[list[Line]]:
    """Some lines at a time, with repeats. Those found outside a row have no time of arrival."""
    with path.open("rb", buffering=0) as file:

        def page(number: int) -> bytes:
            with suppress(OSError):  # a bad sector
                file.seek(max(0, number - 1) * _PAGE)
                return file.read(_PAGE)
            return b""

        wal = companions(path)[0]
        pages = map(page, range(1, path.stat().st_size // _PAGE + 2))
        for data in chain(pages, [wal.read_bytes()] if has_content(wal) else []):
            rows = [line for start in _ROW.finditer(data) for line in _read_row(start, page)]
            yield rows
            if len(rows) < data.count(MARKER.encode()):
                texts = {line.text for line in rows}
                yield [line for line in Scanner().scan(data) if line.text not in texts]


def _read_row(start: re.Match[bytes], page: Callable[[int], bytes]) -> Iterator[Line]:
    """The row's line, if it is intact."""
    text_type, (kind_type,), (time_type,) = start.groups()
    text_end = len(start[0]) + (sum((byte & 0x7F) << 7 * n for n, byte in enumerate(text_type[::-1])) - 13) // 2
    time_start = text_end + (kind_type - 13) // 2
    size = time_start + _TIME_BYTES[time_type]
    row = start.string[start.start() : start.start() + size]
    if size > _LONGEST_IN_PAGE:
        row = row[:_START_IN_PAGE] + page(int.from_bytes(row[_START_IN_PAGE:][:4]))[4:]
    time = row[time_start:size]
    arrived = struct.unpack(">d", time)[0] if len(time) == 8 else int.from_bytes(time)
    return Scanner().scan(row[len(start[0]) : text_end], arrived if 0 < arrived < 2**32 else None)
