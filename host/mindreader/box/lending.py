"""How `config` and `flash` get a box between games, borrowing its port if a `log` or exhibit is running.

Each port has two lock files: one is held by whoever has the port open, and the other by a borrower from when it asks
until it has finished. The system frees a lock when its holder ends, however that happens. The files are in the user's
home, which a service shares with that user's terminal, as it need not share /tmp or $MINDREADER_DATA.
"""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

import platformdirs
import serial
from filelock import BaseFileLock, FileLock, Timeout

from mindreader.box.ports import busy, open_port
from mindreader.errors import UserError
from mindreader.logs.lines import Scanner
from mindreader_core.checksum import digest
from mindreader_core.console import WAITING
from mindreader_core.records import MAX_LINE, REPLAY_REQUEST

_ANSWER_SECONDS = 1.0  # a box starts to answer within this, and never pauses for so long in the middle of a resend
_MOMENT_SECONDS = 2.0  # long enough for a logger to hand over a box that nobody is playing
_FOR_EVER = -1
_WAITING = "Waiting for the game in progress to end. Ctrl-C gives up, and leaves the box as it is."


class GameWatch:
    """Tells from a box's own words whether stopping it would cut play short. Make one as you ask the box to resend.

    Silence never ends a game, since some games have no timeout. A board that says nothing at all is not playing one.
    """

    def __init__(self) -> None:
        self.playing: bool | None = None  # until the box says
        self._heard_at = time.monotonic()
        self._unfinished = b""

    def hear(self, data: bytes) -> None:
        *lines, self._unfinished = (self._unfinished[-MAX_LINE:] + data).split(b"\n")
        for line in Scanner().scan(b"\n".join(lines)):
            # Not `end`: after the first game of a blind test, there is more to lose.
            if line.kind in ("boot", "status", "game", "seal"):
                self.playing = line.kind != "boot" and f" state={WAITING} ".encode() not in line.text
                self._heard_at = time.monotonic()

    def is_between_games(self) -> bool:
        """A resend passes through the pause before the current game, so only the last word counts."""
        return not self.playing and time.monotonic() - self._heard_at > _ANSWER_SECONDS


class Lender:
    """The side of a program that keeps a port open. Where the locks cannot be made, it simply never lends."""

    def __init__(self, port: str) -> None:
        self._port = port
        self._held, self._asked = _locks(port)

    def hold(self, stack: ExitStack) -> None:
        """Marks the port as open until the stack closes. Raises PortError if another mindreader has it."""
        if not _take(stack, self._held, 0):
            raise busy(self._port)

    def is_asked(self) -> bool:
        """Whether a borrower is waiting for the port, or has it."""
        with ExitStack() as stack:  # trying a lock writes to the disk, and this is asked all day
            return os.access(self._asked.lock_file, os.F_OK) and not _take(stack, self._asked, 0)


@contextmanager
def borrowing(name: str) -> Iterator[serial.SerialBase]:
    """Gives the open port, once no lender has it and no game is being played. It says once that it must wait."""
    held, asked = _locks(name)
    tell = cache(lambda: print(_WAITING, file=sys.stderr))
    with ExitStack() as stack:
        if not _take(stack, asked, _MOMENT_SECONDS):
            raise UserError(f"Another `mindreader config` or `flash` is at work on {name}: wait for it to finish.")
        stack.callback(_remove, asked)
        if not _take(stack, held, _MOMENT_SECONDS):
            tell()
            _take(stack, held, _FOR_EVER)
        port = stack.enter_context(open_port(name, timeout=10))
        _wait_out_game(port, tell)
        yield port


def _wait_out_game(port: serial.SerialBase, tell: Callable[[], None]) -> None:
    port.write(REPLAY_REQUEST)
    watch, asked_at = GameWatch(), time.monotonic()
    while not watch.is_between_games():
        if count := port.in_waiting:  # type: ignore[attr-defined]  # every kind of port has it
            watch.hear(port.read(count))
        else:
            time.sleep(0.01)
        if watch.playing and time.monotonic() - asked_at > _ANSWER_SECONDS:
            tell()


def _locks(port: str) -> tuple[BaseFileLock, BaseFileLock]:
    name = digest(os.fsencode(_device(port)), 8)
    folder = Path(platformdirs.user_state_dir("mindreader", appauthor=False), "ports")
    return FileLock(folder / f"{name}.held", thread_local=False), FileLock(folder / f"{name}.asked", thread_local=False)


def _remove(lock: BaseFileLock) -> None:
    with suppress(OSError):  # Windows refuses, and removes it when it is freed
        Path(lock.lock_file).unlink()


def _device(port: str) -> str:
    """One spelling for a port that has several: COM3 and \\\\.\\com3, a link and its target, macOS's tty and cu."""
    if "://" in port:
        return port
    if os.name == "nt":
        return port.upper().removeprefix("\\\\.\\")
    return os.path.realpath(port).replace("/dev/tty.", "/dev/cu.")


def _take(stack: ExitStack, lock: BaseFileLock, seconds: float) -> bool:
    """Holds the lock until the stack closes. False if someone else keeps it for so long."""
    with suppress(OSError):  # a home that cannot be written to must stop nobody from using the port
        try:
            stack.enter_context(lock.acquire(seconds))
        except Timeout:
            return False
    return True
