"""A box's lines as they arrive, for as long as anyone listens, however often the box comes and goes.

Between games the link lends its port to a `config` or `flash` that asks, and takes it back afterwards.
"""

import contextlib
import re
import select
import threading
import time
from collections import deque
from collections.abc import Generator, Iterator
from dataclasses import dataclass

import serial

from mindreader.box.lending import GameWatch, Lender
from mindreader.box.ports import PortError, find_port, listed_ports, open_port
from mindreader_core.records import MAX_LINE, REPLAY_REQUEST

_RETRY_SECONDS = 0.5
_LISTEN_SECONDS = 0.2
_POLL_SECONDS = 0.005
_PAUSE_SECONDS = 0.05  # for which the port must be seen to stay empty, for a line to have come after the one before
_READ_BYTES = 4096
_RESTART_SECONDS = 10  # how long a box may take to come back after a loan
# A borrower that was killed leaves the box at the raw REPL. The first half of this ends any command that was being
# sent, and the second leaves the REPL and runs main.py. Running firmware ignores it.
LEAVE_REPL = 2 * b"\r\x02\x04"


@dataclass(frozen=True)
class Connected:
    port: str


@dataclass(frozen=True)
class Disconnected:
    """There is no box to read, for a new reason. The link keeps trying."""

    cause: str  # "unplugged", "lent", or a PortError's
    remedy: str


@dataclass(frozen=True)
class Received:
    line: bytes  # without its ending; it may be anything at all
    arrived: float  # Unix time


@dataclass(frozen=True)
class Quiet:
    """Nothing has happened for a moment: a turn for the reader's chores."""


Event = Connected | Disconnected | Received | Quiet

_LENT = Disconnected("lent", "The box is being set up by `mindreader config` or `flash`, and will be back shortly.")


class Link:
    """Iterate over it for events. `port` is a device or a pyserial URL; by default, the one Pico that is plugged in.

    Only a `port` that can never work raises, with a UserError.
    """

    def __init__(self, port: str | None = None) -> None:
        self._requested = port
        self._serial_number: str | None = None  # the box last read, which may come back under another name
        self._lent_at: float | None = None  # when the port was last seen to be lent, until the box is heard again
        self._stopped = threading.Event()
        self._requests: deque[bytes] = deque(maxlen=8)

    def stop(self) -> None:
        """Ends the iteration within half a second, and closes the port. Any thread may call it."""
        self._stopped.set()

    def send(self, data: bytes) -> None:
        """Sends a request to the box, unless eight later ones or a new connection come first. Any thread may."""
        self._requests.append(data)

    def __iter__(self) -> Iterator[Event]:
        reported = None
        while not self._stopped.is_set():
            with contextlib.ExitStack() as stack:
                opened = self._open(stack)
                if isinstance(opened, Disconnected):
                    absence: Disconnected | None = opened
                else:
                    reported = None
                    self._requests.clear()
                    yield Connected(str(opened[0].port))
                    absence = yield from self._read(*opened)
            if absence == _LENT:
                self._lent_at = time.monotonic()
            elif self._lent_at and time.monotonic() - self._lent_at < _RESTART_SECONDS:
                absence = _LENT  # the restart takes the port away for a moment
            if absence:
                yield Quiet() if absence == reported else absence
            reported = absence
            self._stopped.wait(_RETRY_SECONDS)

    def _open(self, stack: contextlib.ExitStack) -> tuple[serial.SerialBase, Lender] | Disconnected:
        serial_numbers = {port.device: port.serial_number for port in listed_ports() if port.serial_number}
        returned = [device for device, number in serial_numbers.items() if number == self._serial_number]
        try:
            name = returned[0] if returned else find_port(self._requested)
            if (lender := Lender(name)).is_asked():
                return _LENT
            lender.hold(stack)
            port = stack.enter_context(contextlib.closing(open_port(name, timeout=0)))
        except PortError as error:
            return Disconnected(error.cause, str(error))
        self._serial_number = serial_numbers.get(name)
        return port, lender

    def _read(self, port: serial.SerialBase, lender: Lender) -> Generator[Event, None, Disconnected | None]:
        """Gives the port's events, and returns why it was given up: None if the link was stopped."""
        watch = GameWatch()
        unfinished, arrived, read_at, empty_at = b"", time.time(), 0.0, 0.0
        try:
            if self._lent_at:
                _write(port, LEAVE_REPL)
            _write(port, REPLAY_REQUEST)
            while not self._stopped.is_set():
                while self._requests:
                    _write(port, self._requests.popleft())
                data, empty_at = _next_bytes(port, empty_at)
                # Lines that were waiting while this computer was busy came with the last, however late they are read.
                arrived = time.time() if empty_at - read_at >= _PAUSE_SECONDS else arrived
                read_at = time.monotonic() if data else read_at
                *lines, unfinished = re.split(rb"[\r\n]", unfinished + data)
                if len(unfinished) > _READ_BYTES:  # only its tail could still be the start of a record
                    lines.append(unfinished[:-MAX_LINE])
                    unfinished = unfinished[-MAX_LINE:]
                yield from (Received(line, arrived) for line in lines if line)
                watch.hear(data)
                if watch.playing is not None:
                    self._lent_at = None
                if not data:
                    yield Quiet()
                if watch.is_between_games() and lender.is_asked():
                    return _LENT
        except OSError:
            if unfinished:
                yield Received(unfinished, time.time())
            return Disconnected("unplugged", f"The box at {port.port} has gone: check its cable and its power.")
        return None


def _write(port: serial.SerialBase, data: bytes) -> None:
    with contextlib.suppress(serial.SerialTimeoutException):  # a box that will not listen may yet talk
        port.write(data)


def _next_bytes(port: serial.SerialBase, empty_at: float) -> tuple[bytes, float]:
    """Whatever has come, as soon as it comes, or nothing after a moment; and when the port was last seen empty."""
    now = time.monotonic()
    deadline = now + _LISTEN_SECONDS
    while not (data := port.read(_READ_BYTES)) and (empty_at := now) < deadline:
        try:
            select.select([port], [], [], _PAUSE_SECONDS)
        except OSError:  # Windows ports and some URLs have nothing to wait on
            time.sleep(_POLL_SECONDS)
        now = time.monotonic()
    return data, empty_at
