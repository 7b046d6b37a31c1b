"""A column and what its cells confirm. A series such as q1, q2 and q3 is joined into one, with a list in each cell."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from statistics import median_high

from mindreader.tables.headings import Role, stem_of
from mindreader.tables.options import TableOptions
from mindreader.tables.symbols import JOINT, MOSTLY, SHORTEST, USUAL, Coding, find_coding, given_coding
from mindreader.text import printable

_CONTINUES = re.compile(r"|(part|block|set|row|line) ?\d+|.*\d ?(-|to) ?\d.*", re.IGNORECASE)  # as does "Flips 6-10"


@dataclass(eq=False)
class Column:
    number: int
    heading: str
    cells: Sequence[str]
    role: Role | None = None
    above: str = ""  # in the row above the header, where Qualtrics has its "Q1"
    options: TableOptions = field(default_factory=TableOptions)
    parts: Sequence["Column"] = ()  # if it was joined
    is_filtered: bool = False  # by --where

    @property
    def title(self) -> str:
        """As a message names it."""
        own = f'"{printable(self.heading[:60])}"' if self.heading else f"column {self.number}"
        return f"{self.parts[0].title} to {self.parts[-1].title}" if self.parts else own

    @property
    def values(self) -> list[str]:
        return list(filter(None, dict.fromkeys(self.cells)))

    @property
    def is_numbering(self) -> bool:
        """Whether it counts the rows, from 0 or 1."""
        return any(all(cell == str(at) for at, cell in enumerate(self.cells, first)) for first in (0, 1))

    @cached_property
    def tally(self) -> Counter[str]:
        return Counter(filter(None, JOINT.join(self.cells).split(JOINT)))

    @cached_property
    def found(self) -> Coding | None:
        """Its coding, if its cells confirm that it could be presses."""
        return find_coding(self.tally, self.options)

    @property
    def coding(self) -> Coding:
        return self.found or given_coding(self.options)

    @cached_property
    def symbols(self) -> Counter[str]:
        return self.coding.count(self.tally)

    @cached_property
    def sizes(self) -> list[list[int]]:
        """For some of the rows that have presses, how many each of its parts has."""
        cells = list(filter(None, self.cells))
        rows = (cell[:5000].split(JOINT) for cell in cells[:: 1 + len(cells) // 50])
        return list(filter(None, ([size for part in row if (size := len(self.coding.pressed(part)))] for row in rows)))

    @property
    def length(self) -> int:
        """The presses in a usual row."""
        return median_high(list(map(sum, self.sizes)) or [0])

    @property
    def is_list(self) -> bool:
        """Whether a row has several presses. A year or a pupil's number may happen to have only two digits."""
        is_number = not self.parts and self.role != "presses" and all(map(str.isdecimal, self.tally))
        return self.found is not None and self.length >= (10 if is_number else SHORTEST)

    @property
    def is_lettered(self) -> bool:
        """Whether its symbols could hardly be anything but presses."""
        return self.found is not None and sum(self.symbols[each] for each in "LRHTPS") > MOSTLY * self.symbols.total()

    @property
    def wavers(self) -> bool:
        """Whether it is a press a row, and changes as presses do and a person's sex or condition does not."""
        changes = sum(before != after for before, after in pairwise(filter(None, self.cells)))
        return bool(self.found) and self.length == 1 and changes >= max(2, self.tally.total() / 10)


def joined(columns: Sequence[Column]) -> Column:
    """Left to right, or by the numbers in their headings if those are all that differ: q10 may be before q2."""
    numbered = {tuple(map(int, re.findall("[0-9]{1,9}", each.heading))): each for each in columns}
    if len(numbered) == len(columns) and len({stem_of(each.heading) for each in columns}) == 1:
        columns = [numbered[numbers] for numbers in sorted(numbered)]
    if len(columns) == 1:
        return columns[0]
    cells = list(map(JOINT.join, zip(*(each.cells for each in columns), strict=True)))
    return replace(columns[0], heading=re.sub(r"[\W_]*\d+\W*$", "", columns[0].heading), cells=cells, parts=columns)


def with_series_joined(columns: Sequence[Column]) -> list[Column]:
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
    return [column for series in together.values() for column in _as_a_list(series)]


def _as_a_list(series: list[Column]) -> list[Column]:
    """With its presses joined, if they are one list in each row. Other answers may come before or after them."""
    coding = len(series) > 1 and (joined(series).found or USUAL)
    inner = [at for at, each in enumerate(series) if coding and any(map(coding.reads, each.tally))]
    if not inner:
        return series
    run = joined(series[inner[0] : inner[-1] + 1])
    # A pupil's number, or a 1 for "yes", is not part of the list beside it.
    is_uneven = any(max(row) >= SHORTEST and (row[-1] == 1 or 2 * row[0] <= max(row)) for row in run.sizes)
    is_list = run.length <= len(run.parts) >= SHORTEST or (_CONTINUES.fullmatch(series[-1].heading) and not is_uneven)
    return [*series[: inner[0]], run, *series[inner[-1] + 1 :]] if is_list else series
