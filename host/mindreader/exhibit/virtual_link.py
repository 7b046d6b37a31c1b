"""A virtual box behind the same stream of events as a real one. Any thread may work its buttons, or write to it."""

import contextlib
import queue
import threading
import time
from collections.abc import Callable, Iterator

from mindreader.box.link import Connected, Event, Quiet, Received
from mindreader.box.virtual import VirtualBox

_TICK_SECONDS = 0.05


class VirtualLink:
    def __init__(self, box: VirtualBox) -> None:
        self.box = box
        self._tasks: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._stopped = threading.Event()

    def edge(self, button: int, down: bool) -> None:
        self._tasks.put(lambda: self.box.edge(button, down))

    def send(self, data: bytes) -> None:
        self._tasks.put(lambda: self.box.send(data))

    def stop(self) -> None:
        self._stopped.set()

    def __iter__(self) -> Iterator[Event]:
        yield Connected("the virtual box")
        while not self._stopped.is_set():
            task = None
            with contextlib.suppress(queue.Empty):
                task = self._tasks.get(timeout=_TICK_SECONDS)
            self.box.keep_time()
            if task:
                task()
            yield from self._lines()
            yield Quiet()
        self.box.finish()  # so that a game in progress is ended, counted and remembered
        yield from self._lines()

    def _lines(self) -> Iterator[Received]:
        return (Received(line.rstrip(), time.time()) for line in self.box.read())
