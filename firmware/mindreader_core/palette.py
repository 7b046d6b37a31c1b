"""The lamps' colours, as 0xRRGGBB. A plain LED has none, so its three bytes say how it shines instead."""

from .frame import FULL
from .ticks import MS

FAINT = FULL // 4

# A plain LED's bytes. Each is a brightness, and only one is ever set.
STEADY = 0x0000FF
FLASHING = 0x00FF00
BLINKING = 0xFF0000
BEAT = 250 * MS  # it flashes for one beat in two, and blinks for two in four


class Palette:
    balls = (0x002858, 0x602000)  # blue for the player and amber for the machine, each in its own column
    taken_by: tuple[int, ...] = (0x0050B0, 0xA06000)  # the same, for the your-move lamp
    guess = 0x907040
    ready = 0x00E030
    warning = 0xFF0000
    white = 0x505050
    same = 0x00A040
    different = 0x7000A0


class PlainPalette(Palette):
    balls = (STEADY, STEADY)
    taken_by = (STEADY, BLINKING, STEADY // 4)  # for who leads, or has won; the last is for neither
    guess = ready = white = STEADY
    warning = FLASHING


PIXELS = Palette()
PLAIN = PlainPalette()


def plain_level(colour: int, beats: int) -> int:
    """A plain LED's brightness, 0 to 255, so many beats after its frame. Each begins lit, so a press never flashes."""
    return colour & STEADY | (0 if beats & 1 else colour >> 8 & 0xFF) | (0 if beats & 2 else colour >> 16)
