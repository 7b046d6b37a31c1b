import json
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from mindreader.cli.chosen_games import box_option, since_option, until_option
from mindreader.cli.options import json_option
from mindreader.cli.output_file import check_page, output_file, page_options
from mindreader.errors import UserError
from mindreader.text import printable

JSON_FORMAT = 1


@click.command("usage")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@page_options("usage.html")
@click.option("--title", default="The Mind-Reading Machine", show_default=True, help="The page's heading.")
@since_option
@until_option
@box_option
@json_option
def command(
    files: tuple[str, ...], output: Path | None, no_page: bool, title: str, as_json: bool, **choices: Any
) -> None:
    """Count the games played, and write a page with charts for a curator.

    Gives games by day and by hour, how many were finished, time at the box, wins for each opponent, the last game,
    restarts, and play that was never logged. Reads the archive, or each FILE. Only games logged live have dates.

    \b
    mindreader usage
    mindreader usage --since 2026-04-01 --until 2026-06-30 --output spring.html
    """
    from mindreader.archive.sources import open_logs
    from mindreader.cli.progress import progress_bar
    from mindreader.logs.selection import Selection
    from mindreader.pages.html import render_page, signature
    from mindreader.pages.text import render_text
    from mindreader.usage.counting import count_usage
    from mindreader.usage.document import compose

    check_page(output, no_page, signature("usage"))
    path = None if no_page else output or Path("usage.html")
    selection = Selection(**choices)
    with progress_bar() as progress, open_logs(files, progress) as logs:
        usage = count_usage(logs, selection)
    if not usage.boxes:
        raise UserError("No box's identity starts like that: `mindreader usage --json` lists the boxes.")
    document = compose(usage, printable(title))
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


def _rounded(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: round(value, 3) if isinstance(value, float) else value for name, value in fields}
