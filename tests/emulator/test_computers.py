"""A box beside a computer that sleeps, chatters, or runs Thonny."""

import json
import random
import subprocess
import sys

import pytest

from mindreader_core.buttons import LEFT
from testkit.command import mindreader
from testkit.serial_bridge import SerialBridge

pytestmark = pytest.mark.slow


def test_a_game_goes_on_across_a_suspend_and_the_computer_then_gets_every_line(flashed):
    pico, rng = flashed(target=8), random.Random(4)
    pico.boot()
    pico.press(LEFT, rest_ms=300)
    delays = []
    for number in range(15):
        if number == 2:
            pico.suspend()
            heard = len(pico.output)
        if number == 7:
            pico.run(4500)  # longer than the watchdog waits
        frames = len(pico.frames)
        contact = pico.press(rng.getrandbits(1))
        delays.append(pico.frames[frames][0] - contact)
        if len(pico.frames) > frames + 1:  # the second shows the winner
            break
    assert len(pico.output) == heard
    pico.resume()
    pico.run_until(b" end game=")

    assert 0 < min(delays) <= max(delays) < 10
    assert [record.sequence for record in pico.records()] == list(range(1, len(pico.records()) + 1))
    report = json.loads(mindreader("audit", "-", "--json", stdin=bytes(pico.output)).stdout)
    assert (report["verdict"], report["rounds"]) == ("fair", len(delays))


def test_mpremote_keeps_the_prompt_and_a_slip_in_the_settings_costs_one(flashed):
    pico = flashed()
    pico.boot()
    edit = """with open('data/settings.json', 'w') as file: file.write('{layout: ring12, "target": seven')"""
    with SerialBridge(pico) as bridge:
        command = [sys.executable, "-m", "mpremote", "connect", bridge.port, "exec", edit]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        assert (bridge.finish(process), process.returncode) == ("", 0)
    pico.run(16_000)
    pico.send(b"print(6 * 7)\r")
    pico.run_until(b"42\r")
    assert len(pico.records("boot")) == 1

    pico.send(b"\x04")
    pico.boot()
    assert (pico.fields("status")[-1]["layout"], pico.fields("status")[-1]["target"]) == ("ring12", "25")
    assert [notice["subject"] for notice in pico.fields("notice") if notice["kind"] == "setting"] == ["target"]


def test_chatter_never_keeps_the_prompt_and_a_line_of_python_does(flashed):
    pico = flashed()
    pico.boot()
    for chatter in (b"\x03", b"\x03AT\r\nAT+GCAP\r\n", b"\x01", b"\x04", b"ATZ\x04"):  # as far as a raw soft reset
        pico.send(chatter)
        pico.run(200)
    assert b"soft reboot" in pico.output
    pico.run(12_000)
    pico.boot()

    pico.send(b"\x03")
    pico.run(6000)
    pico.send(b"print('mine')\r")
    pico.run(12_000)
    assert len(pico.records("boot")) == 2
    assert pico.output.endswith(b"mine\r\n>>> ")
