import click

from mindreader.cli.options import layout_option, port_option, set_option
from mindreader.cli.progress import progress_bar
from mindreader.text import counted
from mindreader_core import VERSION


@click.command("flash")
@port_option
@layout_option
@set_option
def command(port: str | None, layout: str | None, assignments: tuple[str, ...]) -> None:
    """Install or upgrade the firmware on a Pico that runs MicroPython.

    The tally, settings, memories and journal are kept, and every file is verified. If it is interrupted, run it again.
    It waits for any game in progress to end, and a running `log` or exhibit lends its port. A new Pico, Pico W, Pico 2
    or Pico 2 W needs MicroPython first, or the single file that `mindreader image` makes.

    \b
    mindreader flash --set layout=leds --set centre_pin=none
    """
    from mindreader.box.install.configuration import changed, parse_changes, problems_of
    from mindreader.box.install.firmware import firmware_files
    from mindreader.box.install.flash import install
    from mindreader.box.install.repl import visit
    from mindreader_core.store import SETTINGS_FILE, Store

    changes = ({"layout": layout} if layout else {}) | parse_changes(assignments)
    files = firmware_files()
    with visit(port) as repl, progress_bar() as progress:
        store = Store(repl)
        settings = changed(store.load_settings(), changes)
        done = install(repl, files, lambda sent, total: progress and progress("Installing", sent, total))
        if changes:
            repl.write(SETTINGS_FILE, settings.encode())
    for warning in filter(None, [done.warning, *problems_of(store)]):
        click.echo(f"Warning: {warning}", err=True)
    for name in done.set_aside:
        click.echo(f"A file that was in the way is kept on the Pico as {name}.")
    click.echo(
        f"Firmware {VERSION} is installed and verified ({counted(len(done.written), 'module')} written, "
        f"{counted(len(done.removed), 'stale file')} removed)."
    )
    click.echo(f"The box, a {done.board}, is restarting; `mindreader log` records its games.")
