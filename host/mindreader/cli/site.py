import mimetypes
from contextlib import suppress
from pathlib import Path

import click

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("site")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--words",
    multiple=True,
    metavar="en|es|FILE",
    help="A language, or a curator's own words. Give it again to offer more; the first is the default.  "
    "[default: en, es]",
)
@click.option("--colours", type=_FILE, help="A file of the museum's own colours.")
@click.option("--logo", type=_FILE, help="The museum's logo, as SVG, PNG or JPEG.")
@click.option(
    "--pyodide",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder that holds Pyodide's npm package, unpacked. By default npm fetches it.",
)
@click.option("--open", "open_page", is_flag=True, help="Then serve it to this computer, and open it in your browser.")
@click.option("--http-port", type=click.IntRange(0, 65535), default=1954, show_default=True, help="For --open.")
def command(
    folder: Path,
    words: tuple[str, ...],
    colours: Path | None,
    logo: Path | None,
    pyodide: Path | None,
    open_page: bool,
    http_port: int,
) -> None:
    """Write a web site that plays in the visitor's browser.

    Any plain file server can publish DIR, under any path. The firmware's own core, the audit and the display all run
    in the browser, and nothing is sent anywhere.

    \b
    mindreader site public --open
    mindreader site public --words es --colours ours.toml --logo ours.svg
    """
    from mindreader.exhibit import translations
    from mindreader.exhibit.house_style import HouseStyle, read_colours, read_logo
    from mindreader.exhibit.site.build import write_site

    languages = translations.load_languages(words or translations.languages(), _warn)
    style = HouseStyle(read_colours(colours) if colours else {}, read_logo(logo) if logo else None)
    for pair in style.hard_to_read():
        _warn(f"{colours}: {pair}")
    write_site(folder, languages, style, pyodide, _warn)
    click.echo(f"Wrote the site to {folder}. Publish that folder on any web server.")
    if open_page:
        _serve(folder, http_port)


def _serve(folder: Path, port: int) -> None:
    from starlette.applications import Starlette
    from starlette.routing import Mount
    from starlette.staticfiles import StaticFiles

    from mindreader.exhibit.server import listen, web_server

    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may call it plain text
    with listen(port) as listener, suppress(KeyboardInterrupt):
        address = "http://{}:{}/".format(*listener.getsockname())
        click.echo(f"It is at {address} (Ctrl-C stops it).")
        click.launch(address)
        web_server(Starlette(routes=[Mount("/", StaticFiles(directory=folder, html=True))])).run([listener])


def _warn(text: str) -> None:
    click.echo(f"Warning: {text}", err=True)
