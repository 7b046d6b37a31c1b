"""The firmware on the emulated RP2040, in a Pico W's heap: start-up, press to lamp, time to seal, and free heap."""

import math
import random
import re
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click

from mindreader.box.install.firmware import firmware_files
from mindreader_core.buttons import LEFT
from mindreader_core.rules import rules_of
from mindreader_core.settings import Settings
from testkit.emulated_pico import PICO_W_HEAP, TAKEN_BY_1_29, EmulatedPico
from testkit.tools import pico_image

SEALED_PIN = 15
SHINING_PIN = 14
DIMMER_CYCLE_MS = 0.5  # for which a plain LED's new brightness may wait
LONGEST_BOUNCE_MS = 3

# Added to main.py: pulses once a seal is logged and once plain LEDs are set, and the free heap at each `?`.
PROBES = f"""
import gc, machine
from mindreader_core.heap import import_tidily
import_tidily("mindreader_pico.loop")
from mindreader_core.logbook import Logbook
def sealed(*arguments, log=Logbook.sealed, pin=machine.Pin({SEALED_PIN}, machine.Pin.OUT)):
    log(*arguments)
    pin.on()
    pin.off()
def replay(self):
    gc.collect()
    print("free", gc.mem_free())
Logbook.sealed, Logbook.replay = sealed, replay
from mindreader_pico.lamps import Leds
def send(self, send=Leds.send, pin=machine.Pin({SHINING_PIN}, machine.Pin.OUT)):
    send(self)
    pin.on()
    pin.off()
Leds.send = send
""".encode()


def percentile_99(times: list[float]) -> float:
    return sorted(times)[math.ceil(0.99 * len(times)) - 1]


def measure(image: Path, presses: int, machine: str, layout: str, stalled: bool) -> str:
    files = firmware_files()
    files["main.py"] = PROBES + files["main.py"]
    files["data/settings.json"] = (settings := Settings(default=machine, layout=layout)).encode()
    pico, rng = EmulatedPico(image, files, PICO_W_HEAP - TAKEN_BY_1_29, settings), random.Random(1)
    seals = pico.watch_pulses(SEALED_PIN)
    shows = pico.watch_pulses(SHINING_PIN) if settings.lamps.plain else pico.frames
    pico.boot()
    playable = pico.ms
    pico.stall_port(stalled)

    to_wake: list[float] = []
    to_lamp: list[float] = []
    settled_to_lamp: list[float] = []
    to_seal: list[float] = []
    in_game, buttons = False, rules_of(machine).buttons
    while len(to_lamp) < presses:
        frames, sealed = len(shows), len(seals)
        bounce = [rng.uniform(0.02, LONGEST_BOUNCE_MS / 4) for _ in range(4)]
        contact = pico.press(rng.choice(buttons) if in_game else LEFT, bounce, rest_ms=rng.uniform(140, 150))
        if not in_game:
            to_wake.append(seals[sealed][0] - contact)
            in_game = True
            continue
        shown = shows[frames][0] + DIMMER_CYCLE_MS * settings.lamps.plain
        to_lamp.append(shown - contact)
        settled_to_lamp.append(to_lamp[-1] - sum(bounce))
        if len(seals) > sealed:
            to_seal.append(seals[sealed][0] - shown)
        else:
            in_game = False
            pico.run(12_000)  # until the result has gone

    pico.stall_port(False)
    pico.run(2500)
    pico.send(b"?")
    pico.run_until(b"free ")
    free = int(re.findall(rb"free (\d+)", pico.output)[0])
    port = "stalled" if stalled else "read"
    return (
        f"{machine}, {layout}, port {port}: playable {playable:.0f} ms after power; "
        f"round 1 sealed at most {max(to_wake):.0f} ms "
        f"after waking; first contact to lamp {percentile_99(to_lamp):.2f} ms at the 99th percentile of {presses}; "
        f"last bounce to lamp {min(settled_to_lamp):.2f} to {max(settled_to_lamp):.2f} ms; "
        f"lamp to next seal at most {max(to_seal):.1f} ms; {free / 1024:.0f} KB of heap free"
    )


@click.command(help=__doc__)
@click.option("--presses", default=100, show_default=True, help="For each run.")
@click.option("--image", type=click.Path(exists=True, path_type=Path), help="MicroPython's UF2, if not the tests' own.")
def main(presses: int, image: Path | None) -> None:
    runs = [("ensemble", "cabinet", True)] + [(name, "cabinet", False) for name in ("shannon", "rps-ensemble")]
    runs += [("ensemble", layout, False) for layout in ("cabinet", "leds", "ring24", "matrix")]
    with ProcessPoolExecutor() as pool:
        for result in pool.map(partial(measure, image or pico_image(), presses), *zip(*runs, strict=True)):
            print(result, flush=True)


if __name__ == "__main__":
    main()
