import errno
import os
import termios
from types import SimpleNamespace

import pytest
import serial
from mpremote import transport_serial

from mindreader.box import ports
from mindreader.box.link import Connected, Link, Quiet
from testkit.command import assert_refused, mindreader
from testkit.stand_in_pico import StandInPico


@pytest.fixture
def plug_in(monkeypatch):
    def plug_in(**devices):
        found = [SimpleNamespace(device=name, vid=vid, pid=pid) for name, (vid, pid) in devices.items()]
        monkeypatch.setattr(ports.list_ports, "comports", lambda: found)

    return plug_in


def test_only_a_pico_is_taken_for_a_box(plug_in):
    plug_in(arduino=(0x2341, 0x0043), builtin=(None, None), pico=(0x2E8A, 0x0005))
    assert ports.find_port() == "pico"


@pytest.mark.parametrize("command", ["flash", "config"])
def test_no_box_and_two_boxes_each_have_a_remedy(plug_in, tmp_path, command):
    plug_in(arduino=(0x2341, 0x0043))
    assert_refused(mindreader(command), "No box was found", "cable")
    plug_in(one=(0x2E8A, 0x0005), two=(0x2E8A, 0x0005))
    assert_refused(mindreader(command), "one, two", "--port")
    assert_refused(mindreader(command, "--port", tmp_path / "absent"), "No box answers")
    assert_refused(mindreader(command, "--port", "nonsense://x"), "not a port or a pyserial URL")


def test_a_busy_port_has_a_remedy():
    master, slave = os.openpty()
    with ports.open_port(os.ttyname(slave), 0):
        assert_refused(mindreader("config", "--port", os.ttyname(slave)), "is in use", "close the program")
    os.close(master)
    os.close(slave)


def test_a_forbidden_port_has_a_remedy(monkeypatch):
    def forbid(*args, **options):
        raise serial.SerialException(errno.EACCES, "could not open port")

    monkeypatch.setattr(serial, "serial_for_url", forbid)  # root may open anything, so a real device would not do
    assert_refused(mindreader("config", "--port", "pico"), "You may not open pico")


def test_a_port_that_vanishes_as_it_is_listed_or_opened_is_waited_for(monkeypatch, tmp_path):
    def vanish(*args):
        raise termios.error(errno.EIO, "Input/output error")

    with StandInPico(tmp_path) as pico:
        events = iter(Link(str(pico.port)))
        with monkeypatch.context() as patch:
            patch.setattr(ports.list_ports, "comports", lambda: [int(None, 16)])  # as pyserial reads a missing idVendor
            patch.setattr(termios, "tcflush", vanish)
            assert next(events).cause == "no_box"
            assert_refused(mindreader("config", "--port", pico.port), "No box answers")
        assert next(event for event in events if event != Quiet()) == Connected(str(pico.port))


def test_a_windows_device_path_is_a_port_like_any_other(monkeypatch, tmp_path):
    monkeypatch.setattr(transport_serial, "os", SimpleNamespace(name="nt"))
    monkeypatch.chdir(tmp_path)
    with StandInPico(tmp_path) as pico:
        (tmp_path / r"\\.\COM10").symlink_to(pico.port)
        assert "target          25" in mindreader("config", "--port", r"\\.\COM10").stdout
    assert_refused(mindreader("config", "--port", r"\\.\COM11"), "No box answers")
