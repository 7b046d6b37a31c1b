"""What rules 2 of the ensemble add, and how they take over from rules 1."""

import struct
from random import Random

import pytest

from mindreader.players.base import Player
from mindreader.players.pennies import PLAYERS
from mindreader_core.machines import create
from mindreader_core.machines.ensemble import Ensemble, prior, prior2
from mindreader_core.machines.ensemble.habits import UNIT
from mindreader_core.machines.ensemble.rules2 import Cues2, Tendency
from mindreader_core.machines.ensemble.sentences import ADDED_CUE_NAMES
from mindreader_core.store import Files, Store, memory_file
from testkit.logs import audit, check, edited, honest_log, reasons, record, where
from testkit.playing import play


def test_the_newest_rules_are_an_ensemble_and_the_class_keeps_rules_1():
    assert isinstance(create("ensemble"), Ensemble)
    assert (create("ensemble").version, Ensemble().version, Ensemble(prior.PRIOR).version) == (2, 1, 1)


def test_a_tendency_is_kept_for_each_situation_and_grows_with_its_visits():
    tendency = Tendency(2, (100, 2))
    assert [tendency.note(way, following) for way, following in [(1, 0), (1, 1), (-1, 0), (0, 1)]] == [
        2 * UNIT // 3,
        0,
        UNIT,
        -2 * UNIT // 3,
    ]


def test_the_added_cues_say_what_they_are_called():
    """The player always stays right and the machine always left, so the player has won by staying."""
    cues = Cues2()
    for _ in range(10):
        cues.note(1, -1)
    added = dict(zip(ADDED_CUE_NAMES, (value for place, value in cues.active() if place >= 39), strict=True))
    assert [name for name, value in added.items() if value > 0] == [
        "by the machine's habit of switching, will lose by switching"
    ]
    assert all(added.values())


def test_they_read_a_player_who_chases_the_machines_habits_better_than_rules_1():
    class Chaser(Player):
        """Expects the machine to go on repeating, or switching, as it last did; three times in four."""

        def __init__(self, rng):
            self.rng, self.seen = rng, [0, 0]

        def move(self, machine):
            return 1 - self.seen[-2] if self.rng.random() < 0.75 else self.seen[-2]

        def learn(self, guess_move, move):
            self.seen.append(guess_move)

    def wins(version):
        rng = Random(0)
        return sum(play(create("ensemble", version), Chaser(rng), 50, rng) for _ in range(60))

    assert wins(2) > wins(1) + 100


def test_a_memory_of_rules_1_moves_each_weight_as_far_from_its_prior():
    def moved(memory, pairs):
        numbers = struct.unpack(f"<5H{len(pairs)}h", memory)
        return [weight - first for weight, (first, _) in zip(numbers[5:], pairs, strict=True)]

    old, rng = create("ensemble", 1), Random(0)
    play(old, PLAYERS["one-sided"](rng), 100, rng)
    expected = moved(create("ensemble", 1, old.memory()).memory(), prior.PRIOR)
    new = create("ensemble", memory=old.memory())
    assert moved(new.memory(), prior2.PRIOR) == [*expected, *[0] * len(ADDED_CUE_NAMES)] and any(expected)
    assert new.weights() == create("ensemble", 1, old.memory()).weights()
    assert create("ensemble", memory=Ensemble().memory()).memory() == create("ensemble").memory()


@pytest.fixture
def upgrade(monkeypatch):
    """The logs of a box with a carried memory, before and after its firmware gains rules 2."""
    files, settings = Files(), {"default": "ensemble", "memory": "carried", "seed": 1}
    with monkeypatch.context() as patch:
        patch.setattr("mindreader_core.machines._MACHINES", [()] * 3 + [("ensemble", "ensemble.Ensemble")])
        before = honest_log(2, files=files, **settings)
    return before, honest_log(2, files=files, **settings)


def test_a_box_takes_up_its_memory_of_rules_1_and_the_audit_calls_that_fair(upgrade):
    old, new = (record(lines[where(lines, "game")]) for lines in upgrade)
    assert (old.fields["rules"], new.fields["rules"], new.fields["follows"]) == ("1", "2", f"{old.boot}:2")
    report = audit(*upgrade)
    assert (report.verdict, check(report, "memory").count) == ("fair", 4)


def test_a_box_that_changes_its_memory_on_the_way_is_caught(upgrade):
    before, after = upgrade
    changed = edited(after, where(after, "game"), memory=Ensemble().memory().hex())
    assert "memory_differs" in reasons(audit(before, changed))


def test_a_memory_of_rules_yet_to_come_is_set_aside():
    files, machine = Files(), create("ensemble")
    machine.version = 99
    Store(files).remember(machine, "1-00:1")
    store = Store(files)
    assert store.recall("ensemble")[1].data == b""
    assert store.problems == [("damaged", memory_file("ensemble"), "ensemble has no rules of version 99")]
