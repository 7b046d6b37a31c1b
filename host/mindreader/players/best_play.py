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
        return _confirm_cell(machine)
    if isinstance(machine, Seer):
        return machine.expected_move()
    return None


def _confirm_cell(machine: Shannon) -> int | None:
    if machine.situation is None or machine.last_move is None or machine.cells[machine.situation] == EMPTY:
        return None
    return machine.last_move ^ (machine.cells[machine.situation] == DIFFERENT)
