"""A Pico that runs only when told to, on rp2040py 0.3.6 (pinned: this uses private attributes).

The emulator counts cycles at 125 MHz with no cache misses or flash delays, so its times are lower bounds.
"""

from pathlib import Path

from littlefs import UserContext
from rp2040py.boards import BoardSpec
from rp2040py.device.base_device import BaseDevice, ResetCause
from rp2040py.external.ws2812 import Ws2812
from rp2040py.gpio_pin import GPIOPinState
from rp2040py.peripherals import usb as usb_registers
from rp2040py.peripherals.watchdog import TIMER

from mindreader.box.install.boards import FLASH_START
from mindreader.box.install.image import filesystem_with, open_filesystem
from mindreader.box.install.micropython import identify
from mindreader.box.install.uf2 import SECTOR, Uf2
from mindreader.logs.lines import Scanner
from mindreader_core.settings import BUTTON_PINS, Settings

PICO_W_HEAP = 205_440  # bytes, on MicroPython 1.28
TAKEN_BY_1_29 = 11_968  # how much smaller that release made a Pico's heap

_WITHHOLD = "import gc; gc.collect(); withheld = bytearray(max(0, gc.mem_free() + gc.mem_alloc() - {heap}))\n"

# As on the chip, where TinyUSB clears it by writing 1.
usb_registers.SIE_WRITECLEAR_MASK |= usb_registers.SIE_SUSPENDED


def files_in(flash):
    """Each file's content by its path, in the littlefs that fills these bytes."""
    filesystem = open_filesystem(UserContext(buffer=bytearray(flash)), len(flash) // SECTOR)
    filesystem.mount()
    found = {}
    for folder, _, names in filesystem.walk("/"):
        for name in names:
            with filesystem.open(f"{folder}/{name}", "rb") as file:
                found[f"{folder}/{name}".lstrip("/")] = file.read()
    return found


def _hasten(mcu):
    """Makes the emulator twice as quick, with the same cycles but no PIO or DMA: the firmware uses neither."""
    # Cython asks at every memory access whether the method is overridden. It finds these at once, and binds nothing.
    for name in (f"{access}_uint{bits}" for access in ("read", "write") for bits in (8, 16, 32)):
        setattr(mcu, name, getattr(type(mcu), name))

    # Both PIO blocks are looked at after every instruction. Only a reset needs them.
    pios, reset = mcu.pio, mcu.reset

    def reset_with_pios(**options):
        mcu.pio = pios
        reset(**options)
        mcu.pio = ()

    mcu.pio, mcu.reset = (), reset_with_pios


class EmulatedPico:
    """`files` are put in its flash. `heap` cuts its heap to that many bytes, with a boot.py that holds the rest.

    `wiring` is the settings that say what is on its pins.
    """

    def __init__(self, image, files=None, heap=None, wiring=None):
        self.wiring = wiring = wiring or Settings()
        addresses = identify(Uf2.decode(Path(image).read_bytes())).filesystem
        self._filesystem = slice(addresses.start - FLASH_START, addresses.stop - FLASH_START)
        self._device = BaseDevice(board=BoardSpec(image=image))
        self._mcu, self._cdc = self._device.mcu, self._device.cdc
        _hasten(self._mcu)
        self.output = bytearray()
        self._cdc.on_serial_data = self.output.extend

        self.frames = []  # (when it latched, its pixels as 0xRRGGBB), decoded from the wire
        if wiring.pixels_pin is not None:
            self._strip = Ws2812(wiring.pixels_pin, color_order=wiring.colour_order, on_pixels=self._on_frame)
            self._strip.attach(self._mcu)
        for name, number in wiring.pins():
            if name in BUTTON_PINS:
                self.set_pin(number, high=True)

        # The stock USB host answers every read with an empty packet, an IRQ storm that slows bytecode almost fourfold.
        # A real host stays silent, so hold the read until there is data.
        usb = self._mcu.usb_ctrl
        self._held_read = None
        self._serve_read, usb.on_endpoint_read = usb.on_endpoint_read, self._on_read
        self._stalled = False
        self._held_packets = []
        self._dpram_updated, usb.dpram_updated = usb.dpram_updated, self._on_dpram
        self._forget_usb, usb.on_reset = usb.on_reset, self._on_usb_reset

        # A host that is awake begins a frame every millisecond, which rp2040py leaves out.
        self._asleep = False
        self._frame = self._mcu.clock.create_alarm(self._begin_frame)
        self._frame.schedule(1e6)

        if heap:
            files = {**files, "boot.py": _WITHHOLD.format(heap=heap).encode() + files["boot.py"]}
        if files:
            self._mcu.flash[self._filesystem] = filesystem_with(files, len(addresses) // SECTOR)
        self._pause = self._mcu.clock.create_alarm(self._device.simulator.stop)
        self._mcu.core.pc = FLASH_START

    @property
    def ms(self):
        return self._mcu.clock.nanos / 1e6

    @property
    def scratch(self):
        """The watchdog's scratch registers."""
        return self._mcu.watchdog.scratch_data

    def run(self, ms):
        if self._held_read and self._cdc.tx_fifo.item_count:
            held, self._held_read = self._held_read, None
            self._serve_read(*held)
        simulator = self._device.simulator
        self._pause.schedule(ms * 1e6)
        simulator.stopped = False
        while not simulator.stopped:
            simulator._execute_batch()

    def run_until(self, text, limit_ms=3000, start=0):
        """Runs until a whole line with this text has been sent, at or after offset `start`."""
        deadline = self.ms + limit_ms
        while (at := self.output.find(text, start)) < 0 or self.output.find(b"\n", at) < 0:
            assert self.ms < deadline, f"{text!r} not in {bytes(self.output[-900:])!r}"
            self.run(2)

    def run_until_sending_pixels(self):
        while not 0 < len(self._strip._bytes) < 100:
            self.run(0.5)

    def boot(self):
        """Runs until a box that is starting, or soon will, is ready to play."""
        start = len(self.output)
        self.run_until(b" boot ", 8000, start)
        self.run_until(b" status ", start=self.output.rfind(b" boot "))

    def records(self, kind=None):
        records = (line.decode().record for line in Scanner().scan(bytes(self.output)))
        return [record for record in records if kind in (None, record.kind)]

    def fields(self, kind):
        return [record.fields for record in self.records(kind)]

    def room(self):
        """How many more bytes `send` can take without running."""
        return max(0, 256 - self._cdc.tx_fifo.item_count) if self._cdc._initialized else 0

    def send(self, data):
        for byte in data:
            while not self.room():
                self.run(1)
            self._cdc.send_serial_byte(byte)

    def stall_port(self, stalled):
        """Be a host that has the port open and does not read it."""
        self._stalled = stalled
        while not stalled and self._held_packets:
            self._dpram_updated(*self._held_packets.pop(0))

    def suspend(self):
        """The host goes to sleep with the port open, or the cable of a box on its own supply is pulled."""
        self._asleep = True
        self.stall_port(True)
        self.run(3)  # for which the bus must be idle
        self._signal(usb_registers.SIE_SUSPENDED)

    def resume(self):
        self._signal(usb_registers.SIE_RESUME)
        self.run(20)
        self._asleep = False
        self.stall_port(False)

    def set_button(self, button, down):
        self.set_pin(getattr(self.wiring, BUTTON_PINS[button]), high=not down)

    def set_pin(self, number, high):
        self._mcu.gpio[number].set_input_value(high)

    def watch_pulses(self, number):
        """Gives a list that gains (when it rose, how long it was high) for each pulse on this output."""
        pulses, rises = [], []

        def on_change(new, old):
            if new == GPIOPinState.HIGH:
                rises.append(self.ms)
            elif old == GPIOPinState.HIGH:
                pulses.append((rises[-1], self.ms - rises[-1]))

        self._mcu.gpio[number].add_listener(on_change)
        return pulses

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
        self._device.hard_reset(cause=ResetCause.POWER_ON)

    def finish_copying(self):
        """Restarts it as the boot ROM does once a UF2 has been copied on: through the watchdog."""
        self._mcu.watchdog._reason = TIMER
        self._device.hard_reset(cause=ResetCause.WATCHDOG)

    def files(self):
        return files_in(self._mcu.flash[self._filesystem])

    def _signal(self, event):
        self._mcu.usb_ctrl._sie_status |= event
        self._mcu.usb_ctrl._sie_status_updated()

    def _begin_frame(self):
        self._mcu.usb_ctrl._sof_frame_number += not self._asleep
        self._frame.schedule(1e6)

    def _on_frame(self, pixels):
        self.frames.append(
            (self.ms, [int.from_bytes(bytes(pixel[:3])) + 0x010101 * sum(pixel[3:]) for pixel in pixels])
        )

    def _on_read(self, endpoint, size):
        if endpoint == self._cdc._out_endpoint and not self._cdc.tx_fifo.item_count:
            self._held_read = (endpoint, size)
        else:
            self._serve_read(endpoint, size)

    def _on_dpram(self, offset, value):
        in_buffer_control = 0x80 + 8 * self._cdc._in_endpoint
        if self._stalled and offset == in_buffer_control:
            self._held_packets.append((offset, value))
        else:
            self._dpram_updated(offset, value)

    def _on_usb_reset(self):
        self._held_read = None
        self._held_packets.clear()
        self._forget_usb()
