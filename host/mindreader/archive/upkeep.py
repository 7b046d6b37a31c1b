"""Adding to the archive, backing it up, replacing it and marking a repair. All are safe while a logger runs."""

import os
import shutil
import sqlite3
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count, islice, starmap
from pathlib import Path

from mindreader.archive.connection import companions
from mindreader.archive.logs import Logs, Progress, Repair, with_progress
from mindreader.archive.running import RunningAudit
from mindreader.archive.salvage import salvage
from mindreader.archive.store import Archive, ArchiveError
from mindreader.atomic import replacing
from mindreader.errors import UserError
from mindreader.logs.lines import read_line

_BATCH = 2000


def merge(logs: Logs, archive: Archive, progress: Progress | None = None) -> tuple[int, int]:
    """Gives how many lines there were, and how many were new. A logger is never locked out for long."""
    rows = (row for box in logs.boxes() for row in logs.box_rows(box))
    lines, total, new = starmap(read_line, with_progress(rows, progress, "Copying", logs.count)), 0, 0
    while batch := list(islice(lines, _BATCH)):
        with archive.writing():
            total, new = total + len(batch), new + archive.add(batch)
    with archive.writing(sync=True):
        archive.add_repairs(logs.repairs())
        archive.add_heartbeats(logs.heartbeats())
    return total, new


def rebuild(archive: Archive, box: str, progress: Progress | None = None) -> str:
    """Works out a box's scores and checkpoint afresh from its lines, and gives its verdict."""
    return RunningAudit(archive, box, afresh=True).to_the_end(progress).verdict


def mark_repair(path: Path, box: str | None) -> str:
    """Has the audit judge a box only from now on. Gives its whole name."""
    with Archive(path, create=False) as archive:
        boxes = [name for name in archive.boxes() if name.startswith(box or "")]
        if len(boxes) != 1:
            choices = " or ".join(archive.boxes()) or "one that has been logged"
            raise UserError(f"Say which box was repaired: give --box with the start of {choices}.")
        boot = archive.boots(boxes[0])[-1]
        last = [read_line(*row).sequence for row in deque(archive.rows(boxes[0], boot), 1)]
        with archive.writing(sync=True):
            archive.add_repairs({boxes[0]: Repair(time.time(), boot, max(last, default=0))})
        rebuild(archive, boxes[0])
    return boxes[0]


def back_up(path: Path, name: str) -> Path:
    """Copies the archive to a new file, or to a dated one in a folder. Gives the copy's path."""
    to = Path(name)
    copy = _dated(to, "archive") if to.is_dir() else to
    if not (to.exists() or (to.suffix and to.parent.is_dir() and not name.endswith(("/", os.sep)))):
        raise UserError(f"There is no folder for {name}: plug its disk in, or name a file such as copy.sqlite.")
    if copy.exists():
        raise UserError(f"{copy} already exists: give a new name, or a folder.")
    with Archive(path, create=False) as archive, replacing(copy) as draft:
        draft.touch()  # for a plainer error than SQLite's
        try:
            archive.copy_to(draft)
        except sqlite3.Error as error:
            raise UserError(f"{copy} could not be written ({error}): check that its disk has room.") from error
    return copy


def start_afresh(path: Path) -> Path:
    """Gives the old archive's new path. Marks of repairs stay, since the journal will bring back earlier games."""
    aside = _dated(path.resolve().parent, "archive")
    with _successor(path, aside) as new, suppress(ArchiveError), Archive(path, create=False) as old, new.writing():
        new.add_repairs(old.repairs())
    return aside


def repair(path: Path, progress: Progress | None = None) -> Path:
    """Puts a damaged archive's intact lines in a new one. Gives the damaged file's new path."""
    if shutil.disk_usage(path.parent).free < 2 * path.stat().st_size:
        raise UserError(f"Repairing {path} takes twice its size in free disk space: free some first.")
    aside = _dated(path.resolve().parent, "damaged")
    with _successor(path, aside) as new, salvage(path) as intact:
        merge(intact, new, progress)
        for box in intact.boxes():
            rebuild(new, box, progress)
    return aside


@contextmanager
def _successor(path: Path, aside: Path) -> Iterator[Archive]:
    """Gives a new archive to fill. Only once that is whole is the old one moved aside for it."""
    path = path.resolve()
    with replacing(path) as draft:
        try:
            with Archive(draft) as new:
                yield new
                new.consolidate()
        except ArchiveError as error:
            raise UserError(f"No new archive could be made, so {path} is as it was: free some disk space.") from error
        finally:
            for companion in companions(draft):
                companion.unlink(missing_ok=True)
        moved: list[tuple[Path, Path]] = []
        try:
            for old, renamed in zip((*companions(path), path), (*companions(aside), aside), strict=True):
                moved += [(old.rename(renamed), old)] if old.exists() else []
        except OSError as error:
            for renamed, old in moved:
                renamed.rename(old)
            remedy = (
                "stop `mindreader log` or the exhibit first" if os.name == "nt" else "check its folder's permissions"
            )
            raise UserError(f"{path} cannot be renamed, and is as it was: {remedy}.") from error
    with suppress(ArchiveError), Archive(aside, create=False) as archive:  # a damaged one keeps its companions
        archive.consolidate()


def _dated(folder: Path, name: str) -> Path:
    stem = f"{name}-{time.strftime('%Y-%m-%d')}"
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}.sqlite" for number in count(1))
    return next(path for path in paths if not path.exists())
