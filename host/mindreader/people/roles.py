"""Finds the part that each of a table's other columns plays: who pressed, in what order, and what they saw."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from mindreader.errors import UserError
from mindreader.people.feedback import add_feedback
from mindreader.people.groups import Group, find_groups
from mindreader.people.layout import TableLayout, apparent_layout, given_layout, labels
from mindreader.people.people import NO_COLUMN, WHOLE_FILE, TableOptions
from mindreader.people.symbols import is_moment, usual_coding
from mindreader.people.table import Column, PressTable
from mindreader.text import listed
from mindreader_core.rules import PENNIES, RPS

_MOST_CONDITIONS = 12
_EXPORTED = {"box", "boot", "game", "counted"}  # columns of every table that `mindreader export` writes


def find_layout(table: PressTable, given: TableOptions) -> TableLayout:
    if is_export(table):
        given = _for_export(table, given)
    _assign(table, given)
    groups = find_groups(table, table.usual)
    for group in groups:
        if group.columns[0].heading.casefold() in ("player", "human") and group.wavers and not group.coding.own:
            group.columns[0].role = "person" if given.person else "presses"  # as in "round,player,computer"
    layout = given_layout(table, given) if given.presses or given.one_each else apparent_layout(table, groups)
    if layout.shape == "column is a person":
        return layout
    if not given.presses:
        _refuse_a_rival(table, layout.presses[0])

    for group in layout.presses:
        for column in group.columns:
            column.role = "presses"
    add_feedback(table, given, layout)
    layout.games, layout.blocks = table.having("game"), table.having("block")
    if given.person:
        layout.person = table.having("person")
    elif layout.shape == "row is a person":
        layout.person = labels(table, layout.presses[0])
    else:
        layout.person = _who_pressed(table, layout)
    layout.condition = next(
        (each for each in table.having("condition") if given.condition or _lasts(each, layout)), None
    )
    if layout.shape == "row is a press":
        for column in layout.person:
            column.fill_down()
        _add_order(table, given, layout)
    return layout


def is_export(table: PressTable) -> bool:
    headings = {column.heading for column in table.columns}
    return headings >= _EXPORTED and bool(headings & {"player_move", "target"})


def exported_plays(table: PressTable) -> Sequence[str]:
    """The game of each row of an export. The first release wrote no such column."""
    return next((each.cells for each in table.columns if each.heading == "play"), [PENNIES.name] * len(table.lines))


def _for_export(table: PressTable, given: TableOptions) -> TableOptions:
    """Each game is a person, as in the log that it came from."""
    if not any(column.heading == "player_move" for column in table.columns):
        raise table.refusal("has a row for each game, and no presses", "export it again with --rows rounds")
    for column in table.columns:
        column.role = (
            "game" if column.heading in ("box", "boot", "game") else "trial" if column.heading == "round" else None
        )
    return replace(given, presses=given.presses or ["player_move"], opponent=given.opponent or "machine_move")


def _assign(table: PressTable, given: TableOptions) -> None:
    """A column that an option names has that role, whatever its heading says, and no other column has."""
    for role, wanted in given.by_role().items():
        for column in table.having(role):
            column.role = None
        is_file = role == "person" and wanted == WHOLE_FILE and all(each.heading != wanted for each in table.columns)
        if wanted.casefold() != NO_COLUMN and not is_file:
            for column in table.find(wanted, f"--{role}"):
                column.role = role


def _refuse_a_rival(table: PressTable, presses: Group) -> None:
    """A column of wins is not to be taken for the presses only because those have the other game's symbols."""
    if presses.role == "presses" or presses.mentions_presses or presses.is_lettered or len(presses.columns) > 1:
        return
    other = usual_coding(RPS if table.usual.rules is PENNIES else PENNIES)
    for column in table.having(None, "presses"):
        rival = Group([column], other)
        is_alike = column not in presses.columns and rival.length >= presses.length and rival.wavers
        if is_alike and rival.is_likely and len(rival.symbols) == other.moves:
            raise table.refusal(f"could have its presses in {presses.title} or {rival.title}", "add --presses COLUMN")


def _who_pressed(table: PressTable, layout: TableLayout) -> list[Column]:
    """Where a row is a press. With no such column, all are one person's."""
    rows = len(table.lines)
    headed = table.having("person")
    repeating = [each for each in headed if len(each.values) < rows or rows == 1]
    if not repeating and any(not cell.isdigit() for each in headed for cell in each.values):
        raise table.refusal(
            "has only one press for each person", "add --presses COLUMN, or --person file if all are one's"
        )
    if len(repeating) > 1 and all("name" in each.heading.casefold() for each in repeating):
        return repeating
    if not repeating and not layout.games:
        repeating = [each for each in table.having(None) if _could_be_people(each)]
        restarts = table.trial is not None and len(table.trial.values) < rows
        if not restarts and not all(map(_looks_like_people, repeating)):
            raise _whose(table, repeating)
    if len({len(each.values) for each in repeating}) > 1:
        raise _whose(table, repeating)
    return repeating[:1]


def _could_be_people(column: Column) -> bool:
    cells = [cell for cell in column.cells if cell]
    if not 1 < len(column.values) <= len(column.cells) / 3 or is_moment(cells[0]):
        return False
    is_names = len(cells) == len(column.cells) and len(column.values) > 2 and any(map(str.isalpha, cells[0]))
    return is_names or _is_orderly(column)


def _looks_like_people(column: Column) -> bool:
    """A running score comes in stretches too, but is never the first column."""
    return _is_orderly(column) and (column.number == 1 or not all(map(str.isdigit, column.values)))


def _is_orderly(column: Column) -> bool:
    """Whether its values come in stretches, or are words that take turns."""
    cells, turn = [cell for cell in column.cells if cell], len(column.values)
    if turn == 1 + sum(before != after for before, after in pairwise(cells)):
        return len(cells) == len(column.cells) or column.number == 1  # a name may be given once, but so may a remark
    in_turn = sum(now == then for now, then in zip(cells, cells[turn:], strict=False))
    return not cells[0].isdigit() and len(cells) == len(column.cells) and in_turn >= 0.9 * (len(cells) - turn)


def _whose(table: PressTable, columns: list[Column]) -> UserError:
    return table.refusal(
        f"may tell people apart by {listed([each.title for each in columns], 10, 'or')}",
        "add --person COLUMN, or --person file if the presses are all one person's",
    )


def _lasts(column: Column, layout: TableLayout) -> bool:
    """Whether a condition holds for a stretch of play. One that changes at every trial must not cut games up."""
    if len(column.values) > _MOST_CONDITIONS:
        return False
    if layout.shape == "row is a person":
        return True
    last: dict[tuple[str, ...], str] = {}
    changes = 0
    for *person, cell in zip(*(each.cells for each in layout.person), column.cells, strict=True):
        changes += last.get(tuple(person), cell) != cell
        last[tuple(person)] = cell
    return 5 * changes < len(column.cells)


def _takes_turns(trial: Column, person: list[Column], rows: list[int]) -> bool:
    """Whether a person's trials go 1, 1, 2, 2, as in a table that was sorted by trial."""
    last: dict[tuple[str, ...], str] = {}
    repeats = 0
    for row in rows:
        who = tuple(column.cells[row] for column in person)
        repeats += last.get(who) == trial.cells[row]
        last[who] = trial.cells[row]
    return 3 * repeats > len(rows)


def _add_order(table: PressTable, given: TableOptions, layout: TableLayout) -> None:
    """Rows are put in the order of their trials, unless a trial comes twice in a game and no column says why."""
    trial = table.trial
    if trial is None:
        return
    keys = [*layout.person, *layout.games, *layout.blocks, *filter(None, [layout.condition]), trial]
    pressed = [row for row in range(len(table.lines)) if any(layout.presses[0].cells(row))]

    def is_unique(*more: Column) -> bool:
        return len(set(zip(*([each.cells[row] for row in pressed] for each in (*keys, *more)), strict=True))) == len(
            pressed
        )

    if is_unique():
        layout.trial = trial
        return
    few = [each for each in table.having(None, "condition") if len(each.values) <= _MOST_CONDITIONS]
    reasons = [each for each in few if is_unique(each)]
    if len(reasons) == 1 and not layout.condition and not given.condition and (layout.person or given.person):
        layout.condition, layout.trial = reasons[0], trial
    elif layout.person and not given.condition and _takes_turns(trial, layout.person, pressed):
        raise table.refusal(
            f"has the same {trial.title} in a person's next row, so it may have their games shuffled together",
            "add --condition COLUMN for what tells the games apart, or --condition none if the rows are in order",
        )
    elif layout.person or given.person:
        table.notes.append(f"A person has the same {trial.title} twice, so the rows were taken as they come.")
    else:
        raise table.refusal(
            f"has the same {trial.title} more than once, so it may hold several people",
            "add --person COLUMN, or --person file if the presses are all one person's",
        )
