"""Whether the machine read the player, or did no more than a rival who names their commonest move so far."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from mindreader.logs.games import LoggedGame
from mindreader.portrait.chance import Evidence, binomial_p, weigh
from mindreader_core.machines.base import EVEN_ODDS, RIGHT, Guess


@dataclass(frozen=True)
class Reading:
    """McNemar's exact test, which counts only the forecasts on which the two disagreed.

    The machine read the player if the evidence is significant and `machine_only` is the greater.
    """

    forecasts: int
    machine_right: int
    rival_right: int
    machine_only: int
    rival_only: int
    unreplayed: int  # games left out of this test, because this version cannot follow their rules or memory
    evidence: Evidence


class Contest:
    """Replays each game, since a log does not say which moves were forecasts and which the commutator's."""

    def __init__(self) -> None:
        self._outcomes: Counter[tuple[bool, bool]] = Counter()  # by whether the machine, and the rival, was right
        self._unreplayed = 0

    def add(self, game: LoggedGame) -> None:
        try:
            machine = game.new_machine()
        except ValueError:
            self._unreplayed += 1
            return
        self.add_rounds((played.player_move, guess) for played, guess in game.replay(machine))

    def add_rounds(self, rounds: Iterable[tuple[int, Guess]]) -> None:
        """One game, as each move of the player's with the machine's guess at it."""
        lead = 0  # rights less lefts
        rival: bool | None = None
        for move, guess in rounds:
            right = move == RIGHT
            if rival is not None and guess.odds != EVEN_ODDS:
                self._outcomes[(guess.odds > EVEN_ODDS) == right, rival == right] += 1
            lead += 1 if right else -1
            if lead:  # in a tie the rival keeps its answer
                rival = lead > 0

    def include(self, other: "Contest") -> None:
        self._outcomes.update(other._outcomes)
        self._unreplayed += other._unreplayed

    def reading(self) -> Reading:
        both, machine_only, rival_only = (self._outcomes[key] for key in ((True, True), (True, False), (False, True)))
        disagreements = machine_only + rival_only
        return Reading(
            forecasts=self._outcomes.total(),
            machine_right=both + machine_only,
            rival_right=both + rival_only,
            machine_only=machine_only,
            rival_only=rival_only,
            unreplayed=self._unreplayed,
            evidence=weigh(binomial_p(machine_only, disagreements), disagreements),
        )
