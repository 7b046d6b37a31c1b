import errno
import json
import shutil
from types import SimpleNamespace

import pytest
import serial

from mindreader import doctor
from mindreader.box.ports import open_port
from mindreader.box.virtual import VirtualBox
from mindreader.live.audit import LiveAudit
from mindreader_core import logbook
from mindreader_core.buttons import LEFT, RIGHT
from mindreader_core.store import Files, Store
from mindreader_core.ticks import SECOND
from testkit.command import mindreader
from testkit.ptys import PluggedBox


@pytest.fixture(autouse=True)
def roomy_disk(monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=50 * 10**9))


@pytest.fixture
def plug_in(tmp_path):
    plugged = []

    def plug_in(box):
        plugged.append(PluggedBox(box, tmp_path / "port"))
        return tmp_path / "port"

    yield plug_in
    plugged[0].unplug()


def examine(port):
    result = mindreader("doctor", "--port", port, "--json")
    checks = {check["check"]: check for check in json.loads(result.stdout)["checks"]}
    problems = {name: check for name, check in checks.items() if check["status"] == "problem"}
    assert result.exit_code == bool(problems)
    assert all(check["remedy"] for check in problems.values())
    return checks, {name: f"{check['finding']} {check['remedy']}" for name, check in problems.items()}


def archive_play(box, rounds, sample=None):
    with LiveAudit() as live:
        for number in range(rounds):
            box.make_ready()
            box.press(number % 2, sample)
        box.finish()
        for line in box.read():
            live.feed(line)


def test_a_healthy_box(plug_in):
    checks, problems = examine(plug_in(VirtualBox()))
    assert not problems
    assert [name for name, check in checks.items() if check["status"] != "ok"] == ["commutator"]


def test_old_firmware_a_stuck_button_and_a_crash_are_each_named(plug_in, monkeypatch):
    monkeypatch.setattr(logbook, "VERSION", "0.0.1")
    files = Files()
    Store(files).note_stop("crash", "MemoryError()")
    box = VirtualBox(files=files)
    box.cabinet.edge(RIGHT, True, 0, None)
    for _ in range(12):
        box.wait(SECOND)
    _, problems = examine(plug_in(box))
    assert list(problems) == ["versions", "buttons", "resets"]
    assert "0.0.1" in problems["versions"]
    assert "right" in problems["buttons"]
    assert "MemoryError" in problems["resets"]
    assert "power" not in problems["resets"]


@pytest.mark.slow
@pytest.mark.parametrize(("sample", "status"), [(None, "ok"), (LEFT, "problem")])
def test_while_the_exhibit_has_the_port_the_archive_tells(plug_in, sample, status):
    archive_play(VirtualBox(seed=1), 3000, sample)
    port = plug_in(VirtualBox())
    with open_port(str(port), 0):
        checks, _ = examine(port)
    assert [checks[name]["status"] for name in ("port", "versions", "commutator")] == ["unknown", "ok", status]


def test_a_silent_port(plug_in, monkeypatch):
    monkeypatch.setattr(doctor, "_ANSWER_SECONDS", 0.1)
    assert "mindreader flash" in examine(plug_in(SimpleNamespace(send=list, read=list)))[1]["port"]


def test_no_box_a_damaged_archive_and_a_full_disk(tmp_path, data_folder, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=10**6))
    (data_folder / "archive.sqlite").write_bytes(b"junk" * 1000)
    assert list(examine(tmp_path / "absent")[1]) == ["port", "archive", "disk"]


def test_no_permission(monkeypatch):
    def forbid(*args, **options):
        raise serial.SerialException(errno.EACCES, "could not open port")

    monkeypatch.setattr(serial, "serial_for_url", forbid)
    assert list(examine("pico")[1]) == ["permission"]
