"""A cabinet driven as the Pico drives it, a millisecond at a time, keeping every frame and record."""

import random

from mindreader.box.virtual import tick_until_waiting
from mindreader_core.cabinet import Cabinet
from mindreader_core.settings import Settings
from mindreader_core.store import Files, Store
from mindreader_core.ticks import MS, TICK_MASK
from testkit.records import decode


class Workbench:
    def __init__(self, files=None, start=0, store=None, **settings):
        self.files = files or Files()
        self.us = start
        self.frames = []  # (microseconds, pixels)
        self.pulses = []  # (microseconds, the contestant whose output is high, or None), at each change
        self._records = []
        self.reading = True
        store = store or Store(self.files)
        self.cabinet = Cabinet("bench", Settings(**settings), store, random.Random(1).randbytes, self._now)
        self._tick()

    @property
    def state(self):
        return self.cabinet.console.state

    @property
    def _now(self):
        return self.us & TICK_MASK

    def run(self, ms, step_ms=1):
        end = self.us + round(ms * MS)
        while self.us < end:
            self.us = min(end, self.us + step_ms * MS)
            self._tick()

    def idle(self, seconds):
        self.run(seconds * 1000, step_ms=50)

    def edge(self, button, closed, clean=True):
        self.cabinet.edge(button, closed, self._now, self.us & 0xFF if clean else None)

    def chatter(self, button, closed, gaps_ms):
        """Brings the contact to `closed`, bouncing at these gaps, of which there is an even number."""
        self.edge(button, closed)
        for number, gap in enumerate(gaps_ms):
            self.run(gap)
            self.edge(button, closed == bool(number % 2))

    def press(self, *buttons, hold_ms=20, period_ms=200.037):
        for button in buttons:
            self.edge(button, True)
            self.run(hold_ms, step_ms=2)
            self.edge(button, False)
            self.run(period_ms - hold_ms, step_ms=10)

    def play_out(self, rng=None):
        rng = rng or random.Random(2)
        while self.cabinet.game.winner is None:
            self.press(rng.getrandbits(1))

    def records(self, kind=None):
        return [record for record in self._records if kind in (None, record.kind)]

    def fields(self, kind):
        return [record.fields for record in self.records(kind)]

    def moves(self):
        return "".join(fields["player"] for fields in self.fields("open"))

    def lit(self, part, pixels=None):
        """The places in this part that are lit."""
        pixels = pixels or self.frames[-1][1]
        return [place for place, index in enumerate(self.cabinet.panel.layout.parts[part]) if pixels[index]]

    def _tick(self):
        self.frames += [(self.us, pixels) for pixels in tick_until_waiting(self.cabinet, self._now)]
        pulsing = self.cabinet.console.pulsing
        if pulsing != (self.pulses[-1][1] if self.pulses else None):
            self.pulses.append((self.us, pulsing))
        while self.reading and (line := self.cabinet.log.next_line()):
            self._records.append(decode(line.rstrip()))
