import json
import time
from datetime import datetime
from pathlib import Path

import pytest

from mindreader.archive.sources import read_games
from mindreader.archive.store import Archive, archive_path
from mindreader.box.virtual import VirtualBox
from mindreader_core.settings import Settings
from mindreader_core.store import Files
from mindreader_core.tally import Tally
from testkit.command import assert_refused, mindreader
from testkit.logs import count, honest_log, play, record, rewritten
from testkit.museum import Museum

WON, LOST = "P" * 25, "P" * 5 + "M" * 25  # 50 s and 60 s long


def march(day, hour, minute=0):
    return datetime(2026, 3, day, hour, minute)


def keep(*captures):
    with Archive(archive_path()) as archive, archive.writing():
        for lines in captures:
            archive.add(lines)


def undated(lines):
    return [line._replace(arrived=None) for line in lines]


def usage(*options):
    figures = json.loads(mindreader("usage", "--json", "--no-page", *options).stdout)
    return figures | figures["plays"].get("pennies", {})


def said(*options):
    return " ".join(mindreader("usage", *options).stdout.split())


def games_by_day(figures):
    return {day[-2:]: totals["games"] for day, totals in figures["by_day"].items()}


@pytest.fixture(autouse=True)
def in_auckland(monkeypatch, tmp_path):
    """Far enough from UTC that its mornings are on another day."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TZ", "NZST-12")
    time.tzset()
    yield
    monkeypatch.undo()
    time.tzset()


@pytest.fixture
def box():
    """Two days: a win, a loss, a wake, a visitor who left, a glass game, and one that a crash cut short."""
    box = Museum()
    keep(box.switch_on(march(1, 9)), box.play(march(1, 10), "shannon", WON), box.play(march(1, 10, 30), "seer", LOST))
    keep(box.play(march(1, 11), "shannon", ""), box.play(march(1, 14), "shannon", "PMM"))
    keep(box.switch_on(march(2, 9)), box.play(march(2, 10), "shannon", WON, mode="glass"))
    tally = box.tally.encode()
    keep(box.play(march(2, 16), "shannon", LOST)[:10])
    box.tally = Tally.decode(tally)
    keep(box.switch_on(march(2, 16, 1), "crash"))
    return box


def test_the_figures(box):
    figures = usage()
    assert figures["total"] == {
        "games": 5,
        "finished": 3,
        "player_wins": 2,
        "machine_wins": 1,
        "rounds": 87,
        "seconds": 174,
    }
    assert (games_by_day(figures), figures["wakes"]) == ({"01": 3, "02": 2}, 1)
    assert {hour: games for hour, games in enumerate(figures["by_hour"]) if games} == {10: 3, 14: 1, 16: 1}
    wins = {name: (each["player_wins"], each["machine_wins"]) for name, each in figures["by_opponent"].items()}
    assert (wins, list(figures["uncounted"])) == ({"shannon": (1, 0), "seer": (0, 1)}, ["glass"])
    assert (figures["last_game"]["began"], figures["last_game"]["score"]) == ("2026-03-02T16:00:00+12:00", [4, 0])
    assert (figures["restarts"], figures["restarts_by_cause"]) == (2, {"power": 1, "crash": 1})
    assert set(figures["unlogged"].values()) == {0}


def test_the_json_is_as_released(box):
    sample = Path(__file__).parents[1] / "samples" / "usage-1.json"
    figures, released = json.loads(mindreader("usage", "--json").stdout), json.loads(sample.read_text())
    assert figures["plays"]["pennies"].pop("undated_spans") == []
    assert {name: figures[name] for name in released} == released


def test_a_period_has_only_its_own_games_and_restarts(box):
    first, second = usage("--until", "2026-03-01"), usage("--since", "2026-03-02")
    assert [(games_by_day(each), each["restarts"]) for each in (first, second)] == [({"01": 3}, 0), ({"02": 2}, 2)]
    assert "No games." in mindreader("usage", "--since", "2026-03-03").stdout


def test_the_text_and_the_page_say_the_same(box):
    text = said("--title", "<b>Hall 2", "--until", "2026-03-02")
    page = Path("usage.html").read_text()
    for words in (
        "1 to 2 March 2026",
        "2 March 2026 at 16:00; cut short at 4-0",
        "1 after a crash",
        "3 min",
        "NZST (UTC+12:00)",
    ):
        assert (words in text, words in page) == (True, True), words
    assert ("&lt;b&gt;Hall 2" in page, "1 March 2026: 3 games" in page, "From 10:00: 3 games" in page) == (True,) * 3
    assert mindreader("usage").exit_code == 0  # it replaces its own page
    assert_refused(mindreader("usage", "--output", archive_path()), "already exists")


def test_play_that_was_never_logged_is_counted_from_the_boxs_own_numbers(box):
    box.play(march(2, 17), "seer", WON)
    keep(box.play(march(2, 18), "seer", LOST))
    box.switch_on(march(3, 9))
    box.play(march(3, 10), "shannon", LOST)
    keep(box.switch_on(march(4, 9)))
    assert usage()["unlogged"] == {"rounds": 25 + 30, "games": 1, "boots": 1, "rounds_before_log": 0}
    assert usage("--since", "2026-03-03")["unlogged"]["rounds"] == 30


@pytest.mark.parametrize("lost", [slice(0, 1), slice(0, 9), slice(5, 9), slice(-2, -1), slice(-2, None)])
def test_a_game_that_lost_lines_is_still_one_game_and_no_more(box, lost):
    lines = box.play(march(2, 17), "seer", WON)
    del lines[lost]
    keep(lines, box.play(march(2, 18), "seer", WON))
    figures = usage()
    assert (figures["total"]["games"], figures["total"]["rounds"], figures["unlogged"]["rounds"]) == (7, 137, 0)


def test_a_tally_that_was_there_already_or_was_restored_is_not_unlogged_play():
    box = Museum()
    box.tally.add("shannon", [400, 600])
    keep(box.switch_on(march(1, 9)))
    box.tally.add("shannon", [4000, 6000])
    keep(box.switch_on(march(1, 10), "host"))
    assert usage()["unlogged"] == {"rounds": 0, "games": 0, "boots": 0, "rounds_before_log": 1000}
    box.switch_on(march(2, 9))
    box.play()
    keep(box.switch_on(march(3, 9), "host"))  # but an unseen boot explains a rise better
    assert usage()["unlogged"]["rounds"] == 25


def test_games_from_the_journal_are_dated_if_their_boot_was_ever_seen():
    box = Museum()
    keep(undated(box.switch_on(march(1, 9)) + box.play(march(1, 10))))
    keep(undated(box.switch_on(march(2, 9)) + box.play(march(2, 10)) + box.play(march(3, 11))))
    box.now = march(4, 9).timestamp()
    keep([box.status()])
    figures = usage()
    assert (games_by_day(figures), figures["undated_games"], figures["total"]["games"]) == ({"02": 1, "03": 1}, 1, 3)
    assert usage("--since", "2026-03-01")["undated_left_out"] == 1


def test_a_game_sent_again_next_morning_keeps_its_own_day():
    box = Museum()
    lines = box.switch_on(march(1, 9)) + box.play(march(1, 16, 30))
    box.now = march(2, 9).timestamp()
    keep([line._replace(arrived=box.now - 1) for line in lines], [box.status()])
    assert usage()["last_game"]["began"] == "2026-03-01T16:30:00+12:00"


def test_a_clock_that_was_set_back_is_mentioned_and_the_last_game_is_still_the_last(box):
    keep(box.switch_on(march(1, 12)), box.play(march(1, 13), "oracle"))
    assert (usage()["clock_set_back"], usage()["last_game"]["machine"]) == (1, "oracle")


def test_a_real_boxs_log_is_counted_whole():
    lines = honest_log(2, mode="blind") + honest_log(3, seed=1)
    Path("box.log").write_bytes(b"".join(lines))
    figures = usage("box.log")
    assert (figures["total"]["finished"], figures["total"]["rounds"], figures["undated_games"]) == (5, count(lines), 5)
    assert (figures["restarts"], figures["wakes"], set(figures["unlogged"].values())) == (0, 0, {0})
    assert "5 games that no computer saw live" in said("box.log")


def test_another_kind_of_game_is_never_pooled_with_pennies():
    lines = [rewritten(line, play="go") if record(line).kind == "game" else line for line in honest_log(2)]
    Path("box.log").write_bytes(b"".join(lines + honest_log(1, seed=1)))
    assert (usage("box.log")["total"]["games"], usage("box.log")["unknown_games"]) == (1, 2)


def test_a_damaged_archive_gives_the_same_figures(box):
    before = usage()
    with archive_path().open("r+b") as file:
        file.write(bytes(4096))
    assert usage() == before


def test_the_outline_gives_what_reading_every_line_would():
    sample = Path(__file__).parents[1] / "samples" / "log-1.txt"
    games = [game for game in read_games([sample]) if game.rounds]
    total = usage(sample)["total"]
    assert (total["games"], total["rounds"]) == (len(games), sum(len(game.rounds) for game in games))
    assert total["seconds"] == pytest.approx(sum(game.duration for game in games))


def test_rock_paper_scissors_is_counted_apart_with_its_draws():
    files = Files()
    lines = honest_log(2, files=files)
    box = VirtualBox(Settings(default="rps-votes"), seed=0, files=files)
    lines += play(box, 12)
    for _ in range(7):
        box.move(0)
    box.finish()
    lines += box.read()
    Path("both.log").write_bytes(b"".join(lines))
    results = [each.fields["result"] for each in map(record, lines) if each.kind == "end"][2:]
    figures = usage("both.log")
    assert {"draw", "abandoned"} <= set(results)
    assert figures["plays"]["rps"]["total"] | {"seconds": 0} == {
        "games": 13,
        "finished": 12,
        "player_wins": results.count("player"),
        "machine_wins": results.count("machine"),
        "rounds": 12 * 30 + 7,
        "seconds": 0,
    }
    assert (figures["total"]["games"], figures["unlogged"]["rounds"]) == (2, 0)
    assert "Rock-paper-scissors\n" in mindreader("usage", "both.log").stdout
