"""A log's line read with no types, for a test that looks at one field."""

from typing import NamedTuple

from mindreader_core.checksum import parse_fields, verify
from mindreader_core.records import MARKER


class Record(NamedTuple):
    box: str
    boot: str
    sequence: int
    uptime: str
    kind: str
    fields: dict[str, str]


def decode(line: bytes) -> Record:
    """The record in a line that has no ending. Raises ValueError if it is not an intact one."""
    marker, box, boot, sequence, uptime, kind, *fields = verify(line).split(" ")
    if marker != MARKER:
        raise ValueError("not a record of this format")
    return Record(box, boot, int(sequence), uptime, kind, parse_fields(fields))
