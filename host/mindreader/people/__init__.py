"""Recorded people, from tables as a teacher or an experiment's software saves them, and from a box's logs.

A file becomes `rows`, those a `table`, and its `layout` says how `reading` makes people of it. There is one rule:
options and `headings` choose the columns, cells only confirm, and what they leave in doubt is refused.
"""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from mindreader.errors import UserError
from mindreader.games import GAMES, game_called
from mindreader.people.logged import LOG_SUFFIXES, read_logs
from mindreader.people.people import Person, Presses
from mindreader.people.sheets import read_file
from mindreader.tables.options import EACH_GAME, EACH_LABEL, LINK_OPTIONS, WHOLE_FILE, TableOptions
from mindreader.tables.rows import kind_of
from mindreader.text import counted, printable
from mindreader_core.rules import RULES, Rules

__all__ = ["Person", "Presses", "TableOptions", "check_for_logs", "files_in", "is_table", "of_game", "read_people"]

_TABLE_SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx")


def read_people(files: Iterable[str | PathLike[str]], options: TableOptions | None = None) -> list[Presses]:
    """The people in each table, log or archive, and in those of each folder. One error has the faults of them all.

    A file that has both games gives a result for each, unless the options ask for one.
    """
    paths = list(dict.fromkeys(files_in([files] if isinstance(files, str | PathLike) else files)))
    options = options or TableOptions()
    if options.play:
        game_called(options.play)  # which refuses one that there is not
    rules = options.rules
    logs = [path for path in paths if kind_of(path) != "presses"]
    if logs == paths:
        check_for_logs(logs, options)
    read = read_logs(logs, options) if logs else {}
    faults = []
    for path in (path for path in paths if path not in logs):
        try:
            read[path] = read_file(path, options)
        except UserError as error:
            faults.append(str(error))
    if faults:
        raise UserError("\n".join(faults))
    return [each for path in paths if path in read for each in of_game(read[path], rules)]


def check_for_logs(logs: Iterable[Path], options: TableOptions) -> None:
    """Refuses an option that applies to none of these logs and tables of links."""
    has_links = any(kind_of(path) == "links" for path in logs)
    for option, *value in options.arguments():
        is_for_logs = option == "--play" or (option == "--person" and value[0] in (WHOLE_FILE, EACH_GAME, EACH_LABEL))
        if not is_for_logs and not (has_links and option in LINK_OPTIONS):
            raise UserError(f"{option} is for a table of presses, and there is none to read: leave it out.")


def is_table(path: Path) -> bool:
    """Whether it has presses. A table of result links is a log."""
    return path.suffix.lower() in _TABLE_SUFFIXES and kind_of(path) == "presses"


def files_in(places: Iterable[str | PathLike[str]]) -> list[Path]:
    """The paths, with each folder's tables and logs in its place. Hidden files and Office's lock files are neither."""
    paths = []
    for place in map(Path, places):
        if not place.is_dir():
            paths.append(place)
            continue
        files = [path for path in sorted(place.iterdir()) if path.is_file() and not path.name.startswith((".", "~$"))]
        if not (wanted := [path for path in files if path.name.lower().endswith(_TABLE_SUFFIXES + LOG_SUFFIXES)]):
            name = printable(str(place))
            raise UserError(
                f"{name} has no .txt or .csv files, workbooks or logs; give the folder that has the presses."
            )
        paths += wanted
    return paths


def of_game(games: list[Presses], rules: Rules | None) -> list[Presses]:
    """Of one file's games, the one that is asked for, if any is."""
    kept = [each for each in games if rules in (None, RULES[each.play])]
    for other in (each for each in games if each not in kept):
        its = RULES[other.play]
        if rules and not kept:
            raise UserError(
                f"{other.name} has {its.title}, not {rules.title}: choose a machine that plays it, as with --machine "
                f"{GAMES[its].usual_machine}, and leave out any --play or --player of the other game."
            )
        kept[0].notes.extend([*other.notes, f"Left out {counted(len(other.people), 'game')} of {its.title}."])
    return kept
