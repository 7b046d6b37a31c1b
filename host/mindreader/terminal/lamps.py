"""A box's own lights in characters, in the shape that they are built in, so that a builder can choose a layout."""

from rich.text import Text

from mindreader.box.lamp_places import lamp_places
from mindreader_core.layout import GRID, RING, ZIGZAG, Layout
from mindreader_core.palette import BEAT, plain_level
from mindreader_core.ticks import SECOND

_BRIGHT = 64  # the least channel that is drawn as a full lamp: shape as well as colour tells faint from bright


def draw_lamps(layout: Layout, pixels: list[int], level: int, seconds: float) -> Text:
    """`pixels` are as last shown, at the panel's `level`. Plain LEDs blink by `seconds`, on any clock."""
    places = lamp_places(layout)
    across = 2 if layout.shape in (GRID, ZIGZAG) or max(x for x, _ in places) > 15 else 3
    middle = max(x for x, _ in places) / 2 if layout.shape == RING else 0  # so that a ring's halves round alike
    grid = {}
    for (x, y), colour in zip(places, pixels, strict=True):
        if layout.plain:
            colour = 0x010101 * plain_level(colour, int(seconds * SECOND / BEAT))
        grid[round((x - middle) * across), round((y - middle) * across / 2)] = _lamp(colour, level)
    columns, rows = (range(min(each), max(each) + 1) for each in zip(*grid, strict=True))
    return Text("\n").join(Text("").join(grid.get((x, y), Text(" ")) for x in columns) for y in rows)


def _lamp(colour: int, level: int) -> Text:
    if not colour:
        return Text("·", "bright_black")
    channels = [channel * 256 // level for channel in colour.to_bytes(3)]
    vivid = bytes(channel * 255 // max(channels) for channel in channels).hex()
    return Text("●" if max(channels) >= _BRIGHT else "○", f"#{vivid}")
