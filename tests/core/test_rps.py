"""Rock-paper-scissors on the box: its buttons, its lamps and its files."""

import random

import pytest

from mindreader_core.buttons import CENTRE, LEFT, RIGHT
from mindreader_core.machines import RPS_NAMES, create
from mindreader_core.power import frame_ma
from mindreader_core.settings import Settings
from mindreader_core.store import Files, Store
from testkit.logs import audit
from testkit.tools import CHECKOUT
from testkit.workbench import Workbench

SAMPLES = CHECKOUT / "tests" / "samples"
BUTTONS = {"rock": LEFT, "paper": CENTRE, "scissors": RIGHT}
BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


def started(**settings):
    box = Workbench(**{"default": "rps-votes"} | settings)
    box.press(LEFT)
    return box


def played_out(**settings):
    box = started(**settings)
    box.press(*random.Random(3).choices([LEFT, CENTRE, RIGHT], k=30))
    return box


def colour_of_your_move_lamp(box):
    colour = box.frames[-1][1][box.cabinet.panel.layout.parts["ready"][0]]
    red, blue = colour >> 16, colour & 0xFF
    return "amber" if red > blue else "blue" if blue > red else "white" if red else "other"


@pytest.mark.parametrize("layout", ["cabinet", "desk"])
def test_the_lamps_show_the_machines_move_and_who_took_the_round(layout):
    box, rng, seen = started(layout=layout), random.Random(4), set()
    for _ in range(29):
        move, before = rng.choice([*BUTTONS]), box.frames[-1][1]
        box.press(BUTTONS[move])
        opened = box.fields("open")[-1]
        guess = opened["machine"]
        colour = "white" if move == guess else "blue" if BEATS[move] == guess else "amber"
        assert opened["player"] == move
        assert (bool(box.lit("left")), bool(box.lit("right"))) == (guess != "scissors", guess != "rock")
        assert colour_of_your_move_lamp(box) == colour
        assert box.frames[-1][1] != before
        seen |= {guess, colour}
    assert len(seen) == 6
    assert max(frame_ma(pixels) for _, pixels in box.frames) <= 250


def test_a_game_is_thirty_rounds_whatever_the_target_and_draws_score_nothing():
    box = played_out(target=3)
    rounds = [(opened["player"], opened["machine"]) for opened in box.fields("open")]
    wins, losses = (sum(BEATS[pair[side]] == pair[1 - side] for pair in rounds) for side in (0, 1))
    assert wins + losses < len(rounds) == 30
    assert [end["score"] for end in box.fields("end")] == [f"{wins}-{losses}"]
    assert box.cabinet.tally.scores == {"rps-votes": [wins, losses]}
    assert [side for _, side in box.pulses if side is not None].count(0) == wins


def test_one_paper_too_many_leaves_the_result_up():
    box = played_out()
    box.idle(5)
    result = box.frames[-1][1]
    box.press(CENTRE)
    assert (box.frames[-1][1], box.cabinet.opponent) == (result, "rps-votes")


def test_centre_offers_only_this_games_machines():
    box, offered = Workbench(default="rps-votes"), set()
    for _ in range(4):
        box.press(CENTRE)
        offered.add(box.cabinet.opponent)
    assert offered == set(RPS_NAMES)


@pytest.mark.parametrize("mode", ["ritual", "glass", "blind"])
def test_the_modes_of_matching_pennies_are_refused_by_name(mode):
    with pytest.raises(ValueError, match=f"{mode} mode is for matching pennies"):
        Settings(default="rps-ensemble", mode=mode)


def test_its_first_files_open_whole():
    files = Files()
    for path in (SAMPLES / "box-2").iterdir():
        files.write(path.name, path.read_bytes())
    store = Store(files)
    settings = store.load_settings()
    assert (settings.default, settings.memory) == ("rps-ensemble", "carried")
    for name in RPS_NAMES:
        machine, memory = store.recall(name)
        assert f"follows={memory.follows} memory={memory.data.hex()} " in files.read(f"memory-{name}.txt").decode()
        assert machine.memory() != create(name).memory()
    assert store.problems == []


def test_its_first_log_audits_fair():
    report = audit((SAMPLES / "log-1-rps.txt").read_bytes().splitlines())
    assert (report.verdict, report.games, report.rounds) == ("fair", 3, 90)
