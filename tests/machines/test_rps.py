"""What is true of both machines of rock-paper-scissors."""

import json
import pickle
from math import exp, log, sqrt
from random import Random

import pytest

from mindreader.players.rps import PLAYERS
from mindreader_core.machines import rps
from mindreader_core.machines.base import Guess
from mindreader_core.machines.rps_ensemble import RpsEnsemble
from mindreader_core.machines.rps_maths import ONE, ln, softmax
from mindreader_core.machines.rps_votes import RpsVotes
from testkit.experiments.rps import play
from testkit.small_ints import watch_integers
from testkit.tools import CHECKOUT

GOLDEN_FILE = CHECKOUT / "tests" / "samples" / "rps-games.json"
GOLDEN = json.loads(GOLDEN_FILE.read_text())
both = pytest.mark.parametrize("rules", [RpsEnsemble, RpsVotes])


def after(rules, player, rounds):
    rng, machine = Random(0), rules()
    play(machine, PLAYERS[player](rng), rounds, rng)
    return machine


def recalling(rules, memory):
    machine = rules()
    machine.recall(memory)
    return machine


def test_paper_beats_rock_and_so_on_round():
    wins = {(rps.PAPER, rps.ROCK), (rps.SCISSORS, rps.PAPER), (rps.ROCK, rps.SCISSORS)}
    for move in rps.MOVES:
        for other in rps.MOVES:
            assert rps.payoff(move, other) == ((move, other) in wins) - ((other, move) in wins)


def test_the_integer_maths_is_close():
    assert max(abs(ln(x) / ONE - log(x / ONE)) for x in range(1, 3 * ONE + 9, 7)) < 5e-4
    assert max(abs(softmax([0, x])[0] / ONE - 1 / (1 + exp(x / ONE))) for x in range(0, 13 * ONE, 101)) < 2e-4


@pytest.mark.slow
@both
def test_does_not_beat_dice(rules):
    rng, rounds = Random(rules.name), 10_000
    assert abs(sum(play(rules(), PLAYERS["dice"](rng), rounds, rng))) < 3.3 * sqrt(rounds * 2 / 3)


@both
@pytest.mark.parametrize("player", ["one-move", "cycle", "win-stay", "beat-last"])
def test_reads_an_obvious_player(rules, player):
    rng = Random(1)
    assert sum(play(rules(), PLAYERS[player](rng), 100, rng)) > 50


@both
def test_asking_changes_nothing_and_each_move_has_one_run_of_samples(rules):
    rng, machine = Random(3), rules()
    player = PLAYERS["changer"](rng)
    for _ in range(80):
        before = pickle.dumps(machine)
        guesses = [machine.guess(sample) for sample in range(256)]
        machine.memory(), machine.noticed()
        assert pickle.dumps(machine) == before
        ((shares, odds, _),) = {(guess.shares, guess.odds, guess.forecast) for guess in guesses}
        assert [guess.move for guess in guesses] == [0] * shares[0] + [1] * shares[1] + [2] * shares[2]
        assert odds == shares[1]
        guess, move = rng.choice(guesses), player.move(machine)
        machine.learn(guess, move)
        player.learn(guess.move, move)


@both
def test_learns_what_was_shown_from_the_move_of_the_guess_alone(rules):
    rng, told, handed = Random(4), rules(), rules()
    shown = 0
    for _ in range(60):
        move, shown = (shown + 1) % 3, rng.randrange(3)  # the player answers an opponent who is not this machine
        guess = told.guess(rng.getrandbits(8))
        guess.move = shown
        told.learn(guess, move)
        handed.learn(Guess(shown, 0), move)
    assert pickle.dumps(told) == pickle.dumps(handed)
    assert told.guess(0).forecast == (shown + 1) % 3


@both
def test_stakes_nothing_in_round_one_even_with_a_memory(rules):
    for machine in (rules(), recalling(rules, after(rules, "one-move", 50).memory())):
        assert machine.guess(0).shares == (86, 85, 85)


@both
def test_notices_nothing_too_soon_and_then_counts_its_calls(rules):
    assert after(rules, "cycle", 5).noticed() == (rps.NOTHING, 0, 0)
    kind, hits, calls = after(rules, "one-move", 30).noticed()
    assert kind == rps.FAVOURITES
    assert 28 <= hits <= calls <= 30


@pytest.mark.slow
@both
def test_integers_stay_small(rules):
    with watch_integers() as import_module:
        watched = getattr(import_module(rules.__module__), rules.__name__)
        rng, machine = Random(5), watched()
        for player in ("one-move", "dice", "cycle", "best"):
            play(machine, PLAYERS[player](rng), 60, rng)
        play(recalling(watched, machine.memory()), PLAYERS["loop"](rng), 20, rng)


def test_integers_stay_small_with_every_number_of_the_prior_at_its_limit():
    with watch_integers() as import_module:
        module, rng = import_module(RpsEnsemble.__module__), Random(7)
        gains, gain_rates, table_rates, weights = module.PRIOR
        extreme = (
            [module.MAX_GAIN for _ in gains],
            [module.MAX_RATE for _ in gain_rates],
            [[module.MAX_RATE] * 3 for _ in table_rates],
            [rng.choice([-1, 1]) * module.MAX_WEIGHT for _ in weights],
        )
        play(module.RpsEnsemble(extreme), PLAYERS["dice"](rng), 50, rng)


@both
def test_its_state_does_not_grow(rules):
    def size(value):
        if hasattr(value, "__dict__"):
            return size(list(vars(value).values()))
        return sum(map(size, value)) if isinstance(value, list | tuple | bytes | bytearray) else 1

    assert size(after(rules, "dice", 300)) == size(after(rules, "dice", 400))


@both
def test_a_carried_memory_is_compact_and_helps(rules):
    def lead(machine):
        rng = Random(0)
        return sum(play(machine, PLAYERS["beat-last"](rng), 12, rng))

    memory = after(rules, "beat-last", 30).memory()
    assert len(memory) <= 400
    assert lead(recalling(rules, memory)) > lead(rules())


@both
def test_recalls_its_own_memory_game_after_game(rules):
    rng, memory = Random(6), rules().memory()
    for player in PLAYERS:
        machine = recalling(rules, memory)
        play(machine, PLAYERS[player](rng), rng.choice([0, 1, 2, 60]), rng)
        memory = machine.memory()
    assert memory != rules().memory()


@both
def test_refuses_what_is_not_its_memory(rules):
    own, other = rules().memory(), (RpsVotes if rules is RpsEnsemble else RpsEnsemble)().memory()
    for memory in (own[:-1], own + b"\0", b"\xff" * len(own), b"\xff\x7f" + own[2:], other):
        machine = rules()
        with pytest.raises(ValueError, match=rules.name):
            machine.recall(memory)
        assert pickle.dumps(machine) == pickle.dumps(rules())
