"""From rows of cells to a table of columns: finds the header, and sets aside titles and totals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property
from itertools import pairwise, zip_longest

from mindreader.errors import UserError
from mindreader.people.cells import MAX_CELLS, SheetRow, too_large
from mindreader.people.headings import Role, role_of, stem_of
from mindreader.people.names import Label
from mindreader.people.symbols import GLANCE, MOSTLY, Coding, words_of
from mindreader.text import listed, printable

_LATEST_HEADER = 40  # rows from the top
_COUNT = re.compile(r"[0-9]{1,7}(\.0)?")
_NUMBERED = re.compile(r"[A-Za-z_]? ?[0-9]+")  # "X111" has two symbols, but is no run of presses
_TOTAL = re.compile(r"(class |grand )?(totals?|sum|mean|average|count)\b.{0,20}", re.IGNORECASE)


class NoPressesError(UserError):
    """Nothing in a table looks like presses."""


@dataclass(eq=False)
class Column:
    number: int
    heading: str
    cells: Sequence[str]
    role: Role | None = None  # what its heading, or an option, says that it holds

    @property
    def title(self) -> str:
        """As a message names it."""
        return f'"{printable(self.heading[:60])}"' if self.heading else f"column {self.number}"

    @cached_property
    def values(self) -> set[str]:
        return set(self.cells) - {""}

    @cached_property
    def longest_number(self) -> int:
        """In digits."""
        return max((len(value) for value in self.values if value.isdecimal()), default=0)

    def fill_down(self) -> None:
        """Gives each empty cell the value above it, as a merged cell shows it."""
        self.cells = _spread(self.cells)

    @property
    def is_numbering(self) -> bool:
        """Whether it counts the rows, from 0 or 1."""
        return any(list(self.cells) == [str(row + first) for row in range(len(self.cells))] for first in (0, 1))


@dataclass
class PressTable:
    name: str
    lines: list[int]  # where each row is in the file
    columns: list[Column]
    usual: Coding  # of the game that it is being read as
    header_line: int = 0
    notes: list[str] = field(default_factory=list)

    def having(self, *roles: Role | None) -> list[Column]:
        return [column for column in self.columns if column.role in roles and column.values]

    @cached_property
    def trial(self) -> Column | None:
        """The column that numbers the presses."""
        counting = (each for each in self.having("trial", "presses") if len(each.values) > 2)
        return next((each for each in counting if all(map(_COUNT.fullmatch, each.values)) and _is_dense(each)), None)

    def find(self, wanted: str, option: str) -> list[Column]:
        """The columns that an option means: a heading, a number, a heading with wildcards, or FIRST..LAST."""
        text = wanted.strip().casefold()
        found = [column for column in self.columns if column.heading.casefold() == text]
        found = found or [column for column in self.columns if str(column.number) == text]
        found = found or [column for column in self.columns if fnmatchcase(column.heading.casefold(), text)]
        first, _, last = wanted.partition("..")
        if not found and first and last:
            found = self.columns[self.find(first, option)[0].number - 1 : self.find(last, option)[-1].number]
        if not found:
            raise self.refusal(f"has no column {wanted!r}", f"give {option} one of them")
        return found

    def refusal(self, fault: str, remedy: str, kind: type[UserError] = UserError) -> UserError:
        titles = [column.title for column in self.columns if column.heading or column.values]
        return kind(f"{self.name} {fault}. It has {listed(titles, 30)}: {remedy}.")


def how_to_write(usual: Coding) -> str:
    return f"write each person's presses on a line, such as {'LRRLRL or 011010' if usual.moves == 2 else 'RPSSRP'}"


def _spread(cells: Sequence[str]) -> list[str]:
    """With each empty cell given the value before it."""
    last = ""
    return [last := cell or last for cell in cells]


def _is_dense(column: Column) -> bool:
    """Whether its numbers could count trials. Under the heading "toss" they could also be presses, with a slip."""
    numbers = [float(value) for value in column.values]
    return column.role == "trial" or (
        len(numbers) > min(6, len(column.cells) - 1) and max(numbers) <= len(column.cells)
    )


def make_table(name: str, lines: list[SheetRow], usual: Coding) -> PressTable:
    start = _first_data(lines, usual)
    top = _header_among(lines[:start], max((len(line.cells) for line in lines[start:]), default=1), usual)
    header = [] if top is None else lines[top].cells
    if top is not None:
        header, start = _with_lower_rows(lines, top, usual)

    rows, skipped = [], [line.number for index, line in enumerate(lines[:start]) if index != top]
    footer = _footer(lines[start:], usual)
    for line in lines[start:]:
        if line.cells == header or line in footer or _TOTAL.fullmatch(next(filter(None, line.cells))):
            skipped.append(line.number)
        else:
            rows.append(line)
    if not rows:
        raise NoPressesError(f"{name} has no presses; {how_to_write(usual)}.")
    cells = _aligned([line.cells for line in rows], usual)
    if len(rows) * max(map(len, [header, *cells])) > MAX_CELLS:
        raise too_large(name, f"{MAX_CELLS:,} cells")
    if header and _has_row_names(header, cells):
        header = ["", *header]

    columns = [
        Column(at, each[0], each[1:], role_of(each[0]))
        for at, each in enumerate(zip_longest(header, *cells, fillvalue=""), 1)
    ]
    if 2 * sum(isinstance(row[0], Label) for row in cells) > len(cells):
        columns[0].role = "person"
    table = PressTable(name, [line.number for line in rows], columns, usual, 0 if top is None else lines[top].number)
    if skipped:
        table.notes.append(f"Passed over as titles or totals: line {listed(list(map(str, skipped)), 10)}.")
    return table


def _first_data(lines: list[SheetRow], usual: Coding) -> int:
    """The first row with presses in it, after any row that is plainly a header."""
    top = lines[:_LATEST_HEADER]
    plain = [at for at, (line, below) in enumerate(pairwise(top)) if _is_plainly_header(line, below, usual)]
    earliest = max(plain, key=lambda at: _roles(top[at])) + 1 if plain else 0
    if sum(any(map(usual.is_presses, line.cells)) for line in top[:earliest]) > 2:  # more than an example
        earliest = 0
    for at in range(earliest, len(top)):
        header = top[at].cells if _roles(top[at]) else None  # which files that were joined repeat
        if _has_presses(top[at].cells, [line.cells for line in lines[at + 1 : at + 50] if line.cells != header], usual):
            return at
    return earliest or int(bool(lines) and usual.share(lines[0].cells) < 1 and (len(lines) > 1 or _roles(lines[0]) > 0))


def _is_plainly_header(line: SheetRow, below: SheetRow, usual: Coding) -> bool:
    """Whether it has two known headings. "Pupil 1" and "Round 1" are not headings over "Pupil 1" and "Round 2"."""
    own = [
        cell for cell, lower in zip_longest(line.cells, below.cells, fillvalue="") if stem_of(cell) != stem_of(lower)
    ]
    return _roles(SheetRow(line.number, own)) >= 2 and not any(map(usual.is_presses, line.cells))


def _footer(lines: list[SheetRow], usual: Coding) -> list[SheetRow]:
    """A few last rows that are set off by an empty one, and have no presses."""
    for at in range(max(1, len(lines) - 3), len(lines)):
        above, last = [line.cells for line in lines[max(0, at - 50) : at]], lines[at:]
        has_presses = any(_has_presses(line.cells, above, usual) or usual.share(line.cells) >= MOSTLY for line in last)
        if last[0].number > lines[at - 1].number + 1 and not has_presses:
            return last
    return []


def _roles(line: SheetRow) -> int:
    return len({role_of(cell) for cell in line.cells[:50]} - {None})


def _has_presses(cells: list[str], below: list[list[str]], usual: Coding) -> bool:
    if _numbers_columns(cells, usual):
        return False
    cells = cells[:2000]
    singles = [cell for cell in cells if len("".join(words_of(cell))) == 1]
    if any(map(usual.is_presses, [*cells, " ".join(singles)])):
        return True
    for at, cell in enumerate(cells):
        column = [row[at] for row in below if at < len(row) and row[at]]
        if cell and column and 5 * sum(_alike(cell, other, usual) for other in column) > len(column):
            return True
    return False


def _alike(cell: str, other: str, usual: Coding) -> bool:
    """Whether two cells hold the same, or presses written the same way: "heads" over 0 and 1 is a heading."""
    for coding in (usual, usual.by("word")):
        symbols = coding.pressed([cell[:GLANCE]])
        if (
            len(symbols) >= 2 * usual.moves
            and len({*symbols, *coding.pressed([other[:GLANCE]])}) == usual.moves
            and not _NUMBERED.fullmatch(cell)
        ):
            return True
    sides = len(usual.pressed([cell, other])) == 2 and usual.share([cell, other]) == 1
    return cell.casefold() == other.casefold() or (sides and (len(cell) > 1) == (len(other) > 1))


def _numbers_columns(cells: list[str], usual: Coding) -> bool:
    """Whether a row counts 1, 2, 3 and so on, once or several times."""
    if cells in (["", "0"], ["", "0", "1"]):  # as pandas saves a table with no headings
        return True
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 7]
    counts = all(after == before + 1 or (after == numbers[0] and before > 2) for before, after in pairwise(numbers))
    return len(set(numbers)) > usual.moves and counts and numbers[0] <= 1


def _header_among(above: list[SheetRow], width: int, usual: Coding) -> int | None:
    """Of the rows above the presses, the one with the most headings that are known, or else the last that is full."""

    def likeness(at: int) -> tuple[int, int, bool, int]:
        cells = above[at].cells
        return _roles(above[at]), min(width, sum(map(bool, cells))), usual.share(cells) == 1, at  # as is "heads"

    best = max(range(len(above)), key=likeness, default=None)
    is_title = best is not None and len(above[best].cells) == 1 < width and not _roles(above[best])
    return None if is_title else best


def _with_lower_rows(lines: list[SheetRow], top: int, usual: Coding) -> tuple[list[str], int]:
    """The headings, and the row at which the data begins."""
    header = lines[top].cells
    for at, line in enumerate(lines[top : top + 3], top):
        if '"ImportId"' in line.cells[0]:  # the last of the three rows of headings that Qualtrics writes
            return header, at + 1
    for upper in (top, top - 1):  # numbers under headings that span them
        if 0 <= upper < len(lines) - 1 and _numbers_columns(lower := lines[upper + 1].cells, usual):
            pairs = list(zip_longest(lines[upper].cells, lower, fillvalue=""))
            spans = _spread([above for above, _ in pairs])
            named = [
                f"{span} {low}" if low.isdecimal() else low or up for span, (up, low) in zip(spans, pairs, strict=True)
            ]
            return named, upper + 2
    return header, top + 1


def _aligned(rows: list[list[str]], usual: Coding) -> list[list[str]]:
    """Where most rows start with a name, one that is shorter and starts with presses has none."""
    shortest = min(map(len, rows))
    named = sum(len(row) > shortest and row[0][:1].isalpha() and usual.share(row[:1]) < MOSTLY for row in rows)
    if 2 * named < len(rows):
        return rows
    return [
        ["", *row] if len(row) == shortest and usual.is_presses(" ".join(row)) and usual.share(row[:1]) == 1 else row
        for row in rows
    ]


def _has_row_names(header: list[str], rows: list[list[str]]) -> bool:
    """R's write.table numbers the rows, and gives that column no place in the header."""
    numbered = all(row[0] == str(at) and len(row) == len(header) + 1 for at, row in enumerate(rows, 1))
    return numbered and len(header) > 1 and len(rows) > 2
