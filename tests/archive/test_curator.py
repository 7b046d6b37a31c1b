"""The curator's three questions: how many games last week, the busiest hour, and is it alive."""

import json
import sqlite3
from contextlib import closing
from datetime import date, datetime, time, timedelta
from pathlib import Path

import pytest

from mindreader.archive import upkeep
from mindreader.archive.store import Archive, archive_path
from mindreader.box.link import Disconnected, Quiet, Received
from mindreader.live import monitor
from mindreader.live.audit import LiveAudit
from testkit.command import assert_refused, mindreader
from testkit.museum import Museum
from testkit.tools import CHECKOUT


@pytest.fixture(autouse=True)
def folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def ago(days, hour=0.0):
    return datetime.combine(date.today() - timedelta(days), time()) + timedelta(hours=hour)


def keep(lines):
    with Archive(archive_path()) as archive, archive.writing():
        archive.add(lines)


def heard(box, *moments):
    with Archive(archive_path()) as archive, archive.writing():
        archive.add_heartbeats((box.box, int(moment.timestamp())) for moment in moments)


def open_on(box, days, dated=True):
    """Two games on each of these days ago, after 14:00."""
    for day in days:
        lines = box.switch_on(ago(day, 9)) + box.play(ago(day, 14), winners="P") + box.play(ago(day, 14.5), winners="M")
        keep(lines if dated else [line._replace(arrived=None) for line in lines])
    return box


def said(*options):
    return " ".join(mindreader("usage", *options).stdout.split())


def figures(*options):
    return json.loads(mindreader("usage", "--json", *options).stdout)


def test_the_week_the_hour_and_every_day_of_a_long_period():
    open_on(Museum(), range(45, 0, -1))
    text, monday = said(), ago(45 - (7 - ago(45).weekday()) % 7)
    assert "Games in the last 7 days: 12 " in text and "Busiest hour: 14:00 to 15:00 90 of" in text
    assert f"{monday.day} {monday:%b %Y} 14 2 2 2 2 2 2 2 " in text
    assert figures("--since", "7d")["plays"]["pennies"]["total"]["games"] == 12


def test_silence_is_counted_and_drawn_even_in_a_period_with_no_games():
    open_on(Museum(), [18, 17])
    days = (datetime.now() - ago(17, 14.51)).days
    for options, silent_days in (((), 17), (("--since", "7d"), 7)):
        assert f"Is it alive? No The box was last heard {days} days ago" in said(*options)
        assert Path("usage.html").read_text().count(": not heard</title>") == silent_days


def test_a_running_box_with_no_visitors_is_alive_whatever_the_period():
    heard(open_on(Museum(), [17]), *(ago(day, 12) for day in range(16, 0, -1)), datetime.now())
    for options in ((), ("--until", f"{ago(10):%Y-%m-%d}"), ("--until", "0001-01-01"), ("--since", "0001-01-01")):
        assert "Is it alive? Yes" in said(*options)
    said()
    assert ": not heard" not in Path("usage.html").read_text()


def test_the_logger_notes_an_idle_box_until_it_is_unplugged(monkeypatch):
    box, times = Museum(), iter(range(1_800_000_000, 1_900_000_000, 450))
    (line, _) = box.switch_on(ago(0))
    events = [Quiet(), Received(line.text, line.arrived), *[Quiet()] * 4, Disconnected("unplugged", ""), *[Quiet()] * 9]
    monkeypatch.setattr(monitor, "time", type("Clock", (), {"time": lambda: next(times)}))
    with LiveAudit() as live:
        list(map(monitor.Monitor(type("Link", (), {"send": lambda data: None}), live).handle, events))
    with Archive(archive_path()) as archive:
        assert archive.heartbeats() == {(box.box, 1_800_000_000 + seconds) for seconds in (0, 900, 1800)}


def test_the_samples_heartbeats_are_read():
    with closing(sqlite3.connect("old.sqlite")) as db:
        db.executescript((CHECKOUT / "tests/samples/archive-1-repair.sql").read_text())
    with Archive(Path("old.sqlite")) as archive:
        assert sorted(time for _, time in archive.heartbeats()) == [1772355600, 1772357400]


@pytest.mark.parametrize("way", ["backup", "restore", "beside a log", "repair"])
def test_quiet_days_stay_known_wherever_the_archive_goes(way):
    heard(open_on(Museum(), [17]), *(ago(day, 12) for day in range(16, 0, -1)), datetime.now())
    mindreader("archive", "--backup", "copy.sqlite")
    if way == "repair":
        upkeep.repair(archive_path())
    else:
        archive_path().unlink()
    if way == "restore":
        mindreader("import", "copy.sqlite")
    files = {"backup": ["copy.sqlite"], "beside a log": ["copy.sqlite", CHECKOUT / "tests/samples/log-1.txt"]}
    assert "Is it alive? Yes" in said(*files.get(way, []))
    assert ": not heard" not in Path("usage.html").read_text()


def test_one_box_cannot_hide_anothers_silence():
    hall, foyer = open_on(Museum("aa11"), [18, 1]), open_on(Museum("bb22"), [18, 17])
    heard(hall, datetime.now())
    heard(foyer, ago(-400))  # by a clock that was wrong
    text = said("--name", "aa=Hall", "--name", "bb=<i>Foyer")
    assert "Not all <i>Foyer was last heard 1" in text and "Hall 4 running" in text and "<i>Foyer 4 silent" in text
    assert "<i>" not in Path("usage.html").read_text()
    checks = json.loads(mindreader("doctor", "--port", "no-such-port", "--json").stdout)["checks"]
    (boxes,) = (check for check in checks if check["check"] == "boxes")
    assert (boxes["status"], "bb22" in boxes["finding"], "aa11" in boxes["finding"]) == ("problem", True, False)
    assert_refused(mindreader("usage", "--name", "cc=Shop"), "aa11 or bb22")


def test_a_box_that_another_replaced_long_ago_raises_no_alarm():
    open_on(Museum("aa11"), [40])
    heard(open_on(Museum("bb22"), [39]), datetime.now())
    assert "Is it alive? Yes" in said() and "aa11 2 replaced" in said()


@pytest.mark.parametrize("command", ["usage", "report", "export"])
@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--since 2026-03-02 --until 2026-03-01", "is after"),
        ("--until 2020-03-01 --since 7d", "is after"),
        ("--since 0d", "such as 7d"),
    ],
)
def test_a_period_that_cannot_be_is_refused(command, options, words):
    refused = mindreader(command, *options.split())
    assert (refused.exit_code, words in refused.stderr) == (2, True)


def test_undated_games_count_in_a_period_that_has_the_boots_on_either_side():
    box = open_on(Museum(), [9, 5])
    open_on(open_on(box, [4], dated=False), [3])

    def games(*options):
        found = figures(*options)
        return found["plays"]["pennies"]["total"]["games"], found["undated_left_out"]

    assert games("--since", "7d") == games("--since", "6d", "--until", f"{ago(3):%Y-%m-%d}") == (6, 0)
    assert (games("--since", "5d"), games("--until", f"{ago(4):%Y-%m-%d}")) == ((2, 2), (4, 2))
    assert "Games in the last 7 days: 6 " in said()


@pytest.mark.parametrize(("starts", "nights"), [((0, 8, 16, 24), 3), ((0, 24, 48, 72), 0), ((0, 8, 32, 40), 0)])
def test_days_with_no_night_between_them_show_a_clock_that_stood_still(starts, nights):
    box = Museum()
    for hour in starts:
        keep(box.switch_on(ago(9, hour)) + box.play(ago(9, hour + 7), winners="P"))
    assert (figures()["clock_stood_still"], "stood still over 3 nights" in said()) == (nights, bool(nights))


def test_a_box_that_stays_on_counts_the_night_that_the_computer_lost():
    box = Museum()
    keep(box.switch_on(ago(9, 9)) + box.play(ago(9, 16), winners="P"))
    keep([line._replace(arrived=line.arrived - 15 * 3600) for line in box.play(ago(8, 10), winners="P")])
    assert figures()["clock_stood_still"] == 1


@pytest.mark.slow
def test_the_three_answers_and_the_silence_are_in_the_first_screen(chromium):
    from playwright.sync_api import sync_playwright

    open_on(Museum("aa11"), [18, 17])
    heard(open_on(Museum("bb22"), [18, 1]), datetime.now())
    said()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.goto(Path("usage.html").resolve().as_uri())
        for width, height in ((1280, 720), (390, 700)):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate("document.documentElement.scrollWidth") == width
            for selector in (".answers", ".plot .silent"):
                box = page.locator(selector).first.bounding_box()
                assert box["y"] + box["height"] <= height
        assert page.locator(".answers .stamp").all_inner_texts()[2] == "Not all"
