"""How soon the ensemble's leading model changes after the player does."""

from random import Random

from mindreader.players.base import ROUNDS_PER_STRATEGY
from mindreader.players.pennies import PLAYERS
from mindreader_core.machines.ensemble import Ensemble
from mindreader_core.machines.ensemble.rules2 import Ensemble2
from testkit.playing import play

PATIENCE = 100


def leader(ensemble: Ensemble) -> str:
    return max(ensemble.weights(), key=lambda model: model[1])[0]


def rounds_to_new_leader(before: str, after: str, rng: Random) -> int:
    """PATIENCE if the same model leads throughout, as it should if it reads both strategies best."""
    ensemble = Ensemble2()
    play(ensemble, PLAYERS[before](rng), ROUNDS_PER_STRATEGY, rng)
    first, player = leader(ensemble), PLAYERS[after](rng)
    for rounds in range(1, PATIENCE):
        play(ensemble, player, 1, rng)
        if leader(ensemble) != first:
            return rounds
    return PATIENCE
