"""The expected shares are worked out from the rules. Never tune toward them."""

import pytest

from mindreader import evaluate


def players_share(machine, games, rounds):
    return 1 - evaluate(machine, "best", games=games, rounds=rounds)[0].scores[machine].rate


def test_beats_shannon_three_to_one():
    assert players_share("shannon", 1, 100_000) == pytest.approx(3 / 4, abs=0.004)


@pytest.mark.slow
def test_beats_seer_413_times_in_692():
    assert players_share("seer", 1, 400_000) == pytest.approx(413 / 692, abs=0.0025)


def test_all_but_always_beats_the_oracle():
    assert players_share("oracle", 1, 2000) > 0.98


@pytest.mark.parametrize("machine", ["ensemble", "coin"])
def test_gets_next_to_nothing_from(machine):
    assert players_share(machine, 1, 10_000) == pytest.approx(0.5, abs=0.02)
