"""Decides which columns have the presses, and what a row stands for, or says which option would settle it."""

from dataclasses import dataclass, field
from typing import Literal

from mindreader.people.groups import SHORTEST_SEQUENCE, Group, has_headings, in_order
from mindreader.people.people import TableOptions
from mindreader.people.symbols import MOSTLY, is_moment
from mindreader.people.table import Column, NoPressesError, PressTable, how_to_write
from mindreader.text import listed
from mindreader_core.rules import RPS

Shape = Literal["row is a person", "row is a press", "column is a person"]

_SHORTEST_GAME = 20  # two columns this long, with no headings, are a person and their opponent


@dataclass
class TableLayout:
    shape: Shape
    presses: list[Group]  # several are conditions, unless each column is a person
    person: list[Column] = field(default_factory=list)  # several, as with a first name and a last
    condition: Column | None = None
    opponent: Group | None = None
    outcome: Group | None = None
    games: list[Column] = field(default_factory=list)  # a new value starts a new game
    blocks: list[Column] = field(default_factory=list)  # a new value only starts the count of trials again
    trial: Column | None = None


def given_layout(table: PressTable, given: TableOptions) -> TableLayout:
    """For --presses and --columns."""
    found = [in_order(table.find(wanted, "--presses")) for wanted in given.presses]
    alone = [Group([column], table.usual) for columns in found or [table.columns] for column in columns]
    if given.one_each:
        return _a_column_each(table, alone if found else [each for each in alone if each.share >= MOSTLY])
    if len(alone) > len(found) or any(each.length > 1 and each.share >= MOSTLY for each in alone):
        return TableLayout("row is a person", [Group(columns, table.usual) for columns in found])
    if len(alone) == 1 or _is_long(table) or not labels(table, alone[0]):
        return TableLayout("row is a press", alone)
    return TableLayout("row is a person", [Group.joining(alone)])


def apparent_layout(table: PressTable, groups: list[Group]) -> TableLayout:
    """From the look of the `groups` that could be presses."""
    if not has_headings(table):
        return _without_headings(table, _only(table, groups))
    groups = [each for each in groups if each.role in (None, "presses", "outcome") or _is_numbered_people(each)]
    groups = [each for each in groups if each.role != "outcome"] or groups  # a coin's "outcome" may be all there is
    singles = [each for each in groups if each.length == 1 == len(each.columns)]
    several = [each for each in groups if each.length >= SHORTEST_SEQUENCE or len(each.columns) > 1]
    said = [each for each in singles if each.role == "presses"]
    if said and (_is_long(table) or not several):
        return TableLayout("row is a press", [_only(table, said)])
    if several:
        return _a_row_each(table, several, [each for each in singles if each.mentions_presses and each.wavers])
    if singles:
        return _among_singles(table, singles)
    return _a_row_each(table, [_only(table, [each for each in groups if each.role == "presses"])], [])


def labels(table: PressTable, presses: Group) -> list[Column]:
    """The columns that name the rows, where each is a person: those so headed, or else one that tells them apart."""
    headed = [column for column in table.having("person") if column not in presses.columns]
    names = [column for column in headed if "name" in column.heading.casefold()]
    if headed:
        return names or headed[:1]
    before = [
        column
        for column in table.columns[: min(each.number for each in presses.columns) - 1]
        if column.values and not column.role and not any(map(is_moment, column.cells[:5]))
    ]
    if not has_headings(table) and len(before) > 1:  # the words of a name, perhaps
        return before
    distinct = [each for each in before if 2 * len(each.values) > len(each.cells) and not each.is_numbering]
    return [each for each in distinct if each.number == 1 or not all(map(str.isdigit, each.values))][:1]


def _is_long(table: PressTable) -> bool:
    """Whether something other than the presses shows that a person has many rows."""
    return bool(table.trial) or any(4 * len(each.values) <= len(table.lines) for each in table.having("person"))


def _is_numbered_people(group: Group) -> bool:
    """As in "Pupil 1,Pupil 2,Pupil 3"; or in "Round 1,Round 2,Round 3", which are presses after all."""
    return len(group.columns) > 1 and group.role in ("person", "trial", "block", "game")


def _counts_rows(table: PressTable) -> bool:
    """Whether each row is a trial, and nobody has more than one row for it."""
    return table.trial is not None and len(table.trial.values) == len(table.lines)


def _without_headings(table: PressTable, run: Group) -> TableLayout:
    if run.share < 0.5:
        _only(table, [])
    if run.length == 1 == len(run.columns):
        return TableLayout("row is a press", [run])
    lengths = [[len(run.coding.symbols([cell])) for cell in cells] for cells in run.sample]
    halves = [each[0] for each in lengths if len(each) == 2 and each[0] == each[1]]
    if 2 * sum(half >= _SHORTEST_GAME for half in halves) > len(lengths):
        person, opponent = run.apart()
        return TableLayout("row is a person", [person], opponent=opponent)
    if table.usual.rules is RPS and 2 * sum(half >= SHORTEST_SEQUENCE for half in halves) > len(lengths):
        first, second = (column.number for column in run.columns)
        raise table.refusal(
            "has two short runs of moves on a line",
            f"add --presses {first} --opponent {second} if one is the opponent's, or else --presses {first}..{second}",
        )
    return _a_row_each(table, [run], [])


def _a_row_each(table: PressTable, groups: list[Group], singles: list[Group]) -> TableLayout:
    """`singles` could be presses too, if a row were one."""
    longest = max(group.length for group in groups)
    # A year or a pupil's number may happen to be written with two digits, and a few questions to have two answers.
    groups = [each for each in groups if each.length >= min(10, longest) or each.role == "presses"]
    first = groups[0]
    is_run = len(first.columns) > 1
    if is_run and len(groups) == 1 and (first.role == "person" or (_counts_rows(table) and not table.having("person"))):
        return _a_column_each(table, first.apart())

    named = bool(labels(table, first))
    if len({len(each.columns) > 1 for each in groups if each.columns[-1].heading}) > 1:
        _only(table, groups)
    if singles and not named and not any(each.mentions_presses for each in groups):
        _only(table, [*groups, *singles])
    fewest = 2 * SHORTEST_SEQUENCE if is_run and (_is_long(table) or not named) else SHORTEST_SEQUENCE
    if longest < fewest and len(table.lines) > 3 * longest:
        raise table.refusal(
            f"has only {longest} presses in a row, so a row may not be a person",
            "add --presses COLUMN if one column has the presses, --columns if each column is a person, "
            f"or --presses {first.columns[0].number}..{first.columns[-1].number} if each row is",
        )
    return TableLayout("row is a person", groups)


def _among_singles(table: PressTable, singles: list[Group]) -> TableLayout:
    """Columns of one symbol a cell, which no heading ties together or picks out."""
    run = Group.joining(singles)
    if len(singles) >= 3 and run.is_likely:
        if len(singles) >= SHORTEST_SEQUENCE and labels(table, run) and not _is_long(table):
            return _a_row_each(table, [run], [])
        if _counts_rows(table) and not table.having("person") and run.is_lettered:
            return _a_column_each(table, singles)
    wavering = [each for each in singles if each.wavers or len(table.columns) == 1]
    likeliest = [each for each in wavering if each.mentions_presses or each.is_lettered]
    return TableLayout("row is a press", [_only(table, likeliest or wavering)])


def _a_column_each(table: PressTable, groups: list[Group]) -> TableLayout:
    groups = [each for each in groups if len(each.symbols) <= table.usual.moves or not each.columns[0].is_numbering]
    return TableLayout("column is a person", groups or [_only(table, [])])


def _only(table: PressTable, groups: list[Group]) -> Group:
    if not groups:
        fault = f"has no presses that can be found, in {table.usual.moves} symbols"
        raise table.refusal(fault, f"add --presses COLUMN, or {how_to_write(table.usual)}", NoPressesError)
    if len(groups) > 1:
        raise table.refusal(
            f"could have its presses in {listed([each.title for each in groups], 10, 'or')}",
            "add --presses COLUMN, or --columns if each column is a person",
        )
    return groups[0]
