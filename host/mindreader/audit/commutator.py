"""Whether a box's samples are a commutator's.

An honest one makes each bit of a sample 1 with a chance of 49 to 51%, whatever the higher bits, the past and the
player's coming move.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, pairwise
from operator import getitem

from mindreader.audit.bets import BLOCK, STAKES, Bankroll, Bet, money_for
from mindreader.audit.results import Finding
from mindreader.logs.events import Event, Round
from mindreader_core.machines.base import SAMPLES

BIT_CEILING = 0.51
_RECENT = 16
_SHARE = 0.92 * 0.18 / 64  # of the money, for most bets
_TOP_BIT_SHARE = 0.92 * 0.26  # a fault would pay most in the half of the turn

# There are bets on each bit of four bytes being 1, and on its being 0: the sample, and how it differs from the last,
# from the one before, and from the player's move.
_BYTES = (
    ("uniform", "bit_set", "bit_clear"),
    ("serial", "bit_flips", "bit_stays"),
    ("serial", "bit_flips_2", "bit_stays_2"),
    ("independence", "bit_shuns", "bit_apes"),
)
_BIT_OF_EACH = [int.from_bytes(bytes([1 << bit]) * BLOCK) for bit in range(8)]


def _on_bits(side: int) -> list[Bet]:
    shares = {("uniform", 7): _TOP_BIT_SHARE}
    return [Bet(row[0], row[side], shares.get((row[0], bit), _SHARE), bit=bit) for row in _BYTES for bit in range(8)]


BETS = [*_on_bits(1), *_on_bits(2), Bet("uniform", "few_values", _SHARE), Bet("serial", "cycle", _SHARE)]
# By bet: the most likely that an honest box could make its event, and its chance on a perfect one.
CEILINGS = [*[BIT_CEILING] * 64, _RECENT * BIT_CEILING**8, BIT_CEILING**8]
_CHANCES = [*[0.5] * 64, 1 - (1 - 1 / SAMPLES) ** _RECENT, 1 / SAMPLES]
_MONEY = money_for(BETS)
_HEADLINES = {"uniform": 7, "serial": 47, "independence": 63}  # the bet whose rate each check shows


@cache
def _factors(rounds: int) -> list[list[list[float]]]:
    """What a block does to an account, by bet, hits and stake."""

    def after(hits: int, ceiling: float) -> list[float]:
        return [(1 + stake * (1 - ceiling)) ** hits * (1 - stake * ceiling) ** (rounds - hits) for stake in STAKES]

    tables = {ceiling: [after(hits, ceiling) for hits in range(rounds + 1)] for ceiling in set(CEILINGS)}
    return [tables[ceiling] for ceiling in CEILINGS]


@dataclass
class CommutatorTests:
    accounts: Bankroll = field(default_factory=Bankroll)
    recent: list[int] = field(default_factory=lambda: [0] * _RECENT)
    successors: list[int] = field(default_factory=lambda: [0] * SAMPLES)  # what came after each sample last time
    headline_hits: dict[str, int] = field(default_factory=lambda: dict.fromkeys(_HEADLINES, 0))

    def add(self, block: Sequence[Round], last: Event) -> Iterator[Finding]:
        hits, rounds = self.count_hits(block), len(block)
        for name, headline in _HEADLINES.items():
            self.headline_hits[name] += hits[headline]
        factors = chain.from_iterable(map(getitem, _factors(rounds), hits))
        alarms = self.accounts.settle(rounds, _MONEY, factors, lambda bet: (hits[bet], rounds, rounds * _CHANCES[bet]))
        for index, details in sorted(alarms.items(), key=lambda alarm: -BETS[alarm[0]].share):
            bet = BETS[index]
            yield Finding.at(last, bet.check, bet.reason, details | ({} if bet.bit is None else {"bit": bet.bit}))

    def count_hits(self, block: Sequence[Round]) -> list[int]:
        """How often each bet's event came in these rounds, which are then the latest."""
        samples, successors = bytes(self.recent + [played.sample for played in block]), self.successors
        lately = cycled = 0
        for at, (last, sample) in enumerate(pairwise(samples[_RECENT - 1 :])):
            lately += sample in samples[at : at + _RECENT]
            cycled += sample == successors[last]
            successors[last] = sample
        self.recent = [*samples[-_RECENT:]]
        # The block's bytes, each kind as one long number, so that a bit is counted in them all at once.
        now, before, earlier = (int.from_bytes(samples[_RECENT - back : len(samples) - back]) for back in range(3))
        sides = int.from_bytes(bytes([255 if played.player_move == 1 else 0 for played in block]))
        ones = [
            (row & bit).bit_count() for row in (now, now ^ before, now ^ earlier, now ^ sides) for bit in _BIT_OF_EACH
        ]
        return [*ones, *[len(block) - count for count in ones], lately, cycled]

    def totals(self) -> dict[str, list[float]]:
        """By check, the hits, trials and expected hits of the event that shows the size of its effect."""
        return {
            name: [hits, self.accounts.rounds, self.accounts.rounds / 2] for name, hits in self.headline_hits.items()
        }
