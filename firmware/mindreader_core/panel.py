"""What the lamps show: the game's state as pixels, for either layout."""

from .buttons import CENTRE, LEFT, RIGHT
from .frame import FULL, Frame, dimmed
from .layout import LAYOUTS
from .machines import ALL_NAMES
from .machines.base import Machine
from .machines.shannon import EMPTY, REPEATED, SAME, Shannon
from .power import load_budget, load_of
from .rules import CONTESTANTS, DRAW, MACHINE, PLAYER, RPS
from .settings import Settings

_BALLS = (0x002858, 0x602000)  # blue for the player and amber for the machine, each in its own column
_GUESS = 0x907040
_READY = 0x00E030
_WARNING = 0xFF0000
_WHITE = 0x505050
_TAKEN_BY = (0x0050B0, 0xA06000)  # the balls' colours, for the your-move lamp
_CELL_SAME = 0x00A040
_CELL_DIFFERENT = 0x7000A0
_FAINT = FULL // 4
_SIDES = ("left", "right")
_GUESS_LAMPS = {LEFT: ("left",), CENTRE: _SIDES, RIGHT: ("right",)}  # by the move's button
# Which of the five opponent lamps stand for each machine, as bits: one each for the first five, and then several.
_OPPONENT_LAMPS = [1, 2, 4, 8, 16] + [lamps for lamps in range(32) if lamps & lamps - 1]


class Panel:
    def __init__(self, settings: Settings) -> None:
        self.layout = LAYOUTS[settings.layout]
        self._parts = self.layout.parts
        self.frame = Frame(self.layout.size, load_budget(settings.supply_ma, self.layout.size))
        self._columns = [self._parts[name] for name in CONTESTANTS]
        self._height = len(self._columns[PLAYER])
        self._rules = rules = settings.rules
        self._points_a_ball = ((rules.rounds or settings.target) + self._height - 1) // self._height
        self._guess_is_secret = settings.mode != "ritual"
        self.attract_steps = 2 * self._height

        # One level for everything, low enough for the fullest frame, so that lamps do not fade as the columns fill.
        fullest = self._height * (load_of(_BALLS[PLAYER]) + load_of(_BALLS[MACHINE]))
        guess_pixels = len(self._parts["left"]) * max(len(_GUESS_LAMPS[button]) for button in rules.buttons)
        fullest += guess_pixels * load_of(_GUESS) + load_of(_READY) + load_of(_WHITE)
        if settings.mode == "glass":
            fullest += len(self._parts["cells"]) * load_of(_CELL_DIFFERENT)
        self.level = min(FULL, self.frame.budget * FULL // fullest) * settings.brightness // 100
        self._balls = [self._lit(colour) for colour in _BALLS]
        self._taken_by = [self._lit(colour) for colour in _TAKEN_BY]

    def attract(self, step: int) -> None:
        """The columns trade balls, one a step, like a slow seesaw. Paint step 0 first."""
        if step == 0:
            self.frame.fill(self._columns[MACHINE], self._balls[MACHINE])
            return
        turn, height = divmod(step - 1, self._height)
        rising = turn % 2
        self.frame.paint(self._columns[1 - rising][-1 - height], 0)
        self.frame.paint(self._columns[rising][height], self._balls[rising])

    def opponent(self, name: str) -> None:
        """Lights this machine's lamp. Several lamps share one lamp's current."""
        lamps = _OPPONENT_LAMPS[ALL_NAMES.index(name) % len(_OPPONENT_LAMPS)]
        lit = [index for place, index in enumerate(self._parts["opponents"]) if lamps >> place & 1]
        self.frame.fill(self._parts["opponents"], 0)
        for index in lit:
            self.frame.paint(index, self._lit(_WHITE, FULL // len(lit)))

    def your_move(self, lit: bool) -> None:
        self.frame.fill(self._parts["ready"], self._lit(_READY) if lit else 0)

    def guess(self, move: int | None) -> None:
        """Lights the lamp on the side of this move's button, or both for the centre's."""
        lit = () if move is None else _GUESS_LAMPS[self._rules.buttons[move]]
        for part in _SIDES:
            if part not in lit:
                self.frame.fill(self._parts[part], 0)
        for part in lit:
            self.frame.fill(self._parts[part], self._lit(_GUESS))

    def round_taken(self, winner: int | None, score: list[int], rounds: int) -> None:
        """Adds the winner's ball. In rock-paper-scissors the your-move lamp takes their colour, or white for a draw.

        The white is bright and faint by turns, or the same draw twice running would change nothing.
        """
        if winner is None:
            self.frame.fill(self._parts["ready"], self._lit(_WHITE, FULL if rounds % 2 else _FAINT))
            return
        self.point(winner, score[winner])
        if self._rules is RPS:
            self.frame.fill(self._parts["ready"], self._taken_by[winner])

    def point(self, contestant: int, score: int) -> None:
        """Add the ball for this score. Where a pixel stands for several points, each brightens it."""
        ball, share = divmod(score - 1, self._points_a_ball)
        colour = self._balls[contestant]
        if share + 1 < self._points_a_ball:
            colour = self._lit(_BALLS[contestant], FULL * (share + 1) // self._points_a_ball)
        self.frame.paint(self._columns[contestant][ball], colour)

    def ready_again(self) -> None:
        """Invites the next game. The last guess goes out, or it would read as the coming one."""
        self.guess(None)
        self.your_move(True)

    def winner(self, contestant: int) -> None:
        """Dims the loser's column, and after a DRAW neither."""
        self.your_move(False)
        if contestant == DRAW:
            return
        for index in self._columns[1 - contestant]:
            if self.frame.pixels[index]:
                self.frame.paint(index, self._lit(_BALLS[1 - contestant], _FAINT))

    def memory(self, machine: Machine) -> None:
        """After a game, lights what Shannon's machine has learned, as brightly as the current left over allows."""
        if not isinstance(machine, Shannon):
            return
        self.frame.fill(self._parts["cells"], 0)
        colours = [self._cell_colour(cell) for cell in machine.cells]
        spare = self.frame.spare() - load_of(self._lit(_READY))
        level = min(FULL, spare * FULL // (1 + sum(load_of(colour) for colour in colours)))
        for index, colour in zip(self._parts["cells"], colours):
            self.frame.paint(index, colour and _visible(colour, level))

    def warning(self, sealed: bool) -> list[tuple[int, int]]:
        """Turns the your-move lamp red, and takes a `sealed` guess out of the frame. Gives what to `restore` after."""
        parts = ("ready",) + (_SIDES if sealed and self._guess_is_secret else ())
        covered = [(index, self.frame.pixels[index]) for part in parts for index in self._parts[part]]
        for index, _ in covered:
            self.frame.paint(index, 0)
        self.frame.fill(self._parts["ready"], self._lit(_WARNING))
        return covered

    def restore(self, covered: list[tuple[int, int]]) -> None:
        for index, colour in covered:
            self.frame.paint(index, colour)

    def cells(self, machine: Shannon) -> None:
        """Lights the glass box's cells. The one in use is white, and lends its colour to the your-move lamp."""
        for situation, index in enumerate(self._parts["cells"]):
            colour = self._cell_colour(machine.cells[situation])
            if situation == machine.situation:
                self.frame.fill(self._parts["ready"], colour or self._lit(_WHITE))
                self.frame.paint(index, self._lit(_WHITE))
            else:
                self.frame.paint(index, colour)

    def blocks(self, shown: tuple[int, ...]) -> None:
        """Lights a blind test's blocks: left for the first, right for the second. Balls would read as a score."""
        self.frame.clear()
        for block in shown:
            self.frame.fill(self._parts[_SIDES[block - 1]], self._lit(_GUESS))

    def _cell_colour(self, cell: int) -> int:
        """Green for same, violet for different, bright if repeated, and dark if empty."""
        if cell == EMPTY:
            return 0
        return self._lit(_CELL_SAME if cell & SAME else _CELL_DIFFERENT, FULL if cell & REPEATED else _FAINT)

    def _lit(self, colour: int, level: int = FULL) -> int:
        """The colour at this panel's brightness."""
        return _visible(colour, self.level * level >> 8)


def _visible(colour: int, level: int) -> int:
    """The colour at this level, but never so dim as to be dark."""
    level = max(level, 1)
    while not dimmed(colour, level):
        level += 1
    return dimmed(colour, level)
