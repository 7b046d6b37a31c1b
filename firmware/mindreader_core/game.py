"""One game: seal, open, learn, until one side reaches the target or the rounds run out."""

from .machines.base import Machine
from .rules import rules_of
from .seal import Seal


class Game:
    """The machine decides which game it is. If its length is `fixed`, `target` is its number of rounds."""

    def __init__(self, box: str, boot: str, number: int, machine: Machine, target: int, fixed: bool = False) -> None:
        self._box = box
        self._boot = boot
        self.number = number
        self.machine = machine
        self.rules = rules_of(machine.name)
        self.fixed = fixed
        self.target = target if fixed else self.rules.rounds or target
        self.rounds = 0  # opened so far
        self.score = [0, 0]
        self.winner: int | None = None  # PLAYER, MACHINE or DRAW, once it is over

    def seal(self, sample: int, salt: str) -> Seal:
        guess = self.machine.guess(sample)
        return Seal(self._box, self._boot, self.number, self.rounds + 1, guess, sample, salt, self.rules.moves)

    def open(self, seal: Seal, move: int) -> int | None:
        """Scores the player's move against the seal, and says who won the round. The machine is not asked again."""
        score, round_winner = self.score, self.rules.winner(seal.guess.move, move)
        self.rounds += 1
        if round_winner is not None:
            score[round_winner] += 1
        self.winner = self.rules.result(score, self.rounds, self.target, self.fixed)
        return round_winner
