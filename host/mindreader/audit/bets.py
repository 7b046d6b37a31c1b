"""Bets that an event comes more often than an honest box allows. docs/audit.md has the proof.

One unit of money is shared out over events, stakes and starting rounds. No bet is favourable against an honest box, so
by Ville's inequality the chance that any account ever holds 1,000 is at most one in 1,000.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mindreader.audit.results import Details

ALARM = 1000
BLOCK = 64  # rounds of one game, at most: money joins before each block, and the accounts are looked at after it

# Each stake has its share of a bet's money. The middle one is the surest against 55:45.
STAKES = {0.04: 0.04, 0.12: 0.90, 0.9: 0.06}
BOLD_STAKES = {0.12: 0.2, 0.4: 0.4, 0.9: 0.4}  # for bets on few rounds, where a fault must be gross to pay
ACCOUNTS = len(STAKES)  # for each bet

_YEAR = 1_600_000  # rounds in a museum
_EARLY = 1000
_EARLY_SHARE = 0.1
_PAYING = 0.01  # an account that holds this much may have met a fault


class Bet(NamedTuple):
    check: str
    reason: str
    share: float  # of all the money
    stakes: dict[float, float] = STAKES
    bit: int | None = None


def money_for(bets: Sequence[Bet]) -> list[float]:
    """Each account's share of the money."""
    return [bet.share * share for bet in bets for share in bet.stakes.values()]


def handed_out(rounds: int) -> float:
    """How much of the money has joined by this round. It never reaches 1."""
    steady = rounds / (2 * _YEAR) if rounds <= _YEAR else 1 - _YEAR / (2 * rounds)
    return _EARLY_SHARE * rounds / (rounds + _EARLY) + (1 - _EARLY_SHARE) * steady


@dataclass
class Bankroll:
    rounds: int = 0
    handed: float = 0.0
    wealth: list[float] = field(default_factory=list)  # by bet and then by stake
    # For each bet that is paying, its hits, trials and expected hits since it began to. These play no part in the
    # alarm. They give the size of a fault without diluting it in an honest past.
    streaks: dict[str, list[float]] = field(default_factory=dict)

    def settle(
        self, rounds: int, money: list[float], factors: Iterable[float], counts: Callable[[int], Sequence[float]]
    ) -> dict[int, Details]:
        """Plays a block of rounds, which multiplies each account by its factor. Gives the bets that raise the alarm."""
        due = handed_out(self.rounds + BLOCK)  # not by the block's own length, which its rounds decide
        joining, held = due - self.handed, self.wealth or [0.0] * len(money)
        held = [(had + joining * share) * factor for had, share, factor in zip(held, money, factors, strict=True)]
        before, self.streaks = self.streaks, {}
        self.rounds, self.handed, self.wealth = self.rounds + rounds, due, held
        if max(held) < _PAYING:
            return {}
        alarms: dict[int, Details] = {}
        for bet in sorted({account // ACCOUNTS for account, holds in enumerate(held) if holds >= _PAYING}):
            streak = [had + more for had, more in zip(before.get(str(bet), (0, 0, 0)), counts(bet), strict=True)]
            self.streaks[str(bet)] = streak
            if max(held[bet * ACCOUNTS : (bet + 1) * ACCOUNTS]) >= ALARM:
                alarms[bet] = {"hits": int(streak[0]), "count": int(streak[1]), "expected": round(streak[2], 1)}
        if alarms:  # or they would outgrow a float
            self.wealth = [min(holds, ALARM) for holds in held]
        return alarms
