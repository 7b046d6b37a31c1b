"""Whether the machine read the player, or did no more than a rival who names their commonest move so far."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from mindreader.portrait.chance import Evidence, binomial_p, weigh
from mindreader.portrait.played import Played
from mindreader_core.machines.base import EVEN_ODDS, RIGHT, Guess, Machine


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


def judge_forecasts(machine: Machine, rounds: Iterable[tuple[int, Guess]]) -> list[list[int]]:
    """Counts one game's forecasts, by whether the machine was right and then by whether the rival was."""
    counts = [[0, 0], [0, 0]]
    lead = 0  # rights less lefts
    rival: bool | None = None
    for move, guess in rounds:
        right = move == RIGHT
        if rival is not None and guess.odds != EVEN_ODDS:
            counts[(guess.odds > EVEN_ODDS) == right][rival == right] += 1
        lead += 1 if right else -1
        if lead:  # in a tie the rival keeps its answer
            rival = lead > 0
    return counts


def measure_reading(games: Sequence[Played]) -> Reading:
    judged = [game.forecasts for game in games if game.forecasts]
    neither, rival_only, machine_only, both = (
        sum(counts[machine][rival] for counts in judged) for machine in (0, 1) for rival in (0, 1)
    )
    disagreements = machine_only + rival_only
    return Reading(
        forecasts=neither + disagreements + both,
        machine_right=both + machine_only,
        rival_right=both + rival_only,
        machine_only=machine_only,
        rival_only=rival_only,
        unreplayed=len(games) - len(judged),
        evidence=weigh(binomial_p(machine_only, disagreements), disagreements),
    )
