"""CircuitPython's way to send pixels, on MicroPython's."""

from machine import bitstream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mindreader_pico.root.digitalio import DigitalInOut

# High and low for a 0, then for a 1. MicroPython's own are outside the current WS2812B datasheet.
_WS2812_NANOSECONDS = (280, 950, 750, 650)


def neopixel_write(output: "DigitalInOut", buffer: bytearray) -> None:
    """Sends the bytes to the pixels. IRQs are masked meanwhile, for about 30 microseconds a pixel."""
    bitstream(output.pin, 0, _WS2812_NANOSECONDS, buffer)
