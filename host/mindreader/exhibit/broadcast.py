"""The latest of each topic, on its way from the thread that follows the box to any number of pages.

Nothing queues: a page that is slow, or has only just come, is sent what is current and no more.
"""

import asyncio
import contextlib
import json
import threading
from collections.abc import AsyncIterator, Callable

PULSE_SECONDS = 2.0  # an empty message, by which a page can tell a quiet server from a dead one


class Broadcast:
    def __init__(self) -> None:
        self._topics: dict[str, str] = {}  # replaced, never changed, so that a reader sees one moment
        self._listeners: set[Callable[[], object]] = set()
        self._lock = threading.Lock()

    def publish(self, **topics: object) -> None:
        """From any thread. Topics that are published together arrive together."""
        with self._lock:
            latest = self._topics | {name: json.dumps(value, default=vars) for name, value in topics.items()}
            if latest != self._topics:
                self._topics = latest
                for wake in self._listeners:
                    wake()

    async def changes(self) -> AsyncIterator[str]:
        """Messages without end, each a JSON object of the topics that have changed."""
        loop, news = asyncio.get_running_loop(), asyncio.Event()

        def wake() -> None:
            loop.call_soon_threadsafe(news.set)

        with self._lock:
            self._listeners.add(wake)
        try:
            sent: dict[str, str] = {}
            while True:
                news.clear()
                before, sent = sent, self._topics
                changed = ",".join(f'"{name}":{value}' for name, value in sent.items() if before.get(name) != value)
                yield f"{{{changed}}}"
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(PULSE_SECONDS):
                        await news.wait()
        finally:
            with self._lock:
                self._listeners.remove(wake)
