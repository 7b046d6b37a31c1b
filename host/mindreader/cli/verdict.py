"""The exit status of `audit` and `log`, in which 1 means unfair and nothing else."""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

import click

from mindreader.cli import is_closed_pipe
from mindreader.errors import UserError

EXIT_STATUS = {"fair": 0, "unfair": 1, "incomplete": 3}
_INTERRUPTED = 130
_OWN_FAULT = 70


@contextmanager
def keeping_1_for_unfair() -> Iterator[None]:
    """Python exits with 1 after a crash, and click after Ctrl-C. Here they get statuses of their own."""
    try:
        yield
    except KeyboardInterrupt:
        raise SystemExit(_INTERRUPTED) from None
    except (UserError, OSError, click.ClickException):
        raise
    except Exception:
        traceback.print_exc()
        raise SystemExit(_OWN_FAULT) from None


def say(text: str, colour: str | None = None, bold: bool = False) -> bool:
    """Prints a line. Gives False if its reader has gone, as `head` does; later lines then go nowhere."""
    try:
        click.secho(text, fg=colour, bold=bold or None)
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return False
    return True
