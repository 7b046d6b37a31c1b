"""The `mindreader` command. Each subcommand is the `command` of the module that bears its name."""

import errno
import io
import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from mindreader.errors import UserError
from mindreader.text import printable
from mindreader_core import VERSION

SECTIONS = {
    "Play without hardware": ("play", "simulate", "site"),
    "Set up a box": ("flash", "image", "images", "config", "doctor"),
    "Run a box": ("log", "exhibit", "archive"),
    "Study its logs": ("audit", "import", "usage", "report", "export"),
    "Study the machines": ("rematch", "evaluate", "check"),
}


class Refusal(click.ClickException):
    exit_code = 2

    def format_message(self) -> str:
        return "\n".join(map(printable, self.message.split("\n")))  # it may quote a file's name


def is_closed_pipe(error: OSError) -> bool:
    """Whether the output's reader has gone, as `head` does. Windows calls that an invalid argument."""
    on_windows = error.errno == errno.EINVAL and not error.filename and platform.system() == "Windows"
    return error.errno == errno.EPIPE or on_windows


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise Refusal(str(error)) from error
    except OSError as error:
        if is_closed_pipe(error):
            raise OSError(errno.EPIPE, error.strerror) from error  # at which click ends quietly
        place = f"{error.filename}: " if error.filename else ""
        raise Refusal(f"{place}{error.strerror or error}; check the path, its permissions and the disk.") from error


class Commands(click.Group):
    """Imports only the subcommand that is run, and turns what a user can put right into one sentence and exit 2."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Windows would write a file or a pipe in its code page, which cannot spell most of the world's names.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
        return super().main(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in SECTIONS.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = "import_" if cmd_name == "import" else cmd_name
        command: click.Command = import_module(f"{__name__}.{module}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in SECTIONS.items():
            commands = [(name, self.get_command(ctx, name)) for name in names]
            with formatter.section(title):
                formatter.write_dl([(name, command.get_short_help_str(100)) for name, command in commands if command])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _explaining():  # --help is printed here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _explaining():
            return super().invoke(ctx)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(VERSION)
def main() -> None:
    """Claude Shannon's 1953 mind-reading machine: press left or right, and it tries to have chosen the same.

    Start with `mindreader play`, which needs no hardware. Exit status 2 means wrong usage or unreadable input.
    """
