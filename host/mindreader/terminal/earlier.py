"""The final scores of the games played at this terminal, for a player to be compared with.

The file gains a line a game, with a checksum as in the log: `score1 machine=seer target=25 score=25-19 *1a2b3c4d`.
"""

from collections import Counter
from contextlib import suppress
from pathlib import Path

from mindreader.logs.events import Points, read_score
from mindreader.logs.games import LoggedGame
from mindreader.portrait.ranking import place_among
from mindreader_core.checksum import protect, verify


def place_and_keep(path: Path, game: LoggedGame) -> str:
    """Says how a finished game compares with those before it against the same machine and target, and adds it."""
    head, (wins, losses) = f"score1 machine={game.machine} target={game.length} score=", game.score
    earlier: Counter[Points] = Counter()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a+b") as file:
            file.seek(0)
            for line in file.read().splitlines():
                with suppress(ValueError):  # another machine's or target's, or cut short by a full disk
                    earlier[read_score(verify(line).removeprefix(head))] += 1
            file.write(b"\n" + protect(f"{head}{wins}-{losses}"))
    except OSError as error:
        return f"Your scores cannot be kept in {path} ({error.strerror}): check it and the disk."
    return place_among(earlier, game.score).sentence()
