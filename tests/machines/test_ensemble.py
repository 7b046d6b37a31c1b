import pickle
import struct
from itertools import cycle
from math import tanh
from random import Random
from statistics import median

import pytest

from mindreader import evaluate
from mindreader.players.base import FixedMoves, Reactor
from mindreader.players.pennies import PLAYERS
from mindreader_core.machines import create
from mindreader_core.machines.ensemble.habits import MAX_WEIGHT, PATTERNS, SCALE, UNIT, Cues, Habits
from mindreader_core.machines.ensemble.models import SURE, OracleVote
from mindreader_core.machines.ensemble.prior import PRIOR
from mindreader_core.machines.ensemble.prior2 import PRIOR as PRIOR_2
from mindreader_core.machines.ensemble.sentences import CUE_NAMES
from testkit.experiments.adapting import leader, rounds_to_new_leader
from testkit.playing import play
from testkit.small_ints import watch_integers

MODELS = ["shannon", "seer", "oracle", "sequences", "habits"]


def after(player, rounds):
    ensemble = create("ensemble")
    play(ensemble, player, rounds, Random(0))
    return ensemble


@pytest.mark.slow
def test_wins_85_percent_against_loops_of_twelve():
    assert evaluate("ensemble", "loop")[0].scores["ensemble"].interval[0] > 0.85


def test_the_lead_changes_within_30_rounds_of_giving_up_a_loop():
    # Not every time: a player who loses every round and shifts is alternating, which is a loop too.
    assert sum(rounds_to_new_leader("loop", "win-stay", Random(seed)) <= 30 for seed in range(40)) >= 36


def test_the_lead_usually_changes_within_30_rounds_of_taking_up_a_loop():
    assert median(rounds_to_new_leader("switcher", "loop", Random(seed)) for seed in range(40)) <= 30


def test_habits_lead_at_first_and_sequences_against_a_loop():
    assert leader(create("ensemble")) == "habits"
    assert leader(after(FixedMoves(cycle([0, 0, 1, 0, 1, 1, 1, 0, 1, 0, 0, 1])), 60)) == "sequences"


def test_reads_a_player_who_only_tends_to_leave_a_losing_side():
    rng = Random(1)

    class Wavering(Reactor):
        def move(self, machine):
            return super().move(machine) ^ (rng.random() < 0.3)

    assert (
        play(create("ensemble"), Wavering(rng.getrandbits(1), lambda shown, move: 1 - shown), 3000, rng) > 0.65 * 3000
    )  # 70% is all there is


@pytest.mark.parametrize("name", tuple(PLAYERS))
def test_every_model_always_has_a_weight_and_a_sentence(name):
    rng, ensemble = Random(2), create("ensemble")
    player = PLAYERS[name](rng)
    for _ in range(60):
        before = pickle.dumps(ensemble)
        weights, accounts = ensemble.weights(), ensemble.accounts()
        assert pickle.dumps(ensemble) == before
        assert [model for model, _ in weights] == MODELS
        assert sum(weight for _, weight in weights) == 1000
        assert [(account[0].isupper(), account[-1], account.count(".")) for account in accounts] == [(True, ".", 1)] * 5
        play(ensemble, player, 1, rng)


def test_the_accounts_tell_what_happened():
    accounts = dict(zip(MODELS, after(FixedMoves([0, 1] * 15), 30).accounts(), strict=True))
    assert accounts["habits"] == "Since your first move, you switched sides 29 times in 29."
    assert accounts["oracle"] == (
        "Its last call went by what had followed the same 5 moves before; it has called 25 of 26 correctly."
    )


def test_a_vote_is_mirrored_against_a_player_who_second_guesses_it():
    vote, oracle, player = OracleVote(), create("oracle"), PLAYERS["best"](Random(3))
    for _ in range(50):
        move, guess = player.move(oracle), oracle.guess(0)
        oracle.learn(guess, move)
        vote.learn(guess.move, move)
    assert vote.lean * (2 * player.move(oracle) - 1) > SURE // 2


def test_habits_start_by_expecting_a_player_to_even_out_the_sides():
    habits = Habits(PRIOR)
    for move in (1, 0, 0, 1, 0, 0, 0):
        habits.learn(0, move)
    assert habits.lean > 0


def test_there_is_a_prior_and_a_name_for_every_cue():
    cues = Cues()
    cues.note(0, 1)
    assert len(cues.values) == len(CUE_NAMES) == len(PRIOR) - PATTERNS
    assert cues.values[CUE_NAMES.index("lost last time")] == UNIT


@pytest.mark.parametrize("log_odds", [-4, -1.5, -0.1, 0, 0.1, 0.5, 2, 4])
def test_the_integer_logistic_is_close_to_the_real_one(log_odds):
    habits = Habits(((round(log_odds * SCALE), 0),) + ((0, 0),) * (len(PRIOR) - 1))
    habits.learn(0, 0)
    assert habits.lean / SURE == pytest.approx(tanh(log_odds / 2), abs=0.025)


def test_memory_fades_an_eighth_each_game_toward_a_fresh_machine():
    def first_weight(memory):
        return struct.unpack_from("<h", memory, 10)[0] - PRIOR_2[0][0]

    learned = after(FixedMoves([0] * 100), 100).memory()
    faded = create("ensemble", memory=learned).memory()
    assert first_weight(learned) < -100
    assert first_weight(faded) == pytest.approx(first_weight(learned) * 7 / 8, abs=1)
    assert first_weight(create("ensemble").memory()) == 0


@pytest.mark.parametrize("weight", [MAX_WEIGHT, -MAX_WEIGHT])
@pytest.mark.slow
def test_the_most_extreme_memory_keeps_integers_small(weight):
    with watch_integers() as import_module:
        for version, cues in [(1, len(PRIOR)), (2, len(PRIOR)), (2, len(PRIOR_2))]:
            memory = struct.pack(f"<5H{cues}h", 1, 1, 1, 1, 19996, *[weight] * cues)
            for moves in [[0], [1], [0, 1], [1] * 40 + [0, 1] * 20]:
                ensemble = import_module("mindreader_core.machines").create("ensemble", version, memory)
                play(ensemble, FixedMoves(cycle(moves)), 120, Random(4))
                create("ensemble", version, ensemble.memory())
