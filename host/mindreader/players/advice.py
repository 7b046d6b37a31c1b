"""The glass box's lesson: how to beat Shannon's machine three rounds in four, a round at a time."""

from typing import Literal, NamedTuple

from mindreader.players.best_play import best_move
from mindreader_core.machines.shannon import EMPTY, REPEATED, Shannon


class Advice(NamedTuple):
    """The steps: `begin`, before there is a situation; `fill` an empty cell; `teach` a cell by repeating what it
    holds; `betray` one that has seen a repeat. `side` is the side to press, or None if either will do."""

    step: Literal["begin", "fill", "teach", "betray"]
    side: int | None


def advise(machine: Shannon) -> Advice:
    if machine.situation is None:
        return Advice("begin", None)
    cell = machine.cells[machine.situation]
    if cell == EMPTY:
        return Advice("fill", None)
    return Advice("betray" if cell & REPEATED else "teach", best_move(machine))
