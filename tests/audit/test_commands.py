import errno
import gzip
import json
import os
import resource
import signal
import subprocess
import sys
from functools import partial
from unittest.mock import Mock

import pytest

from mindreader.archive.store import archive_path
from mindreader.audit.messages import CHECKS
from mindreader.box.virtual import VirtualBox
from mindreader.live.audit import LiveAudit
from mindreader.live.narrator import LogNarrator
from mindreader_core.checksum import protect
from mindreader_core.settings import Settings
from testkit.experiments.logger_kills import kill_repeatedly
from testkit.logs import count, edited, honest_log, play, record, resealed, run, where
from testkit.ptys import PluggedBox

LOG = honest_log(3)
CHEATED = edited(LOG, where(LOG, "open", game=2, round=4), salt="00")


@pytest.mark.parametrize(
    ("lines", "status", "verdict"), [(LOG, 0, "fair"), (CHEATED, 1, "unfair"), (LOG[:1] + LOG[2:], 3, "incomplete")]
)
def test_audit_gives_its_verdict_as_text_json_and_exit_status(lines, status, verdict):
    text, data = run("audit", "-", stdin=b"".join(lines)), run("audit", "-", "--json", stdin=b"".join(lines))
    assert (text.exit_code, data.exit_code) == (status, status)
    assert text.stdout.splitlines()[0].startswith(f"{verdict}: ")
    assert ("Each seal comes before its opening" in text.stdout) == (verdict != "fair")
    assert json.loads(data.stdout).items() >= {"verdict": verdict, "rounds": count(LOG)}.items()


def test_a_failure_names_the_game_and_round():
    assert "game 2, round 4" in run("audit", "-", stdin=gzip.compress(b"".join(CHEATED))).stdout


@pytest.mark.parametrize("command", ["audit", "import"])
@pytest.mark.parametrize("name", ["absent.log", "empty.log", "."])
def test_an_unreadable_file_is_named_and_nothing_is_done(tmp_path, command, name):
    (tmp_path / "empty.log").touch()
    result = run(command, "-", tmp_path / name, stdin=b"".join(LOG))
    assert (result.exit_code, result.stdout, str(tmp_path / name) in result.stderr) == (2, "", True)
    assert not archive_path().exists()


def test_files_can_be_imported_any_number_of_times():
    imports = [run("import", "-", "--json", stdin=b"".join(lines)) for lines in (LOG[10:], LOG, LOG)]
    assert [json.loads(result.stdout)["new"] for result in imports] == [len(LOG) - 10, 10, 0]
    assert run("audit", "--json").stdout == run("audit", "-", "--json", stdin=b"".join(LOG)).stdout


def logged(tmp_path, box, *options, stale=b""):
    plugged = PluggedBox(box, tmp_path / "port", stale)
    try:
        return run("log", "--port", tmp_path / "port", *options)
    finally:
        plugged.unplug()


def test_log_joins_late_and_archives_what_the_box_remembers(tmp_path):
    box = VirtualBox(Settings(target=5), seed=0)
    lines = play(box, 3)
    result = logged(tmp_path, box, "--games", 2, stale=b"".join(lines)[-256:])
    rounds = count(lines[where(lines, "game", game=2) :])
    assert (result.exit_code, result.stdout.count("  round "), result.stdout.count("Audit: fair")) == (0, rounds, 2)
    assert json.loads(run("audit", "--json").stdout).items() >= {"verdict": "fair", "rounds": rounds}.items()


def test_log_exits_1_for_a_cheat(tmp_path):
    result = logged(tmp_path, VirtualBox(seed=0), "--games", 2, stale=b"".join(CHEATED))
    assert (result.exit_code, "UNFAIR. Boot" in result.stdout) == (1, True)


def test_log_refuses_a_newer_box(tmp_path):
    result = logged(tmp_path, VirtualBox(seed=0), stale=protect("MR2 hello") + b"\n")
    assert (result.exit_code, "upgrade mindreader" in result.stderr) == (2, True)


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_log_keeps_a_blind_test_blind_until_the_answer(tmp_path, options):
    box = VirtualBox(Settings(target=3, mode="blind", default="seer"), seed=0)
    lines = play(box, 2)
    output = logged(tmp_path, box, "--games", 3, *options, stale=b"".join(lines + LOG)).stdout.splitlines()
    began = next(at for at, line in enumerate(output) if "block" in line)
    revealed = next(at for at, line in enumerate(output) if "Blind test:" in line or '"answer"' in line)
    assert not any(name in line for line in output[began:revealed] for name in ("seer", "coin", "luck"))
    assert "seer" in output[revealed]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_log_waits_for_a_box_streams_it_live_and_stops_cleanly(tmp_path, stop):
    command = [sys.executable, "-m", "mindreader", "log", "--json", "--port", str(tmp_path / "port")]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as logger:
        try:
            events = (json.loads(line) for line in logger.stdout)
            assert next(events)["cause"] == "no_box"
            plugged = PluggedBox(VirtualBox(seed=0), tmp_path / "port")
            assert plugged.asked.wait(10)
            plugged.box.move(1)
            plugged.send(b"".join(plugged.box.read()))
            assert next(event for event in events if event["event"] == "round")["player"] == "R"
        finally:
            logger.send_signal(stop)
        assert (list(events)[-1]["event"], logger.wait(10)) == ("summary", 0)
    plugged.unplug()


def test_log_carries_on_when_its_files_cannot_grow(tmp_path):
    lines = honest_log(10)
    plugged = PluggedBox(VirtualBox(seed=0), tmp_path / "port", b"".join(lines))
    command = [sys.executable, "-m", "mindreader", "log", "--games", "10", "--port", str(tmp_path / "port")]
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (200_000, 200_000))
    result = subprocess.run(command, capture_output=True, text=True, preexec_fn=limit, timeout=60)
    plugged.unplug()
    assert (result.returncode, result.stdout.count("Audit: fair"), "kept in memory" in result.stdout) == (0, 10, True)
    run("import", "--rebuild", *archive_path().parent.glob("*.log"))
    assert json.loads(run("audit", "--json").stdout).items() >= {"verdict": "fair", "rounds": count(lines)}.items()


@pytest.mark.slow
def test_a_killed_logger_loses_and_doubles_nothing(tmp_path):
    outcome = kill_repeatedly(4, tmp_path)
    assert (outcome.verdict, outcome.rounds > 30) == ("fair", True)


def test_a_fair_audit_is_a_few_lines_and_gives_every_check_on_request():
    brief, full = (run("audit", "-", *options, stdin=b"".join(LOG)).stdout for options in ([], ["--checks"]))
    assert len(brief.splitlines()) <= 6
    assert all(meaning in full for meaning, _ in CHECKS.values())


def test_a_log_with_no_round_is_not_called_fair():
    result = run("audit", "-", stdin=b"".join(LOG[:4]))
    assert (result.exit_code, result.stdout.startswith("incomplete: no round could be verified")) == (3, True)


@pytest.mark.parametrize(("lines", "status"), [(LOG, 0), (CHEATED, 1)])
def test_one_seal_comes_with_a_command_that_checks_it(lines, status):
    result = run("audit", "-", "--game", 2, "--round", 4, stdin=b"".join(lines))
    commit = record(LOG[where(LOG, "seal", game=2, round=4)]).fields["commit"]
    hashed = subprocess.check_output(result.stdout.splitlines()[-1], shell=True, text=True).strip()
    assert (result.exit_code, commit in result.stdout, hashed in result.stdout) == (status, True, True)
    assert (hashed == commit) == (status == 0)


def test_the_command_for_a_seal_quotes_what_the_box_wrote():
    lines = resealed(LOG, where(LOG, "open"), salt="'$(false)%d\\n")
    seal = json.loads(run("audit", "-", "--game", 1, "--round", 1, "--json", stdin=b"".join(lines)).stdout)
    assert subprocess.check_output(seal["command"], shell=True, text=True).strip() == seal["commit"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--game", 1], "both --game and --round"),
        (["--game", 9, "--round", 1], "no game 9"),
        (["--game", 3, "--round", 99], "has no seal"),
        (["--game", 1, "--round", 1], f"such as {record(LOG[0]).boot}:1"),
    ],
)
def test_a_seal_that_cannot_be_shown_is_explained(options, message):
    result = run("audit", "-", *options, stdin=b"".join(LOG + honest_log(1, seed=1)))
    assert (result.exit_code, message in result.stderr) == (2, True)


def without_a_reader(*arguments):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "mindreader", *map(str, arguments)]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, timeout=60)
    os.close(writer)
    return result.returncode, result.stderr


@pytest.mark.slow
def test_a_pipe_that_closes_is_not_a_verdict(tmp_path):
    (tmp_path / "fair.log").write_bytes(b"".join(LOG))
    (tmp_path / "unfair.log").write_bytes(b"".join(CHEATED))
    assert without_a_reader("audit", tmp_path / "fair.log") == (0, b"")
    assert without_a_reader("audit", tmp_path / "unfair.log") == (1, b"")
    assert without_a_reader("log", "--port", tmp_path / "port") == (0, b"")


def test_our_own_crash_is_not_a_verdict(monkeypatch):
    monkeypatch.setattr("mindreader.cli.audit.open_logs", lambda *_: 1 / 0)
    assert run("audit", "-").exit_code == 70


def test_stopping_in_a_game_counts_its_rounds():
    narrator = LogNarrator()
    with LiveAudit() as live:
        assert narrator.summary().text == "Watched 0 rounds in 0 games: nothing to judge."
        lines = honest_log(1, target=25)
        for line in lines[: where(lines, "open", round=8) + 1]:
            list(narrator.on(live.feed(line)))
    assert narrator.summary().text == "Watched 8 rounds in 1 game: fair."


@pytest.mark.parametrize(("lines", "status"), [(LOG, 0), (CHEATED, 1)])
def test_nor_is_one_that_closes_on_windows(monkeypatch, lines, status):
    def closed(*_, **__):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("click.secho", closed)
    monkeypatch.setattr("platform.system", lambda: "Windows")
    monkeypatch.setattr("mindreader.cli.verdict.sys", Mock())
    monkeypatch.setattr("mindreader.cli.verdict.os", Mock())
    assert run("audit", "-", stdin=b"".join(lines)).exit_code == status


def in_hex(data):
    rows = (data[at : at + 16] for at in range(0, len(data), 16))
    return b"".join(
        b"%08X  %s  %s\n" % (16 * at, row.hex(" ").upper().encode(), row.replace(b"\r\n", b".."))
        for at, row in enumerate(rows)
    )


@pytest.mark.parametrize(
    ("save", "cause"),
    [
        (in_hex, "saved in hex"),
        (lambda data: data.hex().encode(), "saved in hex"),
        (
            lambda data: b"".join(b"[10:00:00.037] RX: %s\n" % data[at : at + 32] for at in range(0, len(data), 32)),
            "timestamps",
        ),
    ],
)
def test_a_capture_that_cannot_be_read_is_given_its_cause(save, cause, caplog):
    result = run("audit", "-", stdin=save(b"".join(LOG)))
    assert (result.exit_code in (2, 3), cause in result.stderr + caplog.text) == (True, True)
