"""Putting the lines of saved logs in order and dropping their repeats, in little memory however long they are.

Lines mostly come in order already. So they go to a scratch database a run at a time, which costs far less than a row
each, and only the runs that overlap need sorting.
"""

import marshal
import sqlite3
from collections.abc import Iterable, Iterator
from itertools import chain, count, groupby, islice, pairwise, repeat, takewhile
from operator import itemgetter

from mindreader.archive.logs import Heartbeat, Logs, Repair, Row
from mindreader.logs.clock import BootClock
from mindreader.logs.games import LoggedGame
from mindreader.logs.lines import Line, read_line
from mindreader_core.records import MARKER

_PAGE = 512  # sequence numbers; no run crosses from one page to the next


class SortedLogs(Logs):
    def __init__(self) -> None:
        self.marks: dict[str, Repair] = {}
        self.heard: set[Heartbeat] = set()
        self._dated: dict[tuple[str, str], list[Line]] = {}  # by boot: its first dated line, and its statuses
        self._db = sqlite3.connect("", check_same_thread=False)
        self._db.executescript(
            """PRAGMA page_size = 65536; PRAGMA journal_mode = OFF;
            CREATE TABLE runs (box, boot, page, first, last, source, rows);
            CREATE INDEX places ON runs (box, boot, page)"""
        )

    def close(self) -> None:
        self._db.close()

    def add_archived(self, lines: Iterable[Line], source: str) -> None:
        """Takes the lines of an archive, with their times of arrival."""
        lines = iter(lines)
        while batch := list(islice(lines, _PAGE)):
            self.add([line.text for line in batch], source, [line.arrived for line in batch])
            for line in batch:
                if line.arrived is not None and (line.kind == "status" or (line.box, line.boot) not in self._dated):
                    self._dated.setdefault((line.box, line.boot), []).append(line)

    def add(self, texts: list[bytes], source: str, arrivals: list[float | None] | None = None) -> None:
        """Takes the bytes of intact records."""
        start = 0
        while start < len(texts):
            box, boot, first = read_line(texts[start]).key
            head = f"{MARKER} {box} {boot} ".encode().replace(b"%", b"%%") + b"%d "
            successors = map(head.__mod__, count(first + 1))
            candidates = texts[start + 1 : start + _PAGE - first % _PAGE]
            end = start + 1 + sum(takewhile(bool, map(bytes.startswith, candidates, successors)))
            run = b"\n".join(texts[start:end]), arrivals[start:end] if arrivals else None
            row = box, boot, first // _PAGE, first, first + end - start - 1, marshal.dumps(source), marshal.dumps(run)
            self._db.execute("INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?)", row)
            start = end

    def boxes(self) -> list[str]:
        return [box for (box,) in self._db.execute("SELECT box FROM runs GROUP BY box ORDER BY min(rowid)")]

    def logged_boots(self, box: str) -> list[str]:
        query = "SELECT boot FROM runs WHERE box = ? GROUP BY boot ORDER BY min(rowid)"
        return [boot for (boot,) in self._db.execute(query, (box,))]

    def count(self, box: str | None = None) -> int:
        query = "SELECT total(last - first + 1) FROM runs WHERE box = ?1 OR ?1 IS NULL"
        return int(self._db.execute(query, (box,)).fetchone()[0])

    def rows(self, box: str, boot: str, after: int = -1) -> Iterator[Row]:
        query = "SELECT page, first, last, rows FROM runs WHERE box = ? AND boot = ? AND last > ? ORDER BY page"
        pages = groupby(self._db.execute(query, (box, boot, after)), itemgetter(0))
        return chain.from_iterable(_merged(sorted(runs), after) for _, runs in pages)

    def repairs(self) -> dict[str, Repair]:
        return self.marks

    def heartbeats(self) -> set[Heartbeat]:
        return self.heard

    def clock(self, box: str, boot: str) -> BootClock:
        return BootClock(self._dated.get((box, boot), ()))

    def sources(self, game: LoggedGame) -> list[str]:
        query = """SELECT source FROM runs WHERE box = ?1 AND boot = ?2 AND page = ?3 / ?4 AND ?3 BETWEEN first AND last
            ORDER BY rowid"""
        return [marshal.loads(name) for (name,) in self._db.execute(query, (game.box, game.boot, game.sequence, _PAGE))]


def _merged(runs: list[tuple[int, int, int, bytes]], after: int) -> Iterable[Row]:
    """Each line of a page once and in order, with the earliest time of arrival that any run has for it."""
    stored = (marshal.loads(run[3]) for run in runs)
    rows = (zip(texts.split(b"\n"), arrivals or repeat(None), strict=False) for texts, arrivals in stored)
    if runs[0][1] > after and all(earlier[2] < later[1] for earlier, later in pairwise(runs)):
        return chain.from_iterable(rows)
    times: dict[tuple[int, bytes], float | None] = {}
    for run, its_rows in zip(runs, rows, strict=True):
        for sequence, (text, arrived) in enumerate(its_rows, run[1]):
            had = times.get((sequence, text))
            times[sequence, text] = arrived if had is None or (arrived is not None and arrived < had) else had
    return [(text, times[sequence, text]) for sequence, text in sorted(times) if sequence > after]
