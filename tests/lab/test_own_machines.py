"""A user's own machine, from Python and from the command line."""

import json
from functools import partial
from random import Random

import numpy as np
import pytest

import mindreader
from mindreader.lab.rematch import umpire
from mindreader.players.base import FixedMoves
from mindreader_core.machines.shannon import Shannon
from testkit.command import assert_refused
from testkit.command import mindreader as command
from testkit.playing import play, replay

MINE = """
from dataclasses import dataclass
from mindreader import Guess, Machine
from beside_mine import SAMPLES

@dataclass
class Flip(Machine):
    last: int = 0
    def guess(self, sample): return Guess(1 - self.last, SAMPLES * (1 - self.last))
    def learn(self, guess, move): self.last = move

class OneTwo(Flip):
    def guess(self, sample): return Guess(1 + self.last, 0)

class Faulty(Flip):
    def learn(self, guess, move): 1 / 0
"""


class Flip(mindreader.Machine):
    last = 0

    def guess(self, sample):
        return mindreader.Guess(1 - self.last, 256 * (1 - self.last))

    def learn(self, guess, move):
        self.last = move


class OneTwo(Flip):
    def guess(self, sample):
        return mindreader.Guess(2, 0)


@pytest.fixture
def mine(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(MINE)
    (tmp_path / "beside_mine.py").write_text("SAMPLES = 256")
    monkeypatch.chdir(tmp_path)


def scores(machines, **options):
    return mindreader.evaluate(machines, "alternate", games=2, rounds=50, check=False, **options)[0].scores


def test_a_class_a_machine_and_a_function_all_serve():
    ready = Flip()
    found = scores([Flip, ready, partial(Flip), lambda: Flip(), "shannon"])
    assert list(found) == ["Flip", "Flip 2", "Flip 3", "machine", "shannon"]
    assert len({found[name].wins for name in list(found)[:4]}) == 1 and found["Flip"].wins >= 98
    assert vars(ready) == {}


def test_a_machine_may_name_itself_but_does_not_inherit_one_of_ours():
    assert list(scores([type("Named", (Flip,), {"name": "flipper"}), type("Mine", (Shannon,), {})])) == [
        "flipper",
        "Mine",
    ]


def test_earlier_rules_are_called_so():
    assert list(scores(["ensemble", mindreader.create("ensemble", 1)])) == ["ensemble", "ensemble (rules 1)"]


def test_numpys_integers_are_moves_too():
    class Numerical(Flip):
        def learn(self, guess, move):
            self.last = np.int64(move)

    assert json.dumps(scores(Numerical)["Numerical"].as_json())
    assert mindreader.rematch(Numerical, "seer", rounds=20, check=False).score.rounds == 20


def test_a_move_that_is_not_0_or_1_is_an_error_on_either_side():
    for experiment in (
        lambda: scores(OneTwo),
        lambda: mindreader.rematch("seer", OneTwo, rounds=5, check=False),
        lambda: play(OneTwo(), FixedMoves([0]), 1, Random()),
        lambda: next(umpire(Shannon(), OneTwo(), Random())),
        lambda: replay(Shannon(), mindreader.Person((1, 2))),
    ):
        with pytest.raises(mindreader.UserError, match="0 or 1"):
            experiment()


def test_the_contract_is_checked_unless_that_is_declined():
    class Boastful(Flip):
        def guess(self, sample):
            return mindreader.Guess(sample & 1, 256)

    with pytest.raises(mindreader.ContractError, match='Boastful breaks the term "odds"'):
        mindreader.evaluate(Boastful, "coin")
    assert scores(Boastful)["Boastful"].rounds == 100


@pytest.mark.slow
@pytest.mark.parametrize("name", ["mine.py:Flip", "mine:Flip"])
def test_the_commands_load_a_file_or_a_module(mine, name):
    result = command("evaluate", "--machine", name, "--player", "alternate", "--games", 1, "--json", "--plot", "a.svg")
    assert json.loads(result.stdout)["rows"][0]["machines"]["Flip"]["wins"] >= 99
    assert command("rematch", name, "--machine", "Coin", "--rounds", 9, "--no-check").stdout.startswith("Flip ")
    assert "keeps all" in command("check", name).stdout


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("mine.py:OneTwo", ("OneTwo", '"moves"', "0 or 1")),
        ("mine.py:Faulty", ('"interface"', "ZeroDivisionError", "mine.py line 16")),
        ("mine.py:Flop", ("nothing called Flop", "Flip, OneTwo")),
        ("beside_mine.py:SAMPLES", ('"interface"',)),
        ("mine.py", ("FILE.py:CLASS",)),
        ("shanon", ("shannon",)),
        ("yours.py:Flip", ("no file",)),
        ("yours:Flip", ("No module named 'yours'",)),
        ("broken.py:Flip", ("SyntaxError", "line 1")),
    ],
)
def test_one_that_cannot_play_gets_a_sentence(mine, tmp_path, name, words):
    (tmp_path / "broken.py").write_text("class Flip")
    assert_refused(command("evaluate", "--machine", name), *words)
    assert_refused(command("rematch", name), *words)


def test_check_names_the_term_in_its_json(mine):
    result = command("check", "--machine", "mine.py:OneTwo", "--json")
    assert (result.exit_code, json.loads(result.stdout)["machines"][0]["term"]) == (1, "moves")
