"""A builder's first job on each of these MicroPython UF2 files, on the emulated RP2040: `flash`, a whole game on the
pins, `log` and `audit`; then `image`, which must boot and play. An RP2350's UF2 gets only its image read back.

With no file it takes the one that the tests use.
"""

import os
import tempfile
from pathlib import Path

import click

from mindreader.box.install.boards import FLASH_START, RP2040
from mindreader.box.install.firmware import firmware_files
from mindreader.box.install.micropython import identify
from mindreader.box.install.uf2 import Uf2
from mindreader_core.buttons import LEFT, RIGHT
from mindreader_core.settings import Settings
from testkit.command import mindreader
from testkit.emulated_pico import EmulatedPico, files_in
from testkit.main_job import check_pixel_widths, flash_play_log_and_audit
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


@click.command(help=__doc__)
@click.argument("uf2s", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(uf2s: tuple[Path, ...]) -> None:
    for path in uf2s or (pico_image(),):
        found = identify(Uf2.decode(path.read_bytes()))
        print("{}, MicroPython {}.{}".format(found.board.name, *found.release), flush=True)
        with tempfile.TemporaryDirectory() as folder:
            os.environ["MINDREADER_DATA"] = folder
            image = Path(folder, "box.uf2")
            print(f"  image: {make_image(path, image)}", flush=True)
            if found.board.chip == RP2040:
                print(f"  image: {play_image(image)}", flush=True)
                audit = flash_play_log_and_audit(EmulatedPico(path))
                print(f"  flash, a game of {audit['rounds']} rounds, log, audit: {audit['verdict']}", flush=True)


if __name__ == "__main__":
    main()
