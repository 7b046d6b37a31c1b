"""Games of a set number of rounds, and labels."""

import json
import random

import pytest

import mindreader as api
from mindreader.box.disk import FolderFiles
from mindreader.box.virtual import VirtualBox
from mindreader_core.console import MOVE
from mindreader_core.records import MAX_LINE
from mindreader_core.settings import Settings
from mindreader_core.ticks import SECOND
from testkit.command import assert_refused, mindreader
from testkit.journals import journal_of
from testkit.tools import CHECKOUT

LABEL = 'Ж 1,=:*"<b>%41'


def audit(lines):
    return json.loads(mindreader("audit", "-", "--json", stdin=b"".join(lines)).stdout)


@pytest.mark.parametrize(("machine", "moves"), [("ensemble", "LRR"), ("rps-votes", "RPS")])
def test_150_presses_are_one_game_with_its_label(tmp_path, machine, moves):
    log = tmp_path / "game.log"
    mindreader("play", "--machine", machine, "--rounds", 150, "--label", LABEL, "--log", log, stdin=moves * 50)
    [game] = api.read_games([log])
    assert (len(game.rounds), game.finished, game.fixed_length, game.label) == (150, True, True, LABEL)
    assert api.audit_logs([log]).verdict == "fair"


def test_pennies_can_be_drawn_and_a_seeds_games_do_not_depend_on_the_label(tmp_path):
    for label in "ab":
        mindreader("simulate", "--rounds", 2, "--games", 12, "--label", label, "--log", tmp_path / label)
    first, second = (list(api.read_games([tmp_path / label])) for label in "ab")
    assert {game.result for game in first} == {"player", "machine", "draw"}
    assert [game.rounds for game in first] == [game.rounds for game in second]
    assert api.audit_logs([tmp_path / "a", tmp_path / "b"]).verdict == "fair"


def test_a_participant_may_pause_for_an_hour_and_then_leave_by_holding_centre():
    box = VirtualBox(Settings(rounds=5), seed=1)
    box.move(0)
    for _ in range(36):  # through three wraps of the ticks
        box.wait(100 * SECOND)
        assert (box.state, box.cabinet.console.warned) == (MOVE, False)
    box.hold_centre()
    box.wait(SECOND)
    lines = box.read()
    assert any(b"result=abandoned" in line and b"by=hold" in line for line in lines)
    assert audit(lines)["verdict"] == "fair"


@pytest.mark.slow
def test_the_journal_keeps_the_longest_game_whole_though_nobody_reads_the_port(tmp_path):
    settings, rng = Settings(default="ensemble", rounds=1000, memory="carried"), random.Random(1)
    box = VirtualBox(settings, seed=1, files=FolderFiles(tmp_path), label="Ж" * 24)
    box.cabinet.next_line = lambda: None
    for _ in range(2000):
        box.make_ready()
        box.wait(rng.randrange(9 * SECOND))
        box.move(rng.getrandbits(1))
    box.finish()
    lines = journal_of(FolderFiles(tmp_path))
    assert max(map(len, lines)) <= MAX_LINE
    report = audit(lines)
    assert (report["verdict"], report["rounds"]) == ("fair", 2000)


def test_the_sample_opens():
    games = api.read_games([CHECKOUT / "tests" / "samples" / "log-1-rounds.txt"])
    assert [(game.target, len(game.rounds), game.label) for game in games] == [(4, 4, "P 07")] * 2


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--rounds", 9, "--target", 5), "leave out --target"),
        (("--label", "x" * 49), "48"),
        (("--label", "a\nb"), "one line"),
    ],
)
def test_what_cannot_be_played_is_refused(options, words):
    assert_refused(mindreader("simulate", *options), words)
