"""Playing the virtual box, by keys or from a pipe."""

import codecs
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from io import BufferedIOBase

from rich.console import Console
from rich.live import Live

from mindreader.box.virtual import VirtualBox
from mindreader.errors import UserError
from mindreader.portrait.ranking import Ranking
from mindreader.terminal.keyboard import END_OF_INPUT, keyboard
from mindreader.terminal.narrator import PlayNarrator
from mindreader.terminal.picture import draw
from mindreader.text import encoding_of
from mindreader_core.buttons import CENTRE, LEFT, RIGHT
from mindreader_core.rules import PENNIES, RPS, Rules

_ARROWS = {"left": LEFT, "right": RIGHT, " ": CENTRE}
_MOVE_KEYS = {PENNIES: {"l": 0, "d": 0, "r": 1, "f": 1}, RPS: {"r": 0, "p": 1, "s": 2}}
_OTHER_KEYS = {PENNIES: {**_ARROWS, "c": CENTRE}, RPS: {**_ARROWS, "down": CENTRE}}
LETTERS = {PENNIES: "L and R", RPS: "R, P and S"}
_AFRESH = "n"  # a terminal cannot tell that a key is held
_QUIT = ("q", END_OF_INPUT)
_FRAME_SECONDS = 0.1


class TerminalSession:
    """One player at a box. However it ends, the game in progress is closed, so that its log and memory are whole."""

    def __init__(
        self, box: VirtualBox, log: Callable[[bytes], object], console: Console, ranking: Ranking | None = None
    ) -> None:
        self._box = box
        self._log = log
        self._console = console
        self._commentary = PlayNarrator(ranking)

    def play_by_keys(self) -> None:
        rules = self._box.cabinet.settings.rules
        buttons = _OTHER_KEYS[rules] | {key: rules.buttons[move] for key, move in _MOVE_KEYS[rules].items()}
        self._box.press(LEFT)  # wakes it, so that the very first key is a move
        try:
            live = Live(console=self._console, auto_refresh=False, transient=True, redirect_stdout=False)
            with suppress(KeyboardInterrupt), keyboard() as read_keys, live:
                while True:
                    self._box.keep_time()
                    self._follow_log()
                    live.update(draw(self._box, self._commentary), refresh=True)
                    for key in read_keys(_FRAME_SECONDS):
                        if key in _QUIT:
                            return
                        if key in buttons:
                            self._box.press(buttons[key])
                        elif key == _AFRESH:
                            self._box.hold_centre()
        finally:
            self._leave()

    def play_moves(self, moves: Iterable[int]) -> None:
        try:
            for move in moves:
                self._box.move(move)
                self._follow_log(tell_rounds=True)
        finally:
            self._leave()

    def _leave(self) -> None:
        self._box.finish()
        self._follow_log()

    def _follow_log(self, tell_rounds: bool = False) -> None:
        lines = self._box.read()
        self._log(b"".join(lines))
        for line in lines:
            told = self._commentary.last_round
            paragraph = self._commentary.follow(line)
            if tell_rounds and self._commentary.last_round not in ("", told):
                self._console.out(self._commentary.last_round)
            if paragraph:
                for text in paragraph:  # a break would spoil a command
                    unbroken = text.startswith("  printf") or not self._console.is_terminal
                    self._console.print(text, markup=False, soft_wrap=unbroken)
                self._console.print()


def read_moves(stream: BufferedIOBase, rules: Rules = PENNIES) -> Iterator[int]:
    """Each move's letter as it comes, in either case. Spaces, commas and line ends may come between."""
    line = 1
    head = stream.read1()
    decoder = codecs.getincrementaldecoder(encoding_of(head))(errors="replace")
    while head:
        for char in decoder.decode(head):
            line += char == "\n"
            if (move := _MOVE_KEYS[rules].get(char.lower())) is not None:
                yield move
            elif not (char.isspace() or char in ",;"):
                raise UserError(f"{char!r} on line {line} of the input is not a move: give only {LETTERS[rules]}.")
        head = stream.read1()
