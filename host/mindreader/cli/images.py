from pathlib import Path

import click

from mindreader.atomic import write_whole
from mindreader.box.install.boards import DOWNLOADS
from mindreader.cli.image import image_of
from mindreader.errors import UserError
from mindreader.text import printable
from mindreader_core.layout import CUSTOM, LAYOUT_NAMES
from mindreader_core.settings import Settings

_WITH_CENTRE = ("desk", "cabinet")


@click.command("images")
@click.argument("downloads", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("output", type=click.Path(file_okay=False, path_type=Path))
def command(downloads: Path, output: Path) -> None:
    """Make a ready UF2 for each board and each layout.

    DOWNLOADS is a folder of MicroPython's own UF2s, one for each board. The images go in the folder OUTPUT, named as
    in ring12-RPI_PICO_W.uf2. They use the usual pins, and all but the desk's and the cabinet's have two buttons.
    """
    sources: dict[str, Path] = {}
    for path in sorted(path for path in downloads.iterdir() if path.suffix.lower() == ".uf2"):
        image = image_of(path, Settings())  # so that a wrong file is refused before any is written
        if (other := sources.setdefault(image.board.build, path)) != path:
            raise UserError(f"{other} and {path} are both for a {image.board.name}: keep one in {downloads}.")
        if image.warning:
            click.echo(f"Warning: {image.warning}", err=True)
    if not sources:
        raise UserError(f"There is no UF2 in {downloads}: save one there for each board, from {DOWNLOADS}")
    output.mkdir(parents=True, exist_ok=True)
    for build, path in sources.items():
        for layout in (name for name in LAYOUT_NAMES if name != CUSTOM):
            settings = Settings(layout=layout) if layout in _WITH_CENTRE else Settings(layout=layout, centre_pin=None)
            write_whole(written := output / f"{layout}-{build}.uf2", image_of(path, settings).data)
            click.echo(printable(f"Wrote {written}."))
