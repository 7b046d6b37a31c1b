"""Refuses a table in which a column that is not read could well be the person, or a kind of row."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from mindreader.people.people import NO_COLUMN, TableOptions
from mindreader.people.series import Series
from mindreader.people.symbols import MOMENT, USUAL
from mindreader.people.table import Column, DoubtError, Offer, Table
from mindreader.text import listed

_NOT_PLAY = re.compile(r"practi[cs]e|training|warm.?up|tutorial|preview|instruct|feedback|consent|welcome", re.I)
_NUMBER = re.compile(r"[-+.,0-9eE]*|NA|NaN")
_MOST_KINDS = 30
_TELLING = 8  # rows with one and the same press, which are then no choices


def keys_of(table: Table, columns: Sequence[Column]) -> list[tuple[str, ...]]:
    """For each row, its cells in these columns."""
    return list(zip(*(each.cells for each in columns), strict=True)) if columns else [()] * len(table.lines)


def changes_in(column: Column, games: list[tuple[str, ...]]) -> int:
    """How often a column's value changes within a game."""
    by_game = sorted(zip(games, column.cells, strict=True), key=lambda each: each[0])
    return sum(one[0] == other[0] and one != other for one, other in pairwise(by_game))


def check_unused(
    table: Table,
    options: TableOptions,
    presses: Series,
    person: list[Column],
    games: list[Column],
    order: list[Column] | None,  # None where a row is a person
) -> None:
    used, nameless, rows = {*person, *games, *(order or ())}, not (person or options.person), len(table.lines)
    keys = keys_of(table, [*person, *games, *([] if nameless else table.having("block"))])
    trials = keys_of(table, [*person, *games, *(order or ())])
    times = max(Counter(trials).values(), default=1) if order else 1
    doubts: dict[Column, tuple[int, int]] = {}  # with how likely each is to be what tells games apart
    for column in [*table.having("flag", "kind"), *table.having("condition", "stimulus", None)]:
        values, cells, is_kind = Counter(column.cells), column.cells, column.role in ("flag", "kind")
        is_few = len(values) <= rows / (1 if order is None else 3) and not MOMENT.search(max(cells[:20]))
        is_one_round = order is None and any(map(str.isdigit, column.heading))  # as in "duel.3.player.screen"
        if is_one_round or column in used or len(values) < 2 or not (is_few or is_kind):
            continue
        is_text, changes = not all(map(_NUMBER.fullmatch, values)), order is not None and changes_in(column, keys)
        play = _values_of_play(column, presses if order is not None and (is_kind or (changes and is_text)) else None)
        if 0 < len(play) < len(values) and (is_kind or len(values) <= _MOST_KINDS):
            where = [*options.where, *(f"{table.option_for(column)}={each}" for each in play)]
            premise = f"the presses are the rows with {listed([repr(each[:40]) for each in play], 4, 'or')}"
            remedy = "add --where COLUMN=VALUE for the rows that are presses"
            raise DoubtError(f"has several kinds of row in {column.title}", remedy, [(premise, {"where": where})])

        turn, is_free = len(values), column.role is None and (nameless or not options.condition)
        if 1 < turn <= 2 * times > 2 and len(set(zip(trials, cells, strict=True))) == rows:
            doubts[column] = 3, -turn  # it tells apart trials of one number
        elif is_free and (nameless or is_text) and 0 < 5 * changes < rows:
            doubts[column] = 2, turn  # it comes in stretches
        elif is_free and nameless and order is None and 1 < min(values.values()) == max(values.values()) <= turn:
            doubts[column] = 2, turn  # as do people with two lists each
        elif is_kind:
            doubts[column] = 2 if 5 * changes < rows else 1, turn
        elif (
            is_free
            and changes
            and ((nameless and not order) or (is_text and cells[: 4 * turn] == cells[turn : 5 * turn]))
        ):
            doubts[column] = int(is_text), turn  # people or screens may take turns
    if doubts and not (options.condition == NO_COLUMN and not nameless):
        column = max(doubts, key=doubts.__getitem__)
        raise _doubt(table, options, column, doubts[column][0], nameless and column.role is None)


def _doubt(table: Table, options: TableOptions, column: Column, likelihood: int, is_person: bool) -> DoubtError:
    name = table.option_for(column)
    if is_person:
        offers: list[Offer] = [(f"{column.title} says who pressed", {"person": name})] * (likelihood > 0)
        remedy = "add --person COLUMN, or --person none if no column says who pressed"
        return DoubtError(f"may tell people apart by {column.title}", remedy, offers)
    offers = [(f"every row is a press, whatever its {column.title}", {"where": [*options.where, f"{name}=*"]})]
    if likelihood > 1 and not options.condition:
        offers = [(f"{column.title} has conditions, to be set side by side", {"condition": name})]
    remedy = "add --where COLUMN=VALUE for the rows to read (* is any value), or --condition COLUMN to keep them apart"
    return DoubtError(f"may have several kinds of row in {column.title}", remedy, offers)


def _values_of_play(column: Column, presses: Series | None) -> list[str]:
    """Those that name no practice or other screen and, where each row has one of `presses`, go with real choices."""
    values = list(dict.fromkeys(column.cells))
    if column.role == "flag":
        return [each for each in values if each.casefold() in ("", "0", "false", "no", "n")]
    play = [each for each in values if not _NOT_PLAY.search(each[:40])]
    if presses is None or len(values) > _MOST_KINDS:
        return play
    cells = {each: Counter[str]() for each in values}
    for (value, cell), times in Counter(zip(column.cells, presses.columns[0].cells, strict=True)).items():
        cells[value][cell] = times
    coding, fewest = presses.found or USUAL, 1 if column.role == "kind" else _TELLING
    play = [each for each in play if len(cells[each]) > 1 or cells[each].total() < fewest]
    readable = [each for each in play if 2 * sum(map(coding.reads, cells[each])) > len(cells[each])]
    return readable or play
