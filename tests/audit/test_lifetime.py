"""The tally from boot to boot."""

import json
from itertools import product

import pytest

from mindreader.archive.store import archive_path
from mindreader.box.virtual import VirtualBox
from mindreader.lab.rigged import cheats
from mindreader.lab.rigged.box import HonestBox
from mindreader.live.audit import LiveAudit
from mindreader_core.settings import Settings
from mindreader_core.store import BOOTS_FILE, TALLY_FILE, Files, Store
from mindreader_core.tally import Tally
from testkit.logs import audit, check, count, edited, honest_log, play, reasons, run, where


class Box:
    def __init__(self):
        self.files, self._boots = Files(), 0

    def day(self, games=2):
        self._boots += 1
        return honest_log(games, seed=self._boots, files=self.files)

    def set_tally(self, text, by=None):
        Store(self.files).save_tally(Tally.decode(text))
        if by:
            Store(self.files).note_stop(by)

    def new_image(self):
        for name in (BOOTS_FILE, TALLY_FILE):
            self.files.remove(name)


@pytest.fixture
def box():
    return Box()


def test_it_carries_on_over_nights_and_idle_days(box):
    report = audit(box.day(), box.day(0), box.day())
    assert (report.verdict, check(report, "lifetime").count) == ("fair", 2)


@pytest.mark.parametrize(
    ("tally", "reason"),
    [
        ("", "tally_fell"),
        ("shannon:1-99", "tally_fell"),
        ("seer:99-99", "tally_fell"),
        ("shannon:99-999", "play_unlogged"),
    ],
)
def test_one_rewrite_withholds_fair(box, tally, reason):
    before = box.day()
    box.set_tally(tally)
    report = audit(before, box.day())
    assert (report.verdict, reasons(report)) == ("incomplete", [reason])


@pytest.mark.parametrize(
    "event",
    [
        lambda box: box.set_tally("shannon:1-2", by="host"),
        lambda box: box.set_tally("shannon:900-1000", by="host"),
        lambda box: box.files.write(TALLY_FILE, b"junk"),
        Box.new_image,
    ],
    ids=["restored", "restored from another box", "damaged", "new image"],
)
def test_an_honest_replacement_is_fair_and_is_told(box, event):
    lines = box.day() + box.day() + box.day()
    event(box)
    lines += box.day() + box.day()
    result = run("audit", "-", stdin=b"".join(lines))
    assert (result.exit_code, "The tally was replaced 1 time" in result.stdout) == (0, True)


@pytest.mark.parametrize(
    "event",
    [
        lambda box: box.set_tally("shannon:0-500", by="host"),
        lambda box: box.files.write(TALLY_FILE, b"x"),
        Box.new_image,
    ],
)
def test_an_excuse_every_night_is_not_believed(box, event):
    lines = []
    for _ in range(5):
        lines += box.day()
        event(box)
    assert reasons(audit(lines)) == ["tally_often_replaced"]


def test_damage_does_not_excuse_a_tally_that_is_not_empty(box):
    before = box.day()
    box.files.write(TALLY_FILE, b"junk")
    after = box.day(0)
    assert reasons(audit(before, edited(after, where(after, "status"), tally="shannon:0-50"))) == ["tally_fell"]


def test_a_tally_that_could_not_be_saved_may_fall(box):
    def full(name, data):
        raise OSError(28)

    first = VirtualBox(Settings(target=5), seed=0, files=box.files)
    box.files.write = full
    before = play(first, 3)
    del box.files.write
    assert audit(before, box.day()).verdict == "fair"


def test_unlogged_days_are_counted(box):
    first, unseen, last = box.day(), box.day(30) + box.day(0), box.day()
    report, said = audit(first, last).boxes[0], run("audit", "-", stdin=b"".join(first + last)).stdout
    assert (report.verdict, report.unlogged_rounds, report.unseen_boots) == ("incomplete", count(unseen), 2)
    assert f"{count(unseen)} rounds that only the tally shows; 2 boots" in said
    assert audit(first, unseen, last).verdict == "fair"


def test_play_before_the_log_begins_is_told_and_is_no_fault(box):
    earlier = box.day(5)
    report = audit(box.day()).boxes[0]
    assert (report.verdict, report.earlier_rounds) == ("fair", count(earlier))


def test_a_host_that_joins_a_boot_at_its_first_game_has_missed_nothing(box):
    first, second = box.day(), box.day()
    assert audit(first, second[where(second, "game") :]).verdict == "fair"


@pytest.mark.parametrize(("kind", "found"), [(HonestBox, []), (cheats.RewritesTally, ["tally_fell"] * 2)])
def test_a_live_audit_remembers_the_tally_from_day_to_day(kind, found):
    box, findings = kind(games_a_day=2), []
    for _ in range(3):
        with LiveAudit() as live:
            findings += [(finding.reason, finding.boot) for line in box.play(2) for finding in live.feed(line).findings]
    assert [reason for reason, _ in set(findings)] == found


def test_usage_and_audit_agree_on_what_was_not_logged_whatever_is_cut_out(box):
    box.day(1)
    lines, found = box.day(3) + box.day(2) + box.day(2), set()
    for first, length in product(range(1, len(lines), 19), (1, 25, 70)):
        log = b"".join(lines[:first] + lines[first + length :])
        (report,) = json.loads(run("audit", "-", "--json", stdin=log).stdout)["boxes"]
        run("import", "-", stdin=log)
        usage = json.loads(run("usage", "--json", "--no-page").stdout)["unlogged"]
        archive_path().unlink()
        audited = report["unlogged_rounds"], report["unseen_boots"], report["earlier_rounds"]
        assert audited == (usage["rounds"], usage["boots"], usage["rounds_before_log"])
        found.add(report["unlogged_rounds"])
    assert len(found) > 5
