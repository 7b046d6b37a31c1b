import json
import sqlite3
from contextlib import closing
from itertools import count as counter

import pytest

from mindreader.archive.auditing import audit_logs, audit_opened
from mindreader.archive.running import RunningAudit
from mindreader.archive.store import Archive, archive_path
from mindreader.box import disk
from mindreader.box.disk import FolderFiles
from mindreader.box.link import Quiet
from mindreader.box.virtual import VirtualBox
from mindreader.exhibit.presenter import Presenter
from mindreader.live import collector
from mindreader.live.audit import LiveAudit
from mindreader.live.monitor import Monitor
from mindreader.live.narrator import LogNarrator
from mindreader_core.buttons import LEFT
from mindreader_core.settings import Settings
from mindreader_core.ticks import SECOND
from testkit.journals import DirectLink, collect, journal_of
from testkit.logs import count, edited, play, run, where
from testkit.ptys import PluggedBox

SETTINGS = Settings(target=4, default="oracle", memory="carried")


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.setattr(disk.os, "fsync", lambda file: None)
    return FolderFiles(tmp_path / "box")


@pytest.fixture
def box(files):
    """It has played 4 games on each of two days and 4 today, with no computer."""
    for day in range(3):
        box = VirtualBox(SETTINGS, seed=day, files=files)
        play(box, 4, day)
    return box


def last(news):
    return [each.collection for each in news if each.collection][-1]


def archived():
    with Archive(archive_path()) as archive:
        return list(archive.lines())


def assert_whole_and_counted_once(files, games):
    with Archive(archive_path()) as archive:
        assert {line.rstrip() for line in journal_of(files)} <= {line.text for line in archive.lines()}
        report = audit_opened(archive)
        assert (report.verdict, report.games, archive.final_scores("oracle").total()) == ("fair", games, games)
        assert RunningAudit(archive, *archive.boxes()).to_the_end() == report.boxes[0]


def test_missed_games_are_archived_unwitnessed_and_are_not_performed(box, files):
    with LiveAudit() as live:
        news = collect(box, live)
    assert (last(news).state, last(news).games) == ("complete", 10)  # the last two were resent, as they always are
    assert [report.game.number for each in news for report in each.update.games] == [3, 4]
    assert sum(line.arrived is None for line in archived()) == last(news).lines == last(news).missing
    assert_whole_and_counted_once(files, 12)
    with closing(sqlite3.connect(archive_path())) as db:
        assert not db.execute("SELECT * FROM chatter").fetchall()


def test_the_exhibit_collects_and_its_screen_stays_as_it_was(box, files):
    box.wait(90 * SECOND)  # the last visitor has gone
    link, said = DirectLink(box), []
    with LiveAudit() as live:
        presenter = Presenter(link, live, said.append)
        scenes, now = [], 0.0
        for event in link:
            now += 0.2 if isinstance(event, Quiet) else 0.001
            scenes.append(presenter.handle(event, now))
    assert {scene.screen for scene in scenes} == {"absent", "waiting"}
    assert said[-1].startswith("Recovered 10 games")
    assert_whole_and_counted_once(files, 12)


def test_only_what_the_archive_lacks_is_asked_for(box, files):
    with LiveAudit() as live:
        collect(box, live)
    play(box, 3)
    box = VirtualBox(SETTINGS, seed=9, files=files)
    for reads in (1, 0):
        with LiveAudit() as live:
            list(Monitor(link := DirectLink(box), live))
        assert [request.split()[2] for request in link.sent] == [b"list"] + [b"read"] * reads
    assert_whole_and_counted_once(files, 15)


@pytest.mark.parametrize("stop_at", [1, 4, 9])
def test_a_collection_that_is_interrupted_resumes(box, files, stop_at):
    with LiveAudit() as live:
        next(news for news in Monitor(DirectLink(box), live) if news.collection and news.collection.games >= stop_at)
    with LiveAudit() as live:
        assert 0 < last(collect(box, live)).games <= 10 - stop_at
    assert_whole_and_counted_once(files, 12)


@pytest.mark.parametrize("lost", [1, 4, 6, 8])
def test_a_line_of_an_answer_that_is_lost_is_asked_for_again(box, files, lost, monkeypatch):
    monkeypatch.setattr(collector, "TIMEOUT", 0)
    answers = counter(1)
    with LiveAudit() as live:
        news = collect(box, live, lambda line: line[:-5] if line.startswith(b"MJ1") and next(answers) == lost else line)
    assert next(answers) > lost
    assert last(news).state == "complete"
    assert_whole_and_counted_once(files, 12)


@pytest.mark.parametrize("kind", ["game", "seal", "open", "end"])
def test_a_game_that_the_archive_has_in_part_is_completed_and_counts_once(files, kind):
    sent = play(VirtualBox(SETTINGS, seed=1, files=files), 3)
    del sent[where(sent, kind, game=2, **({"round": 3} if kind in ("seal", "open") else {}))]
    with LiveAudit() as live:
        for line in sent:
            live.feed(line, 0)
        live.tick(10)
        assert last(collect(VirtualBox(SETTINGS, seed=2, files=files), live)).lines == 1
    assert_whole_and_counted_once(files, 3)


def test_a_gap_that_a_resend_cannot_fill_is_collected_without_reconnecting(files):
    box = VirtualBox(SETTINGS, seed=1, files=files)
    with LiveAudit() as live:
        monitor = Monitor(link := DirectLink(box), live)
        list(monitor)
        play(box, 5)  # unread
        box.hold_centre()
        assert last([monitor.handle(event) for event in link.drain()]).games == 3
    assert_whole_and_counted_once(files, 5)


def test_a_box_in_mid_game_is_asked_only_once_it_is_over(box, files):
    box.move(LEFT)
    with LiveAudit() as live:
        monitor = Monitor(link := DirectLink(box), live)
        assert not any(news.collection for news in monitor)
        assert not link.sent
        while box.cabinet.game.winner is None:
            box.move(LEFT)
        box.wait_out_result()
        assert last([monitor.handle(event) for event in link.drain()]).state == "complete"
    assert_whole_and_counted_once(files, 13)


@pytest.mark.parametrize("damaged_at", [0.45, 0.999])
def test_damage_costs_no_more_than_the_rest_of_its_run(box, tmp_path, damaged_at):
    VirtualBox(SETTINGS, seed=9, files=(files := FolderFiles(tmp_path / "box")))
    path = tmp_path / "box" / "journal" / "1"
    data, whole = bytearray(path.read_bytes()), count(journal_of(files), "end")
    at = int(len(data) * damaged_at)
    data[at - 12 : at] = b"\xff" * 12
    path.write_bytes(data)
    box = VirtualBox(SETTINGS, seed=10, files=files)
    play(box, 3)
    with LiveAudit() as live:
        news = collect(box, live)
    assert last(news).state == "damaged"
    assert count([line.text for line in archived()], "end") >= whole + 3 - 4
    with Archive(archive_path()) as archive:
        assert audit_opened(archive).verdict != "unfair"


def test_a_box_whose_journal_differs_from_what_it_sent_is_unfair(files):
    sent = play(VirtualBox(SETTINGS, seed=1, files=files), 2)
    with LiveAudit() as live:
        for line in edited(sent, where(sent, "status"), opponent="seer")[:8]:
            live.feed(line)
        narrator = LogNarrator()
        remarks = [
            remark
            for news in collect(VirtualBox(SETTINGS, seed=2, files=files), live)
            for remark in narrator.tell(news)
        ]
    assert "two_versions" in [remark.data["reason"] for remark in remarks if remark.event == "finding"]
    assert narrator.verdict == "unfair"


def test_a_box_with_no_journal_holds_nothing_up_and_is_soon_left_alone(monkeypatch):
    monkeypatch.setattr(collector, "TIMEOUT", 0)
    box = VirtualBox(Settings(target=2))
    play(box)
    with LiveAudit() as live:
        monitor = Monitor(link := DirectLink(box), live)
        news = [*monitor, *(monitor.handle(Quiet()) for _ in range(20))]
    assert [len(each.update.games) for each in news if each.update.games] == [1]
    assert (last(news).state, len(link.sent)) == ("unanswered", 3)


def test_nothing_is_collected_into_an_archive_that_cannot_take_it(box, tmp_path):
    (tmp_path / "archive").write_text("not an archive, and long enough for SQLite to say so")
    with LiveAudit(tmp_path / "archive") as live:
        list(Monitor(link := DirectLink(box), live))
    assert not link.sent


@pytest.mark.slow
def test_log_collects_with_progress_and_can_stop_there(box, files, tmp_path):
    plugged = PluggedBox(box, tmp_path / "port", journal=True)
    try:
        result = run("log", "--port", tmp_path / "port", "--collect", "--json")
    finally:
        plugged.unplug()
    said = [json.loads(line) for line in result.stdout.splitlines()]
    progress = [each["lines"] for each in said if each["event"] == "collecting"]
    assert progress[0] == 0 and len(progress) > 2 and progress == sorted(set(progress))
    assert [each["event"] for each in said[-2:]] == ["collected", "summary"]
    assert (result.exit_code, said[-1]["recovered"]) == (0, 10)
    assert_whole_and_counted_once(files, 12)


@pytest.mark.parametrize("machine", ["rps-ensemble", "rps-votes"])
def test_rock_paper_scissors_is_recovered_line_for_line(files, machine):
    sent = []
    for day in range(2):
        box = VirtualBox(Settings(default=machine, memory="carried"), seed=day, files=files)
        sent += [line.rstrip() for line in play(box, 2, day) if b" status " not in line]
    with LiveAudit() as live:
        collect(box, live)
    assert set(sent) <= {line.text for line in archived()}
    report = audit_logs()
    assert (report.verdict, report.games, report.rounds) == ("fair", 4, 120)
