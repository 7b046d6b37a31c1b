"""Replaying people against a prior that was fitted without them."""

from collections import defaultdict
from dataclasses import replace
from random import Random

from mindreader.lab.fitting.prior import Prior, fit_prior
from mindreader.lab.score import Result
from mindreader.people import Person, Presses
from mindreader_core.machines.base import Machine
from testkit.playing import replay

FOLDS = 5
ROUNDS = 100


def by_person(files: list[Presses]) -> list[list[tuple[str, Person]]]:
    """Each person's records, with the name of the file.

    A name is one person in every file. So is line N of all the nameless files that have opponents.
    """
    people = defaultdict(list)
    for file in files:
        for line, record in enumerate(file.people):
            who = record.name.casefold() or (line, "" if record.opponent else file.name)
            people[who].append((file.name, record))
    return list(people.values())


def held_out_priors(people: list[list[Person]], rng: Random) -> list[Prior]:
    """For each person, a prior of rules 2 fitted to none of their records. The folds share out those with opponents."""
    order = sorted(range(len(people)), key=lambda index: (bool(people[index][0].opponent), rng.random()))
    folds = {index: place % FOLDS for place, index in enumerate(order)}
    priors = [
        fit_prior([record for index, fold in folds.items() if fold != held_out for record in people[index]], rules=2)
        for held_out in range(FOLDS)
    ]
    return [priors[folds[index]] for index in range(len(people))]


def first_rounds(machine: Machine, record: Person) -> Result:
    return replay(machine, replace(record, moves=record.moves[:ROUNDS]))
