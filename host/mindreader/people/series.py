"""Finds what in a table could be presses: single columns, and series of them such as q1, q2 and q3."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, pairwise
from statistics import median_high

from mindreader.people.headings import Role, stem_of
from mindreader.people.people import TableOptions
from mindreader.people.symbols import MOSTLY, SHORTEST, USUAL, Coding, find_coding, given_coding
from mindreader.people.table import Column, Table
from mindreader.text import printable

_PARTS = re.compile(
    r"|(part|block|set|row|line) ?\d+|.*\d ?(-|to) ?\d.*", re.IGNORECASE
)  # headings that continue a list


class Series:
    """One or more columns that are read together, left to right."""

    def __init__(self, columns: Sequence[Column], options: TableOptions) -> None:
        self.columns, self._options = list(columns), options
        numbered = {tuple(map(int, re.findall("[0-9]{1,9}", each.heading))): each for each in columns}
        if len(numbered) == len(columns) and len({stem_of(each.heading) for each in columns}) == 1:
            self.columns = [numbered[numbers] for numbers in sorted(numbered)]  # a program may put q10 before q2

    def apart(self) -> list["Series"]:
        return [Series([column], self._options) for column in self.columns if any(column.cells)]

    def cells(self, row: int) -> list[str]:
        return [column.cells[row] for column in self.columns]

    @property
    def role(self) -> Role | None:
        return self.columns[0].role

    @property
    def title(self) -> str:
        first, last = self.columns[0], self.columns[-1]
        return first.title if first is last else f"{first.title} to {last.title}"

    @property
    def name(self) -> str:
        """As the name of a condition or a person."""
        first = self.columns[0]
        heading = re.sub(r"[\W_]*\d+\W*$", "", first.heading) if len(self.columns) > 1 else first.heading
        return printable(heading or first.above) or f"column {first.number}"

    @cached_property
    def tally(self) -> Counter[str]:
        return Counter(filter(None, chain.from_iterable(column.cells for column in self.columns)))

    @cached_property
    def found(self) -> Coding | None:
        """Its coding, if its cells confirm that it could be presses."""
        return find_coding(self.tally, self._options)

    @property
    def coding(self) -> Coding:
        return self.found or given_coding(self._options)

    @cached_property
    def symbols(self) -> Counter[str]:
        return self.coding.count(self.tally)

    @cached_property
    def _sizes(self) -> list[list[int]]:
        """For some of the rows that have presses, how many each cell has."""
        rows = [row for row in range(len(self.columns[0].cells)) if any(self.cells(row))]
        sampled = map(self.cells, rows[:: 1 + len(rows) // 50])
        return [[size for cell in cells if (size := len(self.coding.pressed([cell[:1000]])))] for cells in sampled]

    @property
    def length(self) -> int:
        """The presses in a usual row."""
        return median_high([sum(sizes) for sizes in self._sizes if sizes] or [0])

    @property
    def is_list(self) -> bool:
        """Whether a row has several presses. A year or a pupil's number may happen to have only two digits."""
        is_number = len(self.columns) == 1 and self.role != "presses" and all(map(str.isdecimal, self.tally))
        return self.found is not None and self.length >= (10 if is_number else SHORTEST)

    @property
    def is_lettered(self) -> bool:
        """Whether its symbols could hardly be anything but presses."""
        return self.found is not None and sum(self.symbols[each] for each in "LRHTPS") > MOSTLY * self.symbols.total()

    @property
    def wavers(self) -> bool:
        """Whether it is a press a row, and changes as presses do and a person's sex or condition does not."""
        cells = list(filter(None, self.columns[0].cells))
        changes = sum(before != after for before, after in pairwise(cells))
        return bool(self.found) and self.length == 1 and changes >= max(2, len(cells) / 10)

    def option(self, table: Table) -> str:
        """What to type for it."""
        first, last = (table.option_for(self.columns[at]) for at in (0, -1))
        if self.columns == table.columns[self.columns[0].number - 1 : self.columns[-1].number]:
            return first if len(self.columns) == 1 else f"{first}..{last}"
        return "+".join(str(column.number) for column in self.columns)

    def split_up(self) -> list["Series"]:
        """Itself, if it is one list in each row; or else each column, but for any run of presses among them."""
        if len(self.columns) == 1:
            return [self]
        each, coding = self.apart(), self.found or USUAL
        inner = [at for at, one in enumerate(each) if any(map(coding.reads, one.tally)) or not coding.count(one.tally)]
        if not inner:
            return each
        run = Series([part.columns[0] for part in each[inner[0] : inner[-1] + 1]], self._options)
        # A pupil's number, or a 1 for "yes", is not part of the list beside it.
        is_uneven = any(max(row) >= SHORTEST and (row[-1] == 1 or 2 * row[0] <= max(row)) for row in run._sizes if row)
        is_cut_up = _PARTS.fullmatch(run.columns[-1].heading) and not is_uneven
        is_singles = run.length <= len(run.columns) >= SHORTEST
        return [*each[: inner[0]], run, *each[inner[-1] + 1 :]] if is_cut_up or is_singles else each


def find_series(columns: Sequence[Column], options: TableOptions) -> list[Series]:
    """Columns go together if their headings differ only by a number. One with no heading goes with the one before."""
    together: dict[object, list[Column]] = {}
    times: Counter[str] = Counter()
    key: object = None
    for column in columns:
        if column.heading:
            times[column.heading] += "*" in stem_of(column.heading)  # where the numbers start again, so does a list
            key = stem_of(column.heading), times[column.heading]
        if any(column.cells):
            together.setdefault(key, []).append(column)
    return [part for own in together.values() for part in Series(own, options).split_up()]
