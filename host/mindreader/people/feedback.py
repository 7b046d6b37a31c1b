"""Finds the column that says what each person was shown: their opponent's moves, or the outcomes."""

from mindreader.people.groups import Group
from mindreader.people.layout import TableLayout
from mindreader.people.outcomes import DRAWN, LOST, steps_in
from mindreader.people.people import NO_COLUMN, TableOptions
from mindreader.people.table import PressTable
from mindreader_core.rules import RPS


def add_feedback(table: PressTable, given: TableOptions, layout: TableLayout) -> None:
    if NO_COLUMN in (given.opponent, given.outcome):
        layout.opponent = None
        if {given.opponent, given.outcome} <= {NO_COLUMN, None}:
            return
    outcome, opponent = (Group(table.having(role), table.usual) for role in ("outcome", "opponent"))
    presses, is_rps = layout.presses[0], table.usual.rules is RPS
    outcomes = (each for each in _beside(presses, outcome) if _steps(each) - {None} == set(range(table.usual.moves)))
    opponents = (each for each in _beside(presses, opponent) if _is_written_alike(each, presses))
    if given.outcome not in (None, NO_COLUMN):
        layout.opponent, layout.outcome = None, outcome
        if is_rps:
            _check_draws(table, outcome)
    elif given.opponent not in (None, NO_COLUMN):
        layout.opponent = opponent
    elif len(layout.presses) == 1 and not layout.opponent:
        # In pennies an outcome is the better, since it also says whether a match won or lost.
        layout.opponent = next(opponents, None)
        layout.outcome = None if is_rps and layout.opponent else next(outcomes, None)
    if is_rps and layout.opponent and presses.coding.own and not given.moves and (told := next(outcomes, None)):
        _check_order(table, presses, layout.opponent, told)


def _beside(presses: Group, group: Group) -> list[Group]:
    """The group, or those of its columns, that could hold something for each of the presses."""
    if not group.columns:
        return []
    candidates = [group] if len(presses.columns) > 1 else group.apart()
    return [each for each in candidates if presses.length == 1 or 2 * each.length > presses.length]


def _is_written_alike(opponent: Group, presses: Group) -> bool:
    alphabet = presses.coding.alphabet(list(presses.symbols))
    return bool(opponent.symbols) and opponent.symbols <= {*presses.symbols, *alphabet}


def _steps(outcome: Group) -> set[int | str | None]:
    return {step for cells in outcome.sample for step in steps_in(cells, outcome.coding.rules)}


def _check_draws(table: PressTable, outcome: Group) -> None:
    """In a column of 1 and 0, or one that is empty where nobody won, a draw would be misread."""
    steps = _steps(outcome)
    has_numbers = any(cell[:1].isdigit() for cells in outcome.sample for cell in cells)
    if (has_numbers and LOST not in steps) or (len(outcome.columns) == 1 and None in steps and DRAWN not in steps):
        raise table.refusal(
            f"does not show which rounds were drawn in {outcome.title}",
            "write win, draw and loss there, or 1, 0 and -1, or give --opponent COLUMN instead",
        )


def _check_order(table: PressTable, presses: Group, opponent: Group, outcome: Group) -> None:
    """Not everyone numbers rock, paper and scissors in that order, and the outcomes can show it."""
    coding, agreed = presses.coding, 0
    for row in range(min(len(table.lines), 200)):
        sides = (coding.symbols(each.cells(row)) for each in (presses, opponent))
        for own, other, step in zip(*sides, steps_in(outcome.cells(row), RPS), strict=False):
            if own != other and {own, other} <= set(coding.own) and step is not None:
                agreed += 1 if (coding.own.index(other) - coding.own.index(own)) % 3 == step else -1
    if agreed < 0:
        raise table.refusal(
            f"has outcomes in {outcome.title} that do not fit {', '.join(coding.own)} as rock, paper, scissors",
            "add --moves with the symbols for rock, paper and scissors, in that order",
        )
