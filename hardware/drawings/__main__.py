"""`python -m hardware.drawings`."""

import shutil
from dataclasses import fields
from pathlib import Path

import click

from mindreader.errors import UserError

from .enclosure.dimensions import Dimensions

HARDWARE = Path(__file__).resolve().parent.parent
CUSTOM = HARDWARE.parent / "build" / "drawings"

SIZE_OPTIONS: list[click.Parameter] = [
    click.Option(
        [f"--{size.name.replace('_', '-')}"],
        type=float,
        default=size.default,
        show_default=True,
        metavar="MM",
        help=size.metadata["help"],
    )
    for size in fields(Dimensions)
]


@click.command(params=SIZE_OPTIONS)
@click.option("--output", type=click.Path(file_okay=False, path_type=Path), help="The folder to write to.")
@click.option("--check", is_flag=True, help="Write nothing; list the stale files, and exit 1 if there are any.")
def command(output: Path | None, check: bool, **millimetres: float) -> None:
    """Make the wiring pictures, wire lists, cut files and printables, from the firmware's settings and layouts.

    With the default sizes they go to hardware/. With your own they go to build/drawings/, so that the committed files
    stay as they are.
    """
    try:
        sizes = Dimensions(**millimetres)
        stale = _update(output or (HARDWARE if sizes == Dimensions() else CUSTOM), sizes, write=not check)
    except (UserError, OSError) as error:
        click.echo(f"Error: {error}", err=True)
        raise SystemExit(2) from None
    raise SystemExit(1 if stale else 0)


def _update(folder: Path, sizes: Dimensions, write: bool) -> int:
    """Returns how many files are still stale."""
    try:
        from . import catalogue
        from .wiring.harness import GET_GRAPHVIZ, Harness
    except ModuleNotFoundError as error:
        raise UserError(f"The drawings need {error.name}: run `pip install -e '.[drawings]'`.") from None

    wanted = catalogue.drawings(sizes)
    stale = 0
    for name, drawing in wanted.items():
        path = folder / name
        if catalogue.is_current(path, drawing):
            continue
        if not write:
            stale += 1
            click.echo(f"stale: {path}")
        elif isinstance(drawing, Harness) and not shutil.which("dot"):
            # No size changes it, so a builder who only wants cut files has lost nothing.
            stale += folder == HARDWARE
            click.echo(f"skipped {path}. {GET_GRAPHVIZ}")
        else:
            content = catalogue.as_bytes(drawing)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            click.echo(f"wrote {path}")
    for path in catalogue.leftovers(folder, wanted):
        if write:
            path.unlink()
        stale += not write
        click.echo(f"{'removed' if write else 'stale:'} {path}")
    if not stale:
        click.echo(f"The drawings in {folder} are current.")
    return stale


if __name__ == "__main__":
    command(prog_name="python -m hardware.drawings")
