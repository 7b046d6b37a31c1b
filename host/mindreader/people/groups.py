"""Finds everything in a table that could be presses: columns of sequences, runs of columns, and single columns."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from statistics import fmean, median_high

from mindreader.people.headings import Role, mentions_presses, role_of, stem_of
from mindreader.people.symbols import GLANCE, MOSTLY, Coding, find_coding, is_shortened
from mindreader.people.table import Column, PressTable
from mindreader.text import printable

SHORTEST_SEQUENCE = 4
_SHORTEST_RUN = 3
_NEARLY_ALL = 0.9
_SAMPLED_ROWS = 500
_SAMPLED_CELLS = 20_000
_PARTS = re.compile(r"(part|block|set|row|line)? ?#|.*# ?(-|to) ?#.*")  # stems of columns that continue each other


class Group:
    """Columns that are read together, left to right. A sample of the rows says how much they look like presses."""

    def __init__(self, columns: Sequence[Column], usual: Coding) -> None:
        self.columns = list(columns)
        self._usual = usual

    @classmethod
    def joining(cls, groups: Sequence["Group"]) -> "Group":
        return cls([column for group in groups for column in group.columns], groups[0]._usual)

    def apart(self) -> list["Group"]:
        return [Group([column], self._usual) for column in self.columns]

    @property
    def role(self) -> Role | None:
        return self.columns[0].role

    def cells(self, row: int) -> list[str]:
        return [column.cells[row] for column in self.columns]

    @property
    def title(self) -> str:
        first, last = self.columns[0], self.columns[-1]
        return first.title if first is last else f"{first.title} to {last.title}"

    @property
    def name(self) -> str:
        """As the name of a condition or a person."""
        first = self.columns[0]
        heading = re.sub(r"[\W_]*\d+\W*$", "", first.heading) if len(self.columns) > 1 else first.heading
        return printable(heading) or f"column {first.number}"

    @property
    def mentions_presses(self) -> bool:
        return mentions_presses(self.columns[0].heading)

    @cached_property
    def sample(self) -> list[list[str]]:
        rows = [row for row in range(len(self.columns[0].cells)) if any(self.cells(row))]
        return [[cell[:GLANCE] for cell in self.cells(row)] for row in _sampled(rows, len(self.columns))]

    @cached_property
    def coding(self) -> Coding:
        by_row = find_coding(self.sample, self._usual)
        if any(len(by_row.pressed(cells)) > 1 for cells in self.sample[:50]):
            return by_row
        return find_coding([[cell for cells in self.sample for cell in cells]], self._usual)

    @cached_property
    def length(self) -> int:
        """The presses in a usual row."""
        lengths = [20 if is_shortened(cells[0]) else len(self.coding.pressed(cells)) for cells in self.sample]
        return median_high([length for length in lengths if length] or [0])

    @cached_property
    def share(self) -> float:
        """The part that can be read as presses."""
        if self.length <= 1:
            cells = [cell for row in self.sample for cell in row if self.coding.pressed([cell])]
            alphabet = self.coding.alphabet(self.coding.pressed(cells))
            return fmean([self.coding.share([cell], alphabet) for cell in cells] or [0])
        rows = [cells for cells in self.sample if self.coding.pressed(cells)]
        return median_high([1.0 if is_shortened(cells[0]) else self.coding.share(cells) for cells in rows])

    @property
    def symbols(self) -> set[str]:
        return set(self.coding.pressed(cell for cells in self.sample for cell in cells))

    @property
    def is_lettered(self) -> bool:
        """Whether its symbols could hardly be anything but presses."""
        return self.symbols <= set("LRHT" if self.coding.moves == 2 else "RPS")

    @property
    def wavers(self) -> bool:
        """Whether it changes from row to row as presses do, and as a person's sex or condition does not."""
        cells = [cell for cell in self.columns[0].cells if cell]
        return sum(before != after for before, after in pairwise(cells)) >= max(2, len(cells) / 10)

    @property
    def is_likely(self) -> bool:
        if not self.sample:
            return False
        could_be_number = len(self.columns) == 1 and self.sample[0][0].isdigit()
        is_usual = self.length > 1 and not self.coding.own and not could_be_number
        return self.share >= (MOSTLY if self.mentions_presses or is_usual else _NEARLY_ALL)


def _sampled(rows: Sequence[int], width: int) -> Sequence[int]:
    return rows[:: 1 + len(rows) // max(20, min(_SAMPLED_ROWS, _SAMPLED_CELLS // width))]


def find_groups(table: PressTable, usual: Coding) -> list[Group]:
    if not has_headings(table):
        if len(table.lines) > len(table.columns) > 1:  # a row may be a press, between a name and some numbers
            alone = [Group([column], usual) for column in table.columns if column.values]
            wavering = [each for each in alone if each.is_likely and each.wavers]
            if len(wavering) == 1 == wavering[0].length:
                return wavering
        run = _trimmed([each for each in table.columns if not each.role or role_of(each.heading)], usual)
        return [Group(run, usual)] if run else []
    groups = []
    for series in _series(table.columns):
        alone = [Group([column], usual) for column in series if column.values]
        sequences = [each for each in alone if _is_sequence(each)]
        stem = stem_of(series[0].heading)
        continued = not series[-1].heading or (len(sequences) > 1 and _PARTS.fullmatch(stem))
        if len(series) > 1 and (continued or not sequences):
            run = _trimmed(series, usual)
            if len(run) >= (1 if continued else _SHORTEST_RUN) and (group := Group(run, usual)).is_likely:
                groups.append(group)
                continue
        is_all = len(table.columns) == 1
        groups += [
            each
            for each in alone
            if each.is_likely or (is_all and each.share >= MOSTLY) or _is_said_to_be_presses(each)
        ]
    return groups


def has_headings(table: PressTable) -> bool:
    """Whether the header lines up with the columns. A title, or words with spaces between, may not."""
    headings = [column.heading for column in table.columns]
    spans = any(after and not before for before, after in pairwise(headings))
    return any(headings) and bool(headings[-1] or spans or "person" in map(role_of, headings))


def _is_sequence(group: Group) -> bool:
    longest = max(map(len, group.columns[0].values))
    return longest >= SHORTEST_SEQUENCE and group.length >= SHORTEST_SEQUENCE and group.is_likely


def _is_said_to_be_presses(group: Group) -> bool:
    """A column headed "choice" with a third value has slips. No other column may be taken in its place."""
    return group.role == "presses" and 0 < len(group.symbols) <= 6 and not group.columns[0].is_numbering


def _series(columns: Sequence[Column]) -> list[list[Column]]:
    """Columns that have the same heading but for a number. One with no heading goes with the one before."""
    series: dict[str, list[Column]] = {}
    stem = ""
    for column in columns:
        if column.heading or (column.values and stem):
            stem = stem_of(column.heading) or stem
        if column.heading or column.values:
            series.setdefault(stem, []).append(column)
    return list(map(in_order, series.values()))


def in_order(columns: list[Column]) -> list[Column]:
    """By the numbers in their headings, if those are all that differ: a program may sort q10 before q2."""
    if len({stem_of(column.heading) for column in columns}) > 1 or len({each.heading for each in columns}) < len(
        columns
    ):
        return columns
    return sorted(columns, key=lambda column: [int(number) for number in re.findall(r"[0-9]{1,9}", column.heading)])


def _trimmed(columns: Sequence[Column], usual: Coding) -> list[Column]:
    """From the first column of presses to the last, without the names, numbers and flags on either side."""
    columns = [column for column in columns if column.values or column.heading]
    if len(columns) <= 1:
        return columns
    rows = _sampled(range(len(columns[0].cells)), len(columns))
    after_name = Group(columns[1:], usual)
    coding = after_name.coding
    if after_name.share < MOSTLY:  # other columns drown the presses
        coding = max((Group([column], usual) for column in columns[:50]), key=_weight).coding
    alphabets = {row: coding.alphabet(coding.pressed(column.cells[row] for column in columns)) for row in rows}

    following = dict(pairwise(columns))

    def fits(column: Column) -> bool:
        cells = {row: column.cells[row] for row in rows if coding.pressed([column.cells[row]])}
        misfits = [cell for row, cell in cells.items() if coding.share([cell], alphabets[row]) < MOSTLY]
        misfits = [cell for cell in misfits if not is_shortened(cell)]
        has_other_digits = any(coding.share([cell], alphabets[row]) < 1 for row, cell in cells.items())
        if column in following and _numbers_people(column, following[column], has_other_digits):
            return False
        is_slip = len(misfits) == 1 == len(misfits[0]) and column is not columns[0]
        return is_slip or 2 * len(misfits) <= len(cells)

    first = next((at for at, column in enumerate(columns) if fits(column) and (column.values or column.heading)), None)
    if first is None:
        return []
    last = next(at for at in reversed(range(len(columns))) if fits(columns[at]))
    return _without_flags(columns[first : last + 1], coding)


def _numbers_people(column: Column, after: Column, has_other_digits: bool) -> bool:
    """Whether it holds pupils' numbers. 10110 may be one, if it is not as long as a group of presses beside it."""
    if len(column.values) < len(column.cells) or not all(map(str.isdigit, column.cells)):
        return False
    own, beside = (median_high(map(len, each.cells)) for each in (column, after))
    if has_other_digits:
        return own < max(10, beside)
    return len(column.cells) > 1 and 1 < own < 10 and (beside == 1 or beside >= 2 * own)


def _weight(group: Group) -> tuple[bool, bool, int]:
    return group.is_likely, not group.coding.own, group.length


def _without_flags(run: list[Column], coding: Coding) -> list[Column]:
    """A lone 1 or 0 beside a long sequence is not one more press."""
    if len(run) > 10:
        return run
    lengths = {column: [len(coding.pressed([cell])) for cell in column.cells[:_SAMPLED_ROWS]] for column in run}
    longest = max(run, key=lambda column: sum(lengths[column]))
    others = [zip(lengths[column], lengths[longest], strict=True) for column in run if column is not longest]
    if all(short <= 2 and long >= 8 for pairs in others for short, long in pairs if short):
        return [longest]
    return run
