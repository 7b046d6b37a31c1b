"""What the logger and the display say of a box is what `audit` says of their archive."""

import json
import subprocess
import sys

import pytest

from mindreader.archive.auditing import audit_logs
from mindreader.archive.store import Archive, archive_path
from mindreader.audit.follower import Follower
from mindreader.box.link import Received
from mindreader.lab.rigged import cheats
from mindreader.lab.rigged.box import HonestBox
from mindreader.live import audit as live_audit
from mindreader.live.audit import LiveAudit
from mindreader.live.monitor import LinkUpdate
from mindreader.live.narrator import LogNarrator
from testkit.command import assert_refused, mindreader
from testkit.logs import audit, check, count, honest_log, reasons, record, where


def stamp(follower, lines):
    """The verdict and the reasons at the last game's end."""
    report = [report for line in lines for report in follower.feed(line).games][-1]
    return report.verdict, {finding.reason for finding in report.findings}


def audited():
    report = audit_logs()
    return report.verdict, {*reasons(report), *(finding.reason for finding in report.findings)}


def test_the_follower_needs_nothing_that_a_browser_lacks():
    program = "import sys, mindreader.audit.follower; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"numpy", "sqlite3", "serial", "socket"}.isdisjoint(loaded)


def test_the_follower_gives_each_event_with_its_game_and_only_once():
    follower, lines = Follower(), honest_log(2, memory="carried")
    steps = [step for line in lines + lines for step in follower.feed(line).steps]
    assert [step.event.text for step in steps] == [line.rstrip() for line in lines]
    assert [step.game and step.game.number for step in steps] == [
        int(record(line).fields.get("game", 0)) or None for line in lines
    ]


@pytest.mark.parametrize(
    ("kind", "verdict"),
    [
        (HonestBox, "fair"),
        (cheats.RewritesTally, "incomplete"),
        (cheats.HalvesTally, "incomplete"),
        (cheats.StuckCommutator, "unfair"),
    ],
)
def test_with_a_new_logger_each_day(kind, verdict):
    box = kind(target=6, games_a_day=3)
    for _ in range(5):
        with LiveAudit() as live:
            said = stamp(live, box.play(3))
    assert said == audited()
    assert said[0] == verdict


def test_a_box_that_changes_its_identity_is_doubted_by_a_logger_that_saw_none_of_the_others():
    box = cheats.ChangesIdentity(target=3)
    mindreader("import", "-", stdin=b"".join(box.play(64)))
    with LiveAudit() as live:
        assert stamp(live, box.play(1)) == audited() == ("incomplete", {"lucky_together"})


def test_an_offence_in_games_from_the_journal_stands():
    box = cheats.ChangesItsMove(target=4)
    missed = box.play(2)
    box.__class__ = HonestBox
    box.restart()
    with LiveAudit() as live:
        assert stamp(live, box.play(1))[0] == "fair"
        live.recover(box.name, missed)
        assert "seal_broken" in [finding.reason for finding in live.tick().findings]
        assert stamp(live, box.play(1)) == audited() == ("unfair", {"seal_broken"})


def test_a_gap_is_no_news_while_the_journal_may_fill_it_and_is_forgotten_once_it_has():
    box = HonestBox(target=4, games_a_day=2)
    first, missed, last = (box.play(2) for _ in range(3))
    with LiveAudit() as live:
        stamp(live, first)
        live.settled = False
        updates = [live.feed(line) for line in last]
        assert [report.verdict for update in updates for report in update.games] == ["incomplete"] * 2
        live.recover(box.name, missed)
        live.settled = True
        assert not any(update.findings for update in [*updates, live.tick()])
        assert stamp(live, box.play(1)) == audited() == ("fair", set())


def test_a_long_archive_is_judged_a_little_at_a_time_and_only_once(monkeypatch):
    monkeypatch.setattr(live_audit, "_AT_ONCE", 60)
    box = HonestBox(target=3)
    mindreader("import", "-", stdin=b"".join(box.play(30)))
    with Archive(archive_path()) as archive:
        archive._db.execute("UPDATE dossiers SET dossier = ?", [json.dumps({"format": 2})])
    with LiveAudit() as live:
        assert stamp(live, box.play(1)) == ("incomplete", {"unread"})
        for _ in range(10):
            live.tick()
        assert stamp(live, box.play(1)) == ("fair", set())
    with LiveAudit() as live:
        assert stamp(live, box.play(1)) == ("fair", set())


def test_repairing_the_archive_beside_a_logger_keeps_the_evidence():
    box = cheats.StuckCommutator(target=6)
    with LiveAudit() as live:
        assert stamp(live, box.play(12))[0] == "unfair"
        live.tick()
        with Archive(archive_path()) as archive:
            page = archive._db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'standings'").fetchone()[0]
        with archive_path().open("r+b") as file:
            file.seek((page - 1) * 4096)
            file.write(bytes(4096))
        assert "The damaged archive is now" in mindreader("archive", "--repair").stdout
        box.__class__ = HonestBox
        assert stamp(live, box.play(1)) == audited()
        assert audited()[0] == "unfair"


@pytest.mark.parametrize("afresh", [False, True])
def test_a_mended_box_is_judged_since_its_repair(afresh, tmp_path):
    box = cheats.StuckCommutator(target=6)
    faulty = box.play(12)
    with LiveAudit() as live:
        assert stamp(live, faulty)[0] == "unfair"
        box.__class__ = HonestBox
        assert "judged from now on" in mindreader("archive", "--mark-repair", *["--start-afresh"] * afresh).stdout
        live.tick()
        live.recover(box.name, faulty)
        box.restart()
        assert stamp(live, box.play(2)) == audited() == ("fair", set())
    assert "judged only since its owner marked a repair, on 20" in mindreader("audit").stdout
    assert (
        mindreader("audit", "--whole").exit_code,
        len(json.loads(mindreader("export", "--rows", "games", "--json").stdout)),
    ) == (1, 14)
    mindreader("archive", "--backup", tmp_path / "copy.sqlite")
    archive_path().unlink()
    assert "is fair in the archive" in mindreader("import", tmp_path / "copy.sqlite").stdout


def test_a_repair_is_marked_for_one_box():
    mindreader("import", "-", stdin=b"".join(HonestBox(seed=1).play(1) + HonestBox(seed=2).play(1)))
    assert_refused(mindreader("archive", "--mark-repair"), "--box", "box1 or box2")
    assert json.loads(mindreader("archive", "--mark-repair", "--box", "box2", "--json").stdout)["mended"] == "box2"


def test_a_resend_is_not_witnessed_however_the_computer_stalls():
    lines = HonestBox(target=5).play(1)
    with LiveAudit() as live:
        for number, line in enumerate(lines[: where(lines, "end")]):
            live.feed(line, 1000 + 0.06 * min(number, len(lines) - 5))
    assert check(audit_logs(), "witness").hits == 0


def test_a_second_reader_of_the_port_is_named_as_the_likely_cause():
    data, narrator = b"".join(honest_log(3)), LogNarrator()
    ours = b"".join(data[at : at + 256] for at in range(0, len(data), 512))
    with LiveAudit() as live:
        news = (LinkUpdate(Received(line, 0), live.feed(line), None) for line in ours.splitlines())
        said = [remark.text for each in news for remark in narrator.tell(each) if remark.event == "garbled"]
    assert (len(said), "a second program" in said[0]) == (1, True)
    assert (audit(ours).rounds < count(data.splitlines()), "a second program" in mindreader("audit").stdout) == (
        True,
    ) * 2
