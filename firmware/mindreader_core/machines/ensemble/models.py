"""Four of the five models: three whole machines as votes, and one that catches loops."""

import struct
from array import array

from ..base import EVEN_ODDS, Guess, Machine, clamp
from ..oracle import Oracle
from ..seer import Seer, SeerGuess
from ..shannon import Shannon

# A forecast is a lean: from -SURE, certainly left, through 0, no idea, to SURE, certainly right.
SURE = 4096

# The counts in an account stop here, so that they stay small in a game of any length.
MAX_COUNTED = 1_000_000

# Of a Vote.
_FIRST_CONVICTION = SURE // 6
_RECENT_CALLS = 12

# Of Sequences.
DEPTH = 8
_FIRST_SHARE = SURE // 3
_LEAST_SHARE = SURE // 32  # so that neither side of a blend is ever written off
_DOUBT = 1  # added to each count, in quarters
_MAX_COUNT = 30


def sign(move: int) -> int:
    """-1 for left and 1 for right."""
    return 2 * move - 1


class Model:
    """One way of reading a player. It keeps `lean`, its forecast of the next move, up to date."""

    name = ""

    def __init__(self) -> None:
        self.lean = 0

    def learn(self, guess_move: int, move: int) -> None:
        """Take in a round as the player saw it: the ensemble's move, and their own."""
        raise NotImplementedError


class Vote(Model):
    """Softens a machine's hard call by how its recent calls came out.

    Conviction goes negative against a player who is second-guessing the machine, and the vote is then mirrored.
    """

    def __init__(self, machine: Machine) -> None:
        super().__init__()
        self._machine = machine
        self._call = 0  # the sign of the move that it expects, or 0 if it would play the coin
        self._conviction = _FIRST_CONVICTION
        self.calls = 0
        self.hits = 0

    def learn(self, guess_move: int, move: int) -> None:
        if self._call:
            outcome = self._call * sign(move)
            self._conviction += (outcome * SURE - self._conviction) // _RECENT_CALLS
            if self.calls < MAX_COUNTED:
                self.calls += 1
                self.hits += outcome > 0
        self._machine.learn(self._as_own(guess_move), move)
        odds = self._machine.guess(0).odds
        self._call = (odds > EVEN_ODDS) - (odds < EVEN_ODDS)
        self.lean = self._call * self._conviction

    def _as_own(self, guess_move: int) -> Guess:
        """The ensemble's move, as if this machine had played it: those are the wins that the player reacts to."""
        return Guess(guess_move, EVEN_ODDS)


class ShannonVote(Vote):
    """How the player reacts to wins and losses."""

    name = "shannon"

    def __init__(self) -> None:
        self.shannon = Shannon()
        super().__init__(self.shannon)


class SeerVote(Vote):
    """How the player reacts to the machine's own play."""

    name = "seer"

    def __init__(self) -> None:
        self.seer = Seer()
        super().__init__(self.seer)

    def _as_own(self, guess_move: int) -> Guess:
        return SeerGuess(guess_move, EVEN_ODDS, guess_move == self.seer.expected_move())


class OracleVote(Vote):
    """What followed the same few moves before."""

    name = "oracle"

    def __init__(self) -> None:
        self._oracle = Oracle()
        self.length_used = 0
        super().__init__(self._oracle)

    def learn(self, guess_move: int, move: int) -> None:
        if self._call:
            self.length_used = self._oracle.evidence()[0]
        super().learn(guess_move, move)


class Sequences(Model):
    """Context-tree weighting (Willems, Shtarkov and Tjalkens, 1995) over stays and switches. It catches loops.

    A context is its stays (0) and switches (1) as bits, the newest lowest, under a leading 1. Each context blends its
    own count with the forecast of the context one longer, and moves the blend toward whichever did better.
    """

    name = "sequences"

    def __init__(self) -> None:
        super().__init__()
        self._stays = bytearray(2 << DEPTH)
        self._switches = bytearray(2 << DEPTH)
        # Of each blend, how much is the context's own count. A list would need a larger gap in a fragmented heap.
        self._shares = array("H", struct.pack("H", _FIRST_SHARE) * (2 << DEPTH))
        self._history = 0
        self._depth = 0
        self._last_move: int | None = None
        # Longest first, the contexts behind this forecast, each with its own and its blended chance of a switch.
        self._path: list[tuple[int, int, int]] = []
        self.past_path = self._path

    def learn(self, guess_move: int, move: int) -> None:
        if self._last_move is not None:
            self._count(move ^ self._last_move)
        self._last_move = move
        self.lean = (SURE - 2 * self._chance_of_switch()) * sign(move)

    def telling_length(self) -> int | None:
        """The shortest context of the last move that has come to prefer its own count to the longer ones."""
        for length, (context, _, _) in enumerate(reversed(self.past_path)):
            if self._shares[context] >= SURE // 2:
                return length
        return None

    def _count(self, switched: int) -> None:
        shares = self._shares
        counts, others = (self._switches, self._stays) if switched else (self._stays, self._switches)
        for context, own, blend in self._path:
            share = shares[context] * own // blend if switched else shares[context] * (SURE - own) // (SURE - blend)
            shares[context] = clamp(share, _LEAST_SHARE, SURE - _LEAST_SHARE)
            if counts[context] < _MAX_COUNT:
                counts[context] += 1
            others[context] = others[context] * 3 // 4  # so that a loop begun in mid-game soon outweighs the past
        self._history = (self._history << 1 | switched) & (1 << DEPTH) - 1
        self._depth = min(self._depth + 1, DEPTH)

    def _chance_of_switch(self) -> int:
        path = []
        blend = 0
        for length in range(self._depth, -1, -1):
            context = 1 << length | self._history & (1 << length) - 1
            switches = 4 * self._switches[context] + _DOUBT
            own = SURE * switches // (switches + 4 * self._stays[context] + _DOUBT)
            blend = own if length == self._depth else blend + (own - blend) * self._shares[context] // SURE
            path.append((context, own, blend))
        self.past_path, self._path = self._path, path
        return blend
