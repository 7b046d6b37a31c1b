from random import Random

import pytest

from mindreader.lab.evaluation import against_people
from mindreader.lab.playing import replay
from mindreader.people import Person
from mindreader_core.machines import NAMES, create


def test_a_person_who_followed_their_opponent_is_read_only_with_that_opponent():
    rng = Random(0)
    opponent = tuple(rng.getrandbits(1) for _ in range(400))
    moves = (0, *(1 - shown for shown in opponent[:-1]))  # win, stay; lose, shift

    def rate(person):
        return against_people("", [person], ["shannon"]).scores["shannon"].rate

    assert rate(Person(moves, opponent)) > 0.95
    assert rate(Person(moves)) < 0.6


@pytest.mark.parametrize("name", NAMES)
def test_what_a_machine_learns_from_a_recorded_game_owes_nothing_to_its_own_luck(name):
    rng = Random(0)
    moves, opponent = ([int(rng.random() < 0.7) for _ in range(60)] for _ in range(2))
    machines = [create(name) for _ in range(2)]
    for seed, machine in enumerate(machines):
        replay(machine, moves, Random(seed), opponent)
    if name == "seer":  # with a counter at zero its advice is a toss, so its trust does
        assert machines[0].counters == machines[1].counters
    else:
        assert machines[0].memory() == machines[1].memory()


def test_seer_trusts_only_advice_that_was_right():
    seer = create("seer")
    here = seer.situation
    seer.counters[here], seer.trust[here] = 3, 1
    advice = seer.expected_move()
    guess = next(guess for guess in map(seer.guess, range(256)) if guess.move == advice)
    guess.move = 1 - advice
    seer.learn(guess, 1 - advice)
    assert seer.trust[here] == 1
