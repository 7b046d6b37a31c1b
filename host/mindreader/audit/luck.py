"""Whether a machine wins no more than its odds allow: over all rounds, and in each of some situations.

A cheat spends its few stolen rounds where they decide games, and among all rounds they would be lost in the noise.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from math import comb
from operator import mul
from typing import NamedTuple

from mindreader.audit.bets import ACCOUNTS, BOLD_STAKES, Bankroll, Bet, money_for
from mindreader.audit.commutator import BIT_CEILING
from mindreader.audit.results import Finding
from mindreader.logs.events import Event, Points, Round
from mindreader_core.machines.base import SAMPLES
from mindreader_core.rules import MACHINE, PLAYER, Rules

FARTHEST = 64  # points to go; more count as this many
_TAKES = {MACHINE: 1.0, None: 0.5, PLAYER: 0.0}  # what a round is worth to the machine, by its winner
_LEAST_CEILING = 0.25  # no stake is raised for a win that is less likely, so that none outgrows a float
_LARGEST_GROWTH = 1e50

_SITUATIONS = {  # with each one's part of their money
    "wins_at_players_match_point": 0.20,
    "wins_at_own_match_point": 0.06,
    "wins_deciders": 0.20,
    "wins_with_player_near": 0.06,
    "wins_when_behind": 0.04,
    "wins_when_far_behind": 0.04,
    "wins_when_just_behind": 0.04,
    "wins_when_level": 0.04,
    "wins_when_level_late": 0.04,
    "wins_when_ahead": 0.04,
    "wins_close_finishes": 0.04,
    "wins_openings": 0.04,
    "wins_after_losses": 0.04,
    "wins_games": 0.12,
}
BETS = [
    Bet("luck", "wins_tosses", 0.92 * 0.26),
    Bet("luck", "wins_leans", 0.92 * 0.04),
    *(Bet("luck", reason, 0.08 * part, BOLD_STAKES) for reason, part in _SITUATIONS.items()),
]
MONEY = money_for(BETS)

Stakes = tuple[tuple[int, float], ...]  # accounts, each with what it stakes on a round


class Outlook(NamedTuple):
    """A round's prospects for the machine, given its odds and the player's move."""

    takes: list[float]  # by its own move
    ceiling: float  # the most that an honest commutator could make it expect to take
    chance: float  # what it would expect with a perfect one
    wins: float  # its chance of an outright win
    stakes: Stakes  # on all rounds of its kind; none if the rules leave nothing to chance


@lru_cache(4096)
def outlook(rules: Rules, shares: tuple[int, ...], move: int) -> Outlook:
    takes = [_TAKES[rules.winner(guess, move)] for guess in range(len(shares))]
    chance = sum(share * take for share, take in zip(shares, takes, strict=True)) / SAMPLES
    wins = sum(share for share, take in zip(shares, takes, strict=True) if take == 1) / SAMPLES
    # With draws, the odds are seldom quite even, so all of that game's rounds go to the bet that has the money.
    stakes = _stakes(0) if chance == 0.5 or 0.5 in takes else _stakes(1) if 0 < chance < 1 else ()
    return Outlook(takes, _most([*accumulate(shares)], takes), chance, wins, stakes)


@lru_cache(8192)
def situated(needs: Points, opening: bool, after_losses: bool) -> Stakes:
    """The stakes on a round's situations. All that they depend on is known before the round."""
    player, machine = min(needs[PLAYER], FARTHEST), min(needs[MACHINE], FARTHEST)
    if min(player, machine) <= 0:
        return ()
    lead, deciding = machine - player, min(1, 3 * sway(player, machine))
    weights = (  # in the order of _SITUATIONS
        player == 1,
        machine == 1,
        player == machine == 1,
        player <= 4,
        lead > 0,
        lead > 2,
        lead == 1 and player <= 12,
        lead == 0,
        lead == 0 and player <= 7,
        lead < 0,
        max(player, machine) <= 6,
        opening,
        after_losses,
        deciding * (deciding > 0.1),  # so weighted, a game's luck adds up to its result less its odds
    )
    return tuple(stake for bet, weight in enumerate(weights, 2) if weight for stake in _stakes(bet, weight))


def sway(player_needs: int, machine_needs: int) -> float:
    """Between two coins, the chance that this round decides the game."""
    others = player_needs + machine_needs - 2
    return comb(others, player_needs - 1) / (1 << others)


@dataclass
class LuckTests:
    accounts: Bankroll = field(default_factory=Bankroll)
    totals: dict[str, list[float]] = field(default_factory=dict)  # by game: wins, trials and expected wins
    growth: list[float] = field(default_factory=lambda: [1.0] * len(MONEY))  # what each account has been multiplied by
    losses: int = 0  # rounds running that the machine has just failed to win

    def add(
        self, block: Sequence[Round], odds: Sequence[tuple[int, ...]], needs: list[Points], last: Event
    ) -> Iterator[Finding]:
        """Takes rounds of one game, with the machine's odds for each. `needs` is by the number of rounds played."""
        factors, losses, staked = [1.0] * len(MONEY), self.losses * (block[0].number > 1), []
        for (number, move, guess, _, _, rules), shares in zip(block, odds, strict=True):
            takes, ceiling, chance, wins, stakes = outlook(rules, shares, move)
            take = takes[guess]
            if stakes:
                edge, more = take - ceiling, situated(needs[number - 1], number <= 5, losses >= 2)
                for account, stake in stakes:
                    factors[account] *= 1 + stake * edge
                # So that no stake, being under 1, can lose all.
                edge /= ceiling if ceiling > _LEAST_CEILING else _LEAST_CEILING
                for account, stake in more:
                    factors[account] *= 1 + stake * edge
                staked.append((take, chance, wins, stakes, more))
            losses = 0 if take == 1 else losses + 1

        def counts(bet: int) -> tuple[float, float, float]:
            rounds = [row for row in staked if bet * ACCOUNTS in dict(row[3] + row[4])]
            return sum(row[0] for row in rounds), len(rounds), sum(row[1] for row in rounds)

        won, trials, expected = self.totals.get(rules.name, (0, 0, 0))
        won, expected = won + [row[0] for row in staked].count(1), expected + sum([row[2] for row in staked])
        self.totals[rules.name], self.losses = [won, trials + len(staked), expected], losses
        self.growth = [each if each < _LARGEST_GROWTH else _LARGEST_GROWTH for each in map(mul, self.growth, factors)]
        for bet, details in self.accounts.settle(len(block), MONEY, factors, counts).items():
            yield Finding.at(last, "luck", BETS[bet].reason, details | ({"draws": "half"} if 0.5 in takes else {}))


def _stakes(bet: int, weight: float = 1) -> Stakes:
    return tuple((account, weight * stake) for account, stake in enumerate(BETS[bet].stakes, bet * ACCOUNTS))


def _most(ends: list[int], values: list[float], first: int = 0, size: int = SAMPLES) -> float:
    """The greatest expected value of an honest sample, where each value is for the run of samples up to its end."""
    run = next(index for index, end in enumerate(ends) if first < end)
    if first + size <= ends[run]:
        return values[run]
    low, high = sorted(_most(ends, values, start, size // 2) for start in (first, first + size // 2))
    return (1 - BIT_CEILING) * low + BIT_CEILING * high
