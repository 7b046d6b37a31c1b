"""Moving, copying and setting aside the archive while a logger writes to it."""

import json
import resource
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial

import platformdirs
import pytest

from mindreader.archive.recorder import Recorder
from mindreader.archive.running import RunningAudit
from mindreader.archive.store import Archive, archive_path
from mindreader.live.audit import LiveAudit
from mindreader.logs.lines import Scanner
from testkit.command import assert_refused, mindreader
from testkit.logs import count, honest_log, where

LOG = honest_log(3)
MID_GAME = where(LOG, "open", game=2, round=3)
BEFORE, AFTER = LOG[:MID_GAME], LOG[MID_GAME:]


def record(recorder, lines):
    for line in Scanner().scan(b"".join(lines), 1_800_000_000.5):
        recorder.add_line(line)
        recorder.flush()
        recorder.flush()  # a lull


def kept(path):
    with Archive(path, create=False) as archive:
        return [line.text + b"\r\n" for line in archive.lines()]


@pytest.fixture
def recorder():
    recorder = Recorder(archive_path())
    record(recorder, BEFORE)
    yield recorder
    assert recorder.close() is None


def test_an_archive_moved_aside_is_left_whole_and_a_new_one_takes_the_rest(recorder, data_folder, caplog):
    aside = archive_path().rename(data_folder / "old.sqlite")
    record(recorder, AFTER)
    assert (kept(aside), kept(archive_path()), recorder.trouble) == (BEFORE, AFTER, None)
    assert caplog.messages == [f"The archive was moved away. Logging carries on in {archive_path()}."]


def test_a_move_just_before_the_logger_stops_loses_nothing(recorder, data_folder):
    aside = archive_path().rename(data_folder / "old.sqlite")
    recorder.close()
    assert kept(aside) == BEFORE


def test_a_move_to_another_disk_loses_nothing_written_while_it_copies(recorder, tmp_path):
    copy = shutil.copy(archive_path(), tmp_path / "stick.sqlite")
    record(recorder, AFTER[:-3])
    archive_path().unlink()
    record(recorder, AFTER[-3:])
    assert (kept(copy), kept(archive_path())) == (LOG[: where(LOG, "game", game=2)], LOG)


def test_a_move_while_a_reader_holds_back_the_latest_lines_loses_nothing(recorder, data_folder):
    with closing(sqlite3.connect(archive_path())) as reader:
        reader.executescript("BEGIN; SELECT * FROM boots")
        record(recorder, AFTER)
        archive_path().rename(data_folder / "old.sqlite")
        recorder.flush()
    assert kept(archive_path()) == LOG


def test_what_a_killed_logger_left_behind_a_moved_archive_is_kept_and_mentioned(recorder, tmp_path, caplog):
    shutil.copy(f"{archive_path()}-wal", tmp_path)
    Recorder(tmp_path / "archive.sqlite").close()
    (left,) = tmp_path.glob("unarchived-*")
    assert f"`mindreader import {left}`" in caplog.text
    found = {line.text + b"\r\n" for line in Scanner().scan(left.read_bytes())}
    assert found >= set(BEFORE[where(LOG, "game", game=2) :])


def test_a_backup_has_the_very_latest_lines_and_replaces_nothing(recorder, tmp_path):
    assert mindreader("archive", "--backup", tmp_path).exit_code == 0
    (first,) = tmp_path.iterdir()
    record(recorder, AFTER)
    second = json.loads(mindreader("archive", "--backup", tmp_path, "--json").stdout)["backup"]
    assert_refused(mindreader("archive", "--backup", first), "already exists")
    assert (kept(first), kept(tmp_path / second), kept(archive_path())) == (BEFORE, LOG, LOG)


def test_starting_afresh_under_a_running_logger(recorder, data_folder):
    result = json.loads(mindreader("archive", "--start-afresh", "--json").stdout)
    record(recorder, AFTER)
    assert (result["lines"], kept(data_folder / result["set_aside"]), kept(archive_path())) == (0, BEFORE, AFTER)
    assert not list(data_folder.glob("unarchived-*"))


def test_there_may_be_nothing_to_back_up(tmp_path):
    assert_refused(mindreader("archive", "--backup", tmp_path), "no archive")


def test_a_fresh_archive_does_not_inherit_the_running_evidence():
    third = where(LOG, "game", game=3)
    with LiveAudit() as live:
        for line in LOG[:third]:
            live.feed(line)
        mindreader("archive", "--start-afresh")
        live.tick()
        for line in LOG[third:]:
            live.feed(line)
    with Archive(archive_path()) as archive:
        assert RunningAudit(archive, *archive.boxes()).to_the_end().rounds == count(LOG[third:])


def test_lines_with_nowhere_to_go_beside_the_archive_go_where_a_restart_leaves_them(tmp_path, caplog):
    (tmp_path / "not a folder").touch()
    recorder = Recorder(tmp_path / "not a folder" / "archive.sqlite")
    record(recorder, LOG)
    message = recorder.close()
    (rescue,) = platformdirs.user_state_path("mindreader").glob("unarchived-*.log")
    assert (rescue.read_bytes(), str(rescue) in message) == (b"".join(LOG), True)
    Recorder(archive_path()).close()
    assert f"`mindreader import {rescue}`" in caplog.text


def test_a_backup_gives_lines_from_the_journal_their_times_back(tmp_path):
    with LiveAudit() as live:
        for number, line in enumerate(LOG):
            live.feed(line, 1_800_000_000 + number)
    before = mindreader("audit", "--json").stdout, mindreader("export", "--json").stdout
    mindreader("archive", "--backup", tmp_path / "copy.sqlite", "--start-afresh")
    with LiveAudit() as live:
        live.recover(next(Scanner().scan(LOG[0])).box, BEFORE)
        for line in AFTER:  # resent, an hour later
            live.feed(line, 1_800_003_600)
    assert mindreader("audit", archive_path(), tmp_path / "copy.sqlite", "--json").stdout == before[0]
    mindreader("import", tmp_path / "copy.sqlite")
    assert (mindreader("audit", "--json").stdout, mindreader("export", "--json").stdout) == before


@pytest.mark.parametrize("name", ["STICK/", "STICK", "STICK.2/", "STICK/copy.sqlite"])
def test_a_backup_to_a_stick_that_is_not_there_writes_nothing(recorder, tmp_path, name):
    assert_refused(mindreader("archive", "--backup", f"{tmp_path}/{name}"), "no folder", "plug its disk in")
    assert list(tmp_path.iterdir()) == []


def test_starting_afresh_on_a_full_disk_changes_nothing(data_folder):
    mindreader("import", "-", stdin=b"".join(LOG))
    full = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (0, 0))
    command = [sys.executable, "-m", "mindreader", "archive", "--start-afresh"]
    result = subprocess.run(command, capture_output=True, text=True, preexec_fn=full)
    assert (result.returncode, "is as it was: free some disk space" in result.stderr) == (2, True)
    assert (kept(archive_path()), list(data_folder.iterdir())) == (LOG, [archive_path()])
