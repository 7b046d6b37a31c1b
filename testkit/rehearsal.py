"""The exhibit and a box in one thread, on a clock that the test moves, so that any state is a few presses away."""

import json
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

from mindreader.box.link import Connected, Event, Link, Quiet, Received
from mindreader.box.virtual import VirtualBox
from mindreader.exhibit.broadcast import Broadcast
from mindreader.exhibit.display import EDGES, request_for
from mindreader.exhibit.presenter import Presenter
from mindreader.live.audit import LiveAudit
from mindreader_core.buttons import CENTRE, RIGHT
from mindreader_core.console import CALL, MOVE, NEXT
from mindreader_core.records import REPLAY_REQUEST
from mindreader_core.settings import Settings
from mindreader_core.ticks import SECOND


class Cable(Link):
    def __init__(self, box: VirtualBox) -> None:
        self._box = box

    def send(self, data: bytes) -> None:
        self._box.send(data)


class Rehearsal:
    """Unless it is `virtual`, the exhibit gets only the box's lines, as from a real one. `tamper` may alter them."""

    def __init__(
        self,
        *,
        virtual: bool = False,
        seed: int = 0,
        onward: Broadcast | None = None,
        archive: Path | None = None,
        languages: int = 1,
        **settings: Any,
    ) -> None:
        self.box = VirtualBox(Settings(**settings), seed=seed)
        self.random = Random(seed)
        self.tamper: Callable[[bytes], bytes] = bytes
        self.said: list[str] = []
        self.now = 0.0
        self.sent: list[Any] = []  # every scene, as a browser could have been sent it
        self._archive, self._onward, self._languages = archive, onward, languages
        self._virtual = self.box if virtual else None
        self.start_host()

    @property
    def scene(self) -> Any:
        return self.sent[-1]

    def start_host(self) -> None:
        """A new one, which has missed whatever the box said before."""
        self.live = LiveAudit(self._archive)
        self.presenter = Presenter(Cable(self.box), self.live, self.said.append, self._languages, self._virtual)
        self.connect()

    def connect(self) -> None:
        self.box.read()
        self.handle(Connected("a cable"))
        self.box.send(REPLAY_REQUEST)
        self.wait(0.2)

    def handle(self, event: Event) -> None:
        scene = self.presenter.handle(event, self.now)
        self.sent.append(json.loads(json.dumps(scene, default=vars)))
        if self._onward:
            self._onward.publish(scene=scene)

    def hear(self, message: str) -> None:
        """What a page says."""
        if message in EDGES and self._virtual:
            self.box.edge(*EDGES[message])
        else:
            self.box.send(request_for(message))
        self._carry_lines()

    def wait(self, seconds: float) -> None:
        self._carry_lines()
        while seconds > 0:
            step = min(seconds, 1)
            seconds -= step
            self.box.wait(int(step * SECOND))
            self.now += step
            self._carry_lines()
            self.handle(Quiet())

    def press(self, button: int, sample: int | None = None) -> None:
        self.wait(0.3)
        self.box.press(button, sample)
        self._carry_lines()

    def hold(self, button: int) -> None:
        self.wait(0.3)
        self.box.edge(button, True)
        self.wait(1.6)
        self.box.edge(button, False)
        self._carry_lines()

    def confirm(self) -> "Rehearsal":
        self.wait(0.3)
        self.box.confirm()
        self._carry_lines()
        return self

    def wake(self) -> "Rehearsal":
        """Starts a game, from the invitation or from a result."""
        if self.box.cabinet.console.card:
            return self.confirm()
        self.press(RIGHT)
        return self

    def play(self, rounds: int = 100, switching: float = 0.7) -> "Rehearsal":
        """So many rounds, or to the end of the game, by someone who steps to the next move too often."""
        move, buttons = 0, self.box.cabinet.settings.rules.buttons
        if self.box.state == NEXT:
            self.confirm()
        for _ in range(rounds):
            if self.box.state == CALL:
                self.press(CENTRE)
            if self.box.state != MOVE:
                break
            move += self.random.random() < switching
            self.press(buttons[move % len(buttons)])
        return self

    def finish(self) -> "Rehearsal":
        """Plays the game out, and waits until the box has shown its result."""
        self.play()
        self.wait(2)
        return self

    def _carry_lines(self) -> None:
        while lines := self.box.read():
            for line in lines:
                self.handle(Received(self.tamper(line).rstrip(), self.now))
