"""What the lamps show: the game's state as a frame, for any layout."""

from .buttons import CENTRE, LEFT, RIGHT
from .frame import FULL, Frame, dimmed
from .machines import ALL_NAMES
from .machines.base import Machine
from .machines.shannon import EMPTY, REPEATED, SAME, Shannon
from .palette import FAINT, PIXELS, PLAIN
from .power import load_budget, load_of
from .rules import CONTESTANTS, DRAW, MACHINE, PLAYER, Rules
from .settings import Settings

_SIDES = ("left", "right")
_GUESS_LAMPS = {LEFT: ("left",), CENTRE: _SIDES, RIGHT: ("right",)}  # by the move's button
# Which of the five opponent lamps stand for each machine, as bits: one each for the first five, and then several.
_OPPONENT_LAMPS = [1, 2, 4, 8, 16] + [lamps for lamps in range(32) if lamps & lamps - 1]
# With no such lamps, these three name it while the box waits, by the same kind of bits.
_NAMING_PARTS = ("left", "ready", "right")
_NAMING_LAMPS = (5, 1, 4, 7, 2, 3, 6)
_LEAD_A_BALL = 2


class Panel:
    def __init__(self, settings: Settings) -> None:
        self.layout = layout = settings.lamps
        self.frame = Frame(layout.size, load_budget(settings.supply_ma, layout.size))
        self._settings = settings
        self._parts = layout.parts
        self._palette = PLAIN if layout.plain else PIXELS
        self._columns = [layout.parts[name] for name in CONTESTANTS]
        self._guess_lamps = layout.parts["left"] + layout.parts["right"]
        self._height = len(self._columns[PLAYER])
        self.attract_steps = max(2, 2 * self._height)
        self._opponent = 0
        self.play(settings.rules)

    def play(self, rules: Rules) -> None:
        """Sets up for a new game, at one level for everything, so that lamps do not fade as the columns fill."""
        settings, palette, parts, lead = self._settings, self._palette, self._parts, self.layout.shows_lead
        self._rules, self._leader = rules, DRAW
        # With draws, hardly anyone wins five rounds in six, so a column of 25 has a ball for each point of 30 rounds.
        most = settings.target_at(rules) * (5 if rules.has_draws else 6)
        self._points_a_ball = _LEAD_A_BALL if lead else -(-most // (6 * self._height))

        guess_pixels = len(parts["left"]) * max(len(_GUESS_LAMPS[button]) for button in rules.buttons)
        fullest = self._height * sum(map(load_of, palette.balls)) + guess_pixels * load_of(palette.guess)
        fullest += len(parts["ready"]) * load_of(palette.ready) + load_of(palette.white)
        if settings.mode == "glass":
            fullest += len(parts["cells"]) * load_of(palette.different)
        if self.layout.plain:  # their resistors hold them to a fifth of a pixel's current
            self.frame.budget = fullest = self.layout.size * FULL
        self.level = min(FULL, self.frame.budget * FULL // fullest) * settings.brightness // 100
        self._balls = [self._lit(colour) for colour in palette.balls]
        self._taken_by = [self._lit(colour) for colour in palette.taken_by]
        self._half_balls = [self._lit(colour, FAINT) for colour in palette.balls]
        self._missed = self._lit(palette.guess, FAINT)

    def attract(self, step: int) -> None:
        """The columns trade balls, one a step, like a slow seesaw. Paint step 0 first."""
        if step == 0:
            self.frame.fill(self._columns[MACHINE], self._balls[MACHINE])
            return
        if self._height:
            turn, height = divmod(step - 1, self._height)
            rising = turn % 2
            self.frame.paint(self._columns[1 - rising][-1 - height], 0)
            self.frame.paint(self._columns[rising][height], self._balls[rising])
        if not self._parts["opponents"]:
            lamps = _NAMING_LAMPS[self._opponent % len(_NAMING_LAMPS)] * (step % 2)
            for place, part in enumerate(_NAMING_PARTS):
                self.frame.fill(self._parts[part], self._lit(self._palette.white) * (lamps >> place & 1))

    def opponent(self, name: str) -> None:
        """Lights this machine's lamp. Several lamps share one lamp's current."""
        self._opponent = ALL_NAMES.index(name) if name in ALL_NAMES else len(ALL_NAMES)
        lamps = _OPPONENT_LAMPS[self._opponent % len(_OPPONENT_LAMPS)]
        lit = [index for place, index in enumerate(self._parts["opponents"]) if lamps >> place & 1]
        self.frame.fill(self._parts["opponents"], 0)
        for index in lit:
            self.frame.paint(index, self._lit(self._palette.white, FULL // len(lit)))

    def your_move(self, lit: bool) -> None:
        colour = self._taken_by[self._leader] if self.layout.plain else self._lit(self._palette.ready)
        self.frame.fill(self._parts["ready"], colour if lit else 0)

    def guess(self, move: int | None) -> None:
        """Lights the lamp on the side of this move's button, or both for the centre's."""
        lit = () if move is None else _GUESS_LAMPS[self._rules.buttons[move]]
        for part in _SIDES:
            if part not in lit:
                self.frame.fill(self._parts[part], 0)
        for part in lit:
            self.frame.fill(self._parts[part], self._lit(self._palette.guess))

    def round_taken(self, winner: int | None, score: list[int], rounds: int) -> None:
        """Adds the winner's ball, or moves the lead their way.

        A draw turns the your-move lamp white: bright and faint by turns, or a second would change nothing.
        """
        ready = self._parts["ready"]
        if winner is None:
            self.frame.fill(ready, self._lit(self._palette.white, FULL if rounds % 2 else FAINT))
            return
        if self.layout.shows_lead:
            self._move_lead(winner, score[winner] - score[1 - winner])
        else:
            self.point(winner, score[winner])
        if len(self._rules.moves) > 2:  # where a round may add no ball, the your-move lamp says who took it
            self.frame.fill(ready, self._taken_by[winner])
        elif self.layout.shows_lead and winner == PLAYER:  # and here a guess that missed is faint
            for index in self._guess_lamps:
                if self.frame.pixels[index]:
                    self.frame.paint(index, self._missed)
        if self.layout.plain:
            self.frame.fill(ready, self._taken_by[self._leader])

    def point(self, contestant: int, score: int) -> None:
        """Add the ball for this score. Where a pixel stands for several points, each brightens it."""
        ball, share = divmod(score - 1, self._points_a_ball)
        colour = self._balls[contestant]
        if share + 1 < self._points_a_ball:
            colour = self._lit(self._palette.balls[contestant], FULL * (share + 1) // self._points_a_ball)
        if ball < self._height:
            self.frame.paint(self._columns[contestant][ball], colour)

    def ready_again(self) -> None:
        """Invites the next game. The last guess goes out, or it would read as the coming one."""
        self.your_move(True)
        self.guess(None)

    def winner(self, contestant: int) -> None:
        """Dims the loser's column, and after a DRAW neither. Where only the lead shows, the winner takes over."""
        frame = self.frame
        if self.layout.plain:
            frame.clear()
            for part in _NAMING_PARTS + CONTESTANTS[contestant : contestant + 1]:
                frame.fill(self._parts[part], self._taken_by[contestant])
            return
        self.your_move(False)
        if self.layout.shows_lead:
            for side, column in enumerate(self._columns):
                colours = self._balls if side == contestant else self._half_balls
                frame.fill(column, colours[side if contestant == DRAW else contestant])
        elif contestant != DRAW:
            for index in self._columns[1 - contestant]:
                if frame.pixels[index]:
                    frame.paint(index, self._half_balls[1 - contestant])

    def memory(self, machine: Machine) -> None:
        """After a game, lights what Shannon's machine has learned, as brightly as the current left over allows."""
        if not isinstance(machine, Shannon):
            return
        self.frame.fill(self._parts["cells"], 0)
        colours = [self._cell_colour(cell) for cell in machine.cells]
        spare = self.frame.spare() - len(self._parts["ready"]) * load_of(self._lit(self._palette.ready))
        level = min(FULL, spare * FULL // (1 + sum(load_of(colour) for colour in colours)))
        for index, colour in zip(self._parts["cells"], colours):
            self.frame.paint(index, colour and _visible(colour, level))

    def warning(self, sealed: bool) -> list[tuple[int, int]]:
        """Turns the your-move lamp red, and takes a `sealed` guess out of the frame. Gives what to `restore` after."""
        parts = ("ready",) + (_SIDES if sealed and self._settings.mode != "ritual" else ())
        covered = [(index, self.frame.pixels[index]) for part in parts for index in self._parts[part]]
        for index, _ in covered:
            self.frame.paint(index, 0)
        self.frame.fill(self._parts["ready"], self._lit(self._palette.warning))
        return covered

    def restore(self, covered: list[tuple[int, int]]) -> None:
        for index, colour in covered:
            self.frame.paint(index, colour)

    def cells(self, machine: Shannon) -> None:
        """Lights the glass box's cells. The one in use is white, and lends its colour to the your-move lamp."""
        white = self._lit(self._palette.white)
        for situation, index in enumerate(self._parts["cells"]):
            colour = self._cell_colour(machine.cells[situation])
            if situation == machine.situation:
                self.frame.fill(self._parts["ready"], colour or white)
            self.frame.paint(index, white if situation == machine.situation else colour)

    def blocks(self, shown: tuple[int, ...]) -> None:
        """Lights a blind test's blocks: left for the first, right for the second. Balls would read as a score."""
        self.frame.clear()
        self._leader = DRAW
        for block in shown:
            self.frame.fill(self._parts[_SIDES[block - 1]], self._lit(self._palette.guess))

    def _move_lead(self, winner: int, lead: int) -> None:
        """Paints the one ball that changes as the round's winner comes to this lead, which is negative if behind."""
        self._leader = winner if lead > 0 else 1 - winner if lead else DRAW
        side, ball = (winner, (lead - 1) // _LEAD_A_BALL) if lead > 0 else (1 - winner, -lead // _LEAD_A_BALL)
        if ball < self._height:
            points = abs(lead) - ball * _LEAD_A_BALL
            self.frame.paint(self._columns[side][ball], (0, self._half_balls[side], self._balls[side])[points])

    def _cell_colour(self, cell: int) -> int:
        """Green for same, violet for different, bright if repeated, and dark if empty."""
        if cell == EMPTY:
            return 0
        palette = self._palette
        return self._lit(palette.same if cell & SAME else palette.different, FULL if cell & REPEATED else FAINT)

    def _lit(self, colour: int, level: int = FULL) -> int:
        """The colour at this panel's brightness."""
        return _visible(colour, self.level * level >> 8)


def _visible(colour: int, level: int) -> int:
    """The colour at this level, but never so dim as to be dark."""
    level = max(level, 1)
    while not dimmed(colour, level):
        level += 1
    return dimmed(colour, level)
