"""No player expects to lead rps-ensemble by more than 4 + n/100. Every expectation here is over all 256 samples."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from mindreader.players.rps import PLAYERS
from mindreader_core.machines.rps import MOVES, RpsGuess, payoff
from mindreader_core.machines.rps_ensemble import RpsEnsemble
from mindreader_core.machines.rps_ensemble.purse import RpsPurse
from mindreader_core.machines.rps_maths import ONE
from testkit.experiments.rps import play

ROUNDS = 200


def expectations(guesses):
    """What each of the player's moves is worth to them."""
    played = Counter(guess.move for guess in guesses)
    return [Fraction(sum(payoff(move, other) * played[other] for other in MOVES), 256) for move in MOVES]


def least_slack(machine, choose):
    """How near the player's expected lead ever comes to the bound. `choose` picks what their move is to be worth."""
    rng, lead, slacks = Random(0), 0, []
    for number in range(1, ROUNDS + 1):
        guesses = [machine.guess(sample) for sample in range(256)]
        worths = expectations(guesses)
        worth = choose(number, worths)
        lead += worth
        slacks.append(4 + Fraction(number, 100) - lead)
        machine.learn(rng.choice(guesses), worths.index(worth))
    return min(slacks)


def contrary(number, worths):
    return max(worths)


def baiting(feed, strike):
    """Does what the machine expects, to raise its confidence, then turns on it."""
    return lambda number, worths: max(worths) if number % (feed + strike) >= feed else min(worths)


def waiting(least):
    """Loses the small stakes and takes the large."""
    return lambda number, worths: max(worths) if max(worths) >= least else min(worths)


@pytest.mark.parametrize("choose", [contrary, baiting(1, 2), baiting(20, 40), waiting(0.1), waiting(1)])
def test_no_player_passes_the_bound(choose):
    assert least_slack(RpsEnsemble(), choose) >= 0


def test_the_bound_is_all_but_reached():
    assert least_slack(RpsEnsemble(), contrary) < Fraction(1, 10)


def test_a_purse_that_never_pays_fails_the_same_test(monkeypatch):
    monkeypatch.setattr(RpsPurse, "settle", lambda *arguments: None)
    assert least_slack(RpsEnsemble(), contrary) < -ROUNDS / 4


def test_winnings_are_not_carried_into_the_next_game():
    rich, machine, rng = RpsEnsemble(), RpsEnsemble(), Random(1)
    play(rich, PLAYERS["cycle"](rng), 100, rng)
    machine.recall(rich.memory())
    assert least_slack(machine, contrary) >= 0


@pytest.mark.parametrize("chances", [[ONE, 0, 0], [0, ONE, 0], [0, 0, ONE], [5500, 5400, 5484], [5461] * 3])
def test_every_step_of_the_proof_holds_down_to_an_empty_purse(chances):
    """The purse pays just what the round is worth, spare sample and all, and keeps at least the allowance."""
    purse, point = RpsPurse(), 6400
    for balance in [*range(64, 400, 9), *range(400, 15 * point, 4999)]:
        purse._balance = balance
        shares = purse.shares(chances)
        for move, worth in enumerate(expectations(RpsGuess(sample, shares, 0) for sample in range(256))):
            purse._balance = balance
            purse.settle(shares, move)
            assert purse._balance == balance + (Fraction(1, 100) - worth) * point >= 64
