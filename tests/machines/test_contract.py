"""Our own machines keep the contract, and the further terms of a machine that runs on the box."""

import pickle
from math import sqrt
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mindreader.lab.contract import check_machine
from mindreader.players.pennies import PLAYERS
from mindreader_core.machines import NAMES, create
from testkit.playing import play
from testkit.small_ints import watch_integers

LEARNERS = [name for name in NAMES if create(name).memory()]
every_machine = pytest.mark.parametrize("name", NAMES)
every_learner = pytest.mark.parametrize("name", LEARNERS)


def after(name, player, rounds, seed=0):
    rng, machine = Random(seed), create(name)
    play(machine, PLAYERS[player](rng), rounds, rng)
    return machine


@every_machine
def test_keeps_the_contract(name):
    check_machine(name)


@pytest.mark.slow
@every_machine
def test_does_not_beat_a_coin(name):
    rng, rounds = Random(name), 100_000
    wins = play(create(name), PLAYERS["coin"](rng), rounds, rng)
    assert abs(wins - rounds / 2) < 3.3 * sqrt(rounds) / 2


@every_learner
@pytest.mark.parametrize("player", ["one-sided", "alternate"])
def test_reads_an_obvious_player(name, player):
    rng = Random(1)
    assert play(create(name), PLAYERS[player](rng), 300, rng) > 270


@every_learner
def test_has_no_view_in_round_one(name):
    assert create(name).guess(0).odds == 128


@pytest.mark.slow
@every_machine
def test_integers_stay_small(name):
    with watch_integers() as import_module:
        machine = import_module("mindreader_core.machines").create(name)
        playing, players = import_module("mindreader.lab.playing"), import_module("mindreader.players.pennies")
        rng = Random(4)
        for player in PLAYERS:
            list(playing.played(machine, players.PLAYERS[player](rng), 400, rng))
            machine.memory()


@pytest.mark.slow
@every_machine
def test_the_heap_does_not_grow(micropython, name):
    early, late = map(int, micropython("machine_heap.py", name).split())
    assert late - early < 512


@every_learner
def test_a_carried_memory_is_compact_and_helps(name):
    memory = after(name, "one-sided", 100).memory()
    assert 0 < len(memory) <= 400

    def wins(carried):
        games = [(create(name, memory=carried), PLAYERS["one-sided"](Random(0))) for _ in range(40)]
        return sum(play(machine, player, 12, Random(seed)) for seed, (machine, player) in enumerate(games))

    assert wins(memory) > wins(b"")


@every_machine
def test_recalls_its_own_memory_game_after_game(name):
    rng, memory = Random(5), b""
    for player in [*PLAYERS] * 2:
        machine = create(name, memory=memory)
        play(machine, PLAYERS[player](rng), rng.choice([0, 1, 2, 80]), rng)
        memory = machine.memory()
    assert len(memory) == len(create(name).memory())


@every_machine
def test_refuses_what_is_not_its_memory(name):
    own = after(name, "loop", 40).memory()
    others = [after(other, "loop", 40).memory() for other in LEARNERS if other != name]
    for memory in filter(None, [own[:-1], own + b"\0", b"\xff" * len(own), *others]):
        machine = create(name)
        with pytest.raises(ValueError):
            machine.recall(memory)
        assert pickle.dumps(machine) == pickle.dumps(create(name))


@every_learner
@settings(max_examples=40)
@given(place=st.integers(0, 400), byte=st.integers(0, 255))
def test_a_damaged_memory_is_refused_or_playable(name, place, byte):
    memory = bytearray(after(name, "loop", 20).memory())
    memory[place % len(memory)] = byte
    try:
        machine = create(name, memory=bytes(memory))
    except ValueError:
        return
    play(machine, PLAYERS["coin"](Random(0)), 20, Random(1))
    assert create(name, memory=machine.memory()).name == name
