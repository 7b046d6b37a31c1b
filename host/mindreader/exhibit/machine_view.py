"""What each machine keeps inside, as the page draws it. It tells the next forecast, so mind when it is sent."""

from dataclasses import dataclass

from mindreader.players.advice import advise
from mindreader_core.machines.base import Machine, clamp
from mindreader_core.machines.ensemble import Ensemble
from mindreader_core.machines.oracle import Oracle
from mindreader_core.machines.seer import Seer
from mindreader_core.machines.shannon import EMPTY, REPEATED, SAME, SITUATIONS, Shannon
from mindreader_core.records import SIDES

_ORACLE_MOVES = 3  # of its 63 contexts, the eight of this length are shown
_ORACLE_LAMPS = 3


@dataclass(frozen=True)
class Cell:
    situation: str
    holds: str | None
    strength: int


@dataclass(frozen=True)
class Lesson:
    """The glass box: its step and the side to press; what the cell in use `holds`; and the machine's guess, if sure."""

    step: str
    side: str | None
    holds: str | None
    guess: str | None
    cells: list[Cell]
    situation: int | None


def lesson(machine: Machine | None) -> Lesson | None:
    if not (isinstance(machine, Shannon) and (shown := cells(machine))):
        return None
    (step, side), situation = advise(machine), machine.situation
    holds = None if situation is None else shown[situation].holds
    guess = SIDES[machine.guess(0).move] if step == "betray" else None
    return Lesson(step, None if side is None else SIDES[side], holds, guess, shown, situation)


def cells(machine: Machine | None) -> list[Cell] | None:
    if isinstance(machine, Shannon):
        leans = [
            0 if cell == EMPTY else (2 if cell & REPEATED else 1) * (1 if cell & SAME else -1) for cell in machine.cells
        ]
        return [_cell(situation, lean, "different", "same") for situation, lean in zip(SITUATIONS, leans, strict=True)]
    if isinstance(machine, Seer):
        counters = zip(SITUATIONS, machine.counters, strict=True)
        return [_cell(situation, counter, "different", "same") for situation, counter in counters]
    if isinstance(machine, Oracle):
        return _oracle_cells(machine)
    return None


def weights(machine: Machine | None) -> dict[str, float] | None:
    """The ensemble's trust in each model. It says nothing of which way any of them leans."""
    if not isinstance(machine, Ensemble):
        return None
    return {model: thousandths / 1000 for model, thousandths in machine.weights()}


def _oracle_cells(oracle: Oracle) -> list[Cell]:
    found = []
    for moves in range(1 << _ORACLE_MOVES):
        spelled = "".join(SIDES[int(bit)] for bit in f"{moves:0{_ORACLE_MOVES}b}")
        found.append(_cell(spelled, clamp(oracle.lead(_ORACLE_MOVES, moves), -_ORACLE_LAMPS, _ORACLE_LAMPS), "L", "R"))
    return found


def _cell(situation: str, lean: int, if_negative: str, if_positive: str) -> Cell:
    holds = if_positive if lean > 0 else if_negative if lean < 0 else None
    return Cell(situation=situation, holds=holds, strength=abs(lean))
