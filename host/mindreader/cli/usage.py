import json
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from mindreader.archive.sources import open_logs
from mindreader.cli.chosen_games import box_option, since_option, until_option
from mindreader.cli.options import json_option
from mindreader.cli.output_file import check_page, output_file, page_options
from mindreader.cli.progress import progress_bar
from mindreader.errors import UserError
from mindreader.logs.selection import Selection
from mindreader.pages.html import render_page, signature
from mindreader.pages.text import render_text
from mindreader.text import listed, printable
from mindreader.usage.counting import count_usage
from mindreader.usage.document import compose

JSON_FORMAT = 1


@click.command("usage")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@page_options("usage.html")
@click.option("--title", default="The Mind-Reading Machine", show_default=True, help="The page's heading.")
@click.option("--name", "names", multiple=True, metavar="ID=NAME", help="What to call a box. May be repeated.")
@since_option
@until_option
@box_option
@json_option
def command(
    files: tuple[str, ...],
    output: Path | None,
    no_page: bool,
    title: str,
    names: tuple[str, ...],
    as_json: bool,
    **choices: Any,
) -> None:
    """Count the games played, and write a page with charts for a curator.

    Gives last week's games, the busiest hour and whether each box is alive; then games by day, wins for each opponent,
    restarts, and play that was never logged. Reads the archive, or each FILE. Only games logged live have dates.

    \b
    mindreader usage --since 7d
    mindreader usage --since 2026-04-01 --until 2026-06-30 --output spring.html
    """
    check_page(output, no_page, signature("usage"))
    path = None if no_page else output or Path("usage.html")
    selection, now = Selection(**choices), datetime.now().astimezone()
    with progress_bar() as progress, open_logs(files, progress) as logs:
        usage = count_usage(logs, selection, now)
    if not usage.boxes:
        raise UserError("No box's identity starts like that: `mindreader usage --json` lists the boxes.")
    document = compose(usage, printable(title), _box_names(names, usage.boxes), now)
    if path:
        with output_file(path, (signature("usage"),)) as page:
            page.write(render_page("usage", document=document))
    if as_json:
        figures = {"format": JSON_FORMAT, "page": path and str(path)} | asdict(usage, dict_factory=_rounded)
        click.echo(json.dumps(figures, indent=2, default=datetime.isoformat))
        return
    click.echo(render_text(document))
    if path:
        click.echo(f"\nThe charts are in {printable(str(path))}.")


def _box_names(given: tuple[str, ...], boxes: list[str]) -> dict[str, str]:
    names = {box: printable(box) for box in boxes}
    for each in given:
        start, _, name = each.partition("=")
        fitting = [box for box in boxes if box.startswith(start)]
        if len(fitting) != 1 or not name.strip() or printable(name) in names.values():
            known = printable(listed(boxes, joiner="or"))
            raise UserError(f"--name {printable(each)} must give one box a name of its own, as ID=NAME: ID is {known}.")
        names[fitting[0]] = printable(name)
    return names


def _rounded(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: round(value, 3) if isinstance(value, float) else value for name, value in fields}
