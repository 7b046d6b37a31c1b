"""Finding the records in a terminal's capture, which may have wrapped them or put its own timestamps inside them.

A wrap or a stamp may have swallowed a space, or may have come in the middle of a word. Each reading is tried, and the
checksum decides.
"""

import re
from collections.abc import Iterator
from itertools import islice, product

from mindreader.logs.lines import RECORD, Scanner, all_intact, intact, printable
from mindreader_core.records import FORMAT, MAX_LINE

LONGEST_RECORD = 8 * MAX_LINE  # as captured
LONGEST_PREFIX = 200  # what a terminal puts before a record on its row

_MOST_READINGS = 256

_DATE = rb"\d{4}[-/]\d\d[-/]\d\d[T ]|\d\d[-/.]\d\d[-/.]\d{4},? |[A-Z][a-z]{2} [ \d]\d "
_BARE = rb"(?:%s)?\d\d:\d\d:\d\d(?:[.,:]\d{1,9})?(?:Z|[+-]\d\d:?\d\d| ?[AP]M)?" % _DATE
_BRACKETED = rb"[\[(<][^\])>=\n]{1,48}[\])>]"
_BREAK = re.compile(rb"\n|(?:%s|%s)(?::| ?(?:->|>|\|))?" % (_BRACKETED, _BARE))
_GAP = rb"(?:(?:%s) ?){0,3}" % _BREAK.pattern
_MARKER = rb"M%sR%s%d" % (_GAP, _GAP, FORMAT)
_ANY = rb"(?:[^*M]|(?!%s)M)" % _MARKER
_BROKEN = re.compile(rb"%s%s{1,%d}+\*%s{0,%d}+" % (_MARKER, _ANY, LONGEST_RECORD, _ANY, LONGEST_PREFIX))
_NEW_WORD = re.compile(rb"[a-z_]+=|\*")


def find_records(capture: bytes, scanner: Scanner) -> list[bytes]:
    """Each intact record, as the box wrote it. The scanner counts them, and notes any of a newer format."""
    found = RECORD.findall(capture)
    if len(found) == capture.count(b"*") and all_intact(found) and printable(b"".join(found)):
        scanner.found += len(found)
        return found
    rows = b"\n".join(capture.splitlines())
    return [line.text for line in scanner.scan(_BROKEN.sub(_mended, rows))]


def _mended(match: re.Match[bytes]) -> bytes:
    before = match.string[max(0, match.start() - LONGEST_PREFIX) : match.start()]
    prefix = len(before.rpartition(b"\n")[2])
    first, *rows = match[0].split(b"\n")
    # Whatever stands before the record on its first row may stand before each of the others too.
    for text in dict.fromkeys([match[0], b"\n".join([first] + [row[prefix:] for row in rows])]):
        for reading in islice(_readings(text), _MOST_READINGS):
            if intact(reading):
                return reading + b"\n"
    return match[0]


def _readings(text: bytes) -> Iterator[bytes]:
    pieces = [b" ".join(words) for piece in _BREAK.split(text) if (words := piece.split())]
    choices: list[tuple[bytes, ...]] = [(pieces[0],)]
    in_fields = b"=" in pieces[0]
    for number, piece in enumerate(pieces[1:], 1):
        may_be_spaced = not in_fields or _NEW_WORD.match(b"".join(pieces[number : number + 3]))
        choices.append((piece, b" " + piece) if may_be_spaced else (piece,))
        in_fields |= b"=" in piece
    for chosen in product(*choices):
        reading = b"".join(chosen)
        yield reading[: reading.find(b"*") + 9]
