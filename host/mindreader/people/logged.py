"""A box's logs as recorded people. The box cannot tell who is pressing, so each game is taken for a person."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from mindreader.archive.sources import read_games
from mindreader.errors import UserError
from mindreader.logs.games import LoggedGame
from mindreader.people.people import WHOLE_FILE, Person, Presses, TableOptions
from mindreader.people.rows import MAX_BYTES
from mindreader.text import counted, listed, printable
from mindreader_core.rules import RULES

LOG_SUFFIXES = (".log", ".log.gz", ".log.bz2", ".log.xz", ".sqlite")

_SIGNATURES = (b"SQLite format 3\0", b"\x1f\x8b\x08", b"BZh", b"\xfd7zXZ\0")
_RECORD = re.compile(rb"MR\d[^*]{20,2000}+\*[0-9a-f]{8}")  # whole or not: the log's own reader judges that


def is_log(path: Path) -> bool:
    """Whether a file is an archive, is compressed, or has a box's record in it. A pipe cannot be looked at."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(MAX_BYTES)
    if head.startswith(_SIGNATURES) or path.suffix == ".sqlite":
        return True
    return bool(_RECORD.search(head.translate(None, b"\0\r\n")))


def read_logs(paths: Sequence[Path], options: TableOptions) -> dict[Path, list[Presses]]:
    """The logs are read together, so that a game which is in two of them counts once, for the first."""
    people: dict[Path, dict[str, list[Person]]] = {path: {play: [] for play in RULES} for path in paths}
    oddities: dict[Path, Counter[str]] = {path: Counter() for path in paths}
    for game in read_games(paths, partial=True):
        path = Path(game.source)
        for other in game.repeated_in:
            oddities[Path(other)]["came twice, and counted once"] += 1
        oddity, wanted = _standing(game)
        oddities[path][oddity] += 1
        if wanted and (rounds := game.rounds + game.loose_rounds):
            name = printable(path.stem) if options.person == WHOLE_FILE else ""
            moves, shown = tuple(each.player_move for each in rounds), tuple(each.machine_move for each in rounds)
            players = people[path][game.play]
            players.append(Person(moves, shown, name, place=f"game {len(players) + 1}", machine=game.machine))

    who = "The file is one person" if options.person == WHOLE_FILE else "Each game is a person"
    layout = f"{who}, with the box's moves as their opponent's."
    read = {
        path: [Presses(printable(path.name), each, [], layout, play) for play, each in by_play.items() if each]
        for path, by_play in people.items()
        if any(by_play.values())
    }
    if not read:
        names = listed([printable(str(path)) for path in people])
        raise UserError(f"There are no normal or blind games in {names}; give a log that has some.")
    for path, counts in oddities.items():
        notes = [f"{counted(games, 'game')} {what}." for what, games in counts.items() if what]
        if path not in read:  # so that its notes are not lost with it
            notes = [" ".join([f"Nothing was read from {printable(path.name)}.", *notes])]
        read.get(path, next(iter(read.values())))[0].notes.extend(notes)
    return read


def _standing(game: LoggedGame) -> tuple[str, bool]:
    """What is to be said of a game, if anything, and whether it is read."""
    if not game.start_seen:
        return "read without its start, which the log lacks", True
    if not game.counted:
        return f"left out as played in {printable(game.mode)} mode", False
    return "read across a lost line" if game.loose_rounds else "", True
