"""The cabinet's flow, as visitors meet it: one who never stops pressing, one who reads, and one who walks away."""

import pytest

from mindreader.box.virtual import VirtualBox
from mindreader_core.buttons import CENTRE, LEFT, RIGHT
from mindreader_core.machines.shannon import EMPTY
from mindreader_core.power import frame_ma, load_of
from mindreader_core.settings import MODES, Settings
from testkit.logs import audit
from testkit.workbench import Workbench

ALL_THREE = (LEFT, CENTRE, RIGHT)


def mash(box, seconds, rate=3):
    for press in range(int(seconds * rate)):
        box.press(ALL_THREE[press % 3], period_ms=1000 / rate)


def play_a_game(box):
    box.press(LEFT)
    while box.cabinet.game.winner is None:
        box.press(CENTRE if box.state == "call" else LEFT)


def to_the_result(box):
    play_a_game(box)
    box.idle(3)
    if box.state == "next":
        play_a_game(box)
        box.idle(4.5)
        box.press(LEFT)
        box.idle(3)


def hold_centre(box):
    box.press(CENTRE, hold_ms=1600, period_ms=1700)


@pytest.mark.parametrize("rate", [0.6, 3, 12])
@pytest.mark.parametrize("mode", MODES)
def test_nothing_follows_a_game_until_the_player_has_stopped_pressing(mode, rate):
    box = Workbench(mode=mode, target=2)
    for state in ("next", "question", "waiting") if mode == "blind" else ("waiting",):
        box.press(RIGHT) if box.state == "question" else play_a_game(box)
        logged = len(box.records())
        mash(box, 8, rate)
        assert (box.state, len(box.records()), box.lit("ready")) == ("showing", logged, [])
        box.idle(4)
        assert (box.state, box.fields("status")[-1]["state"], box.lit("ready")) == (state, state, [0])
    assert len(box.records("answer")) == (mode == "blind")


def test_a_stray_press_three_seconds_after_the_second_game_is_not_the_answer():
    box = Workbench(mode="blind", target=1)
    play_a_game(box)
    box.idle(3)
    play_a_game(box)
    box.idle(2.8)
    box.press(LEFT)
    box.idle(3)
    assert (box.state, box.records("answer")) == ("question", [])


@pytest.mark.parametrize("mode", MODES)
def test_centre_turns_a_displays_cards_for_as_long_as_the_visitor_likes(mode):
    box = Workbench(mode=mode, target=1)
    box.cabinet.replay()
    to_the_result(box)
    shown = box.frames[-1]
    for card in range(1, 7):
        assert (box.fields("status")[-1]["card"], box.cabinet.opponent) == (str(card), "shannon")
        box.idle(55)
        box.press(CENTRE)
    box.idle(55)
    box.cabinet.replay()
    box.idle(55)
    assert box.frames[-1] == shown
    box.idle(6)
    assert "card" not in box.fields("status")[-1]


@pytest.mark.parametrize("mode", ["normal", "ritual", "blind"])
def test_a_visit_keeps_its_opponent_and_the_next_has_the_default(mode):
    box = Workbench(mode=mode, target=1)
    box.press(CENTRE)
    to_the_result(box)
    box.idle(55)
    to_the_result(box)
    assert [game["machine"] for game in box.fields("game")].count("seer") == 2
    box.idle(61)
    assert box.cabinet.opponent == "shannon"

    box.press(CENTRE, LEFT)
    box.idle(31)
    assert (box.state, box.cabinet.opponent) == ("waiting", "shannon")

    box.cabinet.replay()
    box.press(CENTRE)
    to_the_result(box)
    hold_centre(box)
    assert (box.fields("status")[-1]["opponent"], box.lit("opponents")) == ("shannon", [0])


def test_with_no_computer_centre_goes_from_a_result_to_the_next_opponent_and_a_hold_to_the_default():
    box = Workbench(target=1)
    for press, opponent in ((lambda: box.press(CENTRE), "seer"), (lambda: hold_centre(box), "shannon")):
        to_the_result(box)
        press()
        assert box.fields("status")[-1]["opponent"] == opponent
    box.press(CENTRE)
    assert box.cabinet.opponent == "seer"


@pytest.mark.parametrize("layout", ["cabinet", "desk"])
def test_a_red_lamp_warns_of_the_timeout_and_gives_nothing_away(layout):
    box = Workbench(layout=layout)
    box.press(LEFT, LEFT)
    ready = box.cabinet.panel.layout.parts["ready"][0]
    green = box.frames[-1][1][ready]
    box.idle(19.5)
    assert box.frames[-1][1][ready] == green
    box.idle(1)
    assert box.frames[-1][1][ready] >> 16 > 0
    assert box.lit("left") == box.lit("right") == []
    box.press(RIGHT)
    assert (box.moves(), box.frames[-1][1][ready]) == ("LR", green)
    assert box.lit({"L": "left", "R": "right"}[box.fields("open")[-1]["machine"]])


@pytest.mark.parametrize("stood_still", [0, 12])
@pytest.mark.parametrize("mode", MODES)
def test_holding_centre_ends_a_game_but_never_within_five_seconds_of_a_seal(mode, stood_still):
    box = Workbench(mode=mode)
    box.press(LEFT, CENTRE, LEFT, CENTRE)
    box.idle(stood_still)
    hold_centre(box)
    assert (box.state == "waiting") == bool(stood_still)
    box.idle(4)
    (end,), seal = box.records("end"), box.records("seal")[-1]
    assert (end.fields["result"], end.fields["by"], box.state) == ("abandoned", "hold", "waiting")
    assert float(end.uptime) - float(seal.uptime) > int(box.fields("game")[0]["idle"]) - 0.033


def test_a_move_takes_back_a_hold_and_a_stuck_centre_ends_no_game():
    box = Workbench()
    box.press(LEFT)
    box.edge(CENTRE, True)
    box.idle(2)
    assert box.fields("status")[-1]["hint"] == "leaving"
    box.press(RIGHT)
    box.idle(29)
    assert box.state == "move"
    box.idle(2)
    assert "by" not in box.fields("end")[0]


def test_a_wrong_button_is_logged_once_a_wait():
    box = Workbench(mode="ritual")
    box.press(LEFT, LEFT, RIGHT, LEFT, CENTRE, CENTRE, CENTRE, LEFT)
    assert [(status["state"], status.get("hint")) for status in box.fields("status")[1:]] == [
        ("call", "wrong"),
        ("move", "wrong"),
    ]


@pytest.mark.parametrize("mode", MODES)
def test_games_that_newcomers_left_audit_fair(mode):
    box = VirtualBox(Settings(mode=mode), seed=1)
    for _ in range(3):
        box.move(LEFT)
        box.hold_centre()
        box.wait(4_000_000)
        assert box.state == "waiting"
    assert audit(box.read()).verdict == "fair"


@pytest.mark.parametrize("target", [12, 25])
@pytest.mark.parametrize("layout", ["cabinet", "desk"])
def test_shannons_cells_light_after_a_game_and_leave_the_other_lamps_their_current(layout, target):
    box = Workbench(layout=layout, target=target)
    box.press(LEFT)
    green = box.frames[-1][1][box.cabinet.panel.layout.parts["ready"][0]]
    box.play_out()
    assert not any(box.lit("cells", pixels) for _, pixels in box.frames[:-1])
    box.idle(3)
    cells, pixels = box.cabinet.game.machine.cells, box.frames[-1][1]
    assert box.lit("cells") == [at for at in range(8) if cells[at] != EMPTY] != []
    lamps = {cell: pixels[index] for cell, index in zip(cells, box.cabinet.panel.layout.parts["cells"], strict=True)}
    assert len(set(lamps.values())) == len(lamps)
    assert load_of(pixels[box.cabinet.panel.layout.parts["ready"][0]]) == load_of(green)
    assert max(frame_ma(pixels) for _, pixels in box.frames) <= 250


def test_a_blind_test_lights_no_cells():
    box = Workbench(mode="blind", target=8)
    to_the_result(box)
    assert not any(box.lit("cells", pixels) for _, pixels in box.frames)
