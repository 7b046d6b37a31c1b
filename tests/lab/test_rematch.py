import json
from itertools import islice
from random import Random

import pytest

from mindreader.lab.rematch import rematch, umpire
from mindreader_core.machines import create
from testkit.command import assert_refused, mindreader

SHANNONS_SHARE = 6109 / 11176  # worked out from the rules. Never tune toward it.


@pytest.mark.slow
def test_shannon_beats_seer_by_the_exact_share():
    assert rematch("shannon", "seer", 400_000).score.rate == pytest.approx(SHANNONS_SHARE, abs=0.0025)


def test_the_umpire_favours_neither_seat():
    assert rematch("seer", "shannon", 100_000).score.rate == pytest.approx(1 - SHANNONS_SHARE, abs=0.005)


def test_each_machine_is_told_of_a_match_just_when_it_won():
    matches = {"first": [], "second": []}
    machines = {seat: create("coin") for seat in matches}
    for seat, machine in machines.items():
        machine.learn = lambda guess, move, seat=seat: matches[seat].append(guess.move == move)
    rounds = list(islice(umpire(*machines.values(), Random(0)), 50))
    assert matches["first"] == [each.winner == 0 for each in rounds] == [not won for won in matches["second"]]


def test_by_default_it_is_the_historical_pair():
    result = mindreader("rematch", "--rounds", 5000)
    assert "shannon won" in result.stdout and "of 5,000 rounds (95% interval" in result.stdout
    assert "55:45" in result.stdout


def test_other_pairs_have_no_history_and_may_be_too_close():
    text = mindreader("rematch", "coin", "coin", "--rounds", 1).stdout
    assert "55:45" not in text and "too close" in text


def test_json_counts_fresh_games():
    summary = json.loads(mindreader("rematch", "seer", "--games", 30, "--rounds", 51, "--json").stdout)
    assert (summary["second"], summary["rounds"], summary["historical"]) == ("shannon", 1530, 0.45)
    assert summary["games_won"] + summary["games_lost"] == 30
    assert summary["interval"][0] < summary["wins"] / 1530 == summary["rate"] < summary["interval"][1]


def test_all_plays_the_ten_pairs():
    assert len(mindreader("rematch", "--all", "--rounds", 20).stdout.splitlines()) == 1 + 10
    assert_refused(mindreader("rematch", "seer", "--all"), "--all")
