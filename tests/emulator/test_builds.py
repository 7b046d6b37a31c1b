"""Boxes built from other parts, and one that is upgraded. All are in a Pico W's heap."""

import json
import pickle
import random
import subprocess
import sys

import pytest

from mindreader_core.buttons import LEFT, RIGHT
from mindreader_core.power import USB_MA, frame_ma
from mindreader_core.settings import Settings
from testkit.command import mindreader
from testkit.emulated_pico import PICO_W_HEAP, TAKEN_BY_1_29, EmulatedPico
from testkit.serial_bridge import SerialBridge
from testkit.tools import CHECKOUT

pytestmark = pytest.mark.slow

HEAP = PICO_W_HEAP - TAKEN_BY_1_29
TWO_BUTTONS = {"left_pin": 27, "right_pin": 0, "centre_pin": None, "service_pin": None, "machine_win_pin": None}
RELEASE = "c729337"


def rounds_of_a_game(pico):
    """Plays to the end, and yields the machine's guess and the score while each round's lamps are up."""
    rng, rounds = random.Random(3), 0
    pico.press(LEFT, rest_ms=300)
    while not pico.records("end"):
        rounds += 1
        pico.press(move := rng.getrandbits(1))
        pico.run_until(f" round={rounds} machine=".encode())
        opened = pico.fields("open")[-1]
        guess, score = "LR".index(opened["machine"]), [int(points) for points in opened["score"].split("-")]
        if pico.wiring.target in score:
            pico.run_until(b" end game=")
        else:
            yield guess, guess == move, score[0] - score[1]
    report = json.loads(mindreader("audit", "-", "--json", stdin=bytes(pico.output)).stdout)
    assert (report["verdict"], report["rounds"]) == ("fair", rounds)


def test_a_whole_game_on_two_buttons_and_three_plain_leds(flashed):
    pins = (22, 3, 15)
    pico = flashed(heap=HEAP, layout="leds", led_pins=pins, target=6, **TWO_BUTTONS)
    pixel_data = pico.watch_pulses(Settings.pixels_pin)
    pico.boot()

    def shine():
        """Each LED on the wire: 0 for dark, 1 for faint and 2 for bright."""
        return [(duty > 0) + (duty > 0.9) for duty in map(pico.brightness, pins)]

    seen = set()
    for guess, caught, lead in rounds_of_a_game(pico):
        sides = [(1 + caught) * (side == guess) for side in (LEFT, RIGHT)]
        assert shine() == [sides[0], 2 if lead else 1, sides[1]]
        if (sign := (lead > 0) - (lead < 0)) not in seen:
            seen.add(sign)
            pico.run(500)
            assert shine() == [sides[0], (1, 2, 0)[sign], sides[1]]
    assert len(seen) > 1
    assert shine() == [2, 2, 2]
    pico.run(520)
    assert shine() == [2 * (pico.fields("end")[0]["result"] == "player")] * 3
    assert pixel_data == []


def test_a_whole_game_on_a_ring_of_rgbw_pixels(flashed):
    pico = flashed(heap=HEAP, layout="ring12", pixels_pin=5, colour_order="grbw", target=6, **TWO_BUTTONS)
    ring = pico.wiring.lamps
    pico.boot()
    for guess, _, lead in rounds_of_a_game(pico):
        assert [len(pico.lit(ring, side)) for side in ("left", "right")] == [2 * (guess == LEFT), 2 * (guess == RIGHT)]
        balls = [list(range(min(3, (ahead + 1) // 2))) for ahead in (lead, -lead)]
        assert [pico.lit(ring, part) for part in ("player", "machine", "ready")] == [*balls, [0]]
    red, _, blue = pico.frames[-1][1][ring.parts["player"][0]].to_bytes(3)
    assert (blue > red) == (pico.fields("end")[0]["result"] == "player")
    assert {len(pixels) for _, pixels in pico.frames} == {12}
    assert max(frame_ma(pixels) for _, pixels in pico.frames) <= USB_MA


def test_both_buttons_at_power_on_test_the_leds(flashed):
    pico = flashed(layout="leds", centre_pin=None)
    for button in (LEFT, RIGHT):
        pico.set_button(button, down=True)
    pico.run_until(b"right button (GP11) pressed")
    for button in (LEFT, RIGHT):
        pico.set_button(button, down=False)
    pico.run_until(b"right button (GP11) released")
    walked = set()
    for _ in range(6):
        pico.run(100)
        walked.add(tuple(round(pico.brightness(pin)) for pin in Settings.led_pins))
    assert walked == {(1, 0, 0), (0, 1, 0), (0, 0, 1)}


def released_firmware(folder):
    """As the last release's own `flash` compiles it."""
    archive = subprocess.run(["git", "archive", RELEASE, "firmware", "host"], cwd=CHECKOUT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"needs commit {RELEASE}: run `git fetch --unshallow`")
    subprocess.run(["tar", "x"], cwd=folder, input=archive.stdout, check=True)
    code = (
        "import pickle, sys; sys.path[:0] = 'host', 'firmware'\n"
        "from mindreader.box.install.firmware import firmware_files\n"
        "pickle.dump(firmware_files(), sys.stdout.buffer)"
    )
    return pickle.loads(subprocess.check_output([sys.executable, "-c", code], cwd=folder))


def test_a_box_of_the_last_release_is_upgraded_and_loses_nothing(pico_image, tmp_path):
    settings = Settings(default="ensemble", memory="carried", target=2, layout="desk")
    pico = EmulatedPico(
        pico_image, released_firmware(tmp_path) | {"data/settings.json": settings.encode()}, wiring=settings
    )

    def play():
        games, start = len(pico.records("end")), len(pico.output)
        while len(pico.records("end")) == games:
            pico.press(LEFT, rest_ms=200)
        pico.run_until(b" state=waiting ", limit_ms=4000, start=start)

    def stored():
        return {name: data for name, data in pico.files().items() if name.startswith("data/")}

    pico.boot()
    play()
    before, old = stored(), pico.fields("status")[-1]
    assert {"data/tally.txt", "data/memory-ensemble.txt", "data/journal/1"} < before.keys()
    with SerialBridge(pico) as bridge:
        assert "installed and verified" in bridge.command("flash")
        assert all(stored()[name].startswith(data) for name, data in before.items() if name != "data/boots.txt")
        pico.boot()
        new = pico.fields("status")[-1]
        play()
    kept = ("opponent", "memory", "target", "layout", "tally")
    assert (old["firmware"], [new[name] for name in kept]) == ("0.2.0", [old[name] for name in kept])
    assert new["firmware"] != old["firmware"]
    assert pico.fields("game")[-1]["follows"] == f"{pico.records()[0].boot}:1"
    assert not pico.records("notice")

    pico.power_cycle()
    pico.boot()
    with SerialBridge(pico) as bridge:
        assert "Recovered 2 games" in bridge.command("log", "--collect")
    report = json.loads(mindreader("audit", "--json").stdout)
    assert (report["verdict"], report["games"]) == ("fair", 2)
