"""Opening the archive's file, which SQLite gives two companions while it is in use.

The -wal file has the latest writes, and the -shm file is an index to it. SQLite finds both by the archive's name alone.
"""

import logging
import os
import re
import sqlite3
import tempfile
import time
from pathlib import Path

import platformdirs

_CANNOT_WRITE = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL)
_NO_LOCKS = "win32-none" if os.name == "nt" else "unix-none"

_log = logging.getLogger(__name__)


def companions(path: Path) -> tuple[Path, Path]:
    """The -wal and -shm files. They may not exist."""
    path = path.resolve()
    return path.with_name(f"{path.name}-wal"), path.with_name(f"{path.name}-shm")


def has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def unarchived_path(folder: Path, suffix: str) -> Path:
    """A new name for a file of lines that the archive did not get."""
    return folder / f"unarchived-{time.time_ns()}{suffix}"


def rescue_folders(folder: Path) -> list[Path]:
    """Where such a file may go, best first. The temporary folder is last, since a restart may empty it."""
    return [folder, platformdirs.user_state_path("mindreader", appauthor=False), Path(tempfile.gettempdir())]


def mention_unarchived(folder: Path) -> None:
    """Warns of each such file, since whoever closed the logger's terminal never saw it made."""
    for path in filter(
        has_content, sorted(path for each in rescue_folders(folder)[:2] for path in each.glob("unarchived-*"))
    ):
        _log.warning("Some lines missed the archive: add them with `mindreader import %s`, then delete it.", path)


def connect(path: Path, timeout: float, create: bool) -> sqlite3.Connection:
    """Opens the database. Without `create`, one in a read-only folder or on a full disk is opened for reading only."""
    if create:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            _clear_companions(path)
    try:
        return _connect(str(path), timeout)
    except sqlite3.OperationalError as error:
        if create or error.sqlite_errorcode & 0xFF not in _CANNOT_WRITE:
            raise
    # SQLite takes no host in a URI, so that of a Windows share goes in the path.
    uri = re.sub("^file://(?!/)", "file:////", path.resolve().as_uri()) + "?mode=ro"
    if has_content(companions(path)[0]):
        # A connection that believes itself alone keeps the index in memory.
        return _connect(f"{uri}&vfs={_NO_LOCKS}", timeout, locking="EXCLUSIVE")
    return _connect(f"{uri}&immutable=1", timeout)


def _connect(name: str, timeout: float, locking: str = "NORMAL") -> sqlite3.Connection:
    uri = name.startswith("file://")
    db = sqlite3.connect(name, timeout=timeout, isolation_level=None, check_same_thread=False, uri=uri)
    try:
        db.execute(f"PRAGMA locking_mode = {locking}")
        db.execute("PRAGMA cell_size_check = ON")  # so that a damaged page is an error, and not nonsense
        db.execute("PRAGMA schema_version")  # the first read, which needs the companions
    except BaseException:
        db.close()
        raise
    return db


def _clear_companions(path: Path) -> None:
    """Keeps the -wal file that a moved archive left behind, which SQLite would delete with the lines in it."""
    wal, shm = companions(path)
    if has_content(wal):
        wal.rename(unarchived_path(path.parent, ".wal"))
    wal.unlink(missing_ok=True)
    shm.unlink(missing_ok=True)
