"""The SQLite archive: every line verbatim, once, whatever order it came in. docs/logging.md describes its tables."""

import os
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from math import inf
from pathlib import Path
from typing import Any

from mindreader.archive.connection import connect
from mindreader.archive.logs import Heartbeat, Logs, Repair, Row
from mindreader.archive.schema import CHATTER_KEPT, HEARTBEATS, IS_BULLETIN, REPAIRS, prepare
from mindreader.errors import UserError
from mindreader.folders import data_folder
from mindreader.logs.clock import LATEST_TIME, BootClock
from mindreader.logs.events import Ended, Event, Started, Status, parse_event
from mindreader.logs.games import LoggedGame
from mindreader.logs.lines import Line, intact, read_line

# A game's box, boot and number; its machine and target; and the player's and the machine's final scores.
FinalScore = tuple[str, str, int, str, int, int, int]

_IN_BOOT = "WHERE box = ? AND boots.boot = ?"
_STATUSES = f"{_IN_BOOT} AND {IS_BULLETIN} AND kind = 'status' AND (arrived IS NOT NULL) IN "

_FULL = ("full", "has no room to grow: free some disk space")
_DAMAGED = ("damaged", "is damaged: run `mindreader archive --repair`, which saves what is left")
_CAUSES = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR_SHMSIZE: _FULL,
    sqlite3.SQLITE_BUSY: ("locked", "is locked: close the program that is writing to it"),
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_IOERR_READ: _DAMAGED,
    sqlite3.SQLITE_IOERR_CORRUPTFS: _DAMAGED,
    sqlite3.SQLITE_ERROR: _DAMAGED,  # our own statements fail only if the header or the tables' definitions are spoilt
}


class ArchiveError(UserError):
    def __init__(self, cause: str, message: str) -> None:
        super().__init__(message)
        self.cause = cause  # "full", "locked", "damaged", "newer" or "unusable"


def archive_path() -> Path:
    """The user's archive. It may not exist yet."""
    return data_folder() / "archive.sqlite"


def final_score(game: LoggedGame) -> FinalScore | None:
    """None unless the game is a counted one that was played out."""
    if not (game.counted and game.result and game.finished):
        return None
    return game.box, game.boot, game.number, game.machine, game.length, *game.score


class Archive(Logs):
    """Opens or makes the archive at `path`. `source` is what the user called it, if they named it.

    Whatever goes wrong is an ArchiveError. `timeout` is how many seconds to wait for another writer.
    """

    def __init__(self, path: Path, timeout: float = 10, *, create: bool = True, source: str = "") -> None:
        self._name, self._source = f"The archive {path}", source
        with self._explaining():
            self._db = connect(path, timeout, create)
            try:
                self._file = path.stat()
                if not prepare(self._db, create):
                    raise ArchiveError("newer", f"{self._name} is from a newer mindreader: upgrade this one.")
            except BaseException:
                self._db.close()
                raise

    def close(self) -> None:
        self._db.close()

    def is_at(self, path: Path) -> bool:
        """Whether the file that was opened is at that path now. It may have been moved, replaced or deleted."""
        try:
            return os.path.samestat(self._file, path.stat())
        except OSError:
            return False

    def consolidate(self) -> bool:
        """Moves the latest writes from the -wal file into the archive's own. False if a reader held some back."""
        busy, *_ = next(self._rows("PRAGMA wal_checkpoint(TRUNCATE)"))
        return not busy

    def check(self) -> None:
        """Reads every page, and raises ArchiveError if any is damaged."""
        if list(self._rows("PRAGMA integrity_check(1)")) != [("ok",)]:
            raise self._error(*_DAMAGED)
        list(self._rows("SELECT box, boot FROM boots"))  # which fails if a name is no longer text

    def interrupt(self) -> None:
        """Makes what another thread is doing fail at once."""
        self._db.interrupt()

    def copy_to(self, path: Path) -> None:
        """Writes the archive as it is at this moment to a new file, without holding up a logger."""
        with closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy)

    @contextmanager
    def writing(self, *, sync: bool = False) -> Iterator[None]:
        """All or nothing. It survives a killed host; with `sync`, it and all before it survive a power cut too."""
        with self._explaining():
            self._db.execute(f"PRAGMA synchronous = {'FULL' if sync else 'NORMAL'}")
            self._db.execute("BEGIN IMMEDIATE")
            with self._db:
                yield

    def add(self, lines: Iterable[Line]) -> int:
        """Says how many were new. One that is here already keeps the earlier of its two times of arrival.

        Like the other changes, it belongs inside `writing`.
        """
        boot_id = cache(self._boot_id)
        rows = [
            (boot_id(box, boot), sequence, text.decode(), kind, at) for box, boot, sequence, kind, text, at in lines
        ]
        new = self._db.executemany("INSERT OR IGNORE INTO lines VALUES (?, ?, ?, ?, ?, 0)", rows).rowcount
        if new < len(rows):
            change = """UPDATE lines SET arrived = ?5 WHERE (boot, sequence, text) = (?1, ?2, ?3)
                AND (arrived IS NULL OR arrived > ?5)"""
            self._db.executemany(change, (row for row in rows if row[4] is not None))
        return new

    def add_chatter(self, chatter: Iterable[tuple[bytes, float]]) -> None:
        """Lines that are not records, with their arrival times. Only the latest are kept."""
        if self._db.executemany("INSERT INTO chatter (text, arrived) VALUES (?, ?)", chatter).rowcount:
            self._db.execute("DELETE FROM chatter WHERE id <= (SELECT max(id) FROM chatter) - ?", (CHATTER_KEPT,))

    def add_scores(self, scores: Iterable[FinalScore]) -> None:
        rows = [(self._boot_id(box, boot), *rest) for box, boot, *rest in scores]
        self._db.executemany("INSERT OR REPLACE INTO scores VALUES (?, ?, ?, ?, ?, ?)", rows)

    def add_repairs(self, repairs: dict[str, Repair]) -> None:
        """Each box keeps its latest."""
        for box, repair in sorted([*self.repairs().items(), *repairs.items()]):
            self._db.execute(REPAIRS)
            self._db.execute("INSERT OR REPLACE INTO repairs VALUES (?, ?, ?, ?)", (box, *repair))

    def add_heartbeats(self, heartbeats: Iterable[Heartbeat]) -> None:
        if rows := sorted(heartbeats):
            self._db.execute(HEARTBEATS)
            self._db.executemany("INSERT OR IGNORE INTO heartbeats VALUES (?, ?)", rows)

    def save_checkpoint(self, box: str, checkpoint: str) -> None:
        self._db.execute("INSERT OR REPLACE INTO dossiers VALUES (?, ?)", (box, checkpoint))

    def checkpoint_of(self, box: str) -> str:
        """The running audit's, or nothing."""
        return next((text for (text,) in self._rows("SELECT dossier FROM dossiers WHERE box = ?", box)), "")

    def repairs(self) -> dict[str, Repair]:
        return {box: Repair(*mark) for box, *mark in self._if_made("repairs")}

    def heartbeats(self) -> set[Heartbeat]:
        return set(self._if_made("heartbeats", f"WHERE time BETWEEN 0 AND {LATEST_TIME}"))

    def boxes(self) -> list[str]:
        """The one that was last seen to boot comes last."""
        return [box for (box,) in self._rows("SELECT box FROM boots GROUP BY box ORDER BY max(id)")]

    def logged_boots(self, box: str) -> list[str]:
        return [boot for (boot,) in self._rows("SELECT boot FROM boots WHERE box = ? ORDER BY id", box)]

    def sources(self, game: LoggedGame) -> list[str]:
        return [self._source]

    def count(self, box: str | None = None) -> int:
        query = "SELECT count(*) FROM lines WHERE boot IN (SELECT id FROM boots WHERE box = ? OR ? IS NULL)"
        return int(next(self._rows(query, box, box))[0])

    def rows(self, box: str, boot: str, after: int = -1) -> Iterator[Row]:
        return self._lines(f"{_IN_BOOT} AND sequence > ? ORDER BY sequence, text", box, boot, after)

    def statuses(self, box: str, boot: str) -> Iterator[Row]:
        return self._lines(f"{_STATUSES} (0, 1) ORDER BY sequence", box, boot, table="lines INDEXED BY bulletins")

    def outline(self, box: str, boot: str) -> Iterator[Event]:
        """About three events in a hundred, so that a year is quick to count.

        It has no rounds, but for those of games that were not seen to be played out. Of the statuses it has only
        those whose tally may be news: the first, and the first after any missing line.
        """
        last, started, tally_wanted = 0, None, True
        for row in self._lines(f"{_IN_BOOT} AND kind != 'seal' AND kind != 'open' ORDER BY sequence, text", box, boot):
            line = read_line(*row)
            skipped = line.sequence > last + 1
            if line.kind != "status" or tally_wanted or skipped:
                event = parse_event(*row)
                own_end = isinstance(event, Ended) and event.game == started
                tally_wanted = not isinstance(event, Status) and (tally_wanted or (skipped and not own_end))
                if skipped and not (own_end and isinstance(event, Ended) and event.result != "abandoned"):
                    yield from self._openings(box, boot, last, line.sequence, 1 if own_end else -1)
                started = event.game if isinstance(event, Started) else None
                yield event
            last = line.sequence
        yield from self._openings(box, boot, last, inf, -1)

    def clock(self, box: str, boot: str) -> BootClock:
        """Set by the boot's dated statuses, which an index finds; or failing those, by any one dated line."""
        statuses = list(self._lines(f"{_STATUSES} (1)", box, boot, table="lines INDEXED BY bulletins"))
        rows = statuses or self._lines(f"{_IN_BOOT} AND arrived IS NOT NULL LIMIT 1", box, boot)
        return BootClock(read_line(*row) for row in rows)

    def has(self, line: Line) -> bool:
        return any(text == line.text for text, _ in self._lines(f"{_IN_BOOT} AND sequence = ?", *line.key))

    def count_between(self, box: str, boot: str, first: int, last: int) -> int:
        """How many of a boot's sequence numbers from `first` to `last` have a line."""
        query = f"""SELECT count(DISTINCT sequence) FROM lines JOIN boots ON id = lines.boot
            {_IN_BOOT} AND sequence BETWEEN ? AND ?"""
        return int(next(self._rows(query, box, boot, first, last))[0])

    def recent(self, kind: str, limit: int = 1) -> list[Event]:
        """The latest `boot`, `notice` or `status` events, newest first; those logged live before any imported."""
        order = "ORDER BY arrived IS NOT NULL DESC, lines.boot DESC, sequence DESC"  # a host's clock may jump
        return [
            parse_event(*row) for row in self._lines(f"WHERE {IS_BULLETIN} AND kind = ? {order} LIMIT ?", kind, limit)
        ]

    def final_scores(self, machine: str, target: int | None = None) -> Counter[tuple[int, int]]:
        """How many counted games were played out to each score, the player's rounds first."""
        query = """SELECT player_score, machine_score, count(*) FROM scores
            WHERE machine = ? AND target = coalesce(?, target) GROUP BY 1, 2"""
        return Counter({(player, rival): games for player, rival, games in self._rows(query, machine, target)})

    def _boot_id(self, box: str, boot: str) -> int:
        self._db.execute("INSERT OR IGNORE INTO boots (box, boot) VALUES (?, ?)", (box, boot))
        return int(self._db.execute("SELECT id FROM boots WHERE box = ? AND boot = ?", (box, boot)).fetchone()[0])

    def _if_made(self, table: str, clauses: str = "") -> Iterable[Any]:
        made = list(self._rows("SELECT 1 FROM sqlite_master WHERE name = ?", table))
        return self._rows(f"SELECT * FROM {table} {clauses}") if made else ()

    def _openings(self, box: str, boot: str, after: int, before: float, most: int) -> list[Event]:
        """The last so many between two sequence numbers, or with -1 all of them."""
        clauses = f"{_IN_BOOT} AND sequence > ? AND sequence < ? AND kind = 'open' ORDER BY sequence DESC LIMIT ?"
        return [parse_event(*row) for row in self._lines(clauses, box, boot, after, before, most)][::-1]

    def _lines(self, clauses: str, *values: object, table: str = "lines") -> Iterator[Row]:
        """No check of the pages notices a spoilt byte. In a line it shows as a gap, and in a time it costs that."""
        columns = f"CAST(text AS BLOB), CASE WHEN arrived BETWEEN 0 AND {LATEST_TIME} THEN arrived END"
        rows = self._rows(f"SELECT {columns} FROM {table} JOIN boots ON id = lines.boot {clauses}", *values)
        return (row for row in rows if intact(row[0]))

    def _rows(self, query: str, *values: object) -> Iterator[Any]:
        with self._explaining():
            cursor = self._db.execute(query, values)
            while rows := cursor.fetchmany(256):
                yield from rows

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except UnicodeDecodeError as error:
            raise self._error(*_DAMAGED) from error
        except (sqlite3.Error, OSError) as error:
            unusable = ("unusable", f"cannot be used ({error}): check its permissions and the free disk space")
            undecodable = isinstance(error, sqlite3.OperationalError)  # the one such error that has no code
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT if undecodable else 0)
            raise self._error(*_CAUSES.get(code, _CAUSES.get(code & 0xFF, unusable))) from error

    def _error(self, cause: str, remedy: str) -> ArchiveError:
        return ArchiveError(cause, f"{self._name} {remedy}.")
