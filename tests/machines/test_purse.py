"""No player expects to lead the ensemble by more than 4 + n/100. Every expectation here is over all 256 samples."""

from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindreader.players import pennies
from mindreader_core.machines import create
from mindreader_core.machines.ensemble.models import SURE
from mindreader_core.machines.ensemble.purse import FLOOR, Purse
from testkit.playing import play

ROUNDS = 600


def bound(rounds):
    return 4 + Fraction(rounds, 100)


def least_slack(machine, choose):
    """How near the player's expected lead ever comes to the bound. `choose` is told the round and the best move."""
    rng, lead, slacks = Random(0), 0, []
    for number in range(1, ROUNDS + 1):
        guesses = [machine.guess(sample) for sample in range(256)]
        rights = sum(guess.move for guess in guesses)
        move = choose(number, int(rights < 128), abs(rights - 128))
        lead += Fraction(256 - 2 * sum(guess.move == move for guess in guesses), 256)
        slacks.append(bound(number) - lead)
        machine.learn(rng.choice(guesses), move)
    return min(slacks)


def contrary(number, best, stake):
    return best


def baiting(feed, strike):
    """Does what the machine expects, to raise its confidence, then turns on it."""
    return lambda number, best, stake: best if number % (feed + strike) >= feed else 1 - best


def waiting(least_stake):
    """Loses the small stakes and takes the large."""
    return lambda number, best, stake: best if stake >= least_stake else 1 - best


def looping_then_contrary(number, best, stake):
    return best if number % 100 > 60 else int(number % 5 < 2)


PLAYERS = [contrary, baiting(1, 2), baiting(3, 10), baiting(20, 40), waiting(8), waiting(64), waiting(128)]


@pytest.mark.parametrize("choose", [*PLAYERS, looping_then_contrary])
def test_no_player_passes_the_bound(choose):
    assert least_slack(create("ensemble"), choose) >= 0


def test_the_bound_is_all_but_reached():
    assert least_slack(create("ensemble"), contrary) < Fraction(1, 10)


def test_a_machine_without_a_purse_fails_the_same_test():
    assert least_slack(create("oracle"), contrary) < -ROUNDS / 2


def test_winnings_are_not_carried_into_the_next_game():
    rich, rng = create("ensemble"), Random(1)
    play(rich, pennies.PLAYERS["alternate"](rng), 200, rng)
    assert least_slack(create("ensemble", memory=rich.memory()), contrary) >= 0


@given(st.lists(st.tuples(st.integers(-SURE, SURE), st.sampled_from([-1, -1, -1, 1])), min_size=20, max_size=200))
def test_the_bound_holds_whatever_the_forecasts(rounds):
    purse, lead = Purse(), 0
    for number, (lean, rightness) in enumerate(rounds, 1):
        stake = purse.stake(lean)
        side = rightness if lean > 0 else -rightness
        purse.settle(stake, side)
        lead -= Fraction(stake * side, 128)
        assert abs(stake) <= 128
        assert lead <= bound(number)


def test_below_the_floor_it_plays_the_coin():
    assert [Purse().stake(lean) for lean in (0, FLOOR - 1, 1 - FLOOR)] == [0, 0, 0]
    assert Purse().stake(FLOOR) == -Purse().stake(-FLOOR) > 0
    assert [create("ensemble").guess(sample).move for sample in range(256)] == [sample >> 7 for sample in range(256)]
