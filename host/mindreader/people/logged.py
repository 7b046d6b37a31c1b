"""Games that our machines really played, from logs, result links and exports. Each is taken for a person."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mindreader.archive.sources import games_of, open_logs
from mindreader.errors import UserError
from mindreader.logs.games import LoggedGame
from mindreader.people.people import Person, Presses, by_label, part_namesakes
from mindreader.tables.options import EACH_LABEL, LINK_OPTIONS, WHOLE_FILE, TableOptions
from mindreader.tables.table import Table
from mindreader.text import counted, listed, printable
from mindreader_core.rules import PENNIES, RULES

LOG_SUFFIXES = (".log", ".log.gz", ".log.bz2", ".log.xz", ".sqlite")

_EXPORTED = {"box", "boot", "game", "machine", "counted"}  # columns of every table that `mindreader export` writes


def read_logs(paths: Sequence[Path], options: TableOptions) -> dict[Path, list[Presses]]:
    """The logs are read together, so that a game which is in two of them counts once, for the first."""
    oddities: dict[Path, Counter[str]] = {path: Counter() for path in paths}
    found: dict[tuple[Path, str], list[Person]] = {(path, play): [] for path in paths for play in RULES}
    with open_logs(paths, options=options) as logs:
        for game in games_of(logs, True, None):
            path = Path(game.source)
            for other in game.repeated_in:
                oddities[Path(other)]["came twice, and counted once"] += 1
            oddity, wanted = _note_on(game)
            oddities[path][oddity] += 1
            if wanted and (rounds := game.rounds + game.loose_rounds):
                moves, shown = tuple(each.player_move for each in rounds), tuple(each.machine_move for each in rounds)
                person = who_played(game, f"game {len(found[path, game.play]) + 1}")
                found[path, game.play].append(replace(person, moves=moves, opponent=shown, machine=game.machine))
    read = _sorted_into_people(found, logs.links.notes, options)
    for path, counts in oddities.items():
        notes = [f"{counted(games, 'game')} {what}." for what, games in counts.items() if what]
        if path not in read:  # so that its notes are not lost with it
            notes = [" ".join([f"Nothing was read from {printable(path.name)}.", *notes])]
        read.get(path, next(iter(read.values())))[0].notes.extend(notes)
    return read


def who_played(game: LoggedGame, place: str) -> Person:
    """With no moves. A result link's row stands in for the `place`."""
    row, name, condition = game.handed_in
    return Person((), (), name, condition, f"line {row}" if row else place, tag=printable(game.label))


def identified(people: Sequence[Person], notes: list[str], options: TableOptions) -> list[Person]:
    """With the names and conditions that their rows and labels give them."""
    return by_label(people if options.person else part_namesakes(people, notes), options.person == EACH_LABEL)


def _note_on(game: LoggedGame) -> tuple[str, bool]:
    """What is to be said of a game, if anything, and whether it is read."""
    if not game.start_seen:
        return "read without its start, which the log lacks", True
    if not game.counted:
        return f"left out as played in {printable(game.mode)} mode", False
    return "read across a lost line" if game.loose_rounds else "", True


def _sorted_into_people(
    found: dict[tuple[Path, str], list[Person]], notes: list[str], options: TableOptions
) -> dict[Path, list[Presses]]:
    """From the games of each kind in each file. A name or a label means the same in all of them."""
    is_whole = options.person == WHOLE_FILE
    everyone = [
        replace(each, name=printable(path.stem) if is_whole else each.name, place=f"{path} {each.place}")
        for (path, _), people in found.items()
        for each in people
    ]
    if not everyone:
        names = listed(list(dict.fromkeys(printable(str(path)) for path, _ in found)))
        raise UserError(f"There are no normal or blind games in {names}; give a log that has some.")
    who = "The file is one person" if is_whole else "Each game is a person, unless a name or a label says whose it is"
    named, read = iter(identified(everyone, notes, options)), dict[Path, list[Presses]]()
    for (path, play), games in found.items():
        if people := [replace(next(named), place=each.place) for each in games]:
            layout = f"{who}, with the box's moves as their opponent's."
            presses = Presses(printable(path.name), people, [] if read else notes, layout, play)
            read.setdefault(path, []).append(presses)
    return read


def is_export(table: Table, options: TableOptions) -> bool:
    """With an option that is about its moves, it is a table of presses like any other."""
    is_plain = all(option in (*LINK_OPTIONS, "--play") for option, *_ in options.arguments())
    return is_plain and {column.heading for column in table.columns} >= _EXPORTED


def read_export(path: Path, table: Table, options: TableOptions) -> list[Presses]:
    """The people of each game in it, as the logs that it came from would give them."""
    file, columns = printable(str(path)), {column.heading: column for column in table.columns}
    if "player_move" not in columns:
        raise UserError(f"{file} has a row for each game: export it again with --rows rounds.")
    for heading, column in columns.items():
        column.role = "person" if heading == "name" else "condition" if heading == "condition" else "other"
    table.apply(options)
    table.keep([cell != "0" for cell in columns["counted"].cells], "of ritual and glass games")
    cells = {heading: column.cells for heading, column in columns.items()}
    cells |= {role: list(map(" ".join, table.keys(table.having(role)))) for role in ("person", "condition")}

    games: dict[tuple[str, ...], tuple[dict[str, str], dict[int, tuple[int, int]]]] = {}
    for line, *values in zip(table.lines, *cells.values(), strict=True):
        row = dict(zip(cells, map(str, values), strict=True))
        play = row.get("play") or PENNIES.name  # as 0.1 wrote none
        try:
            moves = RULES[play].moves.index(row["player_move"]), RULES[play].moves.index(row["machine_move"])
            key = play, row["box"], row["boot"], row["game"], row["person"], row["condition"]
            games.setdefault(key, (row, {}))[1][int(row["round"])] = moves
        except (KeyError, ValueError):
            raise UserError(f"{file} line {line} is not a round as `export` wrote it: export it again.") from None
    found: dict[tuple[Path, str], list[Person]] = {(path, play): [] for play in RULES}
    for (play, *_), (row, rounds) in games.items():
        own, shown = zip(*map(rounds.__getitem__, sorted(rounds)), strict=True)
        place = f"line {row['row']}" if row.get("row") else f"game {len(found[path, play]) + 1}"
        texts = row["person"], row["condition"], place, row["machine"], row.get("label", "")
        found[path, play].append(Person(own, shown, *map(printable, texts)))
    return _sorted_into_people(found, table.notes, options)[path]
