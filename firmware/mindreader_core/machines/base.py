"""What every machine has in common."""

LEFT = 0
RIGHT = 1

SAMPLES = 256
EVEN_ODDS = SAMPLES // 2


class Guess:
    """A machine's move, and `odds`: how many of the 256 samples would have made that move right rather than left."""

    def __init__(self, move: int, odds: int) -> None:
        self.move = move
        self.odds = odds

    @property
    def shares(self) -> tuple[int, ...]:
        """How many of the 256 samples give each move."""
        return SAMPLES - self.odds, self.odds


def toss(sample: int) -> Guess:
    """Play the coin: which half of its turn the commutator was in."""
    return Guess(sample >> 7, EVEN_ODDS)


def certain(move: int) -> Guess:
    return Guess(move, SAMPLES * move)


def clamp(value: int, lowest: int, highest: int) -> int:
    return lowest if value < lowest else highest if value > highest else value


class Machine:
    """A player of matching pennies that wins by matching.

    `guess` and `learn` are enough; a name and a memory are optional.
    Its rules never change under a released `version`, so that old logs replay for ever.
    """

    name = ""
    version = 1

    def guess(self, sample: int) -> Guess:
        """The move for this commutator sample, 0..255. Asking changes nothing."""
        raise NotImplementedError

    def learn(self, guess: Guess, move: int) -> None:
        """Take in a round: the guess that was played, and the player's move.

        The player saw `guess.move`. A replay of recorded play sets it to the move of the opponent that they had.
        """
        raise NotImplementedError

    def memory(self) -> bytes:
        """What this machine would carry into its next game: 400 bytes at most. Asking changes nothing."""
        return b""

    def recall(self, memory: bytes) -> None:
        """Start from an earlier `memory()`, before the first round. Raises ValueError if it is not one."""
        if memory:
            raise ValueError("this machine has no memory")
