"""What makes rps-ensemble safe against a player who has its source. docs/machines.md has the proof.

Each move has 85 of the 256 samples, and the best response has the spare one. A stake takes that many more from each
other move. Whatever the player does, the purse then gains or pays what the round was worth over all samples, and it
never risks more than it holds. It starts at 4 points and is given 1/100 a round, so nobody can expect to lead by more
than 4 + n/100 after n rounds.
"""

from ..base import SAMPLES
from ..rps import greatest, rotated, worths
from ..rps_maths import ONE

_EVEN_SHARE = SAMPLES // 3

# The balance is kept in units in which both a sample and the allowance are whole.
_SAMPLE = 25
_POINT = _SAMPLE * SAMPLES
_FIRST_BALANCE = 4 * _POINT
_ALLOWANCE = _POINT // 100
_MAX_BALANCE = 16 * _POINT

# The part of the purse staked is _BOLDNESS times what the best response is expected to be worth, up to _MOST_STAKED.
_BOLDNESS = 8
_MOST_STAKED = ONE // 2


class RpsPurse:
    def __init__(self) -> None:
        self._balance = _FIRST_BALANCE

    def shares(self, chances: list[int]) -> tuple[int, int, int]:
        """How many samples to give each move, against a player with these chances."""
        worth = worths(chances)
        staked = self._balance * min(_BOLDNESS * max(worth), _MOST_STAKED) // ONE
        stake = min(staked // (3 * _SAMPLE), _EVEN_SHARE)
        other = _EVEN_SHARE - stake
        rock, paper, scissors = rotated([SAMPLES - 2 * other, other, other], greatest(worth))
        return rock, paper, scissors

    def settle(self, shares: tuple[int, int, int], move: int) -> None:
        """Gains the samples that would have beaten the player's move, and pays those that would have lost to it."""
        won = shares[(move + 1) % 3] - shares[(move + 2) % 3]
        self._balance = min(self._balance + won * _SAMPLE + _ALLOWANCE, _MAX_BALANCE)
