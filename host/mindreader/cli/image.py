from pathlib import Path

import click

from mindreader.atomic import write_whole
from mindreader.box.install.boards import BOARDS, DOWNLOADS
from mindreader.box.install.configuration import changed, parse_changes
from mindreader.box.install.firmware import SUPPORTED_RELEASES, firmware_files
from mindreader.box.install.image import Image, make_image
from mindreader.cli.options import layout_option, set_option
from mindreader.errors import UserError
from mindreader_core.settings import Settings
from mindreader_core.store import DATA_FOLDER, SETTINGS_FILE

_BUILDS = ", ".join(board.build for board in BOARDS)
_LARGEST = 32 * 1024 * 1024  # the UF2 of a full flash chip


@click.command("image")
@click.option(
    "--micropython",
    required=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help=f"Your board's UF2 from micropython.org: {_BUILDS}. Releases {SUPPORTED_RELEASES} are tested.",
)
@click.option("--output", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The UF2 to write.")
@layout_option
@set_option
def command(micropython: Path, output: Path, layout: str | None, assignments: tuple[str, ...]) -> None:
    """Make one drag-and-drop UF2 of MicroPython and the firmware.

    Copying it to a Pico erases that Pico's files, its tally, settings and journal too. To upgrade a box, use
    `mindreader flash`.
    """
    settings = changed(Settings(), ({"layout": layout} if layout else {}) | parse_changes(assignments))
    if not output.parent.is_dir():
        raise UserError(f"There is no folder {output.parent}: make it, or choose another --output.")
    if output.exists() and output.samefile(micropython):
        raise UserError(f"{output} is the input too: choose another name for --output.")
    image = image_of(micropython, settings)
    write_whole(output, image.data)
    if image.warning:
        click.echo(f"Warning: {image.warning}", err=True)
    click.echo(f"Wrote {output}, for a {image.board.name}.")
    click.echo(f"Hold BOOTSEL, plug the Pico in, and copy this file to the drive {image.board.chip.drive}.")
    click.echo("That erases any tally, settings and journal on the Pico; `mindreader flash` keeps them.")


def image_of(micropython: Path, settings: Settings) -> Image:
    if micropython.stat().st_size > _LARGEST:
        raise UserError(f"{micropython} is too large to be a Pico's UF2: take your board's from {DOWNLOADS}")
    files = firmware_files()
    if settings.encode() != Settings().encode():
        files = files | {f"{DATA_FOLDER}/{SETTINGS_FILE}".lstrip("/"): settings.encode()}
    try:
        return make_image(micropython.read_bytes(), files)
    except ValueError as error:
        raise UserError(
            f"{micropython} {error}: take the UF2 of a release from {SUPPORTED_RELEASES} for your board "
            f"({_BUILDS}) at {DOWNLOADS}"
        ) from error
