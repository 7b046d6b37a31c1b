"""What differs between the two games that the box plays."""

from .buttons import CENTRE, LEFT, RIGHT
from .records import SIDES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

PLAYER = 0
MACHINE = 1
DRAW = 2
CONTESTANTS = ("player", "machine")
RESULTS = CONTESTANTS + ("draw",)


class Rules:
    """`name` and `moves` are as the log writes them, and `buttons` has each move's button.

    A game lasts for so many `rounds`, draws included, or if that is 0 until one side reaches a target.
    `winners` says who takes a round in which the machine's move is 0, 1 or 2 steps up from the player's.
    """

    def __init__(
        self,
        name: str,
        title: str,
        moves: tuple[str, ...],
        buttons: tuple[int, ...],
        rounds: int,
        winners: tuple[int | None, ...],
    ) -> None:
        self.name = name
        self.title = title
        self.moves = moves
        self.buttons = buttons
        self.rounds = rounds
        self.has_draws = None in winners
        self._winners = winners

    def winner(self, guess_move: int, move: int) -> int | None:
        """Who takes the round: PLAYER, MACHINE, or None for a draw."""
        return self._winners[guess_move - move]  # a negative index counts round from the end

    def result(self, score: "Sequence[int]", played: int, target: int, fixed: bool = False) -> int | None:
        """Who has won after so many rounds: PLAYER, MACHINE or DRAW, or None if the game goes on.

        `target` is the score that wins, or the number of rounds if these rules or this one game have that `fixed`.
        """
        if (played if fixed or self.rounds else max(score)) < target:
            return None
        return DRAW if score[PLAYER] == score[MACHINE] else MACHINE if score[MACHINE] > score[PLAYER] else PLAYER


PENNIES = Rules("pennies", "matching pennies", tuple(SIDES), (LEFT, RIGHT), 0, (MACHINE, PLAYER))
RPS = Rules(
    "rps", "rock-paper-scissors", ("rock", "paper", "scissors"), (LEFT, CENTRE, RIGHT), 30, (None, MACHINE, PLAYER)
)
RULES = {rules.name: rules for rules in (PENNIES, RPS)}


def rules_of(machine_name: str) -> Rules:
    """The game that a machine plays: the one that its name starts with, as in `rps-votes`, or else pennies."""
    prefix, dash, _ = machine_name.partition("-")
    return RULES.get(prefix, PENNIES) if dash else PENNIES
