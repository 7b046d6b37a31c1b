"""A Pico or a Pico 2 that runs only when told to. The chip is rp2350js, in a Node.js process: see testkit/emulator.

It counts cycles, at 125 or 150 MHz, with no cache misses or flash delays, so its times are lower bounds.
"""

import json
import subprocess
import weakref
from base64 import b64decode, b64encode
from collections import defaultdict, deque
from pathlib import Path

from mindreader.box.install.boards import FLASH_START
from mindreader.box.install.image import filesystem_with
from mindreader.box.install.micropython import identify
from mindreader.box.install.uf2 import SECTOR, Uf2
from mindreader.logs.lines import Scanner
from mindreader_core.settings import BUTTON_PINS, Settings
from testkit.journals import mounted
from testkit.records import decode
from testkit.tools import emulator

PICO_W_HEAP = 205_440  # bytes, on MicroPython 1.28
TAKEN_BY_1_29 = 11_968  # how much smaller that release made a Pico's heap

_WITHHOLD = "import gc; gc.collect(); withheld = bytearray(max(0, gc.mem_free() + gc.mem_alloc() - {heap}))"

_LATCH_MS = 0.05  # with the wire low for this long, the quickest pixels show what they were sent
_LONGEST_ZERO_MS = 480e-6
_COLOURS = {"R": 0x010000, "G": 0x000100, "B": 0x000001, "W": 0x010101}


def files_in(flash):
    """Each file's content by its path, in the littlefs that fills these bytes."""
    filesystem = mounted(flash)
    found = {}
    for folder, _, names in filesystem.walk("/"):
        for name in names:
            with filesystem.open(f"{folder}/{name}", "rb") as file:
                found[f"{folder}/{name}".lstrip("/")] = file.read()
    return found


class EmulatedPico:
    """The board that `image` is for. `files` are put in its flash. `heap` cuts its heap to that many bytes, with a
    boot.py that holds the rest. `wiring` is the settings that say what is on its pins.
    """

    def __init__(self, image, files=None, heap=None, wiring=None):
        self.wiring = wiring or Settings()
        self.ms = 0.0
        self.output = bytearray()
        self.frames = []  # (when it latched, its pixels as 0xRRGGBB), decoded from the wire
        self._bits = []  # of the frame that is being sent
        self._last_bit_at = 0.0
        self._risen = {}  # when each output that is high went high
        self._watchers = defaultdict(list)
        self._latest = defaultdict(lambda: deque(maxlen=4))  # each output's pulses
        self._room = 0

        uf2 = Uf2.decode(Path(image).read_bytes())
        found = identify(uf2)
        self._filesystem = (found.filesystem.start - FLASH_START, found.filesystem.stop - FLASH_START)
        command = emulator("board.mjs", found.board.chip.name)
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        weakref.finalize(self, _switch_off, self._process)
        self._ask("write_flash", 0, b64encode(uf2.flash()).decode())
        if heap:
            files = dict(files or {})
            files["boot.py"] = _WITHHOLD.format(heap=heap).encode() + b"\n" + files.get("boot.py", b"")
        if files:
            filesystem = filesystem_with(files, len(found.filesystem) // SECTOR)
            self._ask("write_flash", self._filesystem[0], b64encode(filesystem).decode())

    @property
    def scratch(self):
        """The watchdog's scratch registers."""
        return self._ask("scratch")

    def run(self, ms):
        self._ask("run", ms)

    def run_until(self, text, limit_ms=3000, start=0):
        """Runs until a whole line with this text has been sent, at or after offset `start`."""
        deadline = self.ms + limit_ms
        while (at := self.output.find(text, start)) < 0 or self.output.find(b"\n", at) < 0:
            assert self.ms < deadline, f"{text!r} not in {bytes(self.output[-900:])!r}"
            self.run(2)

    def run_until_sending_pixels(self):
        while not 0 < len(self._bits) < 800:
            self.run(0.5)

    def boot(self):
        """Runs until a box that is starting, or soon will, is ready to play."""
        start = len(self.output)
        self.run_until(b" boot ", 20_000, start)
        self.run_until(b" status ", start=self.output.rfind(b" boot "))

    def records(self, kind=None):
        records = (decode(line.text) for line in Scanner().scan(bytes(self.output)))
        return [record for record in records if kind in (None, record.kind)]

    def fields(self, kind):
        return [record.fields for record in self.records(kind)]

    def room(self):
        """How many more bytes `send` can take without running."""
        return self._room

    def send(self, data):
        while data:
            while not self._room:
                self.run(1)
            part, data = data[: self._room], data[self._room :]
            self._ask("send", b64encode(part).decode())

    def stall_port(self, stalled):
        """Be a host that has the port open and does not read it."""
        self._ask("stall", stalled)

    def suspend(self):
        """The host goes to sleep with the port open, or the cable of a box with its own supply is pulled."""
        self._ask("sleep", True)
        self.run(3)  # for which the bus must be idle
        self._ask("signal", "suspended")

    def resume(self):
        self._ask("signal", "resume")
        self.run(20)
        self._ask("sleep", False)

    def set_button(self, button, down):
        self.set_pin(getattr(self.wiring, BUTTON_PINS[button]), high=not down)

    def set_pin(self, number, high):
        self._ask("set_pin", number, bool(high))

    def brightness(self, number):
        """The share of the last millisecond, which is two cycles of an LED's dimmer, for which this output was high."""
        rose = self._risen.get(number, self.ms)
        pulses = [*self._latest[number], (rose, self.ms - rose)]
        return round(sum(max(0, min(width, rose + width - (self.ms - 1))) for rose, width in pulses), 4)

    def watch_pulses(self, number):
        """Gives a list that gains (when it rose, how long it was high) for each pulse on this output."""
        self._watchers[number].append([])
        return self._watchers[number][-1]

    def lit(self, layout, part):
        """The places in this part that the last frame on the wire lit."""
        return [place for place, index in enumerate(layout.parts[part]) if self.frames[-1][1][index]]

    def press(self, button, bounce=(), hold_ms=30, rest_ms=145):
        """`bounce` is the milliseconds between the extra edges, an even number. Gives the time of first contact."""
        contact = self.ms
        for high, pause in ((False, hold_ms), (True, rest_ms)):
            for edge, gap in enumerate((*bounce, pause)):
                self.set_button(button, down=high == bool(edge % 2))
                self.run(gap)
        return contact

    def power_cycle(self):
        self._ask("power_cycle")

    def finish_copying(self):
        """Restarts it as the boot ROM does once a UF2 has been copied on: through the watchdog."""
        self._ask("time_out")

    def files(self):
        return files_in(b64decode(self._ask("read_flash", *self._filesystem)))

    def _ask(self, *request):
        self._process.stdin.write(json.dumps(request).encode() + b"\n")
        self._process.stdin.flush()
        reply = self._process.stdout.readline()
        assert reply, "the emulator stopped: see its standard error"
        answer, nanos, sent, edges, self._room = json.loads(reply)
        self.ms = nanos / 1e6
        self.output += b64decode(sent)
        for number, high, at in zip(edges[::3], edges[1::3], edges[2::3], strict=True):
            if high:
                self._risen[number] = at / 1e6
            else:
                rose = self._risen.pop(number)
                self._on_pulse(number, rose, at / 1e6 - rose)
        self._latch(self.ms)
        return answer

    def _on_pulse(self, number, rose, width):
        for pulses in (self._latest[number], *self._watchers[number]):
            pulses.append((rose, width))
        if number == self.wiring.pixels_pin:
            self._latch(rose)
            self._bits.append("1" if width > _LONGEST_ZERO_MS else "0")
            self._last_bit_at = rose + width

    def _latch(self, now):
        if not self._bits or now - self._last_bit_at < _LATCH_MS:
            return
        bits, self._bits, order = "".join(self._bits), [], self.wiring.colour_order.upper()
        pixels = [
            sum(int(bits[at + 8 * i : at + 8 * i + 8], 2) * _COLOURS[colour] for i, colour in enumerate(order))
            for at in range(0, len(bits) - 8 * len(order) + 1, 8 * len(order))
        ]
        self.frames.append((self._last_bit_at + _LATCH_MS, pixels))


def _switch_off(process):
    with process:
        process.kill()
