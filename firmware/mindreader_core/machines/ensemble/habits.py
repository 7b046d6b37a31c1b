"""The fifth model: online logistic regression for "will they switch?", started from how people tend to play."""

from ..base import clamp
from .models import MAX_COUNTED, SURE, Model, sign

# A cue that is simply true or false is UNIT or -UNIT. One that needs more history than there is, is 0.
UNIT = 256

CUES = 23

# The last four stays (0) and switches (1), the newest lowest, are one more cue with a weight for each pattern.
PATTERN_LENGTH = 4
PATTERNS = 1 << PATTERN_LENGTH

# Running totals: what a move adds to each, and the percentage of it that is kept from move to move.
_BALANCES = ((205, 60), (112, 90), (80, 95))
_SWITCHING = ((92, 70), (56, 90))
_MOST_AHEAD = 180  # past this, a long imbalance is a liking for one side, not a debt to the other

# Weights are log-odds, and rates are plain numbers, both times SCALE.
SCALE = SURE
MAX_WEIGHT = 4 * SCALE

# The rates suit a short game. In a long one they would chase noise, so they ease off between these rounds.
_EASING = (120, 960)

# Of a Reaction.
_PERCENT_KEPT = 99
_LUCK = 4 * SURE
_MOST_EVIDENCE = 8 * SURE
_EVIDENCE_PER_LOG_ODDS = 5


class Cues:
    """A player's recent past. `values` has each cue; `pattern` is None until there have been enough moves."""

    def __init__(self) -> None:
        self.values = [0] * CUES
        self.pattern: int | None = None
        self.side = 0  # the sign of the last move
        self._sides = [0] * 7  # newest first
        self._first_side = 0
        self._earliness = UNIT
        self._switches = 0
        self._lost = 0
        self._balances = [0] * len(_BALANCES)
        self._switching = [0] * len(_SWITCHING)

    def note(self, move: int, outcome: int) -> None:
        """Take in a move. The outcome is 1 if the player lost by it, and -1 if they won."""
        side = sign(move)
        switched = -side * self.side
        self.side = side
        self._first_side = self._first_side or side
        self._earliness = early = self._earliness * 9 // 10
        self._sides = sides = [side * UNIT] + self._sides[:-1]
        self._switches = (self._switches << 1 | (switched > 0)) % PATTERNS
        self.pattern = self._switches if sides[PATTERN_LENGTH] else None

        lost_before, self._lost = self._lost, outcome * UNIT
        short, medium, long = self._balances = [
            running(balance, side * step, percent) for balance, (step, percent) in zip(self._balances, _BALANCES)
        ]
        lately, longer = self._switching = [
            running(rate, switched * step, percent) for rate, (step, percent) in zip(self._switching, _SWITCHING)
        ]

        self.values = [
            UNIT,
            switched * UNIT,
            self.values[1],
            self.values[2],
            side * sides[2],
            side * sides[3],
            side * sides[4],
            side * sides[5],
            side * sides[6],
            UNIT if abs(sum(sides[:6])) == 6 * UNIT else 0,
            self._lost,
            lost_before,
            self._lost * switched,
            side * short,
            side * medium,
            clamp(side * long, -_MOST_AHEAD, _MOST_AHEAD),
            lately,
            longer,
            side * UNIT,
            side * self._first_side * UNIT,
            early,
            early * side * medium // UNIT,
            early * side * self._first_side,
        ]

    def active(self) -> list[tuple[int, int]]:
        """The place of each cue's weight, and the cue's value. Of the patterns, only the present one is given."""
        active = list(enumerate(self.values))
        if self.pattern is not None:
            active.append((CUES + self.pattern, UNIT))
        return active


def running(total: int, step: int, percent_kept: int) -> int:
    """A total that fades, after one more step."""
    return (total * percent_kept + 50) // 100 + step


class Habits(Model):
    """`prior` has a starting weight and a learning rate for each cue, then for each pattern."""

    name = "habits"

    def __init__(self, prior: tuple[tuple[int, int], ...], cues: Cues | None = None) -> None:
        super().__init__()
        self.weights = [weight for weight, _ in prior]
        self._rates = [rate for _, rate in prior]
        self._rounds = 0
        self._cues = cues or Cues()
        self._active: list[tuple[int, int]] = []  # the cues behind `lean`
        self._reaction = Reaction()
        self.traits = Traits()

    def learn(self, guess_move: int, move: int) -> None:
        cues, weights, rates = self._cues, self.weights, self._rates
        # How far the forecast fell short of a switch, or overshot a stay, as a probability times SURE.
        surprise = (self.lean - SURE * sign(move)) * cues.side // 2
        self._rounds = min(self._rounds + 1, _EASING[1])
        eased = surprise * _EASING[0] // max(self._rounds, _EASING[0])
        for index, value in self._active:
            weight = weights[index] + (eased * value // UNIT * rates[index] + SURE // 2) // SURE
            weights[index] = weight if -MAX_WEIGHT < weight < MAX_WEIGHT else clamp(weight, -MAX_WEIGHT, MAX_WEIGHT)

        outcome = 1 if guess_move == move else -1
        cues.note(move, outcome)
        self.traits.note(guess_move, move)
        log_odds = self._reaction.learn(surprise, outcome) * UNIT
        self._active = cues.active()
        for index, value in self._active:
            log_odds += weights[index] * value
        self.lean = -cues.side * _lean(log_odds // UNIT)

    def shift(self, changes: list[int]) -> None:
        """Move the first weights by these amounts."""
        for index, change in enumerate(changes):
            self.weights[index] = clamp(self.weights[index] + change, -MAX_WEIGHT, MAX_WEIGHT)


def _lean(log_odds: int) -> int:
    """tanh(x) for x half the log-odds, as x(27 + x²) / (27 + 9x²), which reaches 1 at x = 3. Here x is in 256ths."""
    x = min(abs(log_odds) * 128 // SCALE, 3 * 256)
    square = x * x >> 8
    lean = SURE // 256 * x * (27 * 256 + square) // (27 * 256 + 9 * square)
    return lean if log_odds > 0 else -lean


class Reaction:
    """The habit of answering a loss in a set way. Few people have it, but in those few it is strong.

    An ordinary weight that learned fast enough for them would be noise for everybody else. So this one stays at zero
    until the evidence is more than luck would give.
    """

    def __init__(self) -> None:
        self._evidence = 0
        self._outcome = 0

    def learn(self, surprise: int, outcome: int) -> int:
        """Take in how unexpected a switch was, and how that round ended. Gives the log-odds to add, times SURE."""
        self._evidence = self._evidence * _PERCENT_KEPT // 100 + surprise * self._outcome
        self._outcome = outcome
        beyond_luck = self._evidence - clamp(self._evidence, -_LUCK, _LUCK)
        return outcome * clamp(beyond_luck, -_MOST_EVIDENCE, _MOST_EVIDENCE) // _EVIDENCE_PER_LOG_ODDS


class Traits:
    """The weights mean little one by one, so for its account the model counts the plain habits behind them."""

    def __init__(self) -> None:
        self.counts = [0] * 4  # switches, rights, moves to the neglected side, and win-stay or lose-shift
        self.moves = 0
        self._last_round: tuple[int, int] | None = None
        self._balance = 0  # recent rights less lefts

    def note(self, guess_move: int, move: int) -> None:
        if self._last_round and self.moves < MAX_COUNTED:
            last_guess, last_move = self._last_round
            counts = self.counts
            counts[0] += move != last_move
            counts[1] += move
            counts[2] += move == (self._balance < 0)
            counts[3] += move != last_guess
            self.moves += 1
        self._last_round = guess_move, move
        self._balance = self._balance * 9 // 10 + 1000 * sign(move)
