"""What the box keeps through a power cut: a file each, so that damage to one spares the others.

A file that cannot be read is copied aside, reported in `problems` and started afresh. Neither that nor a failed write
stops play. Apart from the settings, which are JSON, a file is one checksummed line that opens with its format.
"""

import binascii

from .checksum import parse_fields, protect, verify
from .machines import create, load
from .machines.base import Machine
from .records import as_value
from .settings import Settings
from .settings_file import decode_settings
from .tally import Tally

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    T = TypeVar("T")

DATA_FOLDER = "/data"  # on the Pico
SETTINGS_FILE = "settings.json"
TALLY_FILE = "tally.txt"
BOOTS_FILE = "boots.txt"
STOP_FILE = "stop.txt"
JOURNAL_FOLDER = "journal"
SET_ASIDE = ".damaged"


class SegmentFiles:
    """Where a journal keeps its segments, by number. Any method may raise OSError."""

    def names(self) -> list[str]:
        """Of all that is in the folder."""
        raise NotImplementedError

    def numbers(self) -> list[int]:
        """Those that exist, in order."""
        return sorted(int(name) for name in self.names() if name.isdigit() and name[0] in "123456789")

    def size(self, number: int) -> int:
        """Zero if it does not exist."""
        raise NotImplementedError

    def read(self, number: int, offset: int, count: int) -> bytes:
        raise NotImplementedError

    def append(self, number: int, data: bytes) -> None:
        raise NotImplementedError

    def remove(self, number: int) -> None:
        raise NotImplementedError

    def room(self) -> int:
        """How many bytes are free."""
        raise NotImplementedError


class Files:
    """Where a store keeps its files. These live in RAM; a subclass puts them in flash or on a disk."""

    def __init__(self) -> None:
        self._contents: dict[str, bytes] = {}

    def read(self, name: str) -> bytes | None:
        return self._contents.get(name)

    def write(self, name: str, data: bytes) -> None:
        """Must leave the old content or the new, whenever it is interrupted."""
        self._contents[name] = data

    def remove(self, name: str) -> None:
        self._contents.pop(name, None)

    def segments(self) -> SegmentFiles | None:
        """Where the journal goes. Files in RAM have none."""
        return None


class Memory:
    """What a machine carries between games, and the game, as `boot:number`, that it was left by."""

    def __init__(self, data: bytes = b"", follows: str = "") -> None:
        self.data = data
        self.follows = follows


def memory_file(machine: str) -> str:
    return f"memory-{machine}.txt"


def encode_tally(tally: Tally) -> bytes:
    return protect(f"tally1 rounds={tally.encode()}") + b"\n"


def decode_tally(data: bytes) -> Tally:
    return Tally.decode(_fields(data, "tally1")["rounds"])


def _fields(data: bytes, expected_format: str) -> dict[str, str]:
    words = verify(data.strip()).split(" ")
    if words[0] != expected_format:
        raise ValueError(f"its format is {words[0]}, not {expected_format}")
    return parse_fields(words[1:])


class Store:
    def __init__(self, files: Files) -> None:
        self._files = files
        self.segments = files.segments()
        self.problems: list[tuple[str, str, str]] = []  # what went wrong, with which file, and why

    def load_settings(self) -> Settings:
        """Any that is not accepted takes its default, and joins the `problems`. The file is left as it is."""
        settings, refused = self._load(SETTINGS_FILE, decode_settings) or (Settings(), [])
        self.problems += [("setting", name, why) for name, why in refused]
        return settings

    def count_boot(self) -> int:
        boots = (self._load(BOOTS_FILE, lambda data: int(_fields(data, "boots1")["count"])) or 0) + 1
        self._save(BOOTS_FILE, protect(f"boots1 count={boots}") + b"\n")
        return boots

    def note_stop(self, reason: str, subject: str = "", detail: str = "") -> None:
        """Say why the firmware is stopping, for the next boot to log."""
        line = protect(f"stop1 reason={reason} subject={as_value(subject)} detail={as_value(detail)}")
        self._save(STOP_FILE, line + b"\n")

    def take_stop(self) -> str | None:
        """The reason that was noted, once. If the host did not ask for the stop, it joins the `problems`."""

        def decode(data: bytes) -> tuple[str, str, str]:
            self._files.remove(STOP_FILE)
            fields = _fields(data, "stop1")
            return fields["reason"], fields["subject"], fields["detail"]

        stop = self._load(STOP_FILE, decode)
        if stop and stop[0] != "host":
            self.problems.append(stop)
        return stop[0] if stop else None

    def load_tally(self) -> Tally:
        return self._load(TALLY_FILE, decode_tally) or Tally()

    def save_tally(self, tally: Tally) -> None:
        self._save(TALLY_FILE, encode_tally(tally))

    def recall(self, name: str) -> tuple[Machine, Memory]:
        """The named machine as its last game left it, and the memory that it starts from. Newer rules take it up."""

        def decode(data: bytes) -> tuple[Machine, Memory]:
            fields = _fields(data, "memory1")
            memory = Memory(binascii.unhexlify(fields["memory"]), fields["follows"])
            if not 1 <= int(fields["rules"]) <= load(name).version:
                raise ValueError(f"{name} has no rules of version {fields['rules']}")
            return create(name, memory=memory.data), memory

        return self._load(memory_file(name), decode) or (create(name), Memory())

    def remember(self, machine: Machine, follows: str) -> None:
        memory = binascii.hexlify(machine.memory()).decode()
        line = protect(f"memory1 rules={machine.version} follows={follows} memory={memory}")
        self._save(memory_file(machine.name), line + b"\n")

    def _load(self, name: str, decode: "Callable[[bytes], T]") -> "T | None":
        data = None
        try:
            data = self._files.read(name)
            return None if data is None else decode(data)
        except (OSError, ValueError, KeyError, RuntimeError, MemoryError) as error:  # the last two: an absurd file
            self.problems.append(("damaged", name, str(error)))
            if data and self._files.read(name + SET_ASIDE) != data:
                self._save(name + SET_ASIDE, data)
            return None

    def _save(self, name: str, data: bytes) -> None:
        try:
            self._files.write(name, data)
        except OSError as error:
            self.problems.append(("unsaved", name, str(error)))
