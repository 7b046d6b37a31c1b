"""Looking for damage in the background. A logger touches only the archive's last pages, and would never meet it."""

import threading
from contextlib import suppress
from pathlib import Path

from mindreader.archive.connection import has_content
from mindreader.archive.store import Archive, ArchiveError


class Inspector:
    """Starts at once to read every page of the archive, if there is one."""

    def __init__(self, path: Path) -> None:
        self.damage: ArchiveError | None = None
        self._thread: threading.Thread | None = None
        with suppress(ArchiveError, OSError):  # one that will not even open is no secret
            if has_content(path):
                self._archive = Archive(path, timeout=0, create=False)
                self._thread = threading.Thread(target=self._inspect, daemon=True)
                self._thread.start()

    def finish(self, timeout: float) -> None:
        """Waits so many seconds for the answer, then gives up and lets go of the archive."""
        if self._thread:
            self._thread.join(timeout)
            while self._thread.is_alive():
                self._archive.interrupt()
                self._thread.join(0.01)
            self._archive.close()
        self._thread = None

    def _inspect(self) -> None:
        try:
            self._archive.check()
        except ArchiveError as error:
            if error.cause == "damaged":
                self.damage = error
