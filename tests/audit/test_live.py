"""The live audit: late connections, restarts, and an archive that lets it down."""

import json
import sqlite3
from collections import Counter
from itertools import count as counting

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mindreader.archive import recorder
from mindreader.archive.auditing import audit_opened
from mindreader.archive.running import RunningAudit
from mindreader.archive.store import Archive, archive_path
from mindreader.audit.follower import Update
from mindreader.box.virtual import VirtualBox
from mindreader.lab.rigged import cheats
from mindreader.lab.rigged.box import HonestBox
from mindreader.live.audit import LiveAudit
from mindreader_core.records import REPLAY_REQUEST
from mindreader_core.settings import Settings
from mindreader_core.store import Files
from testkit.experiments.logger_growth import objects_after
from testkit.logs import check, count, edited, honest_log, play, record, rewritten, run, where

LOG = honest_log(3)


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(recorder, "_RETRY_SECONDS", 0)
    monkeypatch.setattr(recorder, "_LAST_TIMEOUT", 0)
    monkeypatch.setattr(recorder, "_TIMEOUT", 0)


def feed(live, lines, start=0.0, step=0.0):
    """All the updates as one."""
    total = Update()
    for line, arrived in zip(lines, counting(start, step), strict=False):
        update = live.feed(line, arrived)
        total.steps += update.steps
        total.games += update.games
        total.findings += update.findings
        total.replay_wanted |= update.replay_wanted
    return total


def watch(lines, **timing):
    with LiveAudit() as live:
        return feed(live, lines, **timing)


def verdicts(update):
    return [(report.game.number, report.verdict) for report in update.games]


def archived():
    with Archive(archive_path()) as archive:
        return [line.text + b"\r\n" for line in archive.lines()]


def evidence_rounds(lines):
    with Archive(archive_path()) as archive:
        return check(RunningAudit(archive, record(lines[0]).box).to_the_end(), "uniform").count


def test_each_line_gives_its_record_at_once_and_each_end_its_game():
    with LiveAudit() as live:
        for line in LOG:
            update = live.feed(line)
            assert [each.sequence for each in update.events] == [record(line).sequence]
            assert [report.verdict for report in update.games] == ["fair"] * (record(line).kind == "end")
            assert live.feed(line) == Update()
    assert archived() == LOG


@pytest.mark.parametrize(("step", "witnessed"), [(0.3, count(LOG)), (0.001, 0)])
def test_the_witness_is_reported_and_never_accuses(step, witnessed):
    update = watch(LOG, step=step)
    assert sum(check(report, "witness").hits for report in update.games) == witnessed
    with Archive(archive_path()) as archive:
        report = audit_opened(archive)
    assert (report.verdict, check(report, "witness").hits) == ("fair", witnessed)


@pytest.mark.parametrize("stale_bytes", [30, 256, 600, 1500])
@pytest.mark.parametrize("rounds_in", [None, 0, 1, 3])
def test_a_late_host_gets_stale_lines_then_the_replay_then_live_play(rounds_in, stale_bytes):
    box = VirtualBox(Settings(target=5), seed=0)
    lines = play(box, 4)
    if rounds_in is not None:
        box.make_ready()
        for _ in range(rounds_in):
            box.move(0)
    stale = b"".join(lines + box.read())[-stale_bytes:].splitlines()
    box.send(REPLAY_REQUEST)
    replay, later = box.read(), play(box, 1)
    with LiveAudit() as live:
        updates = [feed(live, stale + replay), feed(live, later, start=5, step=0.3)]
        assert live.tick(1000) == Update()
    first = 3 if rounds_in is None else 4
    assert verdicts(updates[0]) + verdicts(updates[1]) == [(number, "fair") for number in range(first, 6)]
    assert not any(update.findings or update.replay_wanted for update in updates)
    assert updates[0].events[-1].kind == "status"
    assert [each.sequence for each in updates[1].events] == [record(line).sequence for line in later]
    assert evidence_rounds(replay) == count(replay + later)


@pytest.mark.parametrize("delay", [0, 10])
def test_a_slow_replay_is_waited_for(delay):
    with LiveAudit() as live:
        feed(live, LOG[-3:])
        live.tick(delay)
        update = feed(live, LOG[where(LOG, "game", game=2) :], start=delay + 1, step=1)
    assert (verdicts(update), update.findings) == ([(2, "fair"), (3, "fair")], [])


def test_games_missed_while_unplugged_are_not_hidden():
    with LiveAudit() as live:
        feed(live, LOG[: where(LOG, "game", game=2)] + LOG[where(LOG, "game", game=3) :])
        update = live.tick(5)
    assert (verdicts(update), [finding.reason for finding in update.findings]) == (
        [(3, "incomplete")],
        ["lines_missing"],
    )


def test_a_garbled_line_is_asked_for_again_and_mended():
    at = where(LOG, "open", game=2, round=2)
    with LiveAudit() as live:
        before = feed(live, [*LOG[:at], LOG[at][:70], *LOG[at + 1 : at + 3]])
        after = feed(live, LOG)
    assert before.replay_wanted
    assert [each.sequence for each in before.events + after.events] == list(range(1, len(LOG) + 1))
    assert (verdicts(after), after.findings, archived()) == ([(2, "fair"), (3, "fair")], [], LOG)


def test_any_line_lost_for_good_is_told_once_and_later_games_are_still_checked(tmp_path):
    for at in range(where(LOG, "end", game=1), where(LOG, "game", game=3)):
        with LiveAudit(tmp_path / f"{at}.sqlite") as live:
            update = feed(live, LOG[:at] + LOG[at + 1 :], step=1)
        assert [finding.reason for finding in update.findings] == ["lines_missing"]
        lost = record(LOG[at])
        games = [number for number in (1, 2, 3) if (lost.kind, number) != ("game", int(lost.fields.get("game", 0)))]
        assert [report.game.number for report in update.games] == games
        assert (update.games[-1].verdict, check(update.games[-1], "replay").status) == ("incomplete", "passed")


def test_a_power_cut_mid_line_ends_the_game_and_damages_nothing():
    files = Files()
    before, after = honest_log(1, files=files), honest_log(1, seed=1, files=files)
    update = watch([*before[:8], before[8][:50] + after[0], *after[1:]])
    assert [(report.game.result is None, report.verdict) for report in update.games] == [
        (True, "fair"),
        (False, "fair"),
    ]


def test_lines_held_for_a_replay_do_not_disturb_the_next_boot():
    files = Files()
    before, after = honest_log(1, files=files), honest_log(1, seed=1, files=files)
    with LiveAudit() as live:
        assert verdicts(feed(live, before[:6] + before[7:9] + after[:6])) == [(1, "incomplete")]
        assert live.tick(10) == Update()
        assert verdicts(feed(live, after[6:], start=11)) == [(1, "incomplete")]


def test_an_offence_is_found_at_its_line_and_stands_from_then_on():
    at = where(LOG, "open", game=2, round=2)
    lines = edited(LOG, at, salt="00")
    with LiveAudit() as live:
        assert not feed(live, lines[:at]).findings
        assert [(found.reason, found.game, found.round) for found in live.feed(lines[at]).findings] == [
            ("seal_broken", 2, 2)
        ]
        assert verdicts(feed(live, lines[at:])) == [(2, "unfair"), (3, "unfair")]


def test_a_replay_that_differs_from_the_archive_is_an_offence():
    watch(LOG)
    forged = rewritten(LOG[1], opponent="coin")
    assert [finding.reason for finding in watch([LOG[0], forged, forged, LOG[1]]).findings] == ["two_versions"]
    assert len(archived()) == len(LOG) + 1


def test_a_restarted_host_shows_the_replay_and_counts_nothing_twice():
    watch(LOG[: where(LOG, "open", game=2, round=3)])
    update = watch(LOG)
    assert (len(update.events), len(update.games), evidence_rounds(LOG), archived()) == (len(LOG), 3, count(LOG), LOG)
    with LiveAudit() as live:
        assert live.final_scores("shannon", 5) == Counter(report.game.score for report in update.games)
        assert not live.final_scores("seer")


def test_evidence_builds_up_across_nightly_power_cuts():
    box = cheats.StuckCommutator(target=3, games_a_day=1)
    days = [watch(box.play(1)) for _ in range(20)]
    assert (verdicts(days[0]), verdicts(days[-1])) == ([(1, "fair")], [(1, "unfair")])
    assert "uniform" in [finding.check for day in days for finding in day.findings]


def test_memory_is_followed_across_a_host_restart():
    files = Files()
    watch(honest_log(1, files=files, memory="carried"))
    after = honest_log(1, seed=1, files=files, memory="carried")
    update = watch(edited(after, where(after, "game"), memory="01" * 8))
    assert "memory_differs" in [finding.reason for finding in update.games[0].findings]


def test_uncounted_and_abandoned_games_are_not_among_the_scores():
    box = VirtualBox(seed=0)
    box.move(0)
    box.finish()
    with LiveAudit() as live:
        assert len(feed(live, box.read() + honest_log(1, mode="glass") + honest_log(1, mode="ritual")).games) == 3
        assert not live.final_scores("shannon")


def test_what_is_kept_beside_the_lines_can_be_rebuilt_from_them():
    watch(LOG)
    with Archive(archive_path()) as archive:
        before = archive.final_scores("shannon"), archive.checkpoint_of(*archive.boxes())
        archive._db.executescript("DELETE FROM scores; UPDATE dossiers SET dossier = 'junk'")
        run("import", "--rebuild")
        assert (archive.final_scores("shannon"), json.loads(archive.checkpoint_of(*archive.boxes()))["after"]) == (
            before[0],
            json.loads(before[1])["after"],
        )


@pytest.mark.slow
def test_it_does_not_grow():
    box = HonestBox(target=1)
    with LiveAudit() as live:
        before = objects_after(live, box, 300)
        assert objects_after(live, box, 200) - before < 200


@pytest.fixture
def locker():
    Archive(archive_path()).close()
    db = sqlite3.connect(archive_path(), isolation_level=None)
    db.execute("BEGIN IMMEDIATE")
    yield db
    db.close()


def test_a_locked_archive_delays_lines_and_loses_none(locker):
    with LiveAudit() as live:
        assert (len(feed(live, LOG + LOG).games), live.trouble.cause, archived()) == (3, "locked", [])
        locker.rollback()
        live.tick()
        assert (live.trouble, archived(), evidence_rounds(LOG)) == (None, LOG, count(LOG))


def test_a_long_backlog_is_written_a_little_at_a_time(locker, monkeypatch):
    monkeypatch.setattr(recorder, "_BATCH", 10)
    with LiveAudit() as live:
        feed(live, LOG)
        locker.rollback()
        live.tick()
        assert archived() == LOG[:10]
    assert (archived(), evidence_rounds(LOG)) == (LOG, count(LOG))


def test_lines_still_waiting_at_the_end_go_to_a_file(locker):
    live = LiveAudit()
    feed(live, LOG)
    message = live.close()
    (rescue,) = archive_path().parent.glob("*.log")
    assert (rescue.read_bytes(), f"mindreader import {rescue}" in message) == (b"".join(LOG), True)


def test_a_full_disk_is_survived_and_what_did_not_fit_is_counted(monkeypatch):
    monkeypatch.setattr(recorder, "BACKLOG_LINES", 100)
    lines = honest_log(20)
    live = LiveAudit()
    db = live._recorder._archive._db
    db.execute("PRAGMA max_page_count = 1")  # which holds it at its present size
    assert ({verdict for _, verdict in verdicts(feed(live, lines))}, live.trouble.cause) == ({"fair"}, "full")
    fitted = len(archived())
    db.execute("PRAGMA max_page_count = 100000")
    live.tick()
    assert (live.trouble, archived()) == (None, lines[: fitted + 100])
    assert f"{len(lines) - fitted - 100} lines were lost" in live.close()


def test_a_damaged_archive_is_left_alone_until_it_is_moved_aside():
    archive_path().write_bytes(b"not a database" * 100)
    with LiveAudit() as live:
        assert (len(feed(live, LOG).games), live.trouble.cause) == (3, "damaged")
        assert archive_path().rename(archive_path().with_name("aside")).read_bytes() == b"not a database" * 100
        live.tick()
        assert (live.trouble, archived()) == (None, LOG)


def test_an_archive_that_opens_late_keeps_its_longer_evidence():
    files = Files()
    before, after = honest_log(5, files=files), honest_log(2, seed=1, files=files)
    watch(before)
    aside = archive_path().rename(archive_path().with_name("aside"))
    archive_path().mkdir()
    second = where(after, "game", game=2)
    with LiveAudit() as live:
        feed(live, after[:second])
        archive_path().rmdir()
        aside.rename(archive_path())
        feed(live, after[second:])
    assert (archived(), evidence_rounds(before)) == (before + after, count(before + after))


@settings(max_examples=10)
@given(st.lists(st.one_of(st.binary(max_size=40), st.sampled_from(LOG)), max_size=40), st.sampled_from([0, 0.7, 3]))
def test_junk_and_lines_in_any_order_are_survived_and_all_kept(tmp_path_factory, lines, step):
    path = tmp_path_factory.mktemp("live") / "archive.sqlite"
    with LiveAudit(path) as live:
        findings = feed(live, lines, step=step).findings + feed(live, LOG, start=500).findings
    assert {finding.reason for finding in findings} <= {"lines_missing"}
    with Archive(path) as archive:
        assert archive.count() == len(LOG)


def test_junk_is_kept_for_whoever_must_find_the_fault():
    watch([b"Traceback (most recent call last):\r\n", LOG[0], b"\r\n", b"\xff\x00"])
    with Archive(archive_path()) as archive:
        assert archive._db.execute("SELECT text FROM chatter").fetchall() == [
            (b"Traceback (most recent call last):",),
            (b"\xff\x00",),
        ]
