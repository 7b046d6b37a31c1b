"""The log's codec, for the box that writes and the host that reads. docs/formats.md is its reference.

    MR1 e66038b7134a2c2f 12-9f3a21c4 42 61.344 seal game=3 round=7 commit=5d41...c592 *1a2b3c4d
    marker, box, boot, sequence number, uptime, kind, fields, checksum

A line is printable ASCII, at most MAX_LINE bytes. Readers skip kinds and fields that they do not know.
"""

from .checksum import parse_fields, protect, verify

FORMAT = 1
MARKER = f"MR{FORMAT}"
MAX_LINE = 1200
LINE_END = b"\r\n"

SIDES = "LR"  # how a move of matching pennies is written
REPLAY_REQUEST = b"?"  # sent to a box, it asks for the previous and current game again


class Record:
    def __init__(self, box: str, boot: str, sequence: int, uptime: str, kind: str, fields: dict[str, str]) -> None:
        self.box = box
        self.boot = boot
        self.sequence = sequence
        self.uptime = uptime
        self.kind = kind
        self.fields = fields


def encode(box: str, boot: str, sequence: int, uptime: str, entry: str) -> bytes:
    """One line, without its ending. `entry` is the kind and then the fields."""
    return protect(f"{MARKER} {box} {boot} {sequence} {uptime} {entry}")


def decode(line: bytes) -> Record:
    """The record in a line that has no ending. Raises ValueError if it is not an intact one of this format."""
    words = verify(line).split(" ")
    if len(words) < 6 or words[0] != MARKER or not words[3].isdigit():
        raise ValueError("not a record of this format")
    return Record(words[1], words[2], int(words[3]), words[4], words[5], parse_fields(words[6:]))


def as_value(text: str) -> str:
    """Free text made fit for a field: one short word of printable ASCII."""
    return "".join(char if "!" <= char <= "~" and char != "*" else "_" for char in text[:200])
