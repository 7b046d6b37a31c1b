"""From a frame to light: pixels, plain LEDs, or nothing at all."""

from machine import PWM, Pin

from mindreader_core.frame import Frame
from mindreader_core.heap import import_tidily
from mindreader_core.palette import BEAT, plain_level
from mindreader_core.settings import Settings
from mindreader_core.ticks import elapsed

from .timer import ticks_us

_DIMMER_HZ = 2000  # a new brightness waits for the end of a cycle


class Lamps:
    """A box that has none. A frame holds the sealed guess before it is due, so only `send` may change any light."""

    def __init__(self, frame: Frame) -> None:
        self._frame = frame

    def load(self) -> None:
        """Gets ready to send what has changed."""
        self._frame.changed.clear()

    def send(self) -> None:
        self._frame.due = False

    def keep_time(self, now: int) -> None:
        """Call it often. It never masks IRQs."""

    def blank(self) -> None:
        self._frame.clear()
        self.load()
        self.send()


class Pixels(Lamps):
    """Through Adafruit's neopixel library. The type stubs know only MicroPython's module of that name."""

    def __init__(self, frame: Frame, pin: int, order: str) -> None:
        import_tidily("neopixel")
        from neopixel import NeoPixel

        super().__init__(frame)
        self._pixels = NeoPixel(pin, len(frame.pixels), auto_write=False, pixel_order=order)  # type: ignore[call-arg]

    def load(self) -> None:
        """Each pixel costs 0.3 ms, so those that have not changed are left alone."""
        frame = self._frame
        while frame.changed:
            index = frame.changed.pop()
            self._pixels[index] = frame.pixels[index]

    def send(self) -> None:
        """IRQs are masked meanwhile."""
        self._frame.due = False
        self._pixels.show()  # type: ignore[attr-defined]


class Leds(Lamps):
    def __init__(self, frame: Frame, pins: tuple[int, ...]) -> None:
        super().__init__(frame)
        self._dimmers = [PWM(Pin(number), freq=_DIMMER_HZ, duty_u16=0) for number in pins]
        self._shown = [0] * len(pins)
        self._beats, self._beat_at = 0, ticks_us()

    def send(self) -> None:
        self._frame.due = False
        self._shown[:] = self._frame.pixels
        self._beats, self._beat_at = 0, ticks_us()
        self._shine()

    def keep_time(self, now: int) -> None:
        if elapsed(now, self._beat_at) >= BEAT:
            self._beats, self._beat_at = (self._beats + 1) % 4, now
            self._shine()

    def _shine(self) -> None:
        for index in range(len(self._shown)):
            level = plain_level(self._shown[index], self._beats)
            self._dimmers[index].duty_u16(level * (level + 2))  # squared, as the eye needs; 255 is always on


def lamps_of(settings: Settings, frame: Frame) -> Lamps:
    if settings.lamps.plain:
        return Leds(frame, settings.led_pins)
    if settings.pixels_pin is None:
        return Lamps(frame)
    return Pixels(frame, settings.pixels_pin, settings.colour_order.upper())
