"""What the machines of rock-paper-scissors have in common. Move m + 1 beats move m, modulo 3."""

from .base import SAMPLES, Guess, Machine

ROCK = 0
PAPER = 1
SCISSORS = 2
MOVES = (ROCK, PAPER, SCISSORS)

# The kinds of clue that a machine can say it noticed. Displays translate them by these names, so none ever changes.
FAVOURITES = "favourites"
SEQUENCES = "sequences"
TURNS = "turns"
OUTCOMES = "outcomes"
REPLIES = "replies"
NOTHING = "nothing"

_FEWEST_CALLS = 6
_MOST_CALLS = 1_000_000  # counting stops here, so that the counts stay small in a game of any length


def payoff(move: int, other: int) -> int:
    """1 if `move` beats `other`, 0 for a draw, and -1 if it loses."""
    return (move - other + 1) % 3 - 1


def worths(chances: list[int]) -> list[int]:
    """For each move, its chance of winning less its chance of losing, against a player with these chances."""
    rock, paper, scissors = chances
    return [scissors - paper, rock - scissors, paper - rock]


def greatest(values: list[int]) -> int:
    """The place of the greatest value; of equals, the first."""
    return values.index(max(values))


def rotated(values: list[int], turn: int) -> list[int]:
    """Three values, each handed on to the move that is `turn` further up."""
    return [values[-turn % 3], values[(1 - turn) % 3], values[(2 - turn) % 3]]


class RpsGuess(Guess):
    """A machine's move, with the `shares` of the 256 samples that give each move, and its `forecast` of the player's.

    Rock has the lowest samples, then paper, then scissors. As in any guess, `odds` is the share of move 1.
    """

    def __init__(self, sample: int, shares: tuple[int, int, int], forecast: int) -> None:
        move = ROCK if sample < shares[ROCK] else PAPER if sample < SAMPLES - shares[SCISSORS] else SCISSORS
        super().__init__(move, shares[PAPER])
        self._shares = shares
        self.forecast = forecast

    @property
    def shares(self) -> tuple[int, int, int]:
        return self._shares


class RpsMachine(Machine):
    """A player of rock-paper-scissors, which keeps `chances` and `shares` up to date as it learns.

    `kinds` has the kind of each clue that it goes by.
    """

    def __init__(self, kinds: list[str]) -> None:
        self.chances = [1, 1, 1]  # of the player's next move, in proportion
        self.shares = (86, 85, 85)
        self._kinds = kinds
        self._hits = [0] * len(kinds)
        self._calls = [0] * len(kinds)

    def guess(self, sample: int) -> RpsGuess:
        return RpsGuess(sample, self.shares, greatest(self.chances))

    def noticed(self) -> tuple[str, int, int]:
        """The kind of its best clue, how many of that clue's calls were right, and how many it made.

        The kind is NOTHING until a clue has been right more often than not. It tells only of rounds that are over.
        """
        best, margin = (NOTHING, 0, 0), 0
        for kind, hits, calls in zip(self._kinds, self._hits, self._calls):
            if calls >= _FEWEST_CALLS and 2 * hits > calls and 3 * hits - calls > margin:
                best, margin = (kind, hits, calls), 3 * hits - calls
        return best

    def _mark(self, clue: int, scores: list[int], move: int) -> None:
        """Counts a clue's call as right or wrong, if its scores put one move ahead of both others."""
        top = max(scores)
        if scores.count(top) == 1 and self._calls[clue] < _MOST_CALLS:
            self._calls[clue] += 1
            self._hits[clue] += scores[move] == top
