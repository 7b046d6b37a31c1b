"""The rounds of many games end to end.

A set of rounds is an integer with a bit for each, the first round lowest. So `&` is "and", `<< 1` is "the round after",
and `bit_count()` counts them. Every measure looks back only through `History.has`, so that none sees across the join
between two games.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

_TO_DIGITS, _FROM_DIGITS = bytes.maketrans(b"\0\1", b"01"), bytes.maketrans(b"01", b"\0\1")


class History:
    """The rounds in which the player chose `right`, those that they `lost`, and those that they were `told` of.

    Each is given as a 0 or 1 for every round. No game in `lengths` is empty. At a box, every round is told.
    """

    def __init__(self, right: bytes, lost: bytes, lengths: Sequence[int], told: bytes | None = None) -> None:
        self.lengths = Counter(lengths)
        self.starts = [0, *accumulate(lengths)]  # and then the end
        self.every = (1 << len(right)) - 1
        self.right, self.lost = _rounds(right), _rounds(lost)
        self.told = self.every if told is None else _rounds(told)
        self._later = _rounds(b"".join(b"\0".ljust(length, b"\1") for length in lengths))
        self.switched = self._later & (self.right ^ self.right << 1)
        self.stayed = self._later & ~self.switched

    def __len__(self) -> int:
        return self.starts[-1]

    def has(self, rounds: int) -> int:
        """The rounds that have at least so many before them in their own game."""
        return self._later & self.has(rounds - 1) << 1 if rounds else self.every

    def flags(self, rounds: int) -> bytes:
        """A 0 or 1 for every round: whether it is one of these."""
        return f"{rounds:0{len(self)}b}".encode()[::-1].translate(_FROM_DIGITS)

    def sequences(self, length: int) -> list[int]:
        """How often each sequence of moves was played, by its value in binary: right is 1 and the last is lowest."""
        endings = [self.has(length - 1)]
        for back in reversed(range(length)):
            right = self.right << back
            endings = [side for rounds in endings for side in (rounds & ~right, rounds & right)]
        return [rounds.bit_count() for rounds in endings]

    def locate(self, index: int) -> tuple[int, int]:
        """The game and the round, each counted from 1."""
        game = bisect_right(self.starts, index)
        return game, index - self.starts[game - 1] + 1


def spell(code: int, length: int) -> str:
    """One of `History.sequences` as letters, such as "LRR"."""
    return "".join("LR"[code >> back & 1] for back in reversed(range(length)))


def _rounds(flags: bytes) -> int:
    return int(flags[::-1].translate(_TO_DIGITS) or b"0", 2)
