"""Small matters of text that every part meets."""

import codecs
import re
from collections.abc import Sequence

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def encoding_of(head: bytes) -> str:
    """The codec for a user's file that starts like this: Windows saves UTF-16, and UTF-8 with a BOM."""
    return "utf-16" if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], most: int = 10, joiner: str = "and") -> str:
    """As in "a, b and c". Past `most`, the rest are only counted."""
    *first, last = [*items[: most - 1], f"{len(items) - most + 1:,} more"] if len(items) > most else items or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def printable(text: str) -> str:
    """A user's text with its control characters, and a file name's bytes that are no characters, spelled out."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1].replace(r"\udc", r"\x"), text)


def aligned(table: Sequence[Sequence[str]]) -> str:
    """A table as plain text, with the first column to the left and the rest to the right."""
    from rich.cells import cell_len  # in a terminal, where Chinese takes two places a character

    first, *widths = (max(map(cell_len, column)) for column in zip(*table, strict=True))
    lines = ([label + " " * (first - cell_len(label)), *map(str.rjust, cells, widths)] for label, *cells in table)
    return "\n".join("  ".join(line).rstrip() for line in lines)
