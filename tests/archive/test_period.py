"""Dates in the archive: --since, --last, and the order of boots."""

import json
from datetime import datetime

import pytest

from mindreader.archive.auditing import Period, audit_opened
from mindreader.archive.sorting import SortedLogs
from mindreader.archive.store import Archive, archive_path
from mindreader.logs.lines import Scanner
from mindreader_core.store import BOOTS_FILE, TALLY_FILE, Files, memory_file
from testkit.command import assert_refused, mindreader
from testkit.logs import count, edited, honest_log, record, where
from testkit.museum import Museum

MIDNIGHT = datetime(2026, 3, 2)


def march(day, hour=12):
    return datetime(2026, 3, day, hour)


def keep(lines, at=None):
    """A log's lines, a second apart from `at`, or else undated."""
    raw = list(Scanner().scan(b"".join(lines)))
    keep_raw(line._replace(arrived=at and at.timestamp() + place) for place, line in enumerate(raw))


def keep_raw(lines):
    with Archive(archive_path()) as archive, archive.writing():
        archive.add(lines)


def exported(*options):
    result = mindreader("export", "--rows", "games", "--json", *options)
    return [(int(game["boot"].split("-")[0]), game["game"]) for game in json.loads(result.stdout)], result.stderr


def test_undated_games_are_left_out_of_a_period_and_counted():
    keep(honest_log(2, seed=1))
    assert_refused(mindreader("export", "--since", "2026-03-02"), "Left out 2 games with no date.")
    keep(honest_log(1), march(2))
    assert exported("--since", "2026-03-02") == ([(1, 1)], "Left out 2 games with no date.\n")
    assert "2 games with no date" in mindreader("report", "--since", "2026-03-02", "--no-page").stderr


def test_an_undated_game_is_dated_by_its_boot_wherever_the_archive_is_read(tmp_path):
    box = Museum()
    lines = box.switch_on(march(1)) + box.play(march(1, 13)) + box.play(march(2))
    keep_raw([*(line._replace(arrived=None) for line in lines), box.status()])
    (tmp_path / "other.log").write_bytes(b"".join(honest_log(1)))
    for files in ([], [archive_path()], [archive_path(), tmp_path / "other.log"]):
        assert exported("--since", "2026-03-02", *files)[0] == [(1, 2)]


def test_the_last_game_is_the_last_played_when_the_clock_is_set_back():
    box = Museum()
    keep_raw(box.switch_on(march(5)) + box.play())
    keep_raw(line._replace(arrived=line.arrived - 3600) for line in box.play())
    assert exported("--last", 1)[0] == [(1, 2)]
    keep_raw(box.switch_on(march(1)) + box.play())
    assert exported("--last", 2)[0] == [(1, 2), (2, 1)]


def test_a_new_images_boots_come_last_and_an_old_backups_first():
    box = Museum()
    backup, *days = (box.switch_on(march(day)) + box.play() for day in (1, 2, 3))
    box.boots = 0
    for lines in (days[0], days[1], backup, box.switch_on(march(4)) + box.play()):
        keep_raw(lines)
    assert [boot for boot, _ in exported()[0]] == [1, 2, 3, 1]
    assert json.loads(mindreader("export", "--last", 1, "--json").stdout)[0]["boot"] == box.boot


@pytest.mark.parametrize("settings", [{"memory": "carried"}, {"mode": "blind"}], ids=str)
def test_midnight_may_fall_on_any_line_without_a_finding(settings):
    lines = honest_log(3 if "memory" in settings else 2, target=2, **settings)
    raw = list(Scanner().scan(b"".join(lines)))
    for cut in range(len(lines) - 1):
        with SortedLogs() as logs:
            logs.add_archived(
                (line._replace(arrived=MIDNIGHT.timestamp() + at - cut) for at, line in enumerate(raw)), ""
            )
            (report,) = audit_opened(logs, period=(omitted := Period("2026-03-02"))).boxes
        first = next((at for at in range(cut, len(lines)) if record(lines[at]).kind == "game"), len(lines))
        found, rounds = [finding.reason for finding in report.findings], count(lines[first:])
        assert (found, report.partial_rounds, report.rounds) == ([] if rounds else ["no_rounds"], 0, rounds), cut
        assert omitted.earlier_games == count(lines[:cut], "game")


def test_an_old_gap_is_left_out_and_an_undated_boot_within_the_period_is_not():
    files = Files()
    boots = [honest_log(2, seed, files, memory="carried") for seed in range(5)]
    del boots[1][where(boots[1], "open", round=2)]
    for lines, at in zip(boots, (None, march(1), march(2), None, march(3)), strict=True):
        keep(lines, at)
    keep(honest_log(1, seed=9))  # another box
    assert [mindreader("audit", *options).exit_code for options in ([], ["--since", "2026-03-01"])] == [3, 3]
    result = mindreader("audit", "--since", "2026-03-02")
    assert result.exit_code == 0
    assert "Not audited: 2 games dated before 2026-03-02, and 3 games with no date." in result.stdout
    report = json.loads(mindreader("audit", "--since", "2026-03-02", "--json").stdout)
    assert (report["games"], len(report["boxes"]), report["omitted"]["undated_games"]) == (6, 1, 3)
    assert_refused(mindreader("audit", "--since", "2026-04-01"), "Nothing was logged", "6 games dated before")


def test_an_offence_within_the_period_is_still_found():
    lines = honest_log(2)
    keep(edited(lines, where(lines, "open", game=2), salt="00"), march(2))
    assert mindreader("audit", "--since", "2026-03-02").exit_code == 1


@pytest.mark.parametrize("unseen", [0, 5], ids=["counters collide", "logged from its sixth boot"])
@pytest.mark.parametrize("kept_as", ["live", "live, and the journal after", "a capture"])
def test_an_honest_box_is_fair_across_a_new_image(unseen, kept_as):
    files = Files()
    boots = [honest_log(2, seed, files, memory="carried") for seed in range(unseen + 3)][unseen:]
    for name in (BOOTS_FILE, TALLY_FILE, memory_file("shannon")):
        files.remove(name)
    boots += [honest_log(2, seed, files, memory="carried") for seed in range(10, 14)]
    if kept_as == "a capture":
        mindreader("import", "-", stdin=b"".join(line for lines in boots for line in lines))
    for day in {"live": range(7), "live, and the journal after": (0, 1, 2, 5, 3, 4, 6)}.get(kept_as, ()):
        keep(boots[day], None if day in (3, 4) and kept_as != "live" else march(1 + day))
    (box,) = json.loads(mindreader("audit", "--json").stdout)["boxes"]
    usage = json.loads(mindreader("usage", "--json", "--no-page").stdout)
    assert (box["verdict"], box["tally_replacements"], box["unlogged_rounds"]) == ("fair", 1, 0)
    assert (usage["clock_set_back"], usage["unlogged"]["rounds"], usage["unlogged"]["boots"]) == (0, 0, 0)
    assert [boot for boot, game in exported()[0] if game == 1] == [unseen + 1, unseen + 2, unseen + 3, 1, 2, 3, 4]
