"""The final scores of the games played at this terminal, for a player to be compared with.

The file gains a line a game, with a checksum as in the log: `score1 machine=seer target=25 score=25-19 *1a2b3c4d`.
"""

from contextlib import suppress
from pathlib import Path

from mindreader.logs.events import read_score
from mindreader.logs.games import LoggedGame
from mindreader.text import counted
from mindreader_core.checksum import protect, verify


def place_and_keep(path: Path, game: LoggedGame) -> str:
    """Says how a finished game compares with those before it against the same machine and target, and adds it."""
    head, (wins, losses) = f"score1 machine={game.machine} target={game.length} score=", game.score
    leads = []
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a+b") as file:
            file.seek(0)
            for line in file.read().splitlines():
                with suppress(ValueError):  # another machine's or target's, or cut short by a full disk
                    won, lost = read_score(verify(line).removeprefix(head))
                    leads.append(won - lost)
            file.write(b"\n" + protect(f"{head}{wins}-{losses}"))
    except OSError as error:
        return f"Your scores cannot be kept in {path} ({error.strerror}): check it and the disk."
    if not leads:
        return "No earlier game against this machine is on record, to compare yours with."
    beaten = sum(lead < wins - losses for lead in leads)
    return f"Your score beats {beaten:,} of the {counted(len(leads), 'earlier game')} against this machine."
