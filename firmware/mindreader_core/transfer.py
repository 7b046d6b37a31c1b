"""How a host collects the journal: it asks what runs there are, and then for the bytes of those that it lacks.

    MJ1 7 list *checksum                     MJ1 7 run SEGMENT START END BOOT FIRST LAST, ... then MJ1 7 done LINES
    MJ1 8 read SEGMENT START END *checksum   MJ1 8 data OFFSET BASE64, ... then MJ1 8 done LINES

The number is the host's, to tell one answer from another. Every line has a checksum, so port chatter asks for nothing.
No request changes anything, and the journal holds no game that is still being played.
"""

import binascii

from .checksum import protect, verify
from .journal import MARKER, Journal
from .records import LINE_END

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_CHUNK = 240  # bytes to a line, which then takes a few milliseconds to make


def transfer_line(tag: int, text: str) -> bytes:
    """A request, or a line of the answer to one."""
    return protect(f"{MARKER} {tag} {text}") + LINE_END


def read_transfer_line(line: bytes) -> tuple[int, str, list[str]]:
    """Its tag, its kind and the other words, whatever comes before it. Raises ValueError if it is not one."""
    words = verify(line[max(0, line.find(MARKER.encode())) :].rstrip()).split(" ")
    if len(words) < 3 or words[0] != MARKER:
        raise ValueError("not a line of a transfer")
    return int(words[1]), words[2], words[3:]


class JournalSender:
    """Answers the latest request, a line at a time."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._answer: Iterator[str] | None = None
        self._tag = 0
        self._lines = 0

    def ask(self, tag: int, kind: str, words: list[str]) -> None:
        """Raises ValueError if it is not a request for the journal."""
        if kind == "list":
            self._answer = self._list()
        elif kind == "read":
            segment, start, end = (int(word) for word in words)
            self._answer = self._read(segment, max(0, start), end)
        else:
            raise ValueError("no such request")
        self._tag, self._lines = tag, 0

    def next_line(self) -> bytes | None:
        if self._answer is None:
            return None
        try:
            text = next(self._answer)
            self._lines += 1
        except (StopIteration, OSError):
            text, self._answer = f"done {self._lines}", None
        return transfer_line(self._tag, text)

    def _list(self) -> "Iterator[str]":
        for segment in self._journal.files.numbers():
            for run in self._journal.runs(segment):
                yield f"run {segment} {run.start} {run.end} {run.boot} {run.first} {run.last}"

    def _read(self, segment: int, offset: int, end: int) -> "Iterator[str]":
        files = self._journal.files
        end = min(end, files.size(segment))
        while offset < end and (data := files.read(segment, offset, min(_CHUNK, end - offset))):
            yield f"data {offset} {binascii.b2a_base64(data).decode().strip()}"
            offset += len(data)
