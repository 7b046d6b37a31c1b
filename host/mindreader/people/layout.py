"""Gives each column its part, from the options or the headings, and refuses a table that they leave in doubt."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal

from mindreader.people.headings import Role
from mindreader.people.people import EACH_GAME, NO_COLUMN, WHOLE_FILE, TableOptions
from mindreader.people.presses import check_length, check_symbols, choose_presses
from mindreader.people.series import Series, find_series
from mindreader.people.symbols import MISSED, MOMENT, MOSTLY, results_in
from mindreader.people.table import SHAPES, Column, DoubtError, Table, matches
from mindreader.people.unused import changes_in, check_unused, keys_of
from mindreader.text import counted, listed
from mindreader_core.rules import DRAW, MACHINE, PLAYER

_NAMED_BY_OPTION: tuple[Role, ...] = ("person", "condition", "opponent", "outcome")
_COUNT = re.compile(r"[0-9]{1,9}([.,]0+)?")
_NOBODY = re.compile("blind(ed)?|anon(ymous)?|na", re.IGNORECASE)
_SEAT = re.compile(r"(p|player)?[ _]?[012ab]", re.IGNORECASE)


@dataclass
class Layout:
    table: Table  # with only the rows that are read
    shape: Literal["row is a person", "row is a press", "column is a person"]
    presses: list[Series]  # several are conditions, unless each column is a person
    person: list[Column] = field(default_factory=list)  # several, as with a first name and a last
    condition: list[Column] = field(default_factory=list)
    games: list[Column] = field(default_factory=list)  # a new value starts a new game
    order: list[Column] = field(default_factory=list)  # the blocks, and then the trial
    opponent: Series | None = None
    outcome: Series | None = None


def find_layout(whole: Table, options: TableOptions) -> Layout:
    table = replace(whole, columns=list(map(replace, whole.columns)), notes=[*whole.notes])
    _keep_where(table, options)
    _assign_roles(table, options)
    presses, in_columns = choose_presses(table, options)
    for each in presses:
        for column in each.columns:
            column.role = "presses"
    is_long = all(len(each.columns) == 1 and each.length <= 1 for each in presses)
    is_long |= not presses[0].found and max(presses[0].tally.values(), default=0) > 2  # several games' words, perhaps
    if in_columns:
        layout = Layout(table, "column is a person", presses)
    elif is_long and (table.header_line or options.presses):
        layout = _row_is_a_press(table, options, presses)
    else:
        if not options.presses:
            check_length(table, presses[0])
        layout = Layout(table, "row is a person", presses, _labels(table, options), table.having("condition")[:1])
        layout.games = table.having("game", "block")
        check_unused(table, options, presses[0], layout.person, [*layout.condition, *layout.games], None)
    for each in presses:
        check_symbols(options, each)
    if not in_columns:
        _add_feedback(layout, options)
    return layout


def _keep_where(table: Table, options: TableOptions) -> None:
    """A row is kept if it has one of the values that are given for each column."""
    wanted: dict[Column, list[str]] = {}
    for each in options.where:
        heading, mark, value = each.partition("=")
        if not mark:
            raise DoubtError(f"cannot be read by --where {each}", "write it as --where COLUMN=VALUE")
        wanted.setdefault(table.find(heading)[0], []).append(value.strip())
    before = len(table.lines)
    for column, values in wanted.items():
        kept = {cell for cell in set(column.cells) for each in values if cell == each or matches(cell, each)}
        if not kept:
            raise DoubtError(
                f"has no row with {listed(values, 10, 'or')} in {column.title}", "give a value that is there"
            )
        table.keep([row for row, cell in enumerate(column.cells) if cell in kept])
        if column.role in (None, "kind", "flag", "stimulus") or column.heading.casefold() == "game":
            column.role = "other"  # the user has said which rows count
    if left_out := before - len(table.lines):
        table.notes.append(f"Left out by --where: {counted(left_out, 'row')}.")


def _assign_roles(table: Table, options: TableOptions) -> None:
    """A column that an option names has that role, whatever its heading says, and no other column has."""
    headings = {column.heading for column in table.columns}
    for role in _NAMED_BY_OPTION:
        if not (wanted := getattr(options, role)):
            continue
        if options.one_each:
            raise DoubtError(f"has no {role} column if each column is a person", f"leave out --{role} or --columns")
        for column in table.having(role):
            column.role = "other"
        is_word = wanted.casefold() == NO_COLUMN or (role == "person" and wanted in (WHOLE_FILE, EACH_GAME))
        if not is_word or (wanted == WHOLE_FILE and wanted in headings):
            for column in table.find(wanted):
                column.role = role


def _labels(table: Table, options: TableOptions) -> list[Column]:
    """The columns that name the rows, where each is a person. Whichever is taken, the presses are the same."""
    headed = table.having("person") if options.person else table.having("person", "player")
    names = [each for each in headed if re.search("name|initials", each.heading, re.IGNORECASE)]
    if options.person or headed:
        return headed if options.person else names or [min(headed, key=lambda each: len(each.heading) <= 2)]
    first = table.columns[0]
    is_label = first.role is None and len(first.values) == len(first.cells) and not MOMENT.search(first.cells[0])
    return [first] if is_label else []


def _row_is_a_press(table: Table, options: TableOptions, presses: list[Series]) -> Layout:
    for column in table.having("person"):
        name = ""
        column.cells = [name := cell or name for cell in column.cells]  # as a merged cell shows it
    rows = range(len(table.lines))
    pressed = [row for row in rows if any(each.coding.pressed(each.cells(row)) for each in presses)]
    if len(pressed) < len(rows):
        table.notes.append(f"Passed over {counted(len(rows) - len(pressed), 'row')} with no press.")
    table.keep(pressed)
    # "game" may be the name of a game, and not its number.
    for column in table.having("game"):
        if column.heading.casefold() == "game" and not any(map(str.isdigit, "".join(column.values))):
            column.role = "kind"
    layout = Layout(table, "row is a press", presses, _who_pressed(table, options), games=table.having("game"))

    def repeats(*columns: Column) -> int:
        keys = keys_of(table, [*layout.person, *layout.games, *columns])
        return len(keys) - len(set(keys))

    counters = [each for each in table.having("trial", "toss") if all(map(_COUNT.fullmatch, set(each.cells)))]
    trial = min(counters, key=repeats, default=None)
    for column in table.having("condition")[:1]:
        # One that changes at every trial must not cut games up, unless it tells apart trials of one number.
        lasts = 5 * changes_in(column, keys_of(table, layout.person)) < len(table.lines)
        if options.condition or lasts or (trial and repeats(trial, column) < repeats(trial)):
            layout.condition = [column]
    if trial:
        layout.order = [*(table.having("block") if repeats(*layout.condition, trial) else []), trial]
    check_unused(table, options, presses[0], layout.person, [*layout.condition, *layout.games], layout.order)
    if trial and repeats(*layout.condition, *layout.order):
        if not (layout.person or options.person):
            raise DoubtError(
                f"has the same {trial.title} more than once, so it may hold several people",
                "add a column of names, or --person file if the presses are all one person's",
            )
        keys = keys_of(table, [*layout.person, *layout.games, *layout.condition, *layout.order])
        if not options.condition and 3 * sum(a == b for a, b in pairwise(keys)) > len(keys):
            raise DoubtError(
                f"has the same {trial.title} in a person's next row, so not every row may be their next press",
                "add --where COLUMN=VALUE for the rows to read, or --condition none if all are presses, in order",
            )
        table.notes.append(f"A person has the same {trial.title} twice, so the rows were taken as they come.")
        layout.order = []
    return layout


def _who_pressed(table: Table, options: TableOptions) -> list[Column]:
    """The columns that name the person, where a row is a press."""
    headed = table.having("person")
    if not options.person:
        headed += table.having("player")
        headed = [each for each in headed if not each.is_numbering and not all(map(_NOBODY.fullmatch, each.values))]
    if not headed:
        return []
    people, titles = len(set(keys_of(table, headed))), listed([each.title for each in headed], 10, "or")
    if not (options.person or all("name" in each.heading.casefold() for each in headed)):
        finest = max(headed, key=lambda each: len(each.values) * (3 * len(each.values) < len(table.lines)))
        # Players 1 and 2 of many pairs are many people.
        pairs = [each for each in table.having("game", None) if len(each.values) > 2 and _is_in_stretches(each)]
        pairs = pairs[:1] if people == 2 and all(map(_SEAT.fullmatch, finest.values)) else []
        if pairs or any(len(each.values) != people for each in headed):
            wanted = "+".join(map(table.option_for, [*pairs, finest]))
            offer = f"{wanted} says who pressed", {"person": wanted}
            raise DoubtError(f"may not tell people apart by {titles}", "add --person COLUMN", [offer])
        headed = [max(headed, key=lambda each: "name" in each.heading.casefold())]
    if 2 * people > len(table.lines):
        raise DoubtError("has only one press for each person", SHAPES)
    if not any(each.cells[0] for each in headed):
        raise DoubtError(f"line {table.lines[0]} has no name in {titles}", "fill it in, or add --person COLUMN")
    return headed


def _is_in_stretches(column: Column) -> bool:
    changes = sum(before != after for before, after in pairwise(column.cells))
    return changes < len(column.values) <= len(column.cells) / 8


def _add_feedback(layout: Layout, options: TableOptions) -> None:
    """What people were shown. In a game with no draws a match may have been either side's win, so outcomes lead."""
    table, presses = layout.table, layout.presses[0]
    rules = presses.coding.rules
    if NO_COLUMN in (options.opponent, options.outcome) and {options.opponent, options.outcome} <= {NO_COLUMN, None}:
        return
    series = find_series(table.having("opponent", "outcome"), options)
    if options.outcome not in (None, NO_COLUMN):
        layout.outcome = Series(table.having("outcome"), options)
        if rules.has_draws and not {MACHINE, DRAW} <= set(results_in(layout.outcome.tally, rules)):
            raise DoubtError(
                f"does not show which rounds were drawn in {layout.outcome.title}",
                "write win, draw and loss there, or 1, 0 and -1, or give --opponent COLUMN instead",
            )
    elif options.opponent not in (None, NO_COLUMN):
        layout.opponent = Series(table.having("opponent"), options)
    elif len(layout.presses) == 1:
        opponents = [each for each in series if each.role == "opponent" and 2 * each.length > presses.length]
        opponents = [each for each in opponents if presses.coding.share(presses.coding.count(each.tally)) >= MOSTLY]
        outcomes = [each for each in series if each.role == "outcome" and _are_outcomes(each, layout)]
        if opponents and (rules.has_draws or not outcomes):
            layout.opponent = _only(table, "opponent", opponents)
            if outcomes and presses.coding.alphabets[0][0].isdigit():
                _check_order(presses, layout.opponent, outcomes[0])
        elif outcomes:
            results = {tuple(results_in(each.columns[0].cells, rules)): each for each in reversed(outcomes)}
            layout.outcome = _only(table, "outcome", list(results.values()))


def _are_outcomes(series: Series, layout: Layout) -> bool:
    """Whether it has every result of a round, and a person's change. A total or a session's payoff does not."""
    presses, cells = layout.presses[0], series.columns[0].cells
    rules = presses.coding.rules
    results = set(results_in(list(series.tally)[:200], rules))
    keys = keys_of(layout.table, [*layout.person, *layout.games])
    changes = layout.shape != "row is a press" or len(set(zip(keys, cells, strict=True))) > len(set(keys))
    is_whole = 2 * len(results_in(series.cells(len(cells) // 2), rules)) > presses.length
    return changes and is_whole and results >= {PLAYER, MACHINE, *[DRAW] * rules.has_draws}


def _only(table: Table, role: Role, found: list[Series]) -> Series:
    if len(found) == 1:
        return found[0]
    likeliest = [each for each in found if not re.search("payoff|reward", each.title, re.IGNORECASE)] or found
    raise DoubtError(
        f"could have each round's {role} in {listed([each.title for each in found], 10, 'or')}",
        f"add --{role} COLUMN",
        [(f"{each.title} has the {role}", {role: each.option(table)}) for each in likeliest],
    )


def _check_order(presses: Series, opponent: Series, outcome: Series) -> None:
    """Not everyone numbers the moves in the game's own order, and the outcomes can show it."""
    coding, agreed = presses.coding, 0
    alphabet, rules = coding.alphabets[0], coding.rules
    for row in range(min(len(presses.columns[0].cells), 200)):
        sides = (coding.symbols(each.cells(row)) for each in (presses, opponent))
        for own, other, result in zip(*sides, results_in(outcome.cells(row), rules), strict=False):
            if own != other and {own, other} <= set(alphabet) and result != MISSED:
                agreed += 1 if rules.winner(alphabet.index(other), alphabet.index(own)) == result else -1
    if agreed < 0:
        raise DoubtError(
            f"has outcomes in {outcome.title} that do not fit {', '.join(alphabet)} as {', '.join(rules.moves)}",
            f"add --moves A,B,C with the symbols for {listed(rules.moves)}, in that order",
        )
