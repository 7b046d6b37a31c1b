import os
import socket
import threading
import time
from types import SimpleNamespace

import pytest
from serial.tools import list_ports

from mindreader.box.link import Connected, Disconnected, Link, Quiet, Received
from mindreader.box.ports import MICROPYTHON_ON_PICO, open_port
from mindreader.box.virtual import VirtualBox
from mindreader.errors import UserError
from testkit.logs import record
from testkit.ptys import PluggedBox


@pytest.fixture(autouse=True)
def usb(monkeypatch):
    """What the computer lists as plugged in."""
    devices = []
    monkeypatch.setattr(list_ports, "comports", lambda: devices)
    monkeypatch.setattr("mindreader.box.link._RETRY_SECONDS", 0.02)
    return devices


def pico(path, serial_number="e660"):
    vendor, product = MICROPYTHON_ON_PICO
    return SimpleNamespace(device=str(path), vid=vendor, pid=product, serial_number=serial_number)


def news(events):
    deadline = time.monotonic() + 10
    return next(event for event in events if event != Quiet() or time.monotonic() > deadline)


def read_to_status(events):
    while record(news(events).line).kind != "status":
        pass


def test_waits_for_a_box_says_so_once_and_asks_for_a_replay(tmp_path):
    events = iter(Link(str(tmp_path / "port")))
    assert (next(events).cause, next(events)) == ("no_box", Quiet())
    plugged = PluggedBox(VirtualBox(seed=0), tmp_path / "port")
    assert news(events) == Connected(str(tmp_path / "port"))
    first = news(events)
    assert (record(first.line).kind, first.arrived) == ("boot", pytest.approx(time.time(), abs=5))
    plugged.unplug()


@pytest.mark.parametrize("named", [False, True])
def test_unplugged_mid_line_and_back_under_another_name(tmp_path, usb, named):
    plugged = PluggedBox(VirtualBox(seed=0), tmp_path / "ttyACM0")
    usb[:] = [pico(tmp_path / "ttyACM0")]
    events = iter(Link(usb[0].device if named else None))
    assert isinstance(news(events), Connected)
    while isinstance(next(events), Received) or not plugged.asked.is_set():
        pass
    plugged.send(b"whole\r\nhal")
    while news(events).line != b"whole":
        pass
    plugged.unplug()
    assert (news(events).line, news(events).cause) == (b"hal", "unplugged")

    plugged = PluggedBox(VirtualBox(seed=0), tmp_path / "ttyACM1")
    usb[:] = [pico(tmp_path / "another", "ffff"), pico(tmp_path / "ttyACM1")]
    assert news(events) == Connected(str(tmp_path / "ttyACM1"))
    read_to_status(events)
    plugged.unplug()


def test_a_busy_port_has_its_own_remedy_and_is_taken_when_free(tmp_path):
    plugged = PluggedBox(VirtualBox(seed=0), tmp_path / "port")
    events = iter(Link(str(tmp_path / "port")))
    with open_port(str(tmp_path / "port"), 0):
        event = news(events)
    assert (event.cause, "close the program" in event.remedy) == ("busy", True)
    assert isinstance(news(events), Connected)
    plugged.unplug()


def test_no_permission_has_its_own_remedy(monkeypatch, tmp_path):
    def refuse(*_, **__):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr("serial.serial_for_url", refuse)
    assert news(iter(Link(str(tmp_path / "port")))).cause == "no_permission"


def test_two_boxes_need_a_choice(usb, tmp_path):
    usb[:] = [pico(tmp_path / "a", "1"), pico(tmp_path / "b", "2")]
    event = news(iter(Link()))
    assert isinstance(event, Disconnected)
    assert (event.cause, "--port" in event.remedy) == ("several_boxes", True)


def test_a_port_that_can_never_work_is_an_error():
    with pytest.raises(UserError, match="not a port"):
        next(iter(Link("nonsense://")))


def test_a_url_a_request_and_an_endless_line():
    with socket.create_server(("127.0.0.1", 0)) as server:
        link = Link(f"socket://127.0.0.1:{server.getsockname()[1]}")
        link.send(b"before there was a box")
        events = iter(link)
        assert isinstance(news(events), Connected)
        link.send(b"first ")
        link.send(b"latest")
        with server.accept()[0] as box:
            box.sendall(b"x" * 20_000 + b"end\n")
            lines = [news(events).line]
            while not lines[-1].endswith(b"end"):
                lines.append(news(events).line)
            assert box.recv(13, socket.MSG_WAITALL) == b"?first latest"
        assert news(events).cause == "unplugged"
    assert (b"".join(lines), max(map(len, lines)) < 10_000) == (b"x" * 20_000 + b"end", True)


def test_another_thread_can_stop_it():
    link = Link("loop://")
    threading.Timer(0.3, link.stop).start()
    assert set(link) - {Quiet()} == {Connected("loop://")}


def test_lines_that_waited_for_a_busy_computer_arrive_together():
    ours, theirs = os.openpty()
    link, arrivals = Link(os.ttyname(theirs)), {}
    for event in link:
        if isinstance(event, Received):
            arrivals[event.line] = event.arrived
        if isinstance(event, Connected):
            os.write(ours, b"seal\n")
        elif isinstance(event, Received) and event.line == b"seal":
            os.write(ours, b"open\n")
            time.sleep(0.1)
        elif isinstance(event, Quiet) and len(arrivals) == 2:
            os.write(ours, b"later\n")
        elif len(arrivals) == 3:
            link.stop()
    os.close(ours)
    os.close(theirs)
    assert arrivals[b"seal"] == arrivals[b"open"] < arrivals[b"later"] - 0.1
