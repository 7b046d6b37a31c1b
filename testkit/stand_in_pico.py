"""A board whose MicroPython the tests lack, or that need not be emulated: a raw REPL on a pseudo-terminal.

Real mpremote talks to it. What it is sent runs on CPython, against a folder and a `machine` that only takes notes. Its
main.py is a virtual box.
"""

import builtins
import contextlib
import os
import select
import threading
import tty
from types import SimpleNamespace

from mindreader.box.disk import FolderFiles
from mindreader.box.virtual import VirtualBox
from mindreader_core.records import REPLAY_REQUEST
from mindreader_core.store import Store

_RAW_PROMPT = b"raw REPL; CTRL-B to exit\r\n>"


class StandInPico:
    def __init__(self, folder, board="Raspberry Pi Pico with RP2040", release=(1, 28, 0), bytecode=6):
        self.flash, self.port = folder / "flash", folder / "ttyACM0"
        self.flash.mkdir()
        self.registers = {}  # all that were written
        self.opened = []  # every path
        self.full = False
        self.box = None  # while main.py runs
        self._implementation = SimpleNamespace(_machine=board, version=(*release, ""), _mpy=0x1300 | bytecode)
        self._names = None  # while the raw REPL runs
        self._turn = threading.Lock()
        self._unplugged = threading.Event()
        self._ours, self._theirs = os.openpty()
        tty.setraw(self._theirs)
        self.port.symlink_to(os.ttyname(self._theirs))
        self._start()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._unplugged.set()
        self._thread.join()
        os.close(self._ours)
        os.close(self._theirs)

    @contextlib.contextmanager
    def playing(self):
        """Gives the virtual box, and then sends what it logged."""
        with self._turn:
            yield self.box
            self._send(b"".join(self.box.read()))

    def _start(self):
        files = FolderFiles(self.flash / "data")
        self._names, self.box = None, VirtualBox(Store(files).load_settings(), files=files)

    def _send(self, data):
        while data:
            data = data[os.write(self._ours, data) :]

    def _bytes(self):
        while not self._unplugged.is_set():
            if select.select([self._ours], [], [], 0.02)[0]:
                yield from (bytes([byte]) for byte in os.read(self._ours, 4096))

    def _serve(self):
        incoming = self._bytes()
        for byte in incoming:
            with self._turn:
                if self.box and byte == b"?":
                    self.box.send(REPLAY_REQUEST)
                    self._send(b"".join(self.box.read()))
                elif byte == b"\x03":
                    self.box = None
                elif not self.box:
                    self._answer(byte, incoming)

    def _answer(self, byte, incoming):
        if byte == b"\x01":
            self._names = self._names or self._fresh_names()
            self._send(_RAW_PROMPT)
        elif byte == b"\x02":
            self._names = None
        elif byte == b"\x04" and self._names:
            self._names = self._fresh_names()
            self._send(b"OK\r\nMPY: soft reboot\r\n" + _RAW_PROMPT)
        elif byte == b"\x04":
            self._start()
        elif byte == b"\x05" and next(incoming) + next(incoming) == b"A\x01":
            self._send(b"R\x01\xff\xff")  # raw paste, with a window that never fills
            self._run(b"".join(iter(lambda: next(incoming, b"\x04"), b"\x04")))

    def _run(self, code):
        self._send(b"\x04")
        failure = ""
        try:
            exec(code, self._names)
        except OSError as error:
            failure = f"OSError: {error.errno}\r\n"
        except Exception as error:
            failure = f"{error!r}\r\n"
        if not self.box:
            self._send(b"\x04" + failure.encode() + b"\x04>")

    def _fresh_names(self):
        def inside(path=""):
            return self.flash / path.lstrip("/")

        def open_(path, mode):
            self.opened.append(path)
            if self.full and "w" in mode:
                raise OSError(28, "")
            return inside(path).open(mode)

        modules = {
            "sys": SimpleNamespace(implementation=self._implementation),
            "time": SimpleNamespace(sleep_ms=lambda ms: None),
            "machine": SimpleNamespace(mem32=self.registers, reset=self._start),
            "os": SimpleNamespace(
                stat=lambda path: inside(path).stat(),
                listdir=lambda: [entry.name for entry in inside().iterdir()],
                ilistdir=lambda path="": [(e.name, e.stat().st_mode & 0xF000) for e in inside(path).iterdir()],
                mkdir=lambda path: inside(path).mkdir(),
                rename=lambda old, new: inside(old).replace(inside(new)),
                remove=lambda path: inside(path).rmdir() if inside(path).is_dir() else inside(path).unlink(),
            ),
        }
        own = {
            "__import__": lambda name, *rest: modules.get(name) or __import__(name, *rest),
            "open": open_,
            "print": lambda *values: self._send(" ".join(map(str, values)).encode() + b"\r\n"),
        }
        return {"__builtins__": vars(builtins) | own}
