"""What the habits model looks at before each move, to judge whether the player will switch sides."""

from ..base import clamp
from .model import sign

# A cue that is simply true or false is UNIT or -UNIT. One that needs more history than there is, is 0.
UNIT = 256

CUES = 23

# The last four stays (0) and switches (1), the newest lowest, are one more cue with a weight for each pattern.
PATTERN_LENGTH = 4
PATTERNS = 1 << PATTERN_LENGTH

# Running totals: what a move adds to each, and the percentage of it that is kept from move to move.
_BALANCES = ((205, 60), (112, 90), (80, 95))
_SWITCHING = ((92, 70), (56, 90))
_MOST_AHEAD = 180  # past this, a long imbalance is a liking for one side, not a debt to the other


class Cues:
    """A player's recent past. `values` has each cue; `pattern` is None until there have been enough moves."""

    def __init__(self) -> None:
        self.values = [0] * CUES
        self.pattern: int | None = None
        self.side = 0  # the sign of the last move
        self._sides = [0] * 7  # newest first
        self._first_side = 0
        self._earliness = UNIT
        self._switches = 0
        self._lost = 0
        self._balances = [0] * len(_BALANCES)
        self._switching = [0] * len(_SWITCHING)

    def note(self, move: int, outcome: int) -> None:
        """Take in a move. The outcome is 1 if the player lost by it, and -1 if they won."""
        side = sign(move)
        switched = -side * self.side
        self.side = side
        self._first_side = self._first_side or side
        self._earliness = early = self._earliness * 9 // 10
        self._sides = sides = [side * UNIT] + self._sides[:-1]
        self._switches = (self._switches << 1 | (switched > 0)) % PATTERNS
        self.pattern = self._switches if sides[PATTERN_LENGTH] else None

        lost_before, self._lost = self._lost, outcome * UNIT
        short, medium, long = self._balances = [
            running(balance, side * step, percent) for balance, (step, percent) in zip(self._balances, _BALANCES)
        ]
        lately, longer = self._switching = [
            running(rate, switched * step, percent) for rate, (step, percent) in zip(self._switching, _SWITCHING)
        ]

        self.values = [
            UNIT,
            switched * UNIT,
            self.values[1],
            self.values[2],
            side * sides[2],
            side * sides[3],
            side * sides[4],
            side * sides[5],
            side * sides[6],
            UNIT if abs(sum(sides[:6])) == 6 * UNIT else 0,
            self._lost,
            lost_before,
            self._lost * switched,
            side * short,
            side * medium,
            clamp(side * long, -_MOST_AHEAD, _MOST_AHEAD),
            lately,
            longer,
            side * UNIT,
            side * self._first_side * UNIT,
            early,
            early * side * medium // UNIT,
            early * side * self._first_side,
        ]

    def active(self) -> list[tuple[int, int]]:
        """The place of each cue's weight, and the cue's value. Of the patterns, only the present one is given."""
        active = list(enumerate(self.values))
        if self.pattern is not None:
            active.append((CUES + self.pattern, UNIT))
        return active


def running(total: int, step: int, percent_kept: int) -> int:
    """A total that fades, after one more step."""
    return (total * percent_kept + 50) // 100 + step
