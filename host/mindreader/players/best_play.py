"""How to beat each machine, given its state but not its sample."""

from mindreader_core.machines.base import EVEN_ODDS, Machine
from mindreader_core.machines.seer import Seer
from mindreader_core.machines.shannon import DIFFERENT, EMPTY, Shannon


def best_move(machine: Machine) -> int | None:
    """The best move against this machine now, or None if either will do."""
    odds = machine.guess(0).odds  # the same for every sample
    if odds != EVEN_ODDS:
        return int(odds < EVEN_ODDS)
    # With nothing to win this round, feed the machine a belief that can be betrayed later.
    if isinstance(machine, Shannon):
        cell = EMPTY if machine.situation is None else machine.cells[machine.situation]
        return None if cell == EMPTY or machine.last_move is None else machine.last_move ^ (cell == DIFFERENT)
    if isinstance(machine, Seer):
        return machine.expected_move()
    return None
