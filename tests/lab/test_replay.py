from random import Random

import pytest

from mindreader import Guess, Machine, Person, Presses, evaluate
from mindreader_core.machines import NAMES, create
from testkit.playing import replay


def scores(machine, *people, **options):
    (row,) = evaluate(machine, files=[Presses("", list(people), [])], **options)
    return [person.first for person in row.people]


@pytest.mark.parametrize("name", NAMES)
def test_a_persons_figures_depend_on_their_own_presses_alone(name):
    ann, bo = (Person(tuple(Random(seed).choices((0, 1), k=40))) for seed in (1, 2))
    (alone,) = scores(name, bo)
    assert scores(name, ann, bo)[1] == scores(name, Person(ann.moves[:-1]), bo)[1] == alone
    assert 0 <= alone.total.wins - scores(name, Person(bo.moves[:-1]))[0].total.wins <= 1


def test_a_replay_is_scored_by_the_machines_odds_unless_they_are_unchecked():
    class Leaning(Machine):
        def guess(self, sample):
            return Guess(int(sample < 192), 192)

        def learn(self, guess, move):
            pass

    class Boastful(Leaning):
        def guess(self, sample):
            return Guess(0, 256)

    person = Person((1,) * 8 + (0,))
    (score,) = scores(Leaning, person)
    assert (score.rate, score.wins, score.losses) == (6.25 / 9, 6, 3)
    assert scores(Boastful, person, check=False)[0].wins == 1


def test_a_person_who_followed_their_opponent_is_read_only_with_that_opponent():
    rng = Random(0)
    opponent = tuple(rng.getrandbits(1) for _ in range(400))
    moves = (0, *(1 - shown for shown in opponent[:-1]))  # win, stay; lose, shift

    def rate(person):
        return scores("shannon", person)[0].rate

    assert rate(Person(moves, opponent)) > 0.95
    assert rate(Person(moves)) < 0.6


@pytest.mark.parametrize("name", NAMES)
def test_what_a_machine_learns_from_a_recorded_game_owes_nothing_to_its_own_luck(name):
    rng = Random(0)
    moves, opponent = ([int(rng.random() < 0.7) for _ in range(60)] for _ in range(2))
    machines = [create(name) for _ in range(2)]
    for seed, machine in enumerate(machines):
        replay(machine, Person(moves, opponent), seed)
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
