"""Archives that are damaged, or that cannot be written to."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

import pytest

from mindreader.archive.recorder import Recorder
from mindreader.archive.salvage import open_archive, salvage
from mindreader.archive.store import Archive, archive_path
from mindreader.doctor import _Evidence, _read_archive
from mindreader.logs.lines import Scanner
from testkit.command import assert_refused, mindreader
from testkit.logs import honest_log, rewritten

PAGE = 4096
LOG = honest_log(20, target=10)
LINES = [
    line._replace(arrived=1_800_000_000 + line.sequence / 4)  # SQLite stores a whole number in another way
    for line in Scanner().scan(b"".join(LOG))
]


def archive_of(lines, path=None):
    with Archive(path or archive_path()) as archive, archive.writing():
        archive.add(lines)


def overwrite(start, data):
    with archive_path().open("r+b") as file:
        file.seek(start)
        file.write(data)


def root(name):
    with closing(sqlite3.connect(archive_path())) as db:
        return (db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name]).fetchone()[0] - 1) * PAGE


def leaf(position=200):
    """Where the page starts that has an early line, or else its neighbour."""
    data = archive_path().read_bytes()
    starts = (data.index(line.text) // PAGE * PAGE for line in LINES[position:] if line.kind == "open")
    return next(start for start in starts if start != root("lines"))


DAMAGE = {
    "a page of zeros": lambda: overwrite(leaf(), bytes(PAGE)),
    "a page of noise": lambda: overwrite(leaf(), Random(0).randbytes(PAGE)),
    "an erased sector": lambda: overwrite(leaf() + 1024, b"\xff" * 512),
    "a page written to the wrong place": lambda: overwrite(leaf(), archive_path().read_bytes()[leaf(400) :][:PAGE]),
    "the first page": lambda: overwrite(0, bytes(PAGE)),
    "the tables' definitions": lambda: overwrite(archive_path().read_bytes().index(b"sequence INT"), b"\xff(("),
    "the root of the lines": lambda: overwrite(root("lines"), bytes(PAGE)),
    "the list of boots": lambda: overwrite(root("boots"), bytes(PAGE)),
    "the box's name": lambda: overwrite(root("boots") + PAGE - 20, b"\xff"),
    "an index": lambda: overwrite(root("bulletins"), bytes(PAGE)),
    "cut short": lambda: os.truncate(archive_path(), archive_path().stat().st_size - PAGE - 100),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_every_intact_line_is_salvaged_with_its_time(kind, caplog):
    archive_of(LINES)
    DAMAGE[kind]()
    damaged = archive_path().read_bytes()
    with open_archive(archive_path()) as archive:
        salvaged = list(archive.lines())
    assert [line.text for line in salvaged] == [line.text for line in LINES if line.text in damaged]
    assert len(set(salvaged) - set(LINES)) <= 2  # the index has copies of some lines, without their times
    assert len(salvaged) > len(LINES) - 60
    assert ("is damaged" in caplog.text, archive_path().read_bytes()) == (True, damaged)


def test_a_spoilt_byte_beside_a_line_costs_only_its_time():
    archive_of(LINES)
    line = LINES[300]
    overwrite(archive_path().read_bytes().index(line.text) + len(line.text) + len(line.kind) - 1, b"\xff\x7f")
    with open_archive(archive_path()) as archive:
        assert set(archive.lines()) - set(LINES) == {line._replace(arrived=None)}


def test_a_line_too_long_for_its_page_is_salvaged():
    lines = list(Scanner().scan(rewritten(LOG[2], memory="ab" * 500), 1_800_000_000.5))
    archive_of(lines)
    assert lines[0].text not in archive_path().read_bytes()
    with salvage(archive_path()) as archive:
        assert list(archive.lines()) == lines


def test_a_logger_says_that_an_old_page_is_damaged_and_a_repair_keeps_the_rest(data_folder):
    archive_of(LINES[:-10])
    DAMAGE["a page of zeros"]()
    intact = [line for line in LINES if line.text in archive_path().read_bytes() or line in LINES[-10:]]
    assert_refused(mindreader("archive"), "damaged", "--repair")
    assert "--repair" in _read_archive(_Evidence()).remedy
    recorder = Recorder(archive_path())
    recorder._inspector.finish(60)
    assert recorder.trouble.cause == "damaged"
    assert mindreader("archive", "--repair").exit_code == 0
    for line in LINES[-10:]:
        recorder.add_line(line)
        recorder.flush()
    assert (recorder.trouble, recorder.close()) == (None, None)
    with Archive(archive_path()) as archive:
        assert [line.text for line in archive.lines()] == [line.text for line in intact]
        assert (
            archive.final_scores("shannon").total() == 17
        )  # the page cut two games, and the last was still being logged
    assert len(list(data_folder.glob("damaged-*.sqlite"))) == 1


def test_a_sound_archive_needs_no_repair(data_folder):
    archive_of(LINES)
    assert f"is sound, with {len(LINES)} lines" in mindreader("archive", "--repair").stdout
    assert list(data_folder.iterdir()) == [archive_path()]


@contextmanager
def read_only_copy(*files):
    """A folder that this process cannot write to, even as root."""
    with tempfile.TemporaryDirectory() as name:
        for file in files:
            Path(shutil.copy(file, name)).chmod(0o444)
        Path(name).chmod(0o555)
        Path(name).as_uri()  # which imports a module, from a folder that the other user may not read
        user = os.geteuid()
        os.seteuid(user or 65534)
        try:
            yield Path(name)
        finally:
            os.seteuid(user)


@pytest.mark.parametrize("suffixes", [[""], ["", "-wal"], ["", "-wal", "-shm"]])
def test_an_archive_in_a_read_only_folder_is_read_whole(suffixes):
    archive_of(LINES[:100])
    with Archive(archive_path()) as logger:
        with logger.writing():
            logger.add(LINES[100:])
        with read_only_copy(*(f"{archive_path()}{suffix}" for suffix in suffixes)) as folder:
            assert not os.access(folder, os.W_OK, effective_ids=True)
            with open_archive(folder / "archive.sqlite") as archive:
                assert list(archive.lines()) == (LINES if "-wal" in suffixes else LINES[:100])


def test_an_archive_on_a_read_only_windows_share_is_sound(monkeypatch):
    """On Windows, the URI of a share names its server as the host. Here the path's first folder plays that part."""
    archive_of(LINES)
    monkeypatch.setattr(type(Path()), "as_uri", lambda path: f"file:/{path}")
    with read_only_copy(archive_path()) as folder, open_archive(folder / "archive.sqlite") as archive:
        assert (type(archive), list(archive.lines())) == (Archive, LINES)
