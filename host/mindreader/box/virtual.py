"""A box with no hardware: the firmware's own cabinet, driven by make-believe fingers and a clock of its own.

It has no commutator to read, since a keyboard and a scheduler keep too regular a beat. Its samples are random bytes.
"""

import random
import time
from collections.abc import Iterator
from urllib.parse import quote

from mindreader.errors import UserError
from mindreader_core import VERSION
from mindreader_core.buttons import CENTRE, CONFIRM, HOLD, RELEASE, RIGHT, SPACING
from mindreader_core.cabinet import LAST_ROUND_SHOWN, Cabinet
from mindreader_core.checksum import digest
from mindreader_core.console import CALL, FOR_EVER, MOVE, NEXT, SHOWING, WAITING, centre_confirms
from mindreader_core.machines.base import SAMPLES
from mindreader_core.rules import Rules, rules_of
from mindreader_core.seal import SALT_BYTES, SECRET_BYTES
from mindreader_core.settings import Settings
from mindreader_core.store import Files, Store
from mindreader_core.ticks import MS, SECOND, TICK_MASK

_IDENTITY_FILE = "identity.txt"
_SEEDING = "0.1.0"  # never changed, so that a seed gives the same games in every release
LONGEST_LABEL = 48  # bytes, so that it fits in a line beside the largest memory


def checked_label(label: str) -> str:
    if not label.isprintable() or len(label.encode()) > LONGEST_LABEL:
        raise UserError(
            f"A label is one line of at most {LONGEST_LABEL} plain letters, or half as many others: use a code."
        )
    return label


def tick_until_waiting(cabinet: Cabinet, now: int) -> Iterator[list[int]]:
    """Lets the cabinet do all that it can at this moment, and yields each frame that it shows."""
    frame = cabinet.panel.frame
    more = True
    while more:
        more = cabinet.tick(now)
        frame.changed.clear()
        if frame.due:
            frame.due = False
            yield list(frame.pixels)


class VirtualBox:
    """With a `seed`, the identity and every sample and salt follow from it and the settings. `files` is its flash.

    Each game is logged with the `label`, if there is one.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        seed: int | str | None = None,
        files: Files | None = None,
        label: str = "",
    ) -> None:
        settings = settings or Settings()
        files = files or Files()
        recipe = f"{_SEEDING} {seed} {settings.encode().decode()}"
        self._random = random.SystemRandom() if seed is None else random.Random(recipe)
        self._secrets = self._random if seed is None else random.Random(f"{recipe} secrets")
        self._sealed: tuple[int, ...] = ()  # the latest game and round in which a move was awaited
        self._micros = 0
        self._pressed_at = -SPACING
        self._sample = 0  # of the latest press
        self._wall = time.monotonic()
        self._lines: list[bytes] = []
        self._stopped = False  # by an exception, such as a user's machine may raise
        self.cabinet = Cabinet(self._identity(files, label), settings, Store(files), self._entropy, 0)
        self.cabinet.log.label = quote(checked_label(label), safe="")
        self.pixels = list(self.cabinet.panel.frame.pixels)  # as last shown: the frame itself holds the sealed guess
        self._tick()

    @property
    def state(self) -> str:
        """What the box is waiting for: one of the states in mindreader_core.console."""
        return self.cabinet.console.state

    def side_lit(self) -> int | None:
        """Which guess lamp is lit, as a move. In the ritual, that shows the guess before the log does."""
        parts = self.cabinet.panel.layout.parts
        return next((side for side, part in enumerate(("left", "right")) if self.pixels[parts[part][0]]), None)

    def read(self) -> list[bytes]:
        """The lines logged since the last call, each with its ending, just as a Pico would send them."""
        lines, self._lines = self._lines, []
        return lines

    def send(self, data: bytes) -> None:
        """What a host would write to its port."""
        self.cabinet.receive(data)
        self._tick()

    def wait(self, micros: int) -> None:
        """Let the box's time pass, in no time."""
        while micros > 0:
            step = min(micros, 60 * SECOND if self.state == WAITING else SECOND // 2)
            self._micros += step
            micros -= step
            self._tick()

    def keep_time(self) -> None:
        """Let as much time pass as the wall clock has since the last call. A live box needs this often."""
        before, self._wall = self._wall, time.monotonic()
        self.wait(min(int((self._wall - before) * SECOND), 3600 * SECOND))

    def edge(self, button: int, down: bool, sample: int | None = None) -> None:
        """A button goes down or comes up, now. As on a real box, a press too soon after the last is ignored."""
        sample = self._random.randrange(SAMPLES) if sample is None else sample
        self.cabinet.edge(button, down, self._now, sample)
        if down:
            self._pressed_at, self._sample = self._micros, sample
        self.wait(CONFIRM if down else RELEASE)

    def tap(self, button: int, sample: int | None = None) -> None:
        self.edge(button, True, sample)
        self.edge(button, False)

    def press(self, button: int, sample: int | None = None) -> None:
        """A tap that is never too soon: the box's time moves on first, if it must."""
        self._rest()
        self.tap(button, sample)

    def hold_centre(self) -> None:
        """Keep centre down for long enough to start afresh. In a game, the move that this would make is not made."""
        self._rest()
        self.cabinet.edge(CENTRE, True, self._now, 0)
        self.cabinet.console.buttons.switches[CENTRE].early = self.state in (CALL, MOVE)
        self.wait(CONFIRM)
        self.wait(HOLD)
        self.edge(CENTRE, False, 0)

    def confirm(self, sample: int | None = None) -> None:
        """Go on from a result or a chosen answer, in this box's way. Given a sample, it draws nothing."""
        console = self.cabinet.console
        by_centre = centre_confirms(console.button_count, self._rules, self.cabinet.settings.mode)
        button = CENTRE if by_centre else console.choice - 1 if console.choice else RIGHT
        self._rest()
        self.edge(button, True, sample)
        self.wait(0 if by_centre else HOLD)
        self.edge(button, False, sample)

    def wait_out_result(self) -> None:
        """Wait until the box listens again. In a blind test, go on to its second game, or confirm a chosen answer."""
        while self.state in (SHOWING, NEXT) or self.cabinet.console.choice:
            if self.state == SHOWING:
                self.wait(LAST_ROUND_SHOWN)
            else:
                self.confirm(self._sample)  # the last press's, which no round has used

    def make_ready(self) -> None:
        """Do whatever must come before a move counts: leave a result, wake the box, make the call."""
        self.wait_out_result()
        if self.cabinet.console.card:
            self.confirm(self._random.randrange(SAMPLES))
            self._random.randrange(SAMPLES)  # as a press would, so that every seed keeps its games
        elif self.state == WAITING:
            self.press(RIGHT)
        if self.state == CALL:
            self.press(CENTRE)

    def move(self, side: int) -> None:
        """Play one round, in a new game if need be. When a blind test is asking its question, this answers it.

        `side` is a move, not a button: 0 and 1 are left and right, or 0, 1 and 2 are rock, paper and scissors.
        """
        self.make_ready()
        self.press(self._rules.buttons[side])
        if self.cabinet.console.choice:
            self.confirm(self._sample)

    def finish(self) -> None:
        """Walk away: a game in progress is abandoned, and the box is left waiting."""
        while self.state != WAITING and not self._stopped:
            if self.cabinet.console.idle == FOR_EVER:
                self.hold_centre()
            self.wait(SECOND)

    @property
    def _now(self) -> int:
        return self._micros & TICK_MASK

    @property
    def _rules(self) -> Rules:
        return rules_of(self.cabinet.opponent)

    def _rest(self) -> None:
        self._micros = max(self._micros, self._pressed_at + SPACING + MS)

    def _tick(self) -> None:
        try:
            for pixels in tick_until_waiting(self.cabinet, self._now):
                self.pixels = pixels
        except BaseException:
            self._stopped = True
            raise
        finally:
            self._lines.extend(iter(self.cabinet.next_line, None))
        game = self.cabinet.game
        if game and self.state == MOVE and self._sealed != (game.number, game.rounds):
            self._sealed = (game.number, game.rounds)
            self._random.randbytes(SALT_BYTES)  # as release 0.1.0 did for each salt, so that its seeds' games stay

    def _entropy(self, count: int) -> bytes:
        return (self._secrets if count == SECRET_BYTES else self._random).randbytes(count)

    def _identity(self, files: Files, label: str) -> str:
        secret = files.read(_IDENTITY_FILE)
        if not secret:
            # Another release or label logs the same games in other words, so it must not claim to be the same box.
            secret = digest(self._random.randbytes(16) + (VERSION + label).encode(errors="replace"), 16).encode()
            files.write(_IDENTITY_FILE, secret)
        return "virtual-" + digest(secret, 8)
