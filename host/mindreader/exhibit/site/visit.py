"""The browser's way of driving the display. This runs in Pyodide, where the page calls it through `answer`.

Each game, or blind test, is one boot of a virtual box. So its result link is a whole log, two tabs share nothing, and a
game that is left unfinished leaves no trace.
"""

import json
import time
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from mindreader.audit.follower import Follower
from mindreader.audit.results import EXACT_CHECKS
from mindreader.box.virtual import VirtualBox
from mindreader.errors import UserError
from mindreader.exhibit.cards import cards_of
from mindreader.exhibit.display import EDGES, Display, request_for
from mindreader.exhibit.scene import Scene
from mindreader.exhibit.shown_game import ShownGame
from mindreader.logs.games import LoggedGame
from mindreader.logs.result_link import LinkError, read_link, write_link
from mindreader_core.buttons import RIGHT
from mindreader_core.console import FOR_EVER, WAITING
from mindreader_core.records import LINE_END
from mindreader_core.seal import SECRET_BYTES
from mindreader_core.settings import Settings
from mindreader_core.store import Files


@dataclass(frozen=True)
class Choices:
    """What the address holds, as the page has checked it."""

    machine: str
    mode: str
    memory: str = "fresh"
    target: int = Settings.target
    rounds: int = 0
    label: str = ""

    def settings(self) -> Settings:
        one = {"default": self.machine, "opponents": self.machine}
        return Settings(**one, mode=self.mode, memory=self.memory, target=self.target, rounds=self.rounds)


class TextFiles(Files):
    """A box's flash, in a form that a browser can store."""

    def __init__(self, texts: dict[str, str]) -> None:
        self._contents = {name: text.encode() for name, text in texts.items()}

    def texts(self) -> dict[str, str]:
        return {name: data.decode() for name, data in self._contents.items()}


class SiteBox(VirtualBox):
    """It waits for ever, and notes each game's secret, which stands for all its salts in a link."""

    def __init__(self, choices: Choices, files: Files, seed: int | None = None) -> None:
        self.secrets: list[bytes] = []
        super().__init__(choices.settings(), files=files, seed=seed, label=choices.label)
        self.cabinet.console.idle = FOR_EVER

    def _entropy(self, count: int) -> bytes:
        drawn = super()._entropy(count)
        if count == SECRET_BYTES:
            self.secrets.append(drawn)
        return drawn


class Visit:
    """`earlier` has the scores that its game is ranked among."""

    def __init__(self, choices: Choices, files: dict[str, str], earlier: list[list[int]], seed: int | None = None):
        scores = Counter((player, machine) for player, machine in earlier)
        self._files = TextFiles(files)
        self.box = SiteBox(choices, self._files, seed)
        self._follower, self._display = Follower(), Display(self.box.send, lambda game: scores, virtual=self.box)
        self._lines: list[bytes] = []
        self._games: list[LoggedGame] = []
        self._reading = False  # the cards have been up
        self.result: dict[str, object] | None = None

    def scene(self) -> Scene:
        now = time.monotonic()
        while lines := self.box.read():  # the display's answer to one line may bring more
            self._lines += lines
            update = self._follower.feed(b"".join(lines), now)
            self._games += [report.game for report in update.games]
            self._display.follow(update, now)
        if not self.result and (game := _outcome(self._games)):
            link = write_link(self._lines, self.box.secrets)
            self.result = {"link": link, "score": game.score, "counted": game.counted, "files": self._files.texts()}
        scene = self._display.scene(now)
        return replace(scene, wait=replace(scene.wait, still=False))  # nobody else is queueing for it

    def step(self, said: str = "") -> dict[str, object]:
        """Carries out what the page has said, if anything. `left` is how the player has left this visit."""
        console = self.box.cabinet.console
        self.box.keep_time()
        if said in EDGES:
            self.box.edge(*EDGES[said])
        elif said:
            self.box.send(request_for(said))
        if not console.card and (self._reading or console.state == WAITING):
            return {"left": "afresh" if console.state == WAITING else "again"}
        self._reading = bool(console.card)
        return {"scene": self.scene(), "result": self.result}


def _outcome(games: list[LoggedGame]) -> LoggedGame | None:
    """The game that a finished visit is about: in a blind test, the one against the learning machine."""
    if len(games) == 2 and games[1].answer and games[1].answer.machine:
        return games[games[1].answer.reader - 1]
    return games[0] if len(games) == 1 and games[0].finished and not games[0].block else None


class Site:
    """What the page can ask for, a method each."""

    def begin(self, choices: dict[str, Any], files: dict[str, str], earlier: list[list[int]]) -> dict[str, object]:
        try:
            self._visit = Visit(Choices(**choices), files, earlier)
        except UserError:
            return {"refused": "label"}
        self._visit.scene()  # by which the box learns that it has a display
        self._visit.box.press(RIGHT)
        return self._visit.step()

    def step(self, said: str) -> dict[str, object]:
        return self._visit.step(said)

    def replay(self, link: str) -> dict[str, object]:
        """The cards of the game in a link, once the audit has replayed it, and the choices that offer the same."""
        update = Follower().feed(LINE_END.join(read_link(link)), 0)
        if any(finding.check == "known" for finding in update.findings):
            return {"refused": "newer"}
        games, game = [ShownGame(report.game) for report in update.games], _outcome([r.game for r in update.games])
        broken = any(finding.check in (*EXACT_CHECKS, "plausible") for finding in update.findings)
        if broken or not (game and game.rounds and all(shown.game.result for shown in games)):
            return {"refused": "impossible"}
        for shown, report in zip(games, update.games, strict=True):
            shown.report = report
            shown.catch_up()
        cards = cards_of(games, lambda game: Counter())
        length = {"rounds" if game.fixed_length else "target": game.target} if game.target != game.rules.rounds else {}
        choices = {"machine": game.machine, "mode": game.mode, **length}
        return {"cards": cards and replace(cards, earlier=None), "choices": choices}

    def log(self, links: list[str]) -> dict[str, object]:
        return {"log": b"".join(line + LINE_END for link in links for line in read_link(link)).decode()}

    def answer(self, request: str) -> str:
        """From the JSON of a method's name and its arguments, to the JSON of what it gives."""
        name, *arguments = json.loads(request)
        try:
            return json.dumps(getattr(self, name)(*arguments), default=vars)
        except LinkError as error:
            return json.dumps({"refused": error.reason})
