"""Reads a file of tables. Where one is in doubt, tries the ways out, so that a refusal offers only those that work."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

from mindreader.errors import UserError
from mindreader.people.layout import find_layout
from mindreader.people.logged import is_export, read_export
from mindreader.people.people import Presses
from mindreader.people.reading import read_table
from mindreader.tables.options import TableOptions
from mindreader.tables.rows import Row, read_sheets
from mindreader.tables.table import DoubtError, Table, make_table
from mindreader.text import listed, printable

_MOST_TRIES = 12


def read_file(path: Path, options: TableOptions) -> list[Presses]:
    """One for each game in it. Only an export has two."""
    sheets, name = read_sheets(path, options.sheet), printable(str(path))
    titles = [title for title, rows in sheets.items() if rows]
    if len(titles) > 1:
        titles = [title for title in titles if _has_presses(name, sheets[title], options)] or titles[:1]
    if len(titles) > 1:
        raise UserError(f"{name} has several sheets: add --sheet {listed(list(map(_quoted, titles)), 20, 'or')}.")
    table = None
    try:
        table = make_table(name, sheets[titles[0]] if titles else [])
        if is_export(table, options):
            return read_export(path, table, options)
        if len(sheets) > 1:
            table.notes.insert(0, f"Read the sheet {titles[0]!r}.")
        return [read_table(path, find_layout(table, options), options)]
    except DoubtError as doubt:
        advice = [*table.listing(), *_commands(path, table, options, doubt)] if table else []
        raise UserError("\n".join([f"{name} {doubt}", *advice])) from None


def _has_presses(name: str, rows: list[Row], options: TableOptions) -> bool:
    try:
        return any(each.found for each in find_layout(make_table(name, rows), options).presses)
    except DoubtError as doubt:
        return bool(doubt.offers)


def _commands(path: Path, table: Table, options: TableOptions, doubt: DoubtError) -> Iterator[str]:
    tries = count()

    def ways_out(doubt: DoubtError, given: TableOptions, so_far: list[str]) -> Iterator[tuple[list[str], TableOptions]]:
        for premise, changes in doubt.offers:
            tried = replace(given, **changes)
            if next(tries) >= _MOST_TRIES:
                return
            try:
                if all(each.found for each in find_layout(table, tried, tried.person != options.person).presses):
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
