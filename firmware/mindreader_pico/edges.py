"""The commutator: a hard IRQ latches the free-running timer at every button edge.

A polling loop would not do. It reads the timer on its own grid, and its samples come out biased.
"""

from array import array

from machine import Pin

from mindreader_core.buttons import CONFIRM
from mindreader_core.ticks import TICK_MASK

from .timer import ticks_us

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from mindreader_core.cabinet import Cabinet

_LAST_SLOT = 127  # one less than a power of two
_OPEN = 1
_MASKED = 2


class Edges:
    def __init__(self, buttons: list[tuple[int, Pin]]) -> None:
        self.masked = 0
        self._handed_at = 0  # the time of the last edge that was handed over
        self._times = array("i", [0] * (_LAST_SLOT + 1))
        self._details = bytearray(_LAST_SLOT + 1)
        self._head = 0
        self._tail = 0
        self._buttons = buttons
        for button, pin in buttons:
            pin.irq(self._handler(button), Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)

    def while_masked(self, action: "Callable[[], None]") -> None:
        """Run something that masks IRQs. An edge held up by it has a late time, and is no use as a sample."""
        self.masked = _MASKED
        action()
        self.masked = 0

    def pending(self) -> bool:
        return self._head != self._tail

    def hand_over(self, cabinet: "Cabinet") -> None:
        while self._head != self._tail:
            at, details = self._times[self._tail], self._details[self._tail]
            self._tail = (self._tail + 1) & _LAST_SLOT
            self._handed_at = at
            cabinet.edge(details >> 2, not details & _OPEN, at, None if details & _MASKED else at & 0xFF)

    def await_confirmation(self) -> None:
        """Returns when the last edge has stood long enough to be a press, or another comes.

        A turn of the main loop takes a third of a millisecond, and would overshoot that moment.
        """
        while self._head == self._tail and (ticks_us() - self._handed_at) & TICK_MASK < CONFIRM:
            pass

    def reconcile(self, cabinet: "Cabinet") -> None:
        """Catch a level that no edge reported: a button held since power-on, or a storm that overran the ring."""
        for button, pin in self._buttons:
            closed = not pin.value()
            if closed != cabinet.console.buttons.switches[button].closed and not self.pending():
                cabinet.edge(button, closed, ticks_us(), None)

    def _handler(self, button: int) -> "Callable[[Pin], None]":
        # It may not allocate. Nor does it branch: a Ctrl-C is raised at a branch, and would disable the handler.
        def latch(pin: Pin) -> None:
            self._times[self._head] = ticks_us()
            self._details[self._head] = button << 2 | self.masked | pin.value()
            self._head = (self._head + 1) & _LAST_SLOT

        return latch
