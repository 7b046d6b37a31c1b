"""The machines of rock-paper-scissors against dice and the other scripted players, and how often dice have a tell."""

from math import sqrt
from random import Random
from statistics import fmean

from mindreader.players.rps import PLAYERS
from mindreader.portrait.rps.tell import find_tell
from mindreader.text import aligned
from mindreader_core.machines.rps_ensemble import RpsEnsemble
from mindreader_core.machines.rps_votes import RpsVotes
from testkit.experiments.rps import play

MACHINES = (RpsEnsemble, RpsVotes)
DICE_ROUNDS = 100_000
GAMES = 20
ROUNDS = 100
BOX_GAMES = 20_000
BOX_ROUNDS = 30


def main() -> None:
    rng = Random(0)
    for rules in MACHINES:
        lead = sum(play(rules(), PLAYERS["dice"](rng), DICE_ROUNDS, rng))
        error = sqrt(DICE_ROUNDS * 2 / 3)
        print(f"{rules.name} against dice: {lead:+} in {DICE_ROUNDS:,} rounds, {lead / error:+.2f} standard errors")

    table = [[f"wins less losses in {ROUNDS}", *(rules.name for rules in MACHINES)]]
    for player in PLAYERS:
        table.append([player])
        for rules in MACHINES:
            games = [play(rules(), PLAYERS[player](Random(seed)), ROUNDS, rng) for seed in range(GAMES)]
            table[-1].append(f"{fmean(map(sum, games)):.0f}")
    print(aligned(table))

    thrown = ([bytes(rng.choices(range(3), k=BOX_ROUNDS)) for _ in range(2)] for _ in range(BOX_GAMES))
    told = fmean(find_tell([(moves, shown)]) is not None for moves, shown in thrown)
    print(f"Dice have a tell in {told:.0%} of {BOX_GAMES:,} games of {BOX_ROUNDS} rounds.")


if __name__ == "__main__":
    main()
