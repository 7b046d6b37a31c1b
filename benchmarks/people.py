"""Every machine against recorded people, with the prior of the ensemble's rules 2 fitted only to other people.

python -m benchmarks.people FOLDER, or set MINDREADER_PEOPLE. docs/machines.md says where such files come from.
"""

import os
import sys
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean

from mindreader.lab.score import Result, Score
from mindreader.people import read_people
from mindreader.text import aligned
from mindreader_core.machines import load
from mindreader_core.machines.base import Machine
from mindreader_core.machines.ensemble.rules2 import Ensemble2
from mindreader_core.rules import PENNIES
from testkit.experiments.cross_validation import by_person, first_rounds, held_out_priors

OTHERS = {name: load(name) for name in ("coin", "shannon", "seer", "oracle")} | {"rules 1": load("ensemble", 1)}
NEWEST = "rules 2"
UNSEEN = "hill-inspection"  # never fitted to: `mindreader evaluate` scores the shipped ensemble on them


def main() -> None:
    folder = sys.argv[1] if len(sys.argv) > 1 else os.environ.get("MINDREADER_PEOPLE")
    if not folder:
        print("Skipped: give a folder of presses, or name one in MINDREADER_PEOPLE.")
        return
    people = by_person(read_people(path for path in sorted(Path(folder).glob("*.txt")) if path.stem != UNSEEN))
    rng = Random(0)
    priors = held_out_priors([[record for _, record in records] for records in people], rng)

    # By group and machine, each person's wins and rounds: the intervals are over people, not records.
    games: dict[str, dict[str, list[Result]]] = defaultdict(lambda: defaultdict(list))
    for records, prior in zip(people, priors, strict=True):
        machines: dict[str, Callable[[], Machine]] = {**OTHERS, NEWEST: partial(Ensemble2, prior)}
        for name, new in machines.items():
            played = Score(PENNIES, [first_rounds(new(), record) for _, record in records])
            for (file, _), game in zip(records, played.games, strict=True):
                games[file][name].append(game)
            task = "all who saw the score" if records[0][1].opponent else "all who saw nothing"
            games[task][name].append(played.total)

    table = [["group", "people", *OTHERS, NEWEST, "70% or more"]]
    for group, by_machine in sorted(games.items()):
        scores, newest = [Score(PENNIES, each) for each in by_machine.values()], by_machine[NEWEST]
        high = fmean(wins >= 0.7 * rounds for wins, _, rounds in newest)
        table.append([group, str(len(newest)), *(f"{score.rate:.1%}" for score in scores), f"{high:.0%}"])
        table.append(["", "", *(score.span() for score in scores), ""])
    print(aligned(table))


if __name__ == "__main__":
    main()
