import json

import click

from mindreader.archive import upkeep
from mindreader.archive.connection import has_content, mention_unarchived
from mindreader.archive.salvage import is_damaged
from mindreader.archive.store import Archive, archive_path
from mindreader.cli.options import json_option
from mindreader.cli.progress import progress_bar
from mindreader.errors import UserError
from mindreader.text import counted, printable


@click.command("archive")
@click.option("--backup", metavar="FILE|FOLDER", help="Copy it to a new file, or to a dated one in a folder.")
@click.option("--start-afresh", is_flag=True, help="Keep it under a dated name, and start an empty one.")
@click.option("--repair", is_flag=True, help="If it is damaged, keep it aside and put its intact lines in a new one.")
@click.option("--mark-repair", is_flag=True, help="The box has been mended: judge it only from now on.")
@click.option("--box", metavar="ID", help="Which box was mended, if there are several.")
@json_option
def command(
    backup: str | None, start_afresh: bool, repair: bool, mark_repair: bool, box: str | None, as_json: bool
) -> None:
    """Check the archive, back it up, start afresh, or mark a box as mended.

    With no option, it says where the archive is and reads every page. Nothing is ever deleted, and `log` or the exhibit
    may be left running. To restore a backup, `mindreader import` it.

    \b
    mindreader archive --backup /media/stick
    mindreader archive --start-afresh
    """
    if start_afresh and repair:
        raise click.UsageError("Give --start-afresh or --repair, not both.")
    if box and not mark_repair:
        raise click.UsageError("--box says which box was mended: give --mark-repair too.")
    path = archive_path()
    if not has_content(path):
        raise UserError(f"There is no archive at {path} yet: `mindreader log` or `mindreader import` starts one.")

    def say(text: str) -> None:
        if not as_json:
            click.echo(printable(text))

    copy = aside = mended = None
    if backup is not None:
        copy = upkeep.back_up(path, backup)
        say(f"Copied the archive to {copy}.")
    if repair and is_damaged(path):
        with progress_bar() as progress:
            aside = upkeep.repair(path, progress)
        say(f"The damaged archive is now {aside}. `mindreader audit` says what is missing.")
    if mark_repair:
        mended = upkeep.mark_repair(path, box)
        say(f"Box {mended} is judged from now on. Its earlier games are kept: `mindreader audit --whole` judges all.")
    if start_afresh:
        aside = upkeep.start_afresh(path)
        say(f"The old archive is now {aside}.")
    with Archive(path, create=False) as archive:
        archive.check()
        lines = archive.count()
    size = path.stat().st_size
    say(f"{path} is sound, with {counted(lines, 'line')} in {size / 1e6:,.1f} MB.")
    mention_unarchived(path.parent)
    if as_json:
        paths = {"archive": path, "backup": copy, "set_aside": aside}
        click.echo(json.dumps(paths | {"mended": mended, "lines": lines, "bytes": size}, default=str))
