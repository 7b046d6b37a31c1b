from itertools import pairwise
from random import Random

import pytest

from mindreader.players.base import Changer, FixedMoves
from mindreader.players.pennies import PLAYERS
from mindreader.players.pi import pi_digit
from mindreader_core.machines import create


def moves_of(player, rounds, guesses=None):
    machine, moves = create("coin"), []
    for number in range(rounds):
        moves.append(player.move(machine))
        player.learn(guesses[number] if guesses else 0, moves[-1])
    return moves


@pytest.mark.parametrize("name", tuple(PLAYERS))
def test_a_seed_decides_the_moves(name):
    games = [tuple(moves_of(PLAYERS[name](Random(seed)), 120)) for seed in (0, *range(8))]
    assert games[0] == games[1]
    assert len(set(games)) > 1
    assert {move for game in games for move in game} == {0, 1}


@pytest.mark.parametrize(("name", "rate"), [("one-sided", 0), ("coin", 0.5), ("switcher", 0.6), ("alternate", 1)])
def test_switching_rate(name, rate):
    moves = moves_of(PLAYERS[name](Random(1)), 20_001)
    assert sum(a != b for a, b in pairwise(moves)) / 20_000 == pytest.approx(rate, abs=0.012)


def test_win_stay_leaves_only_a_side_that_was_matched():
    guesses = Random(2).choices((0, 1), k=50)
    moves = moves_of(PLAYERS["win-stay"](Random(2)), 50, guesses)
    assert [a != b for a, b in pairwise(moves)] == [a == b for a, b in zip(moves, guesses, strict=True)][:-1]


def test_the_loop_repeats_after_twelve():
    moves = moves_of(PLAYERS["loop"](Random(3)), 36)
    assert moves == moves[:12] * 3 != moves[:6] * 6


def test_the_changer_takes_turns():
    assert moves_of(Changer(FixedMoves([0] * 9), FixedMoves([1] * 9), every=3), 8) == [0, 0, 0, 1, 1, 1, 0, 0]


def test_pi_has_its_first_digits_and_its_six_nines():
    assert [pi_digit(place) for place in range(9)] == [3, 1, 4, 1, 5, 9, 2, 6, 5]
    assert [pi_digit(place) for place in range(761, 769)] == [4, 9, 9, 9, 9, 9, 9, 8]
    assert [pi_digit(place) for place in range(17_534, 17_539)] == [0] * 5  # its first five zeros
