"""Reads a file of tables. Where one is in doubt, tries the ways out, so that a refusal offers only those that work."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

from mindreader.errors import UserError
from mindreader.people.layout import find_layout
from mindreader.people.people import Presses, TableOptions
from mindreader.people.reading import read_table
from mindreader.people.rows import Row, read_sheets
from mindreader.people.table import DoubtError, Table, make_table
from mindreader.text import listed, printable
from mindreader_core.rules import PENNIES, RULES

_EXPORTED = {"box", "boot", "game", "machine", "counted"}  # columns of every table that `mindreader export` writes
_MOST_TRIES = 12
_LISTED_COLUMNS = 40


def read_file(path: Path, options: TableOptions) -> list[Presses]:
    """One for each game in it. Only an export has two."""
    sheets, name = read_sheets(path), printable(str(path))
    titles = [title for title, rows in sheets.items() if rows]
    if options.sheet:
        if "" in sheets:
            raise UserError(f"{name} is not a workbook, and has no sheets: leave out --sheet.")
        titles = [title for title in sheets if title.casefold() == options.sheet.casefold()]
    elif len(titles) > 1:
        titles = [title for title in titles if _has_presses(name, sheets[title], options)] or titles[:1]
    if len(titles) > 1 or (options.sheet and not titles):
        choice = listed([_quoted(each) for each in titles or sheets], 20, "or")
        raise UserError(f"{name} has several sheets, or none of that name: add --sheet {choice}.")
    table = None
    try:
        table = make_table(name, sheets[titles[0]] if titles else [])
        if {column.heading for column in table.columns} >= _EXPORTED:
            return list(_read_export(path, table, options))
        if len(sheets) > 1:
            table.notes.insert(0, f"Read the sheet {titles[0]!r}.")
        return [read_table(path, find_layout(table, options), options)]
    except DoubtError as doubt:
        advice = [*_columns(table), *_commands(path, table, options, doubt)] if table else []
        raise UserError("\n".join([f"{name} {doubt}", *advice])) from None


def _has_presses(name: str, rows: list[Row], options: TableOptions) -> bool:
    try:
        return any(each.found for each in find_layout(make_table(name, rows), options).presses)
    except DoubtError as doubt:
        return bool(doubt.offers)


def _read_export(path: Path, whole: Table, options: TableOptions) -> Iterator[Presses]:
    """Each game is a person, as in the log that it came from, and keeps the machine that played it."""
    columns = {column.heading: column for column in whole.columns}
    if "player_move" not in columns:
        raise UserError(f"{printable(str(path))} has a row for each game: export it again with --rows rounds.")
    for heading, column in columns.items():
        column.role = "game" if heading in ("box", "boot", "game") else "trial" if heading == "round" else "other"
    plays = columns["play"].cells if "play" in columns else [PENNIES.name] * len(whole.lines)  # as 0.1 wrote none
    for rules in [each for each in RULES.values() if each.name in plays] or [PENNIES]:
        table = replace(whole, columns=list(map(replace, whole.columns)), notes=[])
        table.keep([play == rules.name for play in plays], "of the other game")
        table.keep([cell != "0" for cell in table.find("counted")[0].cells], "of ritual and glass games")
        given = replace(options, play=None, moves=rules.moves, presses=options.presses or ["player_move"])
        layout = find_layout(table, replace(given, opponent=options.opponent or "machine_move"))
        is_as_played = not (options.presses or options.opponent or options.outcome)
        yield read_table(path, layout, given, layout.table.find("machine")[0] if is_as_played else None)


def _columns(table: Table) -> list[str]:
    filled = [column for column in table.columns if any(column.cells)]
    lines = []
    for column in filled[: _LISTED_COLUMNS if table.header_line else 5]:
        values = [" ".join(each.split()) for each in column.values[:5]]
        some = ", ".join(each if len(each) <= 24 else f"{each[:21]}..." for each in values[:4])
        heading = f" {column.title}" if column.heading else ""
        lines.append(f"  {column.number}{heading}: {printable(some)}{', ...' * (len(values) > 4)}")
    more = [f"  and {len(filled) - len(lines):,} more"] * (len(filled) > len(lines))
    return ["Its columns:", *lines, *more]


def _commands(path: Path, table: Table, options: TableOptions, doubt: DoubtError) -> Iterator[str]:
    tries = count()

    def ways_out(doubt: DoubtError, given: TableOptions, so_far: list[str]) -> Iterator[tuple[list[str], TableOptions]]:
        for premise, changes in doubt.offers:
            tried = replace(given, **changes)
            try:
                if next(tries) < _MOST_TRIES and all(each.found for each in find_layout(table, tried).presses):
                    yield [*so_far, premise], tried
            except DoubtError as further:
                yield from ways_out(further, tried, [*so_far, premise])

    for premises, tried in islice(ways_out(doubt, options, []), 4):
        words = [str(path), *(word for argument in tried.arguments() for word in argument)]
        yield f"If {', and '.join(premises)}:"
        yield printable(f"  mindreader {options.command} {' '.join(map(_quoted, words))}")


def _quoted(word: str) -> str:
    """Double quotes serve on Windows too, but a POSIX shell still acts on a few characters inside them."""
    return shlex.quote(word) if shlex.quote(word) == word or re.search(r'["$`!]|\\\\|\\$', word) else f'"{word}"'
