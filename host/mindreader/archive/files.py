"""A saved log's lines, however it was saved."""

import bz2
import gzip
import io
import logging
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from typing import BinaryIO, cast

from mindreader.errors import UserError
from mindreader.logs.captures import LONGEST_PREFIX, LONGEST_RECORD, find_records
from mindreader.logs.lines import Scanner, newer_format_message

_CHUNK = 1 << 16
_LONGEST_LINE = 1 << 20
_LONGEST_CHATTER = 32 << 20

_MARKER = re.compile(rb"MR\d")
_HEX_MARKER = re.compile(rb"4d(?:\W|0x){0,4}52(?:\W|0x){0,4}31(?:\W|0x){0,4}20", re.IGNORECASE)
_COLOURS = re.compile(rb"\x1b\[[0-9;?]*[A-Za-z]")
_NO_BREAK_SPACE = re.compile(rb"\xc2?\xa0")

_MOSTLY = 2  # times as many records begun as found
_IN_HEX = ", since it was saved in hex: set the terminal to save plain text, or capture with `mindreader log`"
_IN_PIECES = (
    ", since its lines are in pieces: turn off the terminal's timestamps and close any second program that reads the "
    "port, or capture with `mindreader log`"
)

_log = logging.getLogger(__name__)

_ZIP = b"PK\x03\x04"
_UNPACKERS: dict[bytes, Callable[[BinaryIO], io.BufferedIOBase]] = {
    b"\x1f\x8b\x08": lambda file: gzip.GzipFile(fileobj=file),
    b"BZh": bz2.BZ2File,
    b"\xfd7zXZ\0": lzma.LZMAFile,
}


def read_texts(file: BinaryIO, name: str) -> Iterator[list[bytes]]:
    """Every intact record, in order and many at a time. Raises UserError for a file that is no log of ours."""
    scanner = Scanner()
    unfinished = head = b""
    begun = 0  # records, intact or not
    chatter = unended = 0  # bytes since the last record, and since the last record or line ending
    for chunk in _chunks(file, name):
        found, head = scanner.found, head if len(head) >= _CHUNK else head + chunk
        finished, unfinished = _split(_plain(unfinished + chunk))
        yield find_records(finished, scanner)
        begun += finished.count(b"MR1 ")

        chatter = 0 if scanner.found > found else chatter + len(chunk)
        unended = 0 if not chatter or b"\n" in chunk or b"\r" in chunk else unended + len(chunk) - chunk.count(0)
        if unended > _LONGEST_LINE:
            raise UserError(f"{name} has a line of over a megabyte, so it is not a box's log: check the file.")
        if chatter > _LONGEST_CHATTER:
            raise UserError(f"{name} runs for {chatter >> 20} MB without a record: check that it is a box's log.")
        if scanner.newer_format or (scanner.claimed_format and not scanner.found and chatter > _LONGEST_LINE):
            break
    yield find_records(unfinished, scanner)
    if version := scanner.newer_format or (None if scanner.found else scanner.claimed_format):
        raise UserError(newer_format_message(name, version))
    cause = _IN_HEX if _HEX_MARKER.search(_plain(head)) else _IN_PIECES if begun or b"MR1 " in unfinished else ""
    if not scanner.found:
        raise UserError(
            f"{name} has no intact records{cause or ': give a log from a box, `play --log` or `simulate`'}."
        )
    if begun > _MOSTLY * (scanner.found + 1):
        _log.warning("%s has few intact records%s.", name, cause)


def _split(data: bytes) -> tuple[bytes, bytes]:
    """All before the last record, which may go on in the next chunk; and that record, with what stands before it."""
    markers = [match.start() for match in _MARKER.finditer(data, max(0, len(data) - LONGEST_RECORD))]
    end = markers[-1] if markers else len(data)
    return data[:end], data[max(end - LONGEST_PREFIX, data.rfind(b"*", 0, end) + 1) :]


def _plain(data: bytes) -> bytes:
    """Records are ASCII, so without its zero bytes any UTF-16 or UTF-32 is too, even when appended to UTF-8."""
    data = data.replace(b"\0", b"")
    return data if data.isascii() and b"\x1b" not in data else _NO_BREAK_SPACE.sub(b" ", _COLOURS.sub(b"", data))


def _chunks(file: BinaryIO, name: str) -> Iterator[bytes]:
    packed = io.BufferedReader(cast(io.RawIOBase, file))  # to look at its first bytes, since a pipe cannot seek
    head = packed.peek(8)
    stream = next((unpack(packed) for magic, unpack in _UNPACKERS.items() if head.startswith(magic)), packed)
    try:
        if head.startswith(_ZIP):
            raise UserError(f"{name} is a zip file: unpack it, and give the logs inside.")
        while chunk := stream.read1(_CHUNK):
            yield chunk
    except EOFError:
        return  # a compressed capture that was cut short is a log that stops mid-line
    except (OSError, zlib.error, lzma.LZMAError) as error:
        raise UserError(f"{name} cannot be read to its end ({error}): use another copy of it.") from error
    finally:
        packed.detach()  # the file is the caller's to close
