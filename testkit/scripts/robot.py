"""A seeded player at a cabinet, for both interpreters. Its clock starts just short of the ticks' wrap."""

from mindreader_core.buttons import CENTRE
from mindreader_core.cabinet import Cabinet
from mindreader_core.console import CALL, MOVE, NEXT, QUESTION, SHOWING, WAITING
from mindreader_core.store import Store
from mindreader_core.ticks import MS, SECOND, TICK_MASK


class Dice:
    def __init__(self, seed):
        self._state = seed

    def roll(self, sides):
        self._state = (self._state * 1103515245 + 12345) & 0x7FFFFFFF
        return (self._state >> 8) % sides

    def draw(self, count):
        return bytes(self.roll(256) for _ in range(count))


class Robot:
    def __init__(self, settings, files, dice, on_line=None):
        self.dice = dice
        self.now = TICK_MASK - SECOND
        self.wraps = 0
        self.on_line = on_line  # with None, nobody reads the port
        self.store = Store(files)
        self.cabinet = Cabinet("robot", settings, self.store, dice.draw, self.now)
        self._side = 0
        self.wait(0)

    def wait(self, micros):
        self.wraps += self.now + micros > TICK_MASK
        self.now = (self.now + micros) & TICK_MASK
        while self.cabinet.tick(self.now):
            pass
        self.cabinet.panel.frame.changed.clear()
        while self.on_line and (line := self.cabinet.log.next_line()):
            self.on_line(line)

    def press(self, button):
        for closed, hold in ((True, 2 * MS), (False, 170 * MS + self.dice.roll(600 * MS))):
            self.cabinet.edge(button, closed, self.now, self.dice.roll(256))
            self.wait(hold)

    def act(self):
        """Does what the box is waiting for. It switches too often, as people do, and now and then walks away."""
        state = self.cabinet.console.state
        if state == SHOWING:
            self.wait(2 * SECOND)
        elif self.dice.roll(400) == 0 or (self.cabinet.console.card and self.dice.roll(4)):
            self.wait(31 * SECOND)
        elif (
            state == CALL
            or (state in (WAITING, NEXT, QUESTION) and self.dice.roll(3))
            or (state == MOVE and CENTRE in self.cabinet.settings.rules.buttons and self.dice.roll(3) == 0)
        ):
            self.press(CENTRE)
        else:
            self._side ^= self.dice.roll(10) < 7
            self.press(self._side)
