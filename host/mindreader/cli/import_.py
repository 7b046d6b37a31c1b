import json

import click

from mindreader.archive import upkeep
from mindreader.archive.sources import open_logs
from mindreader.archive.store import Archive, archive_path
from mindreader.cli.options import json_option
from mindreader.cli.progress import progress_bar
from mindreader.text import counted


@click.command("import")
@click.argument("files", metavar="[FILE]...", nargs=-1)
@click.option("--rebuild", is_flag=True, help="Work out every box's scores and evidence again from its lines.")
@json_option
def command(files: tuple[str, ...], rebuild: bool, as_json: bool) -> None:
    """Add saved logs to the archive.

    A FILE is a log however it was saved, another computer's archive, or - for standard input. Lines that the archive
    has already are passed over, so importing a file again does no harm. If any file is refused, none is imported.

    \b
    mindreader import putty.log captures/*.gz
    """
    if not (files or rebuild):
        raise click.UsageError("Name the files to import, or - for standard input.")
    with progress_bar() as progress, open_logs(files, progress) as logs, Archive(archive_path()) as archive:
        records, new = upkeep.merge(logs, archive, progress) if files else (0, 0)
        boxes = (archive if rebuild else logs).boxes()
        verdicts = {box: upkeep.rebuild(archive, box, progress) for box in boxes}
    if as_json:
        click.echo(json.dumps({"archive": str(archive_path()), "records": records, "new": new, "boxes": verdicts}))
        return
    if files:
        click.echo(f"Added {new:,} of {counted(records, 'record')} to {archive_path()}.")
    for box, verdict in verdicts.items():
        click.echo(f"Box {box} is {verdict} in the archive." + " See `mindreader audit`." * (verdict != "fair"))
