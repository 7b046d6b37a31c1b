"""What the ensemble's models have in common."""

# A forecast is a lean: from -SURE, certainly left, through 0, no idea, to SURE, certainly right.
SURE = 4096

# The counts in an account stop here, so that they stay small in a game of any length.
MAX_COUNTED = 1_000_000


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
