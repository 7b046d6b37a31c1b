"""Playing the virtual box, by keys or from a pipe."""

import codecs
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from io import BufferedIOBase

from rich.console import Console
from rich.live import Live

from mindreader.box.virtual import VirtualBox
from mindreader.errors import UserError
from mindreader.terminal.keyboard import END_OF_INPUT, keyboard
from mindreader.terminal.narrator import PlayNarrator
from mindreader.terminal.picture import draw
from mindreader.terminal.plain import draw_plain
from mindreader.text import encoding_of, listed
from mindreader_core.buttons import CENTRE, LEFT, RIGHT
from mindreader_core.console import MOVE, NEXT, QUESTION
from mindreader_core.rules import Rules
from mindreader_core.transfer import transfer_line

_BUTTONS = {"left": LEFT, "right": RIGHT, "down": CENTRE, " ": CENTRE, "c": CENTRE}
_HOME_ROW = {"L": "d", "R": "f"}  # for two fingers of one hand
_ENTER = ("\n", "\r")
_SEAL = "v"
_AFRESH = "n"  # a terminal cannot tell that a key is held
_QUIT = ("q", END_OF_INPUT)
_FRAME_SECONDS = 0.1


class TerminalSession:
    """One player at a box. However it ends, the game in progress is closed, so that its log and memory are whole."""

    def __init__(
        self, box: VirtualBox, log: Callable[[bytes], object], console: Console, narrator: PlayNarrator
    ) -> None:
        self._box = box
        self._log = log
        self._console = console
        self._narrator = narrator

    def play_by_keys(self, own_lamps: bool, plain: bool = False) -> None:
        """It takes the whole screen, and leaves behind only the last result. A `plain` one is of a single game."""
        box, narrator, rules, show_seal = self._box, self._narrator, self._box.cabinet.settings.rules, False
        buttons = _BUTTONS | {key: rules.buttons[move] for key, move in _move_keys(rules).items()}
        box.send(transfer_line(0, "languages 1"))  # as a display does, so that the box keeps each result up
        box.press(LEFT)  # wakes it, so that the very first key is a move
        try:
            live = Live(console=self._console, screen=True, auto_refresh=False, redirect_stdout=False)
            with suppress(KeyboardInterrupt), keyboard() as read_keys, live:
                while True:
                    box.keep_time()
                    self._follow_log()
                    picture = draw_plain(narrator) if plain else draw(box, narrator, show_seal, own_lamps)
                    live.update(picture, refresh=True)
                    for key in read_keys(_FRAME_SECONDS):
                        if key in _QUIT:
                            return
                        if plain and (box.state != MOVE or key not in buttons):
                            continue
                        box.keep_time()  # so that the log has the key's own time, and not the frame's
                        if key in buttons:
                            box.press(buttons[key])
                        elif key in _ENTER and (box.cabinet.console.card or box.state in (NEXT, QUESTION)):
                            box.confirm()
                        elif key == _AFRESH:
                            box.hold_centre()
                        show_seal ^= key == _SEAL
        finally:
            box.finish()
            self._follow_log()
            self._print(filter(None, [*narrator.notices, narrator.headline, *narrator.cards.get("Fair play", [])]))

    def play_moves(self, moves: Iterable[int]) -> None:
        try:
            for move in moves:
                self._box.move(move)
                self._print(self._follow_log())
        finally:
            self._box.finish()
            self._print(self._follow_log())

    def _follow_log(self) -> list[str]:
        lines = self._box.read()
        self._log(b"".join(lines))
        return [text for line in lines for text in self._narrator.follow(line)]

    def _print(self, texts: Iterable[str]) -> None:
        for text in texts:  # a break would spoil a command
            unbroken = text.startswith("  printf") or not self._console.is_terminal
            self._console.print(text, markup=False, soft_wrap=unbroken)


def _move_keys(rules: Rules) -> dict[str, int]:
    return {key: move for move, name in enumerate(rules.moves) for key in name[0].lower() + _HOME_ROW.get(name, "")}


def letters(rules: Rules) -> str:
    return listed([name[0].upper() for name in rules.moves])


def read_moves(stream: BufferedIOBase, rules: Rules) -> Iterator[int]:
    """Each move's letter as it comes, in either case. Spaces, commas and line ends may come between."""
    line, keys = 1, _move_keys(rules)
    head = stream.read1()
    decoder = codecs.getincrementaldecoder(encoding_of(head))(errors="replace")
    while head:
        for char in decoder.decode(head):
            line += char == "\n"
            if (move := keys.get(char.lower())) is not None:
                yield move
            elif not (char.isspace() or char in ",;"):
                raise UserError(f"{char!r} on line {line} of the input is not a move: give only {letters(rules)}.")
        head = stream.read1()
