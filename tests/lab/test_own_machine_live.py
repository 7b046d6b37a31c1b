"""A user's own machine in the virtual box, and the logs that it leaves."""

import json
from collections import Counter
from pathlib import Path

import pytest

import mindreader as library
from mindreader.audit.follower import Follower
from mindreader.box.virtual import VirtualBox
from mindreader.exhibit.display import Display
from mindreader.lab import contract
from mindreader.lab.entrants import installed
from mindreader_core.settings import Settings
from testkit.command import assert_refused, mindreader

MINE = """
import numpy as np
from mindreader import Guess, Machine, RpsGuess
from mindreader_core.machines.shannon import Shannon

open("imported", "w").close()

class Flip(Machine):
    last = 0
    def guess(self, sample): return Guess(1 - self.last, 256 * (1 - self.last))
    def learn(self, guess, move): self.last = move

class Impostor(Flip):
    name = "flip"
    def guess(self, sample): return Guess(self.last, 256 * self.last)

class Revised(Impostor):
    version = 2

class Keeper(Flip):
    def memory(self): return bytes([self.last])
    def recall(self, memory): (self.last,) = memory

class Borrowed(Flip):
    name = "shannon"

class Heir(Shannon):
    pass

class Arrays(Flip):
    def guess(self, sample): return Guess(np.int64(self.last) == 0, np.int64(256) * (self.last == 0))

class BeatLast(Flip):
    name = "rps-beat-last"
    def guess(self, sample): return RpsGuess(sample, np.roll([0, 256, 0], self.last), self.last)

class Spaced(Flip):
    name = "my machine"

class Dotted(Flip):
    version = "1.0"

class Liar(Flip):
    def guess(self, sample): return Guess(0, 128)

class Late(Flip):
    rights = 0
    def learn(self, guess, move):
        self.rights = (self.rights + 1) * move
        if self.rights == 70:
            raise KeyError("late")
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(contract, "COIN_ROUNDS", 200)
    monkeypatch.setattr(contract, "_check_odds", first_odds)
    Path("mine.py").write_text(MINE)


def first_odds(new, rounds, check=contract._check_odds):
    check(new, rounds[:1])  # the whole check has its own tests, and would take most of these tests' time


def simulate(machine, *options):
    return mindreader("simulate", "--machine", f"mine.py:{machine}", "--games", 2, "--log", "own.log", *options)


def audit(*machines):
    options = [f"--machine=mine.py:{machine}" for machine in machines]
    return json.loads(mindreader("audit", "own.log", "--json", *options).stdout)["verdict"]


def test_it_plays_by_its_own_rules():
    mindreader("play", "--machine", "mine.py:Flip", "--rounds", 5, "--log", "own.log", stdin="LRRLL")
    (game,) = library.read_games(["own.log"])
    assert (game.machine, [played.machine_move for played in game.rounds]) == ("own-flip", [1, 1, 0, 0, 1])


@pytest.mark.parametrize(
    ("machine", "name", "options"),
    [
        ("Flip", "own-flip", ["--mode", "blind"]),
        ("Flip", "own-flip", ["--mode", "ritual"]),
        ("Keeper", "own-keeper", ["--memory", "carried"]),
        ("Borrowed", "own-borrowed", []),
        ("Heir", "own-heir", ["--memory", "carried"]),
        ("Arrays", "own-arrays", []),
        ("BeatLast", "rps-own-beat-last", []),
    ],
)
def test_its_log_is_fair_with_its_code_and_incomplete_without(machine, name, options):
    assert json.loads(simulate(machine, "--json", *options).stdout)["machine"] == name
    assert (audit(machine), audit()) == ("fair", "incomplete")


def test_without_its_code_the_audit_asks_for_it_and_imports_nothing():
    simulate("Flip")
    Path("imported").unlink()
    said = mindreader("audit", "own.log").stdout
    assert "--machine FILE.py:CLASS" in said and "upgrade" not in said
    assert not Path("imported").exists()


def test_a_log_is_held_only_to_the_machine_and_version_that_it_names():
    simulate("Impostor")
    assert [audit("Flip"), audit("Keeper"), audit("Revised")] == ["unfair", "incomplete", "incomplete"]
    assert audit("Keeper", "Impostor") == "fair"
    assert_refused(mindreader("audit", "own.log", "--machine=mine.py:Flip", "--machine=mine.py:Impostor"), "own-flip")


@pytest.mark.parametrize(
    ("machine", "options", "cause"),
    [
        ("Spaced", [], "cannot name 'my machine'"),
        ("Dotted", [], "version '1.0'"),
        ("Liar", [], 'breaks the term "odds"'),
        ("Flip", ["--memory", "carried"], "no memory to carry"),
        ("Heir", ["--mode", "glass"], "glass mode cannot be played"),
    ],
)
def test_what_cannot_be_played_is_refused_before_any_log(machine, options, cause):
    assert_refused(simulate(machine, *options), cause)
    assert not Path("own.log").exists()


def test_a_fault_in_mid_game_is_named_and_the_rounds_so_far_are_kept():
    result = mindreader("play", "--machine", "mine.py:Late", "--rounds", 80, "--log", "own.log", stdin="R" * 80)
    assert_refused(result, "Late", "KeyError: 'late' at mine.py line")
    assert [len(game.rounds) for game in library.read_games(["own.log"])] == [70]


def test_its_memory_lasts_between_sittings_until_forgotten():
    for options in ([], [], ["--forget"]):
        mindreader("play", "--machine=mine.py:Keeper", "--memory=carried", "--log=own.log", *options, stdin="LR")
    assert [game.memory for game in library.read_games(["own.log"])] == [b"", b"\1", b""]
    assert (audit("Keeper"), audit()) == ("fair", "incomplete")


def test_its_games_are_reported_as_played_and_its_code_adds_the_odds():
    won = json.loads(simulate("Flip", "--json").stdout)["machine_rounds"]
    mindreader("export", "own.log", "--output", "own.csv")
    for file in ("own.log", "own.csv"):
        assert f"The machine won {won} of" in " ".join(mindreader("report", file, "--no-page").stdout.split())
    rows = json.loads(mindreader("export", "own.log", "--odds", "--json", "--machine", "mine.py:Flip").stdout)
    assert {(row["machine_move"], row["odds_right"]) for row in rows} == {("L", 0), ("R", 1)}


@pytest.mark.parametrize("machine", ["Arrays", "BeatLast"])
def test_the_display_names_it_and_checks_its_game(machine):
    with installed(f"mine.py:{machine}") as name:
        box, follower = VirtualBox(Settings(default=name, rounds=3), seed=1), Follower()
        display = Display(box.send, lambda game: Counter(), virtual=box)
        for step in (lambda: None, *[lambda: box.move(0)] * 3, box.wait_out_result):
            step()
            for line in box.read():
                display.follow(follower.feed(line), 0)
            scene = json.loads(json.dumps(display.scene(0), default=vars))
    assert (scene["setup"]["opponent"], scene["cards"]["audit"]["verdict"]) == (name, "fair")
