"""Where each lamp sits, for each way of building the lights. The drawings in hardware/ are made from this table."""

# Left and right guess lamps; the player's and the machine's columns, each listed from its first ball;
# the your-move lamp; a lamp for each opponent; and Shannon's eight memory cells, for the glass box.
PARTS = ("left", "right", "player", "machine", "ready", "opponents", "cells")
_LETTERS = "LRPMY"  # the first five, in a grid
_MIRRORED = {"left": "right", "right": "left", "player": "machine", "machine": "player"}

MOST_PIXELS = 100  # more would leave USB no current to light them with
_SHORTEST_FOR_A_SCORE = 13  # two points to a pixel

ROW = "row"
RING = "ring"  # from the top, clockwise
GRID = "grid"  # from the top left, a row at a time
ZIGZAG = "zigzag"  # likewise, with every second row running back

# The eyes are the guess lamps, and a winner's last ball rises between them.
_MATRIX = "LL.YY.RR LLP..MRR PPPPMMMM PPPPMMMM PPPPMMMM PPPPMMMM PPPPMMMM PPPPMMMM"

# A chain lists parts in wiring order, each with its number of pixels: negative for one wired from its far end.
# The memory cells come last, so a build that leaves them out still plays.
LAYOUTS = {
    "cabinet": (ROW, "left7 ready right7 machine25 player-25 opponents5 cells8"),
    "desk": (ROW, "left player5 ready machine-5 right opponents5 cells8"),
    "stick8": (ROW, "left player-2 ready2 machine2 right"),
    "ring12": (RING, "ready right2 machine-3 skip player3 left2"),
    "ring16": (RING, "ready right2 skip machine-4 skip player4 skip left2"),
    "ring24": (RING, "ready skip right3 skip machine-6 skip player6 skip left3 skip"),
    "matrix": (GRID, _MATRIX),
    "matrix-zigzag": (ZIGZAG, _MATRIX),
}
LEDS = "leds"  # plain ones, a pin each
CUSTOM = "custom"  # a chain of the owner's own
LAYOUT_NAMES = (LEDS, "stick8", "ring12", "ring16", "ring24", "matrix", "matrix-zigzag", "desk", "cabinet", CUSTOM)


class Layout:
    """`parts` has the places of each part's lamps in wiring order; a part that it lacks has none.

    Raises ValueError, saying what a chain needs, for one that could not show a game.
    """

    def __init__(self, name: str, shape: str, plan: str, mirrored: bool = False) -> None:
        self.name = name
        self.shape = shape
        self.plan = plan
        self.plain = name == LEDS
        self.size = 0
        self.parts: dict[str, tuple[int, ...]] = dict.fromkeys(PARTS, ())
        if shape in (GRID, ZIGZAG):
            self._read_grid(plan.split())
        else:
            self._read_chain()
        if mirrored:
            self.parts = {part: self.parts[_MIRRORED.get(part, part)] for part in PARTS}
        # Short columns could not tell close scores apart, so they show the lead. The desk's, by long use, do not.
        self.shows_lead = len(self.parts["player"]) < _SHORTEST_FOR_A_SCORE and name != "desk"

    def runs(self) -> list[tuple[str, int]]:
        """A chain's parts in wiring order, each with its signed count."""
        runs = []
        for word in self.plan.split():
            part = word.rstrip("-0123456789")
            count = word[len(part) :] or "1"
            if part not in PARTS + ("skip",) or not count[count[0] == "-" :].isdigit() or len(count) > 4:
                raise ValueError(f"has {word}, and must list " + ", ".join(PARTS) + " or skip, as in player5")
            runs.append((part, int(count)))
        return runs

    def _read_chain(self) -> None:
        parts = self.parts
        for part, count in self.runs():
            start, self.size = self.size, self.size + abs(count)
            if self.size > MOST_PIXELS:
                raise ValueError(f"may have {MOST_PIXELS} pixels at most")
            if part in parts:
                parts[part] += tuple(range(start, self.size) if count > 0 else range(self.size - 1, start - 1, -1))
        left, right, player, machine, ready, opponents, cells = (len(parts[part]) for part in PARTS)
        if not (left == right > 0 and ready and player == machine and (player or self.plain)):
            raise ValueError("needs ready, left and right of one size, and player and machine of one size")
        if opponents not in (0, 5) or cells not in (0, 8):
            raise ValueError("needs opponents5 and cells8, if it has those parts")

    def _read_grid(self, rows: list[str]) -> None:
        """Columns fill from the bottom, and each of their rows from the edge."""
        side = len(rows)
        self.size = side * side
        for y in range(side - 1, -1, -1):
            for step in range(side):
                x = side - 1 - step // 2 if step % 2 else step // 2
                if rows[y][x] in _LETTERS:
                    along = side - 1 - x if self.shape == ZIGZAG and y % 2 else x
                    self.parts[PARTS[_LETTERS.index(rows[y][x])]] += (y * side + along,)


def make_layout(name: str, chain: tuple[str, ...] = (), leds: int = 3, mirrored: bool = False) -> Layout:
    """Plain LEDs stand in a row: the guess lamps at its ends, one or two in the middle, and the columns between."""
    if name == LEDS:
        column = (leds - 3) // 2
        return Layout(name, ROW, f"left player{-column} ready{2 - leds % 2} machine{column} right", mirrored)
    shape, plan = (ROW, " ".join(chain)) if name == CUSTOM else LAYOUTS[name]
    return Layout(name, shape, plan, mirrored)


CABINET = make_layout("cabinet")
DESK = make_layout("desk")
