"""Rules 2: the same five models, but the habits model also follows how this player answers wins and losses."""

import struct

from . import Ensemble, memory_format, unpack_memory
from .habits import CUES, PATTERNS, UNIT, Cues, running
from .models import sign
from .prior import PRIOR as FIRST_PRIOR
from .prior2 import PRIOR

# For a tendency: the percentage kept at each visit, and how many visits' worth of doubt hold it near zero.
_SLOW = (95, 6)  # a player's own ways last
_QUICK = (80, 2)  # what they make of the machine's does not


class Tendency:
    """How far something has lately gone one way, in each of several situations."""

    def __init__(self, situations: int, pace: tuple[int, int]) -> None:
        self._totals = [0] * situations
        self._visits = [0] * situations
        self._percent_kept, self._doubt = pace
        self._situation = 0

    def note(self, way: int, next_situation: int) -> int:
        """Take in which way it went, -1 or 1, or 0 if none. Gives the next situation's tendency, within 2 * UNIT."""
        totals, visits, here = self._totals, self._visits, self._situation
        if way:
            totals[here] = running(totals[here], way * UNIT, self._percent_kept)
            visits[here] = running(visits[here], UNIT, self._percent_kept)
        self._situation = next_situation
        return 2 * UNIT * totals[next_situation] // (visits[next_situation] + self._doubt * UNIT)


class Cues2(Cues):
    """Adds nine cues. Their weights come after all those of rules 1, so that a memory of rules 1 still lines up."""

    def __init__(self) -> None:
        super().__init__()
        # By the last outcome, by the last two switches, and by Shannon's situation.
        self._switched = [Tendency(situations, _SLOW) for situations in (2, 4, 8)]
        self._staying_lost = [Tendency(situations, _QUICK) for situations in (2, 4, 8)]
        self._left_losses = Tendency(1, _SLOW)
        self._machine_switched = Tendency(1, _QUICK)
        self._machine_balance = 0
        self._outcome = 0
        self._added = [0] * 9

    def note(self, move: int, outcome: int) -> None:
        side, last_side, last_outcome = sign(move), self.side, self._outcome
        super().note(move, outcome)
        self._outcome = outcome
        machine_side = side * outcome
        self._machine_balance = running(self._machine_balance, machine_side * 154, 80)
        switched = -side * last_side
        lost = int(outcome > 0)
        situations = (lost, self._switches & 3, (last_outcome > 0) << 2 | (switched > 0) << 1 | lost)

        self._added = added = [
            side * self._machine_balance,
            outcome * self._left_losses.note(switched * last_outcome, 0),
            outcome * self._machine_switched.note(-machine_side * last_side * last_outcome, 0),
        ]
        for situation, did, paid in zip(situations, self._switched, self._staying_lost):
            added.append(did.note(switched, situation))
            added.append(paid.note(machine_side * last_side, situation))

    def active(self) -> list[tuple[int, int]]:
        return super().active() + list(enumerate(self._added, CUES + PATTERNS))


class Ensemble2(Ensemble):
    """The ensemble, fitted to people who could see the score."""

    version = 2
    cues = Cues2

    def __init__(self, prior: tuple[tuple[int, int], ...] = PRIOR) -> None:
        super().__init__(prior)

    def recall(self, memory: bytes) -> None:
        """Also takes up a memory of rules 1: each weight starts as far from its prior as it had moved there."""
        if len(memory) != struct.calcsize(memory_format(FIRST_PRIOR)):
            super().recall(memory)
            return
        self._council.credits, learned = unpack_memory(memory, FIRST_PRIOR)
        self._habits.shift([weight - first for weight, (first, _) in zip(learned, FIRST_PRIOR)])
