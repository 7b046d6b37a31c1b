"""rps-votes against the manual's formulas, worked in floating point from the whole history at every round."""

from math import exp, log
from random import Random

import pytest

from mindreader.players.rps import PLAYERS
from mindreader_core.machines import rps_votes
from mindreader_core.machines.base import Guess
from mindreader_core.machines.rps_votes import RpsVotes


def smoothed(seen):
    return [(seen.count(move) + 1) / (len(seen) + 3) for move in range(3)]


def following(contexts, values, length=1):
    """The values that came after each earlier showing of the last `length` contexts."""
    return [values[at] for at in range(length, len(values)) if contexts[at - length : at] == contexts[-length:]]


def families(moves, shown, response):
    outcomes = [(move - other) % 3 for move, other in zip(moves, shown, strict=True)]
    # Each turn, as the move that it would lead to now.
    turns = [(moves[-1] + moves[at] - moves[at - 1]) % 3 for at in range(len(moves))]
    longest = next(filter(None, (following(moves, moves, length) for length in range(8, 0, -1))), [])
    counted = [moves, moves[-5:], moves[-10:], following(moves, moves), following(moves, moves, 2), longest]
    counted += [following(outcomes, moves), following(outcomes, turns), turns[1:]]
    counted += [shown, shown[-10:], following(shown, shown), following(shown, moves)]
    return [*map(smoothed, counted), [(part + 1) / (sum(response) + 3) for part in response]]


def scored(score, chance):
    return max(-6, min(0.9 * score + log(3 * chance), 6))


class Reference:
    def __init__(self):
        self.moves, self.shown, self.scores, self.evidence, self.response = [], [], [0] * 42, 0, [0, 0, 0]
        self.decide()

    def decide(self):
        voters = families(self.moves, self.shown, self.response)
        self.votes = [[family[(move - turn) % 3] for move in range(3)] for family in voters for turn in range(3)]
        weighted = [(1, [1 / 3] * 3), *zip((exp(score) / 3 for score in self.scores), self.votes, strict=True)]
        assert len(weighted) == 43
        total = sum(weight for weight, _ in weighted)
        self.q = [sum(weight * vote[move] for weight, vote in weighted) / total for move in range(3)]
        keenness = [exp((self.q[(move + 2) % 3] - self.q[(move + 1) % 3]) / 0.15) for move in range(3)]
        self.response = [each / sum(keenness) for each in keenness]
        trusted = 0.9 * max(0, min(self.evidence, 1))
        self.mix = [trusted * part + (1 - trusted) / 3 for part in self.response]

    def learn(self, shown, move):
        self.scores = [scored(score, vote[move]) for score, vote in zip(self.scores, self.votes, strict=True)]
        self.evidence = scored(self.evidence, self.q[move])
        self.moves.append(move)
        self.shown.append(shown)
        self.decide()


@pytest.mark.parametrize("name", tuple(PLAYERS))
def test_every_probability_is_within_a_point_of_the_reference(name):
    rng, machine, reference = Random(name), RpsVotes(), Reference()
    player = PLAYERS[name](rng)
    for _ in range(160):
        guess, move = machine.guess(rng.getrandbits(8)), player.move(machine)
        assert [chance / sum(machine.chances) for chance in machine.chances] == pytest.approx(reference.q, abs=0.001)
        assert [share / 256 for share in guess.shares] == pytest.approx(reference.mix, abs=0.01)
        assert min(guess.shares) / 256 >= 0.1 / 3
        machine.learn(guess, move)
        reference.learn(guess.move, move)
        player.learn(guess.move, move)


def test_counts_are_halved_in_a_very_long_game(monkeypatch):
    monkeypatch.setattr(rps_votes, "_MOST_COUNTED", 20)
    machine = RpsVotes()
    for _ in range(100):
        machine.learn(Guess(0, 0), 2)
    assert 10 <= max(machine._counts) <= 20
    assert machine.guess(0).forecast == 2
