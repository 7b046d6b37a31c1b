"""A visit to a Pico's raw REPL, through mpremote: stop the game and its watchdog, work on its files, restart it."""

import base64
import io
import json
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any

from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport

from mindreader.box.install.boards import PUT_MICROPYTHON_ON
from mindreader.box.lending import borrowing
from mindreader.box.ports import find_port
from mindreader.errors import UserError
from mindreader_core.chips import CLEAR_CONTROL, ENABLE, watchdog_address
from mindreader_core.store import DATA_FOLDER, SETTINGS_FILE, Files, Store

_CHUNK = 2048
_ATTEMPTS = 3
# A module of the first firmware that read each format of settings.
_CAME_WITH_FORMAT = {
    1: "/mindreader_core/game.mpy",
    2: "/mindreader_core/rules.mpy",
    3: "/mindreader_core/settings_file.mpy",
}


class FlashFullError(OSError):
    pass


class Repl(Files):
    """As `Files`, it reaches the box's data folder."""

    def __init__(self, transport: SerialTransport) -> None:
        self._transport = transport

    def run(self, code: str) -> bytes:
        try:
            return bytes(self._transport.exec(code))
        except TransportExecError as error:
            if _cause(error) in ("OSError: 28", "OSError: [Errno 28] ENOSPC"):
                raise FlashFullError from error
            raise

    def evaluate(self, expression: str) -> Any:
        return self._transport.eval(expression)

    def download(self, path: str) -> bytes | None:
        return bytes(self._transport.fs_readfile(path, _CHUNK)) if self._transport.fs_exists(path) else None

    def upload(self, path: str, data: bytes) -> None:
        # mpremote's own copy spells out most bytes in four characters, each of which the Pico has to parse.
        self.run(f"import binascii; file = open({path!r}, 'wb')")
        for at in range(0, len(data), _CHUNK):
            self.run(f"file.write(binascii.a2b_base64({base64.b64encode(data[at : at + _CHUNK])!r}))")
        self.run("file.close()")

    def make_folder(self, path: str) -> None:
        if not self._transport.fs_exists(path):
            self._transport.fs_mkdir(path)

    def replace(self, path: str, data: bytes) -> None:
        """Leaves the old content or the new, whenever it is interrupted."""
        self.make_folder(DATA_FOLDER)
        self.upload(f"{DATA_FOLDER}/draft", data)
        self.run(f"os.rename('{DATA_FOLDER}/draft', {path!r})")

    def read(self, name: str) -> bytes | None:
        return self.download(f"{DATA_FOLDER}/{name}")

    def write(self, name: str, data: bytes) -> None:
        """Refuses settings that the box's firmware would take for damaged, and give up along with its layout."""
        if name == SETTINGS_FILE and self._predates(json.loads(data)["format"]):
            raise UserError(
                "Nothing was changed, since this box's firmware is too old for those settings: run "
                "`mindreader flash` first."
            )
        self.replace(f"{DATA_FOLDER}/{name}", data)

    def remove(self, name: str) -> None:
        with suppress(FileNotFoundError):
            self._transport.fs_rmfile(f"{DATA_FOLDER}/{name}")

    def _predates(self, settings_format: int) -> bool:
        exists = self._transport.fs_exists
        return bool(exists(_CAME_WITH_FORMAT[1]) and not exists(_CAME_WITH_FORMAT[settings_format]))


@contextmanager
def visit(port: str | None) -> Iterator[Repl]:
    """Stops the box and gives its REPL. However the visit ends, the box is restarted if it can still be reached.

    It first waits for any game in progress to end.
    """
    name = find_port(port)
    try:
        with borrowing(name) as opened:
            # mpremote cannot be handed a port. Left to open one, it hides why that failed, and on Windows it takes the
            # name for a regular expression.
            transport = SerialTransport("loop://")
            transport.serial = opened
            _take_over(transport, name)
            repl = Repl(transport)
            try:
                Store(repl).note_stop("host")
                yield repl
            except BaseException:
                with suppress(TransportError, OSError):
                    _interrupt(transport, soft_reset=True)  # it may be half way through a command
                    _restart(transport)
                raise
            _restart(transport)
    except FlashFullError as error:
        raise UserError(
            f"The flash of the box at {name} is full: remove files of your own with `mpremote rm`, then try again."
        ) from error
    except (TransportError, OSError) as error:
        raise UserError(
            f"Work on the box at {name} stopped ({_cause(error)}): check the cable and run this again."
        ) from error


def _cause(error: Exception) -> str:
    return str(error.error_output.strip().splitlines()[-1] if isinstance(error, TransportExecError) else error)


def _take_over(transport: SerialTransport, name: str) -> None:
    for attempt in range(1, _ATTEMPTS + 1):
        try:
            _interrupt(transport, soft_reset=False)
            break
        except TransportError:
            if attempt == _ATTEMPTS:
                raise UserError(
                    f"MicroPython does not answer at {name}: check --port, or plug the box in again. If it runs other "
                    f"firmware, {PUT_MICROPYTHON_ON}."
                ) from None
    board = transport.eval("__import__('sys').implementation._machine")
    watchdog = watchdog_address(board)
    if not watchdog:
        transport.exit_raw_repl()
        raise UserError(f"{name} is a {board}, and the firmware needs a Raspberry Pi Pico or Pico 2.")
    transport.exec(f"import machine; machine.mem32[{watchdog + CLEAR_CONTROL:#x}] = {ENABLE:#x}")  # no call stops it
    _interrupt(transport, soft_reset=True)  # closes any file that an interrupted visit left open


def _interrupt(transport: SerialTransport, soft_reset: bool) -> None:
    with redirect_stdout(io.StringIO()):  # on failure mpremote prints all that it read
        transport.enter_raw_repl(soft_reset=soft_reset)
    if soft_reset:
        transport.exec("import os, machine")


def _restart(transport: SerialTransport) -> None:
    transport.exec_raw_no_follow("import time; time.sleep_ms(100); machine.reset()")
