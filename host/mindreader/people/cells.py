"""From a file to rows of cells: a workbook, CSV, or lines as people type them."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from charset_normalizer import from_bytes

from mindreader.errors import UserError
from mindreader.people.names import with_names_apart
from mindreader.people.symbols import Coding
from mindreader.text import printable

MAX_BYTES = 32 << 20
MAX_LINE = 1 << 20
MAX_ROWS = 500_000
MAX_CELLS = 5_000_000
MAX_PRESSES = 2_000_000

_ZIP = b"PK\x03\x04"
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]  # likeliest first: by its look, a short file misleads
_DELIMITERS = "\t;|,"
_EXACT_DIGITS = 15  # of a number in a spreadsheet

_TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d\u2010\u2013\u2014\u2212", "''\"\"----", "\u200b\ufe0f\ufeff")
_NOT_A_ROW = re.compile(r"""#\s|"?sep=|```|[\s,;|:]*[-=_]{3}[-=_\s,;|:]*$""")  # a comment, Excel's hint, or a rule
_CONSTRUCTOR = re.compile(r"\b(c|list|tensor|(np\.)?array)(?=\()")
_NEXT_LIST = re.compile(r"""(?<=\]),\s*(?=\[|["'][^"']*["']\s*:)""")


class SheetRow(NamedTuple):
    number: int
    cells: list[str]


class Number(str):
    """A cell that a workbook holds as a number, and so without any zeros that were typed in front."""


class TableFile:
    """A file's bytes, which are read once however many games they are tried as."""

    def __init__(self, path: Path) -> None:
        self.path, self.name = path, printable(str(path))
        try:
            with path.open("rb") as file:
                self._data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise UserError(
                f"{self.name} cannot be read ({error.strerror}): check its path and permissions."
            ) from error
        if len(self._data) > MAX_BYTES:
            raise too_large(self.name, f"{MAX_BYTES >> 20} MB")
        self._book = _workbook(self._data, self.name) if self._data.startswith(_ZIP) else None
        self._texts: dict[Coding, list[SheetRow]] = {}

    def sheets(self, usual: Coding) -> dict[str, list[SheetRow]]:
        """The rows that have anything in them, by sheet. A text file is one sheet with no name."""
        if self._book is not None:
            return self._book
        if usual not in self._texts:
            self._texts[usual] = _text(self._data, self.name, usual)
        return {"": self._texts[usual]}


class TooLargeError(UserError):
    """A table is over one of the limits."""


def too_large(name: str, limit: str) -> UserError:
    return TooLargeError(f"{name} is too large for a table of presses, at over {limit}: check the file, or split it.")


def _workbook(data: bytes, name: str) -> dict[str, list[SheetRow]]:
    from openpyxl import load_workbook  # slow to import

    sheets = {}
    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) > MAX_BYTES:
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
        raise UserError(
            f"{name} is not a text file or a whole .xlsx workbook; save it again as CSV or .xlsx."
        ) from error
    return sheets


def _value(value: object) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool) and value == int(value):
        return Number(int(value)) if abs(value) < 10**_EXACT_DIGITS else f"{value:E}"
    return "" if value is None else _tidy(str(value))


def _tidy(cell: str) -> str:
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell).translate(_TYPOGRAPHY)
    if cell.startswith('="'):  # how some programs keep a spreadsheet from seeing a number
        cell = cell[1:]
    return cell.strip().strip("\"'")


def _text(data: bytes, name: str, usual: Coding) -> list[SheetRow]:
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100)
    decoded = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=None)
    if decoded is None or "\0" in (text := str(decoded)):
        raise UserError(f"{name} is not a text file or an .xlsx workbook; save it as CSV or .xlsx.")
    text = unicodedata.normalize("NFKC", text)
    lines = _a_list_a_line(text).splitlines()
    if len(lines) > MAX_ROWS:
        raise too_large(name, f"{MAX_ROWS:,} rows")
    if any(len(line) > MAX_LINE for line in lines):
        raise too_large(name, "a megabyte on one line")
    step = 1 + len(lines) // 100
    sampled = (line for line in lines[::step] if step > 100 and usual.is_presses(line))
    if step * len(usual.pressed(sampled)) > 2 * MAX_PRESSES:
        raise too_large(name, f"{MAX_PRESSES:,} presses")  # by a sample, to spare the wait; they are counted later
    lines = ["" if _NOT_A_ROW.match(line) else line for line in lines]

    # The delimiter is the one on the most lines. csv.Sniffer is misled by titles, and by lines of unequal length.
    sample = [re.sub(r'"[^"]*"', "x", line).lstrip() for line in lines[:1000] if line.strip(f" {_DELIMITERS}")]
    uses = {mark: sum(mark in line.strip(f" {_DELIMITERS}") for line in sample) for mark in _DELIMITERS}
    delimiter = max(uses, key=uses.__getitem__) if any(uses.values()) else ","
    if text.count(delimiter) > MAX_CELLS:
        raise too_large(name, f"{MAX_CELLS:,} cells")
    rows = _filled(_csv_rows(lines, delimiter, name), name)
    parted = with_names_apart([row.cells for row in rows], usual)
    rows = [SheetRow(row.number, cells) for row, cells in zip(rows, parted, strict=True)]
    return rows if 2 * sum(delimiter in line for line in sample) > len(sample) else _split_at_spaces(rows, name)


def _a_list_a_line(text: str) -> str:
    """Undoes how Python, NumPy, R and JSON print lists: wrapped, on one line, or after a word such as `array`."""
    text = _CONSTRUCTOR.sub("", text)
    if text.lstrip().startswith("[1] "):
        return re.sub(r"\s+\[\d+\] ", " ", text.replace("[1] ", "\n"))
    if text.lstrip().startswith(("[", "{", "([")):
        return _NEXT_LIST.sub("\n", re.sub(r"\[[^\[\]]*\]", lambda found: " ".join(found[0].split()), text))
    return text


def _csv_rows(lines: Sequence[str], delimiter: str, name: str) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(max(MAX_BYTES, csv.field_size_limit()))  # one cell may hold a very long record
    reader = csv.reader((f"{line}\n" for line in [*lines, ""]), delimiter=delimiter, skipinitialspace=True)
    number = 1
    for cells in reader:
        if cells and reader.line_num > len(lines):
            raise UserError(f"{name} line {number} opens a quotation mark that is never closed; close or remove it.")
        yield number, list(map(_tidy, cells))
        number = reader.line_num + 1


def _filled(rows: Iterable[tuple[int, list[str]]], name: str) -> list[SheetRow]:
    """The rows that are not empty, each up to its last cell that is not."""
    lines, count = [], 0
    for number, cells in rows:
        count += len(cells) + 1
        if count > MAX_CELLS:
            raise too_large(name, f"{MAX_CELLS:,} cells")
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            lines.append(SheetRow(number, cells))
    return lines


def _split_at_spaces(lines: list[SheetRow], name: str) -> list[SheetRow]:
    """For a file whose columns have only spaces between them. A name that was parted from its presses stays whole."""
    rows = []
    for number, cells in lines:
        *labels, last = cells
        if len(labels) < 2:
            cells = [*labels, *map(_tidy, next(csv.reader([" ".join(last.split())], delimiter=" ")))]
        rows.append((number, cells))
    return _filled(rows, name)
