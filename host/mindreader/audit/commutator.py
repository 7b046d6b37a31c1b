"""Whether a box's samples are a commutator's.

An honest one makes each bit of a sample 1 with a chance of 49 to 51%, whatever the higher bits, the past and the
player's coming move.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from mindreader.audit.bets import BLOCK, STAKES, Accounts, Bet, money_for
from mindreader.audit.results import Finding
from mindreader.logs.events import Opened
from mindreader_core.machines.base import SAMPLES

BIT_CEILING = 0.51
_RECENT = 16
_SHARE = 0.92 * 0.18 / 64  # of the money, for most bets
_TOP_BIT_SHARE = 0.92 * 0.26  # a fault would pay most in the half of the turn

# A round is noted as 34 bits: the sample; how it differs from the last, the one before and the player's move; and
# whether it was a recent one, or the one that came after the last before. There are bets on each bit being 1, and on
# each of the first 32 being 0.
_NOTED = 34
_BYTES = (
    ("uniform", "bit_set", "bit_clear"),
    ("serial", "bit_flips", "bit_stays"),
    ("serial", "bit_flips_2", "bit_stays_2"),
    ("independence", "bit_shuns", "bit_apes"),
)
_FIRST_OF_EACH = sum(1 << _NOTED * place for place in range(BLOCK))


def _on_bits(side: int) -> list[Bet]:
    shares = {("uniform", 7): _TOP_BIT_SHARE}
    return [Bet(row[0], row[side], shares.get((row[0], bit), _SHARE), bit=bit) for row in _BYTES for bit in range(8)]


BETS = [*_on_bits(1), Bet("uniform", "few_values", _SHARE), Bet("serial", "cycle", _SHARE), *_on_bits(2)]
# By bet: the most likely that an honest box could make its event, and its chance on a perfect one.
CEILINGS = [*[BIT_CEILING] * 32, _RECENT * BIT_CEILING**8, BIT_CEILING**8, *[BIT_CEILING] * 32]
_CHANCES = [*[0.5] * 32, 1 - (1 - 1 / SAMPLES) ** _RECENT, 1 / SAMPLES, *[0.5] * 32]
_MONEY = money_for(BETS)
_FACTORS = {  # by ceiling, hits in a block, and stake
    ceiling: [
        [(1 + stake * (1 - ceiling)) ** hits * (1 - stake * ceiling) ** (BLOCK - hits) for stake in STAKES]
        for hits in range(BLOCK + 1)
    ]
    for ceiling in set(CEILINGS)
}
_HEADLINES = {"uniform": 7, "serial": _NOTED + 15, "independence": _NOTED + 31}  # the bet whose rate a check shows


@dataclass
class CommutatorTests:
    accounts: Accounts = field(default_factory=Accounts)
    recent: list[int] = field(default_factory=lambda: [0] * _RECENT)
    successors: list[int] = field(default_factory=lambda: [0] * SAMPLES)  # what came after each sample last time
    block: int = 0  # the bits noted for its rounds so far
    rounds: int = 0
    headline_hits: dict[str, int] = field(default_factory=lambda: dict.fromkeys(_HEADLINES, 0))

    def add(self, openings: Iterable[Opened]) -> Iterator[Finding]:
        recent, successors = self.recent, self.successors
        for opening in openings:
            _, move, _, sample, _, _ = opening.played
            last, side = recent[-1], 255 if move == 1 else 0
            bits = sample | (sample ^ last) << 8 | (sample ^ recent[-2]) << 16 | (sample ^ side) << 24
            self.block = self.block << _NOTED | bits | (sample in recent) << 32 | (sample == successors[last]) << 33
            successors[last] = sample
            recent.append(sample)
            del recent[0]
            self.rounds += 1
            if not self.rounds % BLOCK:
                yield from self._settle(opening)

    def totals(self) -> dict[str, list[float]]:
        """By check, the hits, trials and expected hits of the event that shows the size of its effect."""
        hits, rounds = self._hits(self.rounds % BLOCK), self.rounds
        return {name: [self.headline_hits[name] + hits[bet], rounds, rounds / 2] for name, bet in _HEADLINES.items()}

    def _hits(self, rounds: int) -> list[int]:
        block = self.block
        ones = [(block >> bit & _FIRST_OF_EACH).bit_count() for bit in range(_NOTED)]
        return ones + [rounds - count for count in ones[:32]]

    def _settle(self, last: Opened) -> Iterator[Finding]:
        hits, self.block = self._hits(BLOCK), 0
        for name, headline in _HEADLINES.items():
            self.headline_hits[name] += hits[headline]
        factors: list[float] = []
        for ceiling, count in zip(CEILINGS, hits, strict=True):
            factors += _FACTORS[ceiling][count]
        alarms = self.accounts.settle(_MONEY, factors, lambda bet: (hits[bet], BLOCK, BLOCK * _CHANCES[bet]))
        for index, details in sorted(alarms.items(), key=lambda alarm: -BETS[alarm[0]].share):
            bet = BETS[index]
            yield Finding.at(last, bet.check, bet.reason, details | ({} if bet.bit is None else {"bit": bet.bit}))
