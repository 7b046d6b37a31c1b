"""An idle box says nothing, so the logger notes that it is still there. That tells a quiet exhibit from a dead one.

The notes are lines of `heard.txt`, beside the archive: the format's version, a box's identity and a Unix time.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from mindreader.folders import data_folder

_NAME = "heard.txt"
_EVERY = 900  # seconds
_NOTE = re.compile(r"^1 (\S+) (\d{10})\r?$", re.MULTILINE)  # so a line that a power cut tore is passed over


class Heartbeat:
    def __init__(self) -> None:
        self._last = ("", 0)

    def note(self, box: str, now: float) -> None:
        """Call it at any time while the box is connected."""
        if self._last != (beat := (box, int(now // _EVERY))):
            self._last = beat
            with suppress(OSError), (data_folder() / _NAME).open("a", encoding="utf-8") as file:  # play comes first
                file.write(f"1 {box} {now:.0f}\n")


def read_heartbeats(archives: Iterable[str] = ()) -> dict[str, list[float]]:
    """By box, from this computer's notes and from any that lie beside these files."""
    times = defaultdict(list)
    for path in {data_folder() / _NAME, *(Path(name).parent / _NAME for name in archives)}:
        if path.is_file():
            for box, time in _NOTE.findall(path.read_text("utf-8", "replace")):
                times[box].append(float(time))
    return times
