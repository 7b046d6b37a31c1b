"""Recorded people, from tables as a teacher or an experiment's software saves them, and from a box's logs.

A table goes from `cells` to `table`, then `groups`, `layout`, `roles` and `feedback` decide what its columns are, and
`reading` makes people of them, as players of the game that `which_game` finds. Whatever is decided on the way is said
in the result, and what is in doubt is refused.
"""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from mindreader.errors import UserError
from mindreader.people.cells import TableFile
from mindreader.people.logged import LOG_SUFFIXES, is_log, read_logs
from mindreader.people.people import Person, Presses, TableOptions
from mindreader.people.symbols import usual_coding
from mindreader.people.table import NoPressesError
from mindreader.people.which_game import other_game, read_sheet
from mindreader.text import counted, listed, printable
from mindreader_core.rules import PENNIES, RULES

__all__ = ["Person", "Presses", "TableOptions", "read_folder", "read_people", "read_presses"]

TABLE_SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx")


def read_people(files: Iterable[str | PathLike[str]], options: TableOptions | None = None) -> list[Presses]:
    """The people in each table, log or archive, and in those of each folder. One error has the faults of them all.

    A file that has both games gives a result for each, unless the options ask for one.
    """
    paths = files_in([files] if isinstance(files, str | PathLike) else files)
    options = options or TableOptions()
    logs = list(filter(is_log, paths))
    read = read_logs(logs, options) if logs else {}
    faults = []
    for path in paths:
        try:
            if path not in logs:
                read[path] = _read_table(path, options)
        except UserError as error:
            faults.append(str(error))
    if faults:
        raise UserError("\n".join(faults))
    return [each for path in dict.fromkeys(paths) if path in read for each in _wanted(read[path], options)]


def read_folder(folder: Path, columns: bool = False) -> list[Presses]:
    return read_people([folder], TableOptions(one_each=columns))


def read_presses(path: Path, columns: bool = False) -> Presses:
    """One table of matching pennies. With `columns`, each person has a column."""
    options = TableOptions(one_each=columns, play=PENNIES.name)
    return _wanted(_read_table(Path(path), options), options)[0]


def files_in(places: Iterable[str | PathLike[str]]) -> list[Path]:
    """The paths, with each folder's tables and logs in its place. Hidden files and Office's lock files are neither."""
    paths = []
    for place in map(Path, places):
        if not place.is_dir():
            paths.append(place)
            continue
        files = [path for path in sorted(place.iterdir()) if path.is_file() and not path.name.startswith((".", "~$"))]
        if not (wanted := [path for path in files if path.name.lower().endswith(TABLE_SUFFIXES + LOG_SUFFIXES)]):
            name = printable(str(place))
            raise UserError(
                f"{name} has no .txt or .csv files, workbooks or logs; give the folder that has the presses."
            )
        paths += wanted
    return paths


def _wanted(games: list[Presses], options: TableOptions) -> list[Presses]:
    """Of one file's games, the one that is asked for, if any is."""
    if options.rules is None:
        return games
    kept = [each for each in games if each.play == options.rules.name]
    for other in (each for each in games if each not in kept):
        if not kept:
            raise other_game(other.name, RULES[other.play])
        kept[0].notes.extend(
            [*other.notes, f"Left out {counted(len(other.people), 'game')} of {RULES[other.play].title}."]
        )
    return kept


def _read_table(path: Path, options: TableOptions) -> list[Presses]:
    file = TableFile(path)
    sheets = file.sheets(usual_coding(options.rules or PENNIES, tuple(options.moves), options.missed))
    if options.sheet and "" not in sheets:
        chosen = {title: lines for title, lines in sheets.items() if title.casefold() == options.sheet.casefold()}
        if not chosen:
            raise UserError(f"{file.name} has no sheet {options.sheet!r}; give --sheet {_titles(sheets, 'or')}.")
        sheets = chosen
    filled = [title for title, lines in sheets.items() if lines]
    if len(filled) <= 1:
        return read_sheet(file, "".join(filled), options)

    found: dict[str, list[Presses] | UserError] = {}
    for title in filled:
        try:
            found[title] = read_sheet(file, title, options)
        except NoPressesError:
            continue
        except UserError as error:
            found[title] = error
    if len(found) != 1:
        raise UserError(
            f"{file.name} has the sheets {_titles(found or filled, 'and')}; add --sheet NAME for the one to read."
        )
    ((title, games),) = found.items()
    if isinstance(games, UserError):
        raise games
    games[0].notes.insert(0, f"Only the sheet {title!r} has presses.")
    return games


def _titles(sheets: Iterable[str], joiner: str) -> str:
    return listed(list(map(repr, sheets)), 20, joiner)
