"""Logs as people save them."""

import bz2
import gzip
import io
import lzma
import textwrap
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindreader.archive.files import read_texts
from mindreader.errors import UserError
from mindreader.logs.events import parse_event
from mindreader.logs.lines import Scanner
from mindreader_core.checksum import protect
from testkit.logs import honest_log
from testkit.records import decode

LINES = [line.strip() for line in honest_log(2)]
CLEAN = b"\r\n".join(LINES) + b"\r\n"
TEXT = CLEAN.decode()
PUTTY = b"=~=~=~=~=~=~=~=~=~=~=~= PuTTY log 2025.03.18 10:02:11 =~=~=~=~=~=~=~=~=~=~=~=\r\n"
BANNER = b'MicroPython v1.25.0 on 2025-04-15; Raspberry Pi Pico with RP2040\r\nType "help()" for more.\r\n>>> '


def each(template):
    return b"".join(template % line for line in LINES)


def rows(width, prefix=b""):
    """As a terminal shows the log, and as `tmux capture-pane` then gives it: with no space at the end of a row."""
    pieces = (line[at : at + width] for line in LINES for at in range(0, len(line), width))
    return b"".join(prefix + piece.rstrip() + b"\n" for piece in pieces)


def stamped(stamp, every):
    """As a terminal that stamps each chunk that it receives."""
    return b"".join(stamp + CLEAN[at : at + every] for at in range(0, len(CLEAN), every))


SAVED = {
    "padded rows": b"".join(row.ljust(90) + b"\n" for row in rows(80).splitlines()),
    "quoted rows": rows(72, b"> "),
    "rows in the journal": rows(64, b"Mar 18 10:02:11 pi cat[311]: "),
    "word wrapped": "\n".join(textwrap.fill(line.decode(), 60, break_on_hyphens=False) for line in LINES).encode(),
    "lf": each(b"%s\n"),
    "cr": each(b"%s\r"),
    "cr cr lf": each(b"%s\r\r\n"),
    "no endings": each(b"%s"),
    "no last ending": CLEAN.strip(),
    "utf-8 bom": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + TEXT).encode("utf-16-be"),
    "utf-32": TEXT.encode("utf-32"),
    "utf-16 appended to utf-8": CLEAN[:1000] + TEXT[1000:].encode("utf-16-le"),
    "putty": PUTTY + CLEAN,
    "timestamps": each(b"[2025-03-18 10:02:11.123] %s\n"),
    "arduino monitor": each(b"10:02:11.123 -> %s\n"),
    "journal": each("Mär 18 10:02:11 pi cat[311]: %s\n".encode("latin-1")),
    "chatter": each(BANNER + b"%s\r\nAT+GCAP\r\nMR1 is the marker * \xff\xfe\r\n"),
    "colours": each(b"\x1b[32m%s\x1b[0m\n").replace(b"seal", b"\x1b[01;31m\x1b[Kseal\x1b[m\x1b[K"),
    "spreadsheet": each(b'"%s",,\n'),
    "json": each(b'{"line": "%s"}\n'),
    "columns": each(b"  %s \t\n").replace(b" ", b" \t"),
    "web page": each(b"%s\n").replace(b" ", "\N{NO-BREAK SPACE}".encode()),
    "wrapped": b"\r\n".join(line[at : at + 80] for line in LINES for at in range(0, len(line), 80)),
    "hole from a power cut": CLEAN[:500] + bytes(2 << 20) + CLEAN[500:],
    "half lines": b"".join(line[:60] + line + b"\n" for line in LINES),
    "gzip": gzip.compress(CLEAN),
    "gzip of utf-16": gzip.compress(TEXT.encode("utf-16")),
    "gzips joined": gzip.compress(CLEAN[:700]) + gzip.compress(CLEAN[700:]),
    "gzip never closed": gzip.compress(CLEAN)[:-8],
    "bzip2": bz2.compress(CLEAN, 1),
    "xz": lzma.compress(CLEAN),
}


class Stream(io.RawIOBase):
    """A pipe that gives these pieces, one a read."""

    def __init__(self, pieces):
        self._pieces, self._rest = iter(pieces), b""

    def readable(self):
        return True

    def readinto(self, buffer):
        piece = self._rest or next(self._pieces, b"")
        piece, self._rest = piece[: len(buffer)], piece[len(buffer) :]
        buffer[: len(piece)] = piece
        return len(piece)


def read(data):
    file = io.BytesIO(data) if isinstance(data, bytes) else io.BufferedReader(Stream(data))
    return [text for texts in read_texts(file, "saved.log") for text in texts]


@pytest.mark.parametrize("name", SAVED)
def test_gives_the_same_lines_as_a_clean_log(name):
    assert read(SAVED[name]) == LINES


@pytest.mark.parametrize("name", ["gzip", "utf-16", "colours", "wrapped", "web page"])
def test_a_pipe_may_deliver_a_byte_at_a_time(name):
    assert read(bytes([byte]) for byte in SAVED[name]) == LINES


def test_a_terminal_of_any_width():
    assert [width for width in range(20, 200) if read(rows(width)) != LINES] == []


@pytest.mark.parametrize(
    "stamp",
    [
        b"[10:00:06.222] ",
        b"[10:00:06.222]",
        b"\r\n[2025-03-18 10:02:11] ",
        b"10:02:11.123 -> ",
        b"2025-03-18T10:02:11.5Z ",
        b"<  12.345> ",
        b"\n[RX 10:02:11.123]: ",
    ],
)
def test_a_stamp_may_fall_anywhere_in_a_line(stamp):
    assert [every for every in range(40, 260, 7) if read(stamped(stamp, every)) != LINES] == []


def test_a_long_record_is_read_through_many_wraps():
    lines = [line.strip() for line in honest_log(2, default="oracle", memory="carried")]
    assert read(b"\n".join(line[at : at + 40].rstrip() for line in lines for at in range(0, len(line), 40))) == lines


def test_mending_does_not_let_a_damaged_record_through():
    assert read(rows(80).replace(b"round=2", b"round=7")) == [line for line in LINES if b"round=2" not in line]


def test_records_are_whole_across_the_chunks_of_a_long_file():
    assert read(SAVED["wrapped"] * 200) == read(SAVED["no endings"] * 200) == LINES * 200


def zipped():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("box.log", CLEAN)
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "has no intact records"),
        (PUTTY + BANNER, "has no intact records"),
        (CLEAN.replace(b"MR1", b"MR2"), "has log format 2"),
        (CLEAN + protect("MR12 anything at all"), "has log format 12"),
        (CLEAN + b"x" * (3 << 20), "a line of over a megabyte"),
        (zipped(), "is a zip file"),
        (gzip.compress(CLEAN)[:-8] + bytes(8), "cannot be read to its end"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_file_and_the_cause(data, message):
    with pytest.raises(UserError, match=f"saved.log .*{message}"):
        read(data)


@pytest.mark.parametrize("piece", [b"x", b"\0", b"y\n", b"MR1 ", b"MR2 a b *00000000\n"])
def test_an_endless_stream_is_refused(piece):
    with pytest.raises(UserError):
        read(iter(lambda: piece * (4096 // len(piece)), None))


def test_a_garbled_marker_is_not_a_newer_format():
    assert read(CLEAN.replace(LINES[5], LINES[5].replace(b"MR1", b"MR3"))) == LINES[:5] + LINES[6:]


PIECES = st.one_of(
    st.binary(max_size=30),
    st.sampled_from([b"MR1 ", b" *", b"\r\n", b"\x1f\x8b\x08", b"BZh9", b"\xfd7zXZ\0", b"\xff\xfe", b"\x1b["]),
    st.builds(lambda line, cut: line[:cut], st.sampled_from(LINES), st.integers(0, 150)),
    st.builds(protect, st.from_regex(r"MR[012]( [0-9a-z=]{0,20}){0,7}", fullmatch=True)),
)


@pytest.mark.slow
@given(st.lists(PIECES, max_size=12).map(b"".join))
def test_no_input_crashes_it_and_whatever_it_finds_decodes(data):
    try:
        lines = read(data)
    except UserError:
        return
    assert lines
    assert all(decode(line).sequence == parse_event(line).sequence for line in lines)


@given(st.lists(PIECES, max_size=6).map(b"".join), st.binary(max_size=50))
def test_no_junk_hides_an_intact_record(before, after):
    assert LINES[4] in [line.text for line in Scanner().scan(before + LINES[4] + after)]
