"""A frame of pixels that cannot draw more current than its budget.

It is painted out of sight and shown only when `present` is called, so the sealed guess can be loaded before the press.
"""

from .power import load_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

FULL = 256


def dimmed(colour: int, level: int) -> int:
    """A 0xRRGGBB colour at `level` 256ths of its brightness."""
    return (colour >> 16) * level >> 8 << 16 | (colour >> 8 & 0xFF) * level >> 8 << 8 | (colour & 0xFF) * level >> 8


class Frame:
    def __init__(self, size: int, budget: int) -> None:
        self.pixels = [0] * size
        self.budget = budget
        self._load = 0
        # Whoever drives the pixels clears these two.
        self.changed: list[int] = []
        self.due = True

    def paint(self, index: int, colour: int) -> None:
        """A colour that would break the budget is dimmed to what is left of it."""
        before = self.pixels[index]
        if colour == before:
            return
        rest = self._load - load_of(before)
        load = load_of(colour)
        if rest + load > self.budget:
            colour = dimmed(colour, (self.budget - rest) * FULL // load)
            load = load_of(colour)
        self._load = rest + load
        self.pixels[index] = colour
        self.changed.append(index)

    def spare(self) -> int:
        """How much more load the budget allows."""
        return self.budget - self._load

    def fill(self, indices: "Iterable[int]", colour: int) -> None:
        for index in indices:
            self.paint(index, colour)

    def clear(self) -> None:
        self.fill(range(len(self.pixels)), 0)

    def present(self) -> None:
        self.due = True
