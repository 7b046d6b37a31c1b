"""The earlier games of rock-paper-scissors that a player at the terminal is compared with."""

from contextlib import suppress
from pathlib import Path

from mindreader.archive.sources import read_games
from mindreader.archive.store import Archive, archive_path
from mindreader.errors import UserError
from mindreader.portrait.ranking import Ranking
from mindreader_core.machines import RPS_NAMES


def earlier_games(log: str | None) -> Ranking:
    """Those in the log that is being added to, or if there is none, those in the archive."""
    ranking = Ranking()
    with suppress(UserError):  # there are none to read, which must not stop play
        if log and Path(log).is_file():
            for game in read_games([log]):
                ranking.add(game)
        elif not log and archive_path().is_file():
            with Archive(archive_path(), create=False) as archive:
                ranking = Ranking({name: archive.final_scores(name) for name in RPS_NAMES})
    return ranking
