"""From the edges of bouncing, glitching, held and stuck contacts to presses.

Edges carry the time at which they happened, so it does not matter how late they are handed over.
A press counts only if it began while its button was listened for. Any other is ignored, never queued.
"""

from .ticks import MS, SECOND, elapsed

LEFT = 0  # these two are also the moves
RIGHT = 1
CENTRE = 2
SERVICE = 3
BUTTON_NAMES = ("left", "right", "centre", "service")

CONFIRM = 1500  # closed for this long without a break is a press; a glitch is under 1 ms
RELEASE = 15 * MS  # open for this long without a break is a release; a bounce is shorter
SPACING = 170 * MS  # between presses, so that no lamp flashes more than three times a second
HOLD = 1500 * MS  # a button that is kept down for this long is held
STUCK = 10 * SECOND
_LONGEST_BOUNCE = 30 * MS  # a contact that has not settled by then was noise
_JITTER = 1 * MS


class Press:
    """`sample` is the commutator at first contact. If IRQs were masked then, it is None until the next clean edge."""

    def __init__(self, button: int, at: int, sample: int | None) -> None:
        self.button = button
        self.at = at
        self.sample = sample


class _Switch:
    def __init__(self) -> None:
        self.closed = False  # the contact as it is now
        self.changed_at = 0
        self.settled = True
        self.down = False  # the button, with the bounce taken out
        self.held = False
        self.stuck = False
        self.contact: Press | None = None  # a press in the making
        self.early = False  # it began before it was listened for


class Buttons:
    def __init__(self) -> None:
        self.switches = [_Switch() for _ in BUTTON_NAMES]
        self.stuck_changed = False
        self.wrong = False  # since `listen`, a button was pressed that was not listened for
        self.centre_held = False  # since `listen`, a press of centre became a hold
        self._wanted: tuple[int, ...] = ()
        self._pending: Press | None = None
        self._taken: Press | None = None
        self._taken_at: int | None = None  # None once it is long ago, since ticks wrap

    def listen(self, wanted: tuple[int, ...]) -> None:
        """From now on these buttons count. Whatever was pressed before now does not."""
        self._wanted = wanted
        self._pending = None
        self.wrong = self.centre_held = False
        for switch in self.switches:
            switch.early = True

    def edge(self, button: int, closed: bool, at: int, sample: int | None) -> None:
        """`sample` is None for an edge that came while IRQs were masked, and so has a late time."""
        if sample is not None:
            self.settle(at)
        switch = self.switches[button]
        contact = switch.contact
        if not switch.down and (contact is None or elapsed(at, contact.at) > _LONGEST_BOUNCE):
            contact = switch.contact = Press(button, at, sample)
            switch.early = False
        for press in (contact, self._pending, self._taken):
            if press and press.sample is None:
                press.sample = sample
        switch.closed = closed
        switch.changed_at = at
        switch.settled = False

    def settle(self, now: int) -> None:
        for switch in self.switches:
            if not switch.settled:
                if elapsed(now, switch.changed_at) >= (CONFIRM if switch.closed else RELEASE):
                    self._accept(switch)
            elif switch.down and not switch.stuck:
                down_for = elapsed(now, switch.changed_at)
                if down_for >= HOLD and not switch.held:
                    switch.held = True
                    self.centre_held |= switch is self.switches[CENTRE]
                if down_for >= STUCK:
                    switch.stuck = self.stuck_changed = True
        if self._taken_at is not None and elapsed(now, self._taken_at) > SECOND:
            self._taken_at = None

    def take(self, now: int) -> Press | None:
        """The next press. One that bounced less than the last waits a moment, to keep the rounds apart too."""
        press = self._pending
        if press is None or (self._taken_at is not None and elapsed(now, self._taken_at) < SPACING):
            return None
        self._pending, self._taken, self._taken_at = None, press, now
        return press

    def imminent(self) -> bool:
        """Whether a press may be ready within a moment, with no further edge."""
        for switch in self.switches:
            if switch.contact and switch.closed:
                return True
        return self._pending is not None and self._taken_at is not None

    def stuck(self) -> list[str]:
        return [name for name, switch in zip(BUTTON_NAMES, self.switches) if switch.stuck]

    def _accept(self, switch: _Switch) -> None:
        press, switch.contact = switch.contact, None
        switch.settled = True
        switch.down = switch.closed
        if switch.stuck and not switch.down:
            switch.stuck, self.stuck_changed = False, True
        if not (press and switch.down):
            return
        switch.held = False
        if switch.early:
            return
        if press.button not in self._wanted:
            self.wrong |= press.button != SERVICE
            return
        last = self._taken if self._taken_at is not None else None
        if last and elapsed(switch.changed_at, last.at) < SPACING - _JITTER:
            return
        if self._pending is None:  # of two at once, the first counts
            self._pending = press
