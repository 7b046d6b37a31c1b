"""From a workbook or a text file to rows of cells."""

import csv
import io
import re
import unicodedata
import warnings
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple
from zipfile import BadZipFile, ZipFile

from mindreader.errors import UserError
from mindreader.text import listed, printable

MAX_BYTES = 32 << 20
MAX_LINE = 1 << 20
MAX_ROWS = 500_000
MAX_CELLS = 5_000_000
MAX_PRESSES = 2_000_000

# Those that spreadsheets write. Given every encoding, a short file is taken for an exotic one.
_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-32 cp874 cp932 cp949 gb18030 big5"
_ENCODINGS += " cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257"
_HEAD_BYTES = 1 << 16
_ZIP = b"PK\x03\x04"
_LOG_SIGNATURES = (b"SQLite format 3\0", b"\x1f\x8b\x08", b"BZh", b"\xfd7zXZ\0")
_RECORD = re.compile(rb"MR\d[^*]{20,2000}+\*[0-9a-f]{8}")  # whole or not: the log's own reader judges that
_LINK = re.compile(rb"MG\d{1,4}\.[\w-]{20}")
_DELIMITERS = "\t;|,"
_TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d\u2010\u2013\u2014\u2212", "''\"\"----", "\u200b\ufe0f\ufeff")
_NOT_A_ROW = re.compile(r'#\s|"?sep=|"?\{"+ImportId')  # a comment, Excel's hint, or Qualtrics's third row of headings


class Row(NamedTuple):
    number: int
    cells: list[str]


class Number(str):
    """A cell that a workbook holds as a number, and so without any zeros that were typed in front."""


def too_large(name: str, limit: str) -> UserError:
    return UserError(f"{name} is too large for a table of presses, at over {limit}: check the file, or split it.")


def kind_of(path: Path) -> Literal["log", "links", "presses"]:
    """By its bytes. An archive and a compressed file are logs, and a pipe cannot be looked at."""
    data = b""
    with suppress(OSError, BadZipFile, zlib.error, EOFError, RuntimeError):  # whoever reads it says what is wrong
        if path.is_file():
            with path.open("rb") as file:
                data = file.read(_HEAD_BYTES)
                if data.startswith(_ZIP) or not _RECORD.search(data):  # a log may be huge
                    data += file.read(MAX_BYTES - len(data))
        if data.startswith(_ZIP):
            book = ZipFile(io.BytesIO(data))
            data = b"".join(map(book.read, book.infolist())) if _unpacked_size(book) <= MAX_BYTES else b""
    if data.startswith(_LOG_SIGNATURES) or path.suffix == ".sqlite" or _RECORD.search(data.translate(None, b"\0\r\n")):
        return "log"
    return "links" if _LINK.search(data.replace(b"\0", b"")) else "presses"


def read_sheets(path: Path, wanted: str | None = None) -> dict[str, list[Row]]:
    """The rows that have anything in them, in each sheet or the one that is wanted. A text file is one with no name."""
    name = printable(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UserError(f"{name} cannot be read ({error.strerror}): check its path and permissions.") from error
    if len(data) > MAX_BYTES:
        raise too_large(name, f"{MAX_BYTES >> 20} MB")
    if not data.startswith(_ZIP):
        if wanted:
            raise UserError(f"{name} is not a workbook, and has no sheets: leave out --sheet.")
        return {"": _filled(_text(data, name), name)}
    sheets = _workbook(data, name)
    if kept := {title: rows for title, rows in sheets.items() if (wanted or title).casefold() == title.casefold()}:
        return kept
    raise UserError(f"{name} has no sheet of that name: give {printable(listed(list(map(repr, sheets)), 20, 'or'))}.")


def tidy(cell: str) -> str:
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell).translate(_TYPOGRAPHY)
    return (cell[1:] if cell.startswith('="') else cell).strip().strip("\"'")  # ="0110" and '0110 keep a cell as text


def _workbook(data: bytes, name: str) -> dict[str, list[Row]]:
    from openpyxl import load_workbook  # slow to import

    sheets = {}
    try:
        if _unpacked_size(ZipFile(io.BytesIO(data))) > MAX_BYTES:
            raise too_large(name, f"{MAX_BYTES >> 20} MB unpacked")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which do not matter here
            for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some programs write them wrongly
                if sheet.sheet_state == "visible":
                    rows = (list(map(_value, row)) for row in sheet.iter_rows(values_only=True))
                    sheets[sheet.title] = _filled(enumerate(rows, 1), name)
    except UserError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise UserError(f"{name} is not a text file or a whole .xlsx workbook; save it as CSV or .xlsx.") from error
    return sheets


def _unpacked_size(book: ZipFile) -> int:
    return sum(part.file_size for part in book.infolist())


def _value(value: object) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool) and value == int(value):
        return Number(int(value)) if abs(value) < 1e15 else f"{value:E}"  # a spreadsheet keeps 15 digits
    return "" if value is None else tidy(str(value))


def _text(data: bytes, name: str) -> Iterator[tuple[int, list[str]]]:
    from chardet import detect  # slow to import

    encoding = detect(data, include_encodings=_ENCODINGS.split(), max_bytes=MAX_BYTES)["encoding"]
    if encoding is None:
        raise UserError(f"{name} is not a text file or an .xlsx workbook; save it as CSV or .xlsx.")
    text = unicodedata.normalize("NFKC", data.decode(encoding, "replace"))
    lines = ["" if _NOT_A_ROW.match(line) else line for line in text.splitlines()]
    if len(lines) > MAX_ROWS:
        raise too_large(name, f"{MAX_ROWS:,} rows")
    if any(len(line) > MAX_LINE for line in lines):
        raise too_large(name, "a megabyte on one line")
    # The delimiter is the one on the most lines. csv.Sniffer is misled by titles, and by lines of unequal length.
    sample = [re.sub(r'"[^"]*"', "x", line) for line in lines[:1000]]
    delimiter = max(_DELIMITERS, key=lambda mark: sum(mark in line.strip() for line in sample))
    if text.count(delimiter) > MAX_CELLS:
        raise too_large(name, f"{MAX_CELLS:,} cells")

    csv.field_size_limit(max(MAX_BYTES, csv.field_size_limit()))  # one cell may hold a very long record
    reader = csv.reader((f"{line}\n" for line in [*lines, ""]), delimiter=delimiter, skipinitialspace=True)
    number = 1
    for cells in reader:
        if cells and reader.line_num > len(lines):
            raise UserError(f"{name} line {number} opens a quotation mark that is never closed; close or remove it.")
        yield number, list(map(tidy, cells))
        number = reader.line_num + 1


def _filled(rows: Iterable[tuple[int, list[str]]], name: str) -> list[Row]:
    """The rows that are not empty, each up to its last cell that is not."""
    filled, count = [], 0
    for number, cells in rows:
        count += len(cells) + 1
        if count > MAX_CELLS:
            raise too_large(name, f"{MAX_CELLS:,} cells")
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            filled.append(Row(number, cells))
    return filled
