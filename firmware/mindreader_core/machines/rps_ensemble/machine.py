"""The machine itself. mindreader.lab.fitting.rps_prior has a floating-point twin of its forecast."""

from ..base import Guess, clamp
from ..rps import MOVES, RpsMachine
from ..rps_maths import ONE, softmax
from .clues import SCALE, TABLE_SIZES, TABLES, TALLIES, Clues
from .prior import PRIOR
from .purse import RpsPurse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .prior import RpsPrior

# With these limits no product reaches 2^30.
MAX_WEIGHT = 3 * SCALE
MAX_GAIN = 16 * SCALE
MAX_RATE = 4 * SCALE

GAIN_FADE = 256  # each round, a gain goes one part in this many back to where it started
_MOST_VISITS = 255

# A memory has a byte for each gain and for each weight of the smaller tables: how many steps it has moved from the
# prior, plus _MOST_STEPS. Only half of each move is carried, since the next player may be someone else.
_CARRIED = sum(size for size in TABLE_SIZES if size <= 27)
_MOST_STEPS = 100
_GAIN_STEP = SCALE // 16
_WEIGHT_STEP = SCALE // 128


class RpsEnsemble(RpsMachine):
    """Forecasts by a softmax over its clues, and plays the best response as boldly as its purse allows.

    Each clue's three scores are multiplied by its gain. Weights and gains start from how people tend to play, and
    take a gradient step after every round.
    """

    name = "rps-ensemble"

    def __init__(self, prior: "RpsPrior" = PRIOR) -> None:
        super().__init__([clue[0] for clue in TABLES + TALLIES])
        self._first_gains, self._gain_rates, self._table_rates, self._first_weights = prior
        self._gains = list(self._first_gains)
        self._weights = list(self._first_weights)
        self._visits = bytearray(len(self._weights) // 3)
        self._clues = Clues()
        self._purse = RpsPurse()
        self._forecast()  # but it stakes nothing in round 1, where a queue would soon learn its opening

    def learn(self, guess: Guess, move: int) -> None:
        self._purse.settle(self.shares, move)
        errors = [((ONE if each == move else 0) - self.chances[each]) * SCALE // ONE for each in MOVES]
        self._learn_gains(errors, move)
        self._learn_weights(errors)
        self._clues.note(guess.move, move)
        self._forecast()
        self.shares = self._purse.shares(self.chances)

    def memory(self) -> bytes:
        gains = _packed(self._gains, self._first_gains, _GAIN_STEP)
        return gains + _packed(self._weights[:_CARRIED], self._first_weights, _WEIGHT_STEP)

    def recall(self, memory: bytes) -> None:
        gains = len(self._gains)
        if len(memory) != gains + _CARRIED:
            raise ValueError("not the length of the memory of rps-ensemble")
        if max(memory) > 2 * _MOST_STEPS:
            raise ValueError("not gains and weights that rps-ensemble could have kept")
        self._gains = _unpacked(memory[:gains], self._first_gains, _GAIN_STEP)
        self._weights[:_CARRIED] = _unpacked(memory[gains:], self._first_weights, _WEIGHT_STEP)
        self._forecast()

    def _forecast(self) -> None:
        weights = self._weights
        self._places = self._clues.places()
        self._scores = [[weights[at[0]], weights[at[1]], weights[at[2]]] if at else [0, 0, 0] for at in self._places]
        self._scores += self._clues.tallies()
        rock = paper = scissors = 0
        for gain, scores in zip(self._gains, self._scores):
            rock += gain * scores[0] // (SCALE * SCALE // ONE)
            paper += gain * scores[1] // (SCALE * SCALE // ONE)
            scissors += gain * scores[2] // (SCALE * SCALE // ONE)
        self.chances = softmax([rock, paper, scissors])

    def _learn_gains(self, errors: list[int], move: int) -> None:
        gains = self._gains
        for clue, (rock, paper, scissors) in enumerate(self._scores):
            gain = gains[clue]
            self._mark(clue, [gain * rock, gain * paper, gain * scissors], move)
            slope = (errors[0] * rock + errors[1] * paper + errors[2] * scissors + SCALE // 2) // SCALE
            step = self._gain_rates[clue] * slope + (self._first_gains[clue] - gain) * (SCALE // GAIN_FADE)
            gains[clue] = clamp(gain + (step + SCALE // 2) // SCALE, -MAX_GAIN, MAX_GAIN)

    def _learn_weights(self, errors: list[int]) -> None:
        """Moves each row that was used towards the move that came, faster while it is new, and back to the prior."""
        weights, first, visits = self._weights, self._first_weights, self._visits
        for places, (rate, early_rate, fade) in zip(self._places, self._table_rates):
            if not places:
                continue
            row = places[0] // 3
            rate += early_rate // (visits[row] + 2)
            visits[row] = min(visits[row] + 1, _MOST_VISITS)
            for place, error in zip(places, errors):
                step = rate * error + fade * (first[place] - weights[place])
                weights[place] = clamp(weights[place] + (step + SCALE // 2) // SCALE, -MAX_WEIGHT, MAX_WEIGHT)


def _packed(learned: list[int], first: tuple[int, ...], step: int) -> bytes:
    steps = [(now - start + step) // (2 * step) for now, start in zip(learned, first)]
    return bytes([clamp(each, -_MOST_STEPS, _MOST_STEPS) + _MOST_STEPS for each in steps])


def _unpacked(memory: bytes, first: tuple[int, ...], step: int) -> list[int]:
    return [start + (byte - _MOST_STEPS) * step for byte, start in zip(memory, first)]
