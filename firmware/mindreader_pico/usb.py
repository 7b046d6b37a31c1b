"""Carries lines to the host, and its requests to the cabinet.

A write to a full port blocks for a second or more, and a poll promises room for one byte only, so every byte is polled
for. On a suspended bus even that promise is false: MicroPython then calls the port writable, and a write can block for
ever. A bus is suspended after 3 ms with no frame, so a poll is believed only within 2 ms of one.
"""

import select
import sys

from machine import mem32

from mindreader_core.ticks import MS, TICK_MASK

from .timer import ticks_us

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mindreader_core.cabinet import Cabinet

    from .edges import Edges

_MOST_HEARD = 64  # bytes at a time: a flood of input must not hold up play
_FRAME_COUNTER = 0x50110048  # SOF_RD, on both chips. A host that is awake begins a frame every millisecond
_AWAKE = 2 * MS


class Usb:
    def __init__(self, cabinet: "Cabinet", edges: "Edges") -> None:
        self._cabinet = cabinet
        self._edges = edges
        self._readable = select.poll()
        self._readable.register(sys.stdin, select.POLLIN)
        self._writable = select.poll()
        self._writable.register(sys.stdout, select.POLLOUT)
        self._line: bytes | None = None
        self._sent = 0

    def serve(self) -> bool:
        """Sends at most a line, stopping if the port fills or a button moves. True means that there may be more."""
        heard = b""
        while len(heard) < _MOST_HEARD and not self._edges.pending() and _ready(self._readable):
            heard += sys.stdin.buffer.read(1)
        if heard:
            self._cabinet.receive(heard)

        if not (self._line or self._edges.pending()):
            self._line = self._cabinet.next_line()
        return bool(self._line and self._send(self._line))

    def _send(self, line: bytes) -> bool:
        """Goes on with the line for as long as nothing has to wait. True once it is all out."""
        edges, writable, write = self._edges, self._writable, sys.stdout.buffer.write
        began = looked = ticks_us()  # the latest frame that has been seen began no earlier
        frame, awake = mem32[_FRAME_COUNTER], False
        while not edges.pending() and _ready(writable):
            now = ticks_us()
            if (latest := mem32[_FRAME_COUNTER]) != frame:
                frame, began, awake = latest, looked, True
            if (now - began) & TICK_MASK > _AWAKE:
                break
            looked = now
            if awake:
                write(line, self._sent, 1)
                self._sent += 1
                if self._sent == len(line):
                    self._line, self._sent = None, 0
                    return True
        return False


def _ready(poller: select.poll) -> bool:
    for _ in poller.ipoll(0):  # unlike poll, it does not allocate
        return True
    return False
