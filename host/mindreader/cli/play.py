import sys
from functools import partial
from io import BufferedIOBase
from typing import Any, cast

import click

from mindreader.cli.log_file import log_option, log_writer
from mindreader.cli.options import machine_option, virtual_box_options, virtual_settings
from mindreader.errors import UserError
from mindreader.folders import data_folder
from mindreader_core.console import FOR_EVER
from mindreader_core.layout import CUSTOM, LAYOUT_NAMES
from mindreader_core.settings import Settings


@click.command("play")
@machine_option
@virtual_box_options
@click.option("--forget", is_flag=True, help="First clear what the machines have carried from earlier games.")
@click.option(
    "--layout",
    type=click.Choice([name for name in LAYOUT_NAMES if name != CUSTOM]),
    help="Show this layout's own lamps, to see how a box built so would play.",
)
@click.option("--plain", is_flag=True, help="For studies: show only the choice, each outcome and the progress.")
@log_option
def command(
    machine: str, forget: bool, label: str, layout: str | None, plain: bool, log_path: str | None, **chosen: Any
) -> None:
    """Play the virtual box in the terminal.

    It runs the firmware's own code. Press the left or right arrow (or L and R, or D and F); the machine wins the round
    if it had already chosen the same side. After a game the arrows turn its cards, and Enter plays again. Space is the
    centre button, V shows the seal, and Q quits. Moves can be piped in too:

    \b
    echo LRRLLRLR | mindreader play --log game.log

    An rps- machine plays rock-paper-scissors, with R, P and S or the arrows.
    """
    from rich.console import Console

    from mindreader.box.disk import FolderFiles
    from mindreader.box.install import configuration
    from mindreader.box.virtual import VirtualBox
    from mindreader.terminal.earlier import place_and_keep
    from mindreader.terminal.narrator import PlayNarrator
    from mindreader.terminal.plain import PlainNarrator
    from mindreader.terminal.session import TerminalSession, letters, read_moves

    if plain and (chosen["mode"] != "normal" or layout):
        raise UserError("The plain screen is for ordinary games, and has no lamps: leave out --mode and --layout.")
    settings = virtual_settings(machine, layout=layout or Settings.layout, **chosen)
    files = FolderFiles(data_folder() / "terminal-box")
    place = partial(place_and_keep, data_folder() / "terminal-scores.txt")
    narrator = PlainNarrator(place) if plain else PlayNarrator(place)
    with log_writer(log_path) as log:
        if forget:
            configuration.forget(files)
            click.echo("The machines' memories are cleared.", err=True)
        box = VirtualBox(settings, files=files if settings.memory == "carried" else None, label=label)
        if plain:
            box.cabinet.console.idle = FOR_EVER  # it has no way to warn of a timeout
        sitting = TerminalSession(box, log, Console(highlight=False, stderr=log_path == "-"), narrator)
        if sys.stdin.isatty():
            sitting.play_by_keys(own_lamps=layout is not None, plain=plain)
        else:
            sitting.play_moves(read_moves(cast(BufferedIOBase, sys.stdin.buffer), settings.rules))
    if box.cabinet.game is None:
        moves = letters(settings.rules)
        click.echo(f"No moves came: pipe in {moves}, or run this in a terminal to play by keys.", err=True)
