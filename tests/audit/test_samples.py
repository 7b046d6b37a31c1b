"""What released boxes and hosts have written must audit for ever. Add samples; never edit these."""

import sqlite3
from contextlib import closing
from pathlib import Path

from mindreader.archive.auditing import audit_opened
from mindreader.archive.running import RunningAudit
from mindreader.archive.sources import read_games
from mindreader.archive.store import Archive, archive_path
from mindreader.live.audit import LiveAudit
from testkit.logs import audit, check, count, record

SAMPLES = Path(__file__).parents[1] / "samples"
LOG = SAMPLES / "log-1.txt"


def test_the_sample_log_has_every_kind_of_record_machine_and_mode():
    kinds = {record(line).kind for line in LOG.read_bytes().splitlines()}
    assert kinds == {"boot", "status", "game", "seal", "open", "end", "answer", "notice", "lost"}
    games = list(read_games([str(LOG)]))
    assert {game.machine for game in games if game.memory} == {"shannon", "seer", "oracle", "ensemble"}
    assert {game.machine for game in games if game.memory is None} >= {"shannon", "coin"}
    assert {game.mode for game in games} == {"normal", "ritual", "glass", "blind"}
    assert {game.result for game in games} == {"player", "machine", "abandoned"}


def test_the_sample_log_still_replays():
    report = audit(LOG.read_bytes())
    assert (report.verdict, report.rounds) == ("fair", count(LOG.read_bytes().splitlines()))
    assert {check(report, name).status for name in ("idle", "memory", "blind", "tally")} == {"passed"}


def test_the_sample_archive_still_opens_and_takes_more():
    with closing(sqlite3.connect(archive_path())) as db:
        db.executescript((SAMPLES / "archive-1.sql").read_text())
    with Archive(archive_path()) as archive:
        report = audit_opened(archive)
        assert (report.verdict, report.games, check(report, "witness").hits) == ("fair", 2, report.rounds)
        assert RunningAudit(archive, report.boxes[0].box).to_the_end() == report.boxes[0]
    with LiveAudit() as live:
        assert live.final_scores("shannon").total() == 2
        live.feed(LOG.read_bytes().splitlines()[0])
        assert live.trouble is None


def test_the_sample_of_a_marked_repair_is_judged_from_it_and_its_checkpoint_is_taken_up():
    with closing(sqlite3.connect(archive_path())) as db:
        db.executescript((SAMPLES / "archive-1-repair.sql").read_text())
    with Archive(archive_path()) as archive:
        (report,), checkpoint = audit_opened(archive).boxes, archive.checkpoint_of("box0")
        running = RunningAudit(archive, "box0")
        assert (running.checkpoint, running.to_the_end()) == (checkpoint, report)
        assert (report.verdict, report.games, audit_opened(archive, whole=True).verdict) == ("fair", 2, "unfair")
