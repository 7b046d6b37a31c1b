import json

import pytest

from mindreader_core.buttons import RIGHT
from mindreader_core.settings import Settings
from testkit.command import mindreader

pytestmark = pytest.mark.slow


def verdict(pico):
    return json.loads(mindreader("audit", "-", "--json", stdin=bytes(pico.output)).stdout)["verdict"]


def test_the_commutator_is_the_timer_at_a_clean_edge_and_a_stalled_port_holds_up_nothing(flashed):
    pico = flashed({"data/settings.json": b"{damaged"})
    pico.set_pin(Settings.centre_pin, high=False)  # stuck from the start
    pico.boot()
    assert pico.fields("notice")[0]["subject"] == "settings.json"

    pico.run_until_sending_pixels()
    pico.set_pin(Settings.left_pin, high=False)
    pico.run(100)
    assert pico.records("game")
    assert not pico.records("seal"), "the waking edge came while IRQs were masked"
    edges = [pico.ms]
    pico.set_pin(Settings.left_pin, high=True)
    pico.run(100)

    pico.stall_port(True)
    sent = len(pico.output)
    for number in range(7):
        pico.set_pin(Settings.left_pin, high=False)  # a glitch
        pico.run(0.9)
        pico.set_pin(Settings.left_pin, high=True)
        pico.run(3 + number * 0.037)
        frames = len(pico.frames)
        edges.append(pico.press(RIGHT))
        assert 0 < pico.frames[frames][0] - edges[-1] < 10
    assert len(pico.output) == sent
    pico.stall_port(False)
    pico.run_until(b" round=8 ")

    opened = pico.fields("open")
    assert [each["player"] for each in opened] == ["R"] * 7
    lags = [(int(each["sample"]) - edge * 1000) % 256 for each, edge in zip(opened, edges, strict=False)]
    assert all(abs((lag - lags[0] + 128) % 256 - 128) < 12 for lag in lags), lags
    assert verdict(pico) == "fair"
