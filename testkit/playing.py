"""Short ways to set a machine against a scripted player."""

from mindreader.games import game_of
from mindreader.lab.playing import played, replayed
from mindreader.lab.score import expected, happened


def play(machine, player, rounds, rng):
    """The machine's wins."""
    return happened(game_of(machine), played(machine, player, rounds, rng)).wins


def replay(machine, person, seed=0):
    """What the machine's odds would win against a recorded person."""
    return expected(game_of(machine), replayed(machine, person, seed), person.moves)
