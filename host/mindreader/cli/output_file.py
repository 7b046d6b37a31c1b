"""The --output FILE of the commands that make one from logs, and the page of those that write one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TextIO

import click

from mindreader.atomic import replacing
from mindreader.cli.options import Decorator, together
from mindreader.errors import UserError


def page_options(default: str) -> Decorator:
    """Adds the `output` and `no_page` that `check_page` takes."""
    path = click.Path(dir_okay=False, path_type=Path)
    output = click.option("-o", "--output", type=path, help=f"Where the page goes. By default {default}.")
    return together(output, click.option("--no-page", is_flag=True, help="Only print; write no page."))


def check_page(output: Path | None, no_page: bool, signature: str) -> None:
    """Refuses what it can before the logs are read, which may take a while."""
    if output and no_page:
        raise click.UsageError("Give --output or --no-page, not both.")
    if output == Path("-"):
        raise click.UsageError("The page needs a file of its own: give --output a name such as page.html.")
    if output:
        _check(output, (signature,))


@contextmanager
def output_file(path: Path, signatures: tuple[str, ...]) -> Iterator[TextIO]:
    """Opens the file, to appear whole or not at all. It replaces only one that starts as this command's own do."""
    _check(path, signatures)
    with (
        nullcontext(path) if _is_device(path) else replacing(path) as draft,
        draft.open("w", encoding="utf-8", newline="") as file,
    ):
        yield file


def _is_device(path: Path) -> bool:
    return path.exists() and not path.is_file()  # such as /dev/stdout


def _check(path: Path, signatures: tuple[str, ...]) -> None:
    if not path.parent.is_dir():
        raise UserError(f"There is no folder {path.parent}: make it, or choose another --output.")
    if path.is_file():
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            head = file.read(1024)
        if head and not head.startswith(signatures):
            raise UserError(f"{path} already exists and was not made by this command: choose another --output.")
    folder = path.resolve().parent
    if not _is_device(path) and not os.access(folder, os.W_OK):
        raise UserError(f"{folder} cannot be written to: choose another folder with --output.")
