"""The glass box: Shannon's eight cells, and the lesson in beating them."""

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from mindreader.players.advice import advise
from mindreader_core.machines.shannon import EMPTY, REPEATED, SAME, SITUATIONS, Shannon

_WHY = {
    "begin": "it needs two rounds before it can use a cell.",
    "fill": "the marked cell is empty.",
    "teach": "the marked cell has seen a {habit} only once.",
    "betray": "the marked cell has seen a {habit} twice running.",
}
_SIDES = ("left", "right")
_WORDS = {"W": "won", "L": "lost", "S": "stayed", "D": "switched"}


def cells_and_lesson(machine: Shannon, awaited: bool) -> list[RenderableType]:
    cells = Table.grid(padding=(0, 1))
    cells.add_column()
    for situation in range(len(SITUATIONS)):
        cells.add_column(justify="center", style="reverse" if awaited and situation == machine.situation else "")
    for label, letter in (("Player", 0), ("", 1), ("and", 2)):
        cells.add_row(label, *(_WORDS[name[letter]] for name in SITUATIONS))
    cells.add_row("Next:", *(_habit(cell) for cell in machine.cells))
    cells.add_row("", *("twice" if cell & REPEATED else "" if cell == EMPTY else "once" for cell in machine.cells))
    cells.add_row("", *("^ now" if awaited and at == machine.situation else "" for at in range(len(SITUATIONS))))
    return [cells, Text(lesson(machine) if awaited else "\n", justify="center")]


def lesson(machine: Shannon) -> str:
    """What the machine will choose, why, and what to press."""
    step, side = advise(machine)
    if side is None or machine.situation is None:
        return f"It will toss a coin: {_WHY[step]}\nPress either."
    habit = _habit(machine.cells[machine.situation])
    why = _WHY[step].format(habit=habit)
    if step == "teach":
        return f"It will toss a coin: {why}\nPress {_SIDES[side]}, to {habit} again and teach it a habit."
    return f"It will choose {_SIDES[1 - side]}: {why}\nPress {_SIDES[side]}, to fool it."


def _habit(cell: int) -> str:
    return "-" if cell == EMPTY else "stay" if cell & SAME else "switch"
