"""A published engine for rock-paper-scissors, rebuilt from its manual. docs/machines.md lists what that leaves open."""

import struct

from .base import SAMPLES, Guess, clamp
from .rps import FAVOURITES, MOVES, OUTCOMES, REPLIES, SEQUENCES, TURNS, RpsMachine, greatest, rotated, worths
from .rps_maths import ONE, ln, proportions, softmax

# The kind of each family, in the order of `_families`.
_KINDS = (FAVOURITES,) * 3 + (SEQUENCES,) * 3 + (OUTCOMES,) * 2 + (TURNS,) + (REPLIES,) * 5
_VOTES = 3 * len(_KINDS)

# Where each table begins among the rows of counts. A table has a row for each context.
_MOVE = 0
_MOVE_AFTER_MOVE = 1
_MOVE_AFTER_TWO = 4
_MOVE_AFTER_OUTCOME = 13
_TURN_AFTER_OUTCOME = 16
_TURN = 19
_SHOWN = 20
_SHOWN_AFTER_SHOWN = 21
_MOVE_AFTER_SHOWN = 24
_ROWS = 27

_LONGEST_MATCH = 8
_HISTORY = 300  # moves that are searched for a match
_MOST_COUNTED = 8000  # a row is halved beyond this, so that no probability rounds to nothing

_MAX_SCORE = 6 * ONE
_ANCHOR = ln(3 * ONE)  # its weight is 1 where a vote's is exp(score) / 3

# The votes' scores in 4096ths, then the counts, with each row cut down to about a game's worth.
_MEMORY = f"<{_VOTES}h{3 * _ROWS}B"
_MOST_CARRIED = 30


class RpsVotes(RpsMachine):
    """Fourteen families of counts vote three ways each, and it plays against their forecast as far as it trusts it."""

    name = "rps-votes"

    def __init__(self) -> None:
        super().__init__([kind for kind in _KINDS for _ in MOVES])
        self._counts = [0] * (3 * _ROWS)
        self._moves = b""
        self._shown = b""
        self._scores = [0] * _VOTES
        self._evidence = 0
        self._response = [0, 0, 0]
        self._decide()

    def learn(self, guess: Guess, move: int) -> None:
        scores = self._scores
        for vote in range(_VOTES):
            chances, unrotated = self._views[vote // 3], (move - vote) % 3
            scores[vote] = _scored(scores[vote], chances[unrotated])
            self._mark(vote, chances, unrotated)
        self._evidence = _scored(self._evidence, self.chances[move])

        for table, (row, turn) in self._contexts().items():
            counted = guess.move if table in (_SHOWN, _SHOWN_AFTER_SHOWN) else move
            self._counts[3 * row + (counted - turn) % 3] += 1
            self._counts[3 * row : 3 * row + 3] = self._row(row, _MOST_COUNTED)
        self._moves = self._moves[1 - _HISTORY :] + bytes([move])
        self._shown = self._shown[-9:] + bytes([guess.move])
        self._decide()

    def memory(self) -> bytes:
        counts = [count for row in range(_ROWS) for count in self._row(row, _MOST_CARRIED)]
        return struct.pack(_MEMORY, *([score >> 2 for score in self._scores] + counts))

    def recall(self, memory: bytes) -> None:
        if len(memory) != struct.calcsize(_MEMORY):
            raise ValueError("not the length of the memory of rps-votes")
        numbers = list(struct.unpack(_MEMORY, memory))
        scores, counts = [score << 2 for score in numbers[:_VOTES]], numbers[_VOTES:]
        totals = [sum(counts[3 * row : 3 * row + 3]) for row in range(_ROWS)]
        if max(abs(score) for score in scores) > _MAX_SCORE or max(totals) > _MOST_CARRIED:
            raise ValueError("not scores and counts that rps-votes could have kept")
        self._scores, self._counts = scores, counts
        self._response = [0, 0, 0]
        self._decide()

    def _decide(self) -> None:
        self._views = self._families()  # vote 3f + t is family f's view, rotated by t
        weights = softmax(self._scores + [_ANCHOR])
        rock = paper = scissors = weights[-1] * ONE // 3
        for family, (of_rock, of_paper, of_scissors) in enumerate(self._views):
            same, up, down = weights[3 * family], weights[3 * family + 1], weights[3 * family + 2]
            rock += same * of_rock + up * of_scissors + down * of_paper
            paper += same * of_paper + up * of_rock + down * of_scissors
            scissors += same * of_scissors + up * of_paper + down * of_rock
        self.chances = proportions([rock >> 13, paper >> 13, scissors >> 13])
        self._response = softmax([worth * 20 // 3 for worth in worths(self.chances)])  # at temperature 0.15

        trusted = clamp(self._evidence, 0, ONE) * 9 // 10
        mix = [trusted * part + (ONE - trusted) * ONE // 3 for part in self._response]
        shares = [(part // (ONE * ONE // (2 * SAMPLES)) + 1) >> 1 for part in mix]
        shares[greatest(mix)] += SAMPLES - sum(shares)
        self.shares = (shares[0], shares[1], shares[2])

    def _families(self) -> list[list[int]]:
        """Each family's probabilities for the player's next move."""
        moves = self._moves
        tables = {table: rotated(self._row(row), turn) for table, (row, turn) in self._contexts().items()}
        unseen = [0, 0, 0]
        families = (
            tables[_MOVE],
            _tally(moves[-5:]),
            _tally(moves[-10:]),
            tables.get(_MOVE_AFTER_MOVE, unseen),
            tables.get(_MOVE_AFTER_TWO, unseen),
            _after_longest_match(moves),
            tables.get(_MOVE_AFTER_OUTCOME, unseen),
            tables.get(_TURN_AFTER_OUTCOME, unseen),
            tables.get(_TURN, unseen),
            tables[_SHOWN],
            _tally(self._shown),
            tables.get(_SHOWN_AFTER_SHOWN, unseen),
            tables.get(_MOVE_AFTER_SHOWN, unseen),
        )
        counted = [proportions([rock + 1, paper + 1, scissors + 1]) for rock, paper, scissors in families]
        # The last response is one count, shared out among the moves as far as each was preferred.
        return counted + [proportions([part + ONE for part in self._response])]

    def _contexts(self) -> dict[int, tuple[int, int]]:
        """For each table that has a context yet: its row, and the move that the row is counted from."""
        contexts = {_MOVE: (_MOVE, 0), _SHOWN: (_SHOWN, 0)}
        if self._moves:
            last, shown = self._moves[-1], self._shown[-1]
            outcome = (last - shown) % 3
            contexts[_MOVE_AFTER_MOVE] = (_MOVE_AFTER_MOVE + last, 0)
            contexts[_MOVE_AFTER_OUTCOME] = (_MOVE_AFTER_OUTCOME + outcome, 0)
            contexts[_TURN_AFTER_OUTCOME] = (_TURN_AFTER_OUTCOME + outcome, last)
            contexts[_TURN] = (_TURN, last)
            contexts[_SHOWN_AFTER_SHOWN] = (_SHOWN_AFTER_SHOWN + shown, 0)
            contexts[_MOVE_AFTER_SHOWN] = (_MOVE_AFTER_SHOWN + shown, 0)
            if len(self._moves) > 1:
                contexts[_MOVE_AFTER_TWO] = (_MOVE_AFTER_TWO + 3 * self._moves[-2] + last, 0)
        return contexts

    def _row(self, row: int, most: int = _MOST_COUNTED) -> list[int]:
        """A row's three counts, halved until their total is `most` or less."""
        counts = self._counts[3 * row : 3 * row + 3]
        while sum(counts) > most:
            counts = [count >> 1 for count in counts]
        return counts


def _scored(score: int, chance: int) -> int:
    """A score after a move that had been given this chance: 0.9 of what it was, plus ln(3 * chance)."""
    return clamp((score * 9 + 5) // 10 + ln(3 * chance), -_MAX_SCORE, _MAX_SCORE)


def _tally(moves: bytes) -> list[int]:
    return [moves.count(b"\0"), moves.count(b"\1"), moves.count(b"\2")]


def _after_longest_match(moves: bytes) -> list[int]:
    """Counts what followed each earlier showing of the longest ending of `moves` that has been seen before."""
    counts, earlier = [0, 0, 0], moves[:-1]
    for length in range(min(_LONGEST_MATCH, len(earlier)), 0, -1):
        ending = moves[-length:]
        place = earlier.find(ending)
        while place >= 0:
            counts[moves[place + length]] += 1
            place = earlier.find(ending, place + 1)
        if any(counts):
            break
    return counts
