"""What makes the ensemble safe against a player who has its source.

The machine plays its forecast on 128 + stake of the 256 samples. So whatever the player does, the round is worth
stake/128 of a point: to the machine if the forecast is right, and to the player if not. The purse gains or pays exactly
that, and no stake is more than the purse holds. It starts at 4 points and is given 1/100 a round, so nobody can expect
to lead by more than 4 + n/100 after n rounds.
"""

from ..base import EVEN_ODDS
from .models import SURE

# The balance is kept in units in which both a step of the stake and the allowance are whole.
STEP = 100
POINT = STEP * EVEN_ODDS
FIRST_BALANCE = 4 * POINT
ALLOWANCE = POINT // 100
MAX_BALANCE = 12 * POINT

# The confidence floor: a forecast closer than this to 50:50 is not played at all.
FLOOR = SURE // 128

# The part of the purse staked is BOLDNESS times the lean (Kelly's rule would be once), up to MOST_STAKED.
_BOLDNESS = 4
_MOST_STAKED = SURE * 7 // 10


class Purse:
    def __init__(self) -> None:
        self.balance = FIRST_BALANCE

    def stake(self, lean: int) -> int:
        """How many samples to move to the side of this forecast: -128 for all on left, to 128 for all on right."""
        if abs(lean) < FLOOR:
            return 0
        stake = min(self.balance * min(_BOLDNESS * abs(lean), _MOST_STAKED) // (SURE * STEP), EVEN_ODDS)
        return stake if lean > 0 else -stake

    def settle(self, stake: int, side: int) -> None:
        """Win or lose the stake by the side, -1 or 1, that was played. The luck of the sample does not come into it."""
        self.balance = min(self.balance + stake * side * STEP + ALLOWANCE, MAX_BALANCE)
