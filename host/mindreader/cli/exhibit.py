import contextlib
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from mindreader.box.disk import FolderFiles
from mindreader.box.install import configuration
from mindreader.box.virtual import VirtualBox
from mindreader.cli.options import machine_option, port_option, virtual_box_options, virtual_settings
from mindreader.errors import UserError
from mindreader.folders import data_folder
from mindreader_core.machines import OWN
from mindreader_core.settings import CHOICES, Settings

_VIRTUAL_ONLY = ("machine", "mode", "memory", "forget", "target", "rounds", "label", "games")
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("exhibit")
@port_option
@click.option("--virtual", is_flag=True, help="Need no hardware: play a virtual box on the page, by keys or touch.")
@machine_option
@virtual_box_options
@click.option("--forget", is_flag=True, help="First clear what the machines have carried from earlier games.")
@click.option(
    "--games", type=click.Choice(CHOICES["games"]), default="one", help="With both, visitors choose which to play."
)
@click.option(
    "--words",
    multiple=True,
    metavar="en|es|FILE",
    help="A language, or a curator's own words. Give it again to let visitors choose; the first is the default.  "
    "[default: en]",
)
@click.option(
    "--copy-words",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the words to a new file, to be edited or translated, and stop.",
)
@click.option("--colours", type=_FILE, help="A file of the museum's own colours.")
@click.option("--logo", type=_FILE, help="The museum's logo, as SVG, PNG or JPEG.")
@click.option("--sound", is_flag=True, help="Sound a relay's click and a ball's drop at each round.")
@click.option(
    "--http-port",
    type=click.IntRange(0, 65535),
    default=1953,
    show_default=True,
    help="Where on this computer the page is served; 0 takes any free port.",
)
@click.option("--open", "open_page", is_flag=True, help="Open the page in your browser.")
def command(
    port: str | None,
    virtual: bool,
    machine: str,
    forget: bool,
    label: str,
    words: tuple[str, ...],
    copy_words: Path | None,
    http_port: int,
    open_page: bool,
    colours: Path | None,
    logo: Path | None,
    sound: bool,
    **chosen: Any,
) -> None:
    """Serve the museum display, and log and audit the box.

    The page is served to this computer only. It follows a real box, waiting for one if need be; or, with --virtual, it
    is the box. The options from --machine to --games are for the virtual box: set a real one with
    `mindreader config`. Stop with Ctrl-C.

    \b
    mindreader exhibit --virtual --open
    mindreader exhibit --virtual --mode glass --words es
    """
    from mindreader.box.link import Link
    from mindreader.exhibit import server, translations
    from mindreader.exhibit.house_style import HouseStyle, read_colours, read_logo
    from mindreader.exhibit.virtual_link import VirtualLink

    words = words or ("en",)
    if copy_words:
        translations.copy_words(words[0], copy_words)
        click.echo(f"Edit {copy_words}, then show it with `mindreader exhibit --words {copy_words}`.")
        return
    _refuse_mixed_boxes(virtual, port)
    settings, phrases = virtual_settings(machine, **chosen), translations.load_languages(words, _warn)
    style = HouseStyle(read_colours(colours) if colours else {}, read_logo(logo) if logo else None, sound)
    for pair in style.hard_to_read():
        _warn(f"{colours}: {pair}")
    with server.listen(http_port) as listener:
        link = VirtualLink(_virtual_box(settings, forget, label)) if virtual else Link(port)
        address = "http://{}:{}/".format(*listener.getsockname())
        _say(f"The exhibit is at {address} (Ctrl-C stops it).")
        if open_page:
            click.launch(address)
        server.serve(listener, link, phrases, _say, style)


def _refuse_mixed_boxes(virtual: bool, port: str | None) -> None:
    if virtual and port:
        raise UserError("A virtual box has no serial port: leave out --port, or give --http-port for the page's.")
    for name in () if virtual else _VIRTUAL_ONLY:
        if click.get_current_context().get_parameter_source(name) is not ParameterSource.DEFAULT:
            raise UserError(
                f"--{name} is for the virtual box: add --virtual, or set a real box with `mindreader config`."
            )


def _virtual_box(settings: Settings, forget: bool, label: str) -> VirtualBox:
    folder = data_folder() / "exhibit-box"
    if settings.default in OWN:  # or the usual box's games could no longer be audited without that code
        folder = data_folder() / f"exhibit-box-{settings.default}"
    if forget:
        configuration.forget(FolderFiles(folder))
        _say("The machines' memories are cleared.", err=True)
    try:
        return VirtualBox(settings, files=FolderFiles(folder), label=label)
    except OSError as error:
        _say(f"The tally will not be kept, since {folder} cannot be used ({error.strerror}): check it and the disk.")
        return VirtualBox(settings, label=label)


def _warn(text: str) -> None:
    _say(f"Warning: {text}", err=True)


def _say(text: str, err: bool = False) -> None:
    with contextlib.suppress(OSError):  # the output may be a file on a full disk
        click.echo(text, err=err)
