"""`config` and `flash` beside a player, and beside a running link, which `log` and the exhibit both read."""

import contextlib
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from mindreader.box import lending
from mindreader.box.link import Connected, Disconnected, Link, Received
from mindreader.box.virtual import VirtualBox
from mindreader_core.buttons import LEFT
from mindreader_core.settings import Settings
from testkit.command import assert_refused, mindreader
from testkit.stand_in_pico import StandInPico

pytestmark = pytest.mark.slow


@pytest.fixture
def pico(tmp_path):
    with StandInPico(tmp_path) as pico:
        yield pico


@contextlib.contextmanager
def following(port):
    """Gives a list that gains the link's events."""
    followed, events = Link(str(port)), []
    thread = threading.Thread(target=lambda: [events.append(event) for event in followed])
    thread.start()
    try:
        wait_for(lambda: heard(events, b" status "))
        yield events
    finally:
        followed.stop()
        thread.join()


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def heard(events, text):
    return {event.line for event in events[:] if isinstance(event, Received) and text in event.line}


def comings_and_goings(events):
    return [getattr(event, "cause", "here") for event in events if isinstance(event, Connected | Disconnected)]


def test_the_port_is_lent_after_the_game_under_any_of_its_names_and_taken_back(pico, monkeypatch, tmp_path):
    with following(pico.port) as events, ThreadPoolExecutor() as pool:
        with pico.playing() as box:
            box.make_ready()
            box.press(LEFT)
        monkeypatch.setenv("MINDREADER_DATA", str(tmp_path / "not the service's"))
        config = pool.submit(mindreader, "config", "--port", pico.port.resolve(), "--set", "target=7")
        time.sleep(1.5)
        assert pico.box is box, "the game was cut short"
        with pico.playing():
            box.finish()
            box.wait_out_result()
        assert (config.result().exit_code, config.result().stderr.count("Waiting")) == (0, 1)
        wait_for(lambda: heard(events, b" target=7 "))
    assert len(heard(events, b" end ")) == 1
    assert comings_and_goings(events) == ["here", "lent", "here"]


@pytest.mark.parametrize("command", ["config", "flash"])
def test_with_no_logger_it_waits_through_a_silent_game_and_says_so(pico, command):
    with pico.playing() as box:
        for _ in range(2):  # so that the resend has a pause between games in it
            box.finish()
            box.make_ready()
            box.press(LEFT)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(mindreader, command, "--port", pico.port)
        time.sleep(1.5)
        assert pico.box is box, "the game was cut short"
        with pico.playing():
            box.finish()
            box.wait_out_result()
        assert (running.result().exit_code, running.result().stderr.count("Waiting for the game")) == (0, 1)


def test_a_board_that_is_playing_no_game_is_not_waited_for(pico):
    assert mindreader("config", "--port", pico.port).stderr == ""
    pico.box = None  # at the REPL, as with no firmware
    assert mindreader("config", "--port", pico.port).stderr == ""


def test_a_blind_test_is_not_cut_between_its_games():
    box, watch = VirtualBox(Settings(mode="blind", target=1), seed=0), lending.GameWatch()
    box.make_ready()
    box.move(LEFT)
    box.wait_out_result()
    lines = box.read()
    begun = next(at for at, line in enumerate(lines) if b" game " in line)
    assert any(b" end " in line for line in lines)
    for at, line in enumerate(lines):
        watch.hear(line[:30])
        watch.hear(line[30:])
        assert watch.playing is (at >= begun), line


def test_a_borrower_that_is_killed_gives_back_the_port_and_the_box_plays_again(pico):
    stay = f"from mindreader.box.install.repl import visit\nwith visit('{pico.port}'): print(flush=True); input()"
    with following(pico.port) as events:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([sys.executable, "-c", stay], **pipes) as borrower:
            borrower.stdout.readline()
            assert_refused(mindreader("config", "--port", pico.port), "Another", "wait for it")
            assert pico.box is None
            borrower.kill()
        wait_for(lambda: heard(events, b" boot ") and heard(events, b"reset=host"))
    assert comings_and_goings(events) == ["here", "lent", "here"]


def test_what_is_played_during_a_loan_is_resent_and_a_restart_is_no_absence(pico):
    with following(pico.port) as events:
        with lending.borrowing(str(pico.port)) as port:
            with pico.playing() as box:
                box.make_ready()
                box.press(LEFT)
                box.finish()
            port.reset_input_buffer()
            device = pico.port.readlink()
            pico.port.unlink()
        time.sleep(0.3)
        pico.port.symlink_to(device)
        wait_for(lambda: heard(events, b" open ") and heard(events, b" end "))
    assert comings_and_goings(events) == ["here", "lent", "here"]


def test_a_home_that_cannot_be_written_stops_neither_side(pico, monkeypatch):
    monkeypatch.setattr(lending.platformdirs, "user_state_dir", lambda *_, **__: os.devnull)
    with following(pico.port):
        assert_refused(mindreader("config", "--port", pico.port), "is in use")
    assert mindreader("config", "--port", pico.port).exit_code == 0
