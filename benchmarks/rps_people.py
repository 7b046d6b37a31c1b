"""The machines of rock-paper-scissors against recorded people, with the prior fitted only to other people.

python -m benchmarks.rps_people FOLDER, or set MINDREADER_PEOPLE to the folder that holds rps/. About two minutes.
"""

import os
import sys
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from mindreader.lab.fitting.rps_prior import fit_rps_prior, record
from mindreader.people import read_people
from mindreader.portrait.rps.forecast import FIRST_COUNTED_ROUND
from mindreader.text import aligned
from mindreader_core.machines.rps_ensemble import RpsEnsemble
from mindreader_core.machines.rps_votes import RpsVotes
from testkit.experiments.rps import CountingRule, replay

FOLDS = 10
ROUNDS = 100
BOX_ROUNDS = 30


def figures(games: list[list[tuple[float, bool]]]) -> list[str]:
    scores = [100 * fmean(won for won, _ in game) for game in games]
    error = stdev(scores) / sqrt(len(scores)) if len(scores) > 1 else 0
    short = fmean(sum(won for won, _ in game[:BOX_ROUNDS]) for game in games)
    right = fmean(hit for game in games for _, hit in game[FIRST_COUNTED_ROUND - 1 :])
    return [f"{fmean(scores):.1f} ± {error:.1f}", f"{right:.1%}", f"{short:.1f}"]


def main() -> None:
    if len(sys.argv) < 2 and "MINDREADER_PEOPLE" not in os.environ:
        print("Skipped: give a folder of games, or name the one that holds rps/ in MINDREADER_PEOPLE.")
        return
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(os.environ["MINDREADER_PEOPLE"], "rps")
    files = {table.name: table.people for table in read_people([folder])}
    people = [person for file in files.values() for person in file]
    folds = [index % FOLDS for index in range(len(people))]
    Random(0).shuffle(folds)
    recording = record(people)
    priors = [
        fit_rps_prior(recording.of(index for index, fold in enumerate(folds) if fold != held_out))
        for held_out in range(FOLDS)
    ]
    games = [
        {each.name: replay(each, person, ROUNDS) for each in (RpsEnsemble(priors[fold]), RpsVotes(), CountingRule())}
        for person, fold in zip(people, folds, strict=True)
    ]

    sources = [name for name, file in files.items() for _ in file]
    groups = {name: [name] for name in files} | {"all adaptive": [name for name in files if "adaptive" in name]}
    table = [["people", "machine", f"wins less losses in {ROUNDS}", "forecasts right", f"in the first {BOX_ROUNDS}"]]
    for group, names in groups.items():
        members = [game for game, source in zip(games, sources, strict=True) if source in names]
        for machine in members[0] if members else ():
            table.append([f"{group} ({len(members)})", machine, *figures([game[machine] for game in members])])
    print(aligned(table))


if __name__ == "__main__":
    main()
