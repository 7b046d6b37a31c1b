"""Each term of the contract catches a machine that breaks it, and is the one that is named."""

import random

import pytest

from mindreader.errors import UserError
from mindreader.lab.contract import TERMS, ContractError, check_machine
from mindreader_core.machines.base import Guess, Machine, certain, toss


class Flip(Machine):
    last = 0

    def guess(self, sample):
        return Guess(1 - self.last, 256 * (1 - self.last))

    def learn(self, guess, move):
        self.last = move


class Remembering(Flip):
    def memory(self):
        return bytes([self.last])

    def recall(self, memory):
        self.last = memory[0]


class SharesCounts(Machine):
    counts = [0, 0]  # noqa: RUF012

    def guess(self, sample):
        return certain(int(self.counts[1] > self.counts[0]))

    def learn(self, guess, move):
        self.counts[move] += 1


class OwnDice(Flip):
    def __init__(self):
        self.rng = random.Random(1)

    def guess(self, sample):
        return toss(self.rng.getrandbits(8))


class RemembersTheQuestion(Flip):
    def guess(self, sample):
        self.asked = getattr(self, "asked", 0) + 1
        return super().guess(sample)

    def learn(self, guess, move):
        self.last = self.asked % 2


class KnowsTheCoin(Flip):
    def __init__(self):
        self.rng = random.Random("coin")
        self.learn(None, 0)

    def learn(self, guess, move):
        self.rng.getrandbits(8)
        self.last = 1 - self.rng.randrange(2)


def flip_with(base=Flip, **methods):
    return type("Broken", (base,), methods)


BROKEN = [
    ("interface", Machine),
    ("interface", 7),
    ("interface", flip_with(__init__=lambda self, depth: None)),
    ("interface", flip_with(guess=lambda self, sample: 1)),
    ("interface", flip_with(guess=lambda self, sample, move: certain(move))),
    ("interface", flip_with(learn=lambda self, guess, move: 1 / move)),
    ("moves", flip_with(guess=lambda self, sample: Guess(1 + self.last, 128))),
    ("moves", flip_with(guess=lambda self, sample: Guess("L", 0))),
    ("moves", flip_with(guess=lambda self, sample: Guess(sample // 100 if sample == 201 else 0, 0))),
    ("odds", flip_with(guess=lambda self, sample: Guess(self.last, 128))),
    ("odds", flip_with(guess=lambda self, sample: Guess(int(sample > 128), 128))),
    ("asking", OwnDice),
    ("asking", RemembersTheQuestion),
    ("asking", flip_with(memory=lambda self: setattr(self, "last", 0) or b"")),
    ("determinism", flip_with(guess=lambda self, sample: toss(random.getrandbits(8)))),
    ("determinism", flip_with(learn=lambda self, guess, move: setattr(self, "last", random.getrandbits(1)))),
    ("independence", SharesCounts),
    ("independence", flip_with(learn=lambda self, guess, move: setattr(type(self), "last", move))),
    ("seal", flip_with(learn=lambda self, guess, move: setattr(guess, "move", move))),
    ("memory", flip_with(Remembering, memory=lambda self: [self.last])),
    ("memory", flip_with(Remembering, memory=lambda self: bytes(401))),
    ("memory", flip_with(Remembering, recall=Machine.recall)),
    ("memory", flip_with(Remembering, recall=lambda self, memory: None)),
    ("coin", KnowsTheCoin),
]


@pytest.mark.parametrize("machine", [Flip, Remembering, Flip(), "coin"])
def test_a_sound_machine_passes(machine):
    check_machine(machine)


@pytest.mark.parametrize(("term", "machine"), BROKEN)
def test_a_broken_term_is_named(term, machine):
    with pytest.raises(ContractError, match=f'"{term}"') as caught:
        check_machine(machine)
    assert caught.value.term == term


def test_every_term_has_a_machine_that_breaks_it():
    assert {term for term, _ in BROKEN} == set(TERMS)


def test_a_machine_is_left_as_it_was():
    machine = Remembering()
    check_machine(machine)
    assert vars(machine) == {}


def test_an_unknown_name_is_explained():
    with pytest.raises(UserError, match="choose from shannon"):
        check_machine("eliza")
