"""The box as a player meets it, and the ways in which a game can wait on it.

The cabinet's life is written as generators, so that it reads from top to bottom and yet never blocks. Each `yield`
hands control back to whoever drives the box: AT_ONCE when there is more to do as soon as the frame is out, LATER when
only time or a button will change anything.
"""

from .buttons import CENTRE, Buttons, Press
from .panel import Panel
from .rules import Rules
from .settings import RANGES, Settings
from .ticks import MS, SECOND, TICK_MASK, Clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import TypeAlias, TypeVar

    T = TypeVar("T")
    Steps: TypeAlias = Generator[bool, None, T]

AT_ONCE = True
LATER = False

PULSE = 60 * MS
LEAST_IDLE = RANGES["idle"][0]  # seconds. No game ends sooner after a seal, so none can end to dodge an opening
_WARNING = 10 * SECOND
_LONG_AGO = 400 * SECOND  # a wait is never counted as older than this, since ticks wrap
FOR_EVER = 480 * SECOND  # so one that is allowed this long never ends

# What the box is waiting for.
WAITING = "waiting"  # a player, perhaps with the last result still up
CALL = "call"  # the centre button, in the ritual
MOVE = "move"
NEXT = "next"  # the go-ahead for the second block of a blind test
QUESTION = "question"  # which block of a blind test was reading the player
SHOWING = "showing"  # nothing: presses are ignored

# What the player has done instead, so that a display can answer it.
WRONG = "wrong"  # pressed another button
LEAVING = "leaving"  # held centre, to start afresh


def centre_confirms(buttons: int, rules: Rules, mode: str) -> bool:
    """Whether a press of centre goes on from a result. If there is none, or play uses it, holding a side does."""
    return buttons > 2 and CENTRE not in rules.buttons and mode != "ritual"


class Console:
    """`on_change` is called when there is a new hint or a warning, for a display to show."""

    def __init__(self, settings: Settings, clock: Clock, on_change: "Callable[[], None]" = lambda: None) -> None:
        self.clock = clock
        self.buttons = Buttons()
        self.button_count = len(settings.buttons)
        self.panel = Panel(settings)
        self.state = SHOWING
        self.hint = ""
        self.card = 0  # counts from 1 while a result is up
        self.choice = 0  # the block of a blind test that the player has picked, but not yet confirmed
        self.languages = 0  # how many the display has; 0 until one has made itself known
        self.language = 0
        self.pulsing: int | None = None  # the contestant whose output is high
        self.idle = FOR_EVER if settings.rounds else settings.idle * SECOND
        self._pulsed_at = self._began = 0
        self._on_change = on_change
        self.allow(self.idle)

    def advance(self, now: int) -> None:
        self.clock.advance(now)
        self.buttons.settle(now)
        if self.clock.since(self._began) > _LONG_AGO:
            self._began = (now - _LONG_AGO) & TICK_MASK
        if self.pulsing is not None and self.clock.since(self._pulsed_at) >= PULSE:
            self.pulsing = None

    def pulse(self, contestant: int | None) -> None:
        """Raises this contestant's output for a moment. A draw raises neither, since each may drive a counter."""
        self.pulsing, self._pulsed_at = contestant, self.clock.now

    def allow(self, duration: int) -> None:
        """Gives the player this long, from now."""
        self._began, self._allowed, self.warned = self.clock.now, duration, False

    def remaining(self) -> int:
        return self._allowed - self.clock.since(self._began)

    def warning_due(self) -> bool:
        return not self.warned and self.remaining() <= min(_WARNING, self._allowed // 2)

    def closing(self) -> int:
        """The seconds left, rounded up, once the player has been warned. Otherwise 0."""
        return max(0, -(-self.remaining() // SECOND)) if self.warned and self.state != SHOWING else 0

    def show(self) -> "Steps[None]":
        self.panel.frame.present()
        yield AT_ONCE

    def listen(self, state: str, wanted: tuple[int, ...]) -> "Steps[None]":
        yield AT_ONCE  # edges that came while we worked are handed over now, and so come too early to count
        self.state = state
        self.buttons.listen(wanted)

    def next_press(self, state: str, wanted: tuple[int, ...]) -> "Steps[Press | None]":
        """Waits for one of these buttons. Gives None, after a warning, if the player has left or has held centre."""
        buttons = self.buttons
        yield from self.listen(state, wanted)
        self.allow(self.idle)
        while True:
            if press := buttons.take(self.clock.now):
                self.state, self.hint = SHOWING, ""
                return press
            if self.remaining() <= 0:
                self.state = SHOWING
                return None
            if buttons.centre_held and self.hint != LEAVING:
                self._allowed, self.warned, self.hint = LEAST_IDLE * SECOND, True, LEAVING
                self._on_change()
            elif buttons.wrong and not self.hint:
                self.hint = WRONG
                self._on_change()
            elif self.warning_due() and not buttons.imminent():
                yield from self.warn(wanted)
            yield LATER

    def sample_of(self, press: Press) -> "Steps[int | None]":
        """The press's commutator sample, waiting for a clean edge if it had none."""
        while press.sample is None and self.clock.since(press.at) < self.idle:
            yield LATER
        return press.sample

    def pause(self, duration: int) -> "Steps[None]":
        began = self.clock.now
        while self.clock.since(began) < duration:
            yield LATER

    def warn(self, wanted: tuple[int, ...]) -> "Steps[None]":
        """Shows the warning. A frame masks IRQs, so for those few milliseconds the box is not listening."""
        state, self.state, self.warned = self.state, SHOWING, True
        covered = self.panel.warning(state == MOVE)
        yield from self.show()
        self.panel.restore(covered)
        yield from self.listen(state, wanted)
        self._on_change()
