"""Putting a live box's lines in order, with no delay while they are.

A host that connects late gets a few stale lines, then a resend that starts further back, then the live ones. So a line
that does not follow the last is held until those before it come, or until it is plain that they will not.
"""

from collections.abc import Iterator
from math import inf

from mindreader.logs.events import Event
from mindreader.logs.lines import Key

_RESEND_SECONDS = 2.0  # with no sign of a resend, after which held lines are given up on
_WINDOW = 1000  # lines: over twice the longest resend
_STANDALONE = ("status", "notice", "lost", "dropped")  # these make sense without what came before


# An event; whether to show it, which is not so if it has been shown before; and whether it is now in its place. A
# standalone event is shown at once, and comes again in its place.
Released = tuple[Event, bool, bool]


class Sequencer:
    def __init__(self) -> None:
        self._window: dict[Key, Event] = {}
        self._shown: set[Key] = set()  # of those
        self._held: dict[Key, Event] = {}
        self._last: Event | None = None
        self._game: list[Event] = []  # the lines of the game in progress
        self._waiting_since = 0.0
        self._request = False

    def contradicts(self, event: Event) -> bool:
        """Whether another line has lately come with this one's key."""
        return event.key in self._window and self._window[event.key].text != event.text

    def take_request(self) -> bool:
        """Whether a gap has opened since the last call."""
        request, self._request = self._request, False
        return request

    def add(self, event: Event, now: float) -> Iterator[Released]:
        last = self._last
        if event.key in self._window:
            self._waiting_since = now  # a resend is under way
            return
        self._window[event.key] = event
        if len(self._window) > _WINDOW:
            oldest = next(iter(self._window))
            if oldest in self._held:
                yield from self._give_up()
            del self._window[oldest]
            self._shown.discard(oldest)
        steps = self._steps(event)
        ahead = 0 < steps < inf
        # A game's start is a safe place to join, unless that would skip lines that a resend may yet bring.
        if steps == 1 or (event.kind in ("boot", "game") and not ahead):
            self._waiting_since = now
            if last and steps == inf:
                yield from self._give_up_on(last.box, last.boot)
            yield from self._release(event)
            return
        if not self._held:
            self._waiting_since, self._request = now, ahead
        self._held[event.key] = event
        if event.kind in _STANDALONE and not ahead:
            self._shown.add(event.key)
            yield event, True, False

    def overdue(self, now: float) -> Iterator[Released]:
        if abs(now - self._waiting_since) >= _RESEND_SECONDS:  # either way, since a host's clock can be set back
            yield from self._give_up()

    def _give_up(self) -> Iterator[Released]:
        while self._held:
            yield from self._give_up_on(*next(iter(self._held))[:2])

    def _give_up_on(self, box: str, boot: str) -> Iterator[Released]:
        for key in sorted(key for key in self._held if key[:2] == (box, boot)):
            event = self._held.pop(key, None)
            if event and self._steps(event) > 0:  # one from further back is only archived
                yield from self._release(event)

    def _release(self, first: Event) -> Iterator[Released]:
        box, boot, sequence = first.key
        if self._steps(first) <= 0:
            # Stale lines began the game, so it is shown afresh after the resend's earlier one.
            self._shown -= {begun.key for begun in self._game if begun.kind not in _STANDALONE}
        while event := self._window.get((box, boot, sequence)):
            jumps = self._steps(event) != 1
            yield event, event.key not in self._shown, True
            self._shown.add(event.key)
            self._last = event
            self._held.pop(event.key, None)
            if jumps or event.kind in ("game", "end"):
                self._game = []
            if event.kind == "game" or (self._game and len(self._game) < _WINDOW):
                self._game.append(event)
            sequence += 1

    def _steps(self, event: Event) -> float:
        """How many lines it is past the last that was released: infinitely many, if it is of another boot."""
        last = self._last
        return event.sequence - last.sequence if last and (event.box, event.boot) == (last.box, last.boot) else inf
