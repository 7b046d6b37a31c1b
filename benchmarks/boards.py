"""A builder's first job on each of these MicroPython UF2 files, on the emulated chip: `image`, which must boot and
play; `flash`, `config`, a game on the pins, `log` and `audit`; and one that `config` waits for and the journal keeps.

With no file it takes the one that the tests use.
"""

import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click

from mindreader.box.install.boards import FLASH_START
from mindreader.box.install.firmware import firmware_files
from mindreader.box.install.micropython import identify
from mindreader.box.install.uf2 import Uf2
from mindreader_core.buttons import LEFT, RIGHT
from mindreader_core.settings import Settings
from testkit.command import mindreader
from testkit.emulated_pico import EmulatedPico, files_in
from testkit.main_job import check_pixel_widths, play_beside_config_and_collect, play_log_and_audit
from testkit.serial_bridge import SerialBridge
from testkit.tools import pico_image


def make_image(micropython: Path, image: Path) -> str:
    made = mindreader("image", "--micropython", micropython, "--output", image)
    assert made.exit_code == 0, made.output
    stock, ours = Uf2.decode(micropython.read_bytes()), Uf2.decode(image.read_bytes())
    assert (stock.family, stock.preamble) == (ours.family, ours.preamble)
    assert stock.pages.items() <= ours.pages.items()
    files = files_in(ours.flash()[identify(stock).filesystem.start - FLASH_START :])
    assert files == firmware_files()
    return f"holds MicroPython unchanged and the firmware's {len(files)} files"


def play_image(image: Path) -> str:
    pico = EmulatedPico(image)
    pico.finish_copying()
    pulses = pico.watch_pulses(Settings.pixels_pin)
    pico.boot()
    for button in (LEFT, RIGHT, LEFT, LEFT):
        pico.press(button)
    pico.run_until(b" round=4 ")
    assert [opened["player"] for opened in pico.fields("open")] == ["R", "L", "L"]
    assert [boot["reset"] for boot in pico.fields("boot")] == ["power"]
    widths = ", ".join(f"{name} {least} to {most}" for name, (least, most) in check_pixel_widths(pulses).items())
    return f"boots with reset=power and plays; nanoseconds on the pixels' wire: {widths}"


def main_job(micropython: Path, target: int) -> str:
    pico = EmulatedPico(micropython)
    with SerialBridge(pico) as bridge:
        assert "installed and verified" in bridge.command("flash")
        pico.boot()
        bridge.command("config", "--set", f"target={target}")
        logged = play_log_and_audit(pico, bridge, "shannon")
        assert pico.fields("game")[-1]["target"] == str(target)
        pico.power_cycle()
        both = play_beside_config_and_collect(pico, bridge)
    return (
        f"a game of {logged['rounds']} rounds, log, audit: {logged['verdict']}; with one of "
        f"{both['rounds'] - logged['rounds']} from the journal: {both['verdict']}"
    )


def try_board(micropython: Path, target: int) -> str:
    found = identify(Uf2.decode(micropython.read_bytes()))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MINDREADER_DATA"] = os.environ["XDG_STATE_HOME"] = folder
        image = Path(folder, "box.uf2")
        lines = [
            "{}, MicroPython {}.{}".format(found.board.name, *found.release),
            f"image: {make_image(micropython, image)}",
            f"image: {play_image(image)}",
            f"flash, config, {main_job(micropython, target)}",
        ]
    return "\n  ".join(lines)


@click.command(help=__doc__)
@click.argument("uf2s", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--target", default=5, type=click.IntRange(3, 25), show_default=True, help="The score that wins.")
def main(uf2s: tuple[Path, ...], target: int) -> None:
    with ProcessPoolExecutor() as pool:
        for result in pool.map(partial(try_board, target=target), uf2s or (pico_image(),)):
            print(result, flush=True)


if __name__ == "__main__":
    main()
