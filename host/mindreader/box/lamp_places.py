"""Where a layout's lamps lie as a player sees them, for drawing it."""

from math import cos, pi, sin

from mindreader_core.layout import RING, ROW, ZIGZAG, Layout


def lamp_places(layout: Layout) -> list[tuple[float, float]]:
    """For each lamp in wiring order, how far across and down it is. Neighbours are one apart."""
    size = layout.size
    if layout.shape == ROW:
        return [(index, 0) for index in range(size)]
    if layout.shape == RING:
        radius, turns = size / (2 * pi), [2 * pi * index / size for index in range(size)]
        return [(radius * (1 + sin(turn)), radius * (1 - cos(turn))) for turn in turns]
    side = len(layout.plan.split())
    places = [divmod(index, side) for index in range(size)]
    return [(side - 1 - x if layout.shape == ZIGZAG and y % 2 else x, y) for y, x in places]
