"""A line of the log, as the box writes it. docs/formats.md is the reference.

    MR1 e66038b7134a2c2f 12-9f3a21c4 42 61.344 seal game=3 round=7 commit=5d41...c592 *1a2b3c4d
    marker, box, boot, sequence number, uptime, kind, fields, checksum

A line is printable ASCII, at most MAX_LINE bytes. Readers skip kinds and fields that they do not know.
"""

from .checksum import protect

FORMAT = 1
MARKER = f"MR{FORMAT}"
MAX_LINE = 1200
LINE_END = b"\r\n"

SIDES = "LR"  # how a move of matching pennies is written
REPLAY_REQUEST = b"?"  # sent to a box, it asks for the previous and current game again


def encode(box: str, boot: str, sequence: int, uptime: str, entry: str) -> bytes:
    """One line, without its ending. `entry` is the kind and then the fields."""
    return protect(f"{MARKER} {box} {boot} {sequence} {uptime} {entry}")


def as_value(text: str) -> str:
    """Free text made fit for a field: one short word of printable ASCII."""
    return "".join(char if "!" <= char <= "~" and char != "*" else "_" for char in text[:200])
