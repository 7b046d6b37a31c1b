"""Finding intact records among whatever else a port or a file holds.

A record is known by its marker and its checksum alone. So it does not matter what comes before it on its line (a
timestamp, a prompt, half a line that a power cut ended), what comes after, or how lines end.
"""

import re
from binascii import hexlify
from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

from mindreader_core.records import FORMAT, MAX_LINE

_WORD = rb" [^ ]{1,%d}+" % MAX_LINE
_PRINTABLE = bytes(range(32, 127))
_CANDIDATE = re.compile(rb"MR(\d{1,4})[ \t][\t -)+-~]{1,%d}+\*[0-9a-f]{8}" % MAX_LINE)
# A record of this format, if it is printable too. The archive could not hold a sequence number of more digits.
RECORD = re.compile(rb"MR%d%s \d{1,18}%s [^*]{0,%d}+(?<= )\*[0-9a-f]{8}" % (FORMAT, _WORD * 2, _WORD * 2, MAX_LINE))

Key = tuple[str, str, int]  # box, boot and sequence: an honest box never gives one key to two different lines


class Line(NamedTuple):
    """A record with only its first words read: all that it takes to file it."""

    box: str
    boot: str
    sequence: int
    kind: str
    text: bytes  # as the box wrote it, without its ending
    arrived: float | None = None  # in Unix time, if a host of ours saw it come

    @property
    def key(self) -> Key:
        return self.box, self.boot, self.sequence


class Scanner:
    """Reads one stream, a line or many at a time."""

    def __init__(self) -> None:
        self.found = 0
        self.newer_format: int | None = None  # of an intact record
        self.claimed_format: int | None = None  # of something that only looks like one

    def scan(self, data: bytes, arrived: float | None = None) -> Iterator[Line]:
        position = 0
        while match := _CANDIDATE.search(data, position):
            if line := self._read(match[0], int(match[1]), arrived):
                self.found += 1
                position = match.end()
                yield line
            else:
                position = match.start() + 1  # an intact record may begin inside it

    def _read(self, text: bytes, version: int, arrived: float | None) -> Line | None:
        if version > FORMAT:
            self.claimed_format = version
        if not (intact(text) or intact(text := b" ".join(text.split()))):  # an editor may have lined it up in columns
            return None
        if version > FORMAT:
            self.newer_format = version
        return read_line(text, arrived) if RECORD.fullmatch(text) and printable(text) else None


def read_line(text: bytes, arrived: float | None = None) -> Line:
    """Reads the first words of a line that is known to be a record."""
    _, box, boot, sequence, _, kind, _ = text.decode().split(" ", 6)
    return Line(box, boot, int(sequence), kind, text, arrived)


def printable(text: bytes) -> bool:
    return not text.translate(None, _PRINTABLE)


def intact(text: bytes) -> bool:
    """Whether a line ends with its own checksum."""
    return text[-10:] == b" *" + hexlify(sha256(text[:-10]).digest()[:4])


def all_intact(records: list[bytes]) -> bool:
    """As `intact` for each, but quicker. They must have the shape of a RECORD."""
    checksums = hexlify(b"".join([sha256(text[:-10]).digest()[:4] for text in records]))
    return checksums == b"".join([text[-8:] for text in records])


def newer_format_message(subject: str, version: int) -> str:
    return f"{subject} has log format {version}, and this mindreader reads format {FORMAT}: upgrade mindreader."
