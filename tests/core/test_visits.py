"""The cabinet's flow, as visitors meet it: one who never stops pressing, one who reads, and one who walks away."""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from mindreader.box.virtual import VirtualBox
from mindreader_core.buttons import CENTRE, LEFT, RIGHT
from mindreader_core.machines.shannon import EMPTY
from mindreader_core.power import frame_ma, load_of
from mindreader_core.settings import MODES, Settings
from mindreader_core.transfer import transfer_line
from testkit.logs import audit
from testkit.workbench import Workbench

BOXES = {
    **{mode: {"mode": mode} for mode in MODES},
    "rps": {"default": "rps-votes"},
    "two buttons": {"centre_pin": None},
    "blind with two buttons": {"mode": "blind", "centre_pin": None},
}


def displayed(languages=1, **setup):
    box = Workbench(**setup)
    tell(box, f"languages {languages}")
    return box


def tell(box, request):
    box.cabinet.receive(transfer_line(0, request))
    box.run(1)


def status(box):
    return box.fields("status")[-1]


def hold(box, button):
    box.press(button, hold_ms=1600, period_ms=1700)


def play_out(box):
    while box.cabinet.game.winner is None:
        box.press(CENTRE if box.state == "call" else LEFT)
    box.idle(2)


def go_on(box):
    setup = box.cabinet.settings
    hold(box, RIGHT) if setup.mode == "ritual" or CENTRE not in setup.buttons else box.press(CENTRE)


def to_the_result(box):
    go_on(box) if "card" in status(box) else box.press(RIGHT)
    play_out(box)
    if box.state == "next":
        go_on(box)
        play_out(box)
        box.press(LEFT)
        go_on(box)
        box.idle(2)


# Any of the moves, after any pause that is no timeout, kept down for any time.
MOVES = st.lists(st.tuples(st.integers(0, 5), st.integers(20, 3000) | st.integers(20, 28_000), st.integers(2, 3000)))


@pytest.mark.parametrize("name", BOXES)
@settings(max_examples=25, phases=[Phase.generate])
@given(MOVES.filter(lambda moves: len(moves) > 3))
def test_no_run_of_moves_loses_a_result_or_answers_the_test(name, moves):
    box = VirtualBox(Settings(target=1, **BOXES[name]), seed=1)
    box.send(transfer_line(0, "languages 1"))
    centre_is_free = name in ("normal", "glass", "blind")
    buttons = (LEFT, RIGHT, CENTRE) if name in ("ritual", "rps") else (LEFT, RIGHT)
    for state in ("next", "question", "waiting") if "blind" in name else ("waiting",):
        box.confirm() if box.cabinet.console.choice else box.move(0)
        while box.state in ("move", "call"):
            box.move(0)
        box.read()
        for button, pause_ms, down_ms in moves:
            box.wait(pause_ms * 1000)
            box.edge(buttons[button % len(buttons)], True)
            box.wait(1000 * min(down_ms, 1900 if centre_is_free else 1490))  # where it is not, a hold is no move
            box.edge(buttons[button % len(buttons)], False)
        box.wait(1_500_000)
        assert {line.split()[5] for line in box.read()} <= {b"status"}
        assert (box.state, bool(box.cabinet.console.card)) == (state, state == "waiting")


@pytest.mark.parametrize("name", BOXES)
def test_with_no_display_a_result_stays_on_the_lamps_for_ten_seconds_whatever_moves_are_made(name):
    box = Workbench(target=1, **BOXES[name])
    to_the_result(box)
    games, shown = len(box.records("game")), box.frames[-1]
    box.press(*[LEFT, RIGHT] * 15, period_ms=300)
    assert (box.frames[-1], len(box.records("game"))) == (shown, games)
    box.idle(1)
    box.press(LEFT)
    assert len(box.records("game")) == games + 1


def test_a_last_move_that_is_kept_down_confirms_nothing():
    box = displayed(default="rps-votes")
    box.press(RIGHT, *[LEFT] * 29)
    box.press(CENTRE, hold_ms=5000, period_ms=5100)
    assert (status(box)["card"], len(box.records("game"))) == ("1", 1)


@pytest.mark.parametrize("name", ["ritual", "rps", "two buttons"])
def test_where_centre_is_no_way_on_a_held_side_plays_again(name):
    box = displayed(target=1, **BOXES[name])
    to_the_result(box)
    hold(box, LEFT)
    assert (len(box.records("game")), len(box.records("open"))) == (2, box.cabinet.game.target)


def test_an_answer_is_picked_and_may_be_changed_before_it_is_confirmed():
    box = displayed(mode="blind", target=1)
    for start in (RIGHT, CENTRE):
        box.press(start)
        play_out(box)
    box.press(CENTRE, CENTRE)
    assert status(box)["hint"] == "wrong"
    box.press(LEFT, RIGHT)
    assert (status(box)["choice"], box.lit("left"), box.records("answer")) == ("2", [], [])
    box.press(CENTRE, CENTRE)
    box.idle(2)
    assert (box.fields("answer")[0]["answer"], status(box)["card"]) == ("2", "1")


@pytest.mark.parametrize("mode", MODES)
def test_the_cards_stay_while_they_are_turned_or_read_and_a_resend_is_neither(mode):
    box = displayed(mode=mode, target=1)
    to_the_result(box)
    for turn, card in ((RIGHT, 2), (LEFT, 1), (LEFT, 60), ("card 3", 3), ("reading on", 3)):
        box.idle(55)
        assert status(box)["closing"] == "10"
        tell(box, turn) if isinstance(turn, str) else box.press(turn)
        assert (status(box)["card"], status(box).get("closing")) == (str(card), None)
    box.idle(55)
    box.cabinet.replay()
    box.idle(6)
    assert "card" not in status(box)


@pytest.mark.parametrize("mode", ["normal", "ritual", "blind"])
def test_a_visit_keeps_its_opponent_and_language_and_the_next_has_the_defaults(mode):
    def chosen():
        return status(box)["opponent"], status(box).get("language")

    box = displayed(languages=2, mode=mode, target=1)
    box.press(CENTRE, LEFT)
    to_the_result(box)
    box.idle(55)
    to_the_result(box)
    assert ([game["machine"] for game in box.fields("game")].count("seer"), chosen()) == (2, ("seer", "1"))
    box.idle(61)
    assert chosen() == ("shannon", None)

    box.press(CENTRE, LEFT, RIGHT)
    box.idle(31)
    assert (box.state, chosen()) == ("waiting", ("shannon", None))

    box.press(CENTRE, LEFT)
    to_the_result(box)
    games = len(box.records("game"))
    hold(box, CENTRE)
    assert (chosen(), len(box.records("game")), "card" in status(box)) == (("shannon", None), games, False)


def test_a_box_that_offers_both_games_plays_each_by_its_own_rules_and_audits_fair():
    box, lines = VirtualBox(Settings(games="both", target=3), seed=1), []
    for presses, play, rounds in ((1, "rps", 30), (0, "pennies", 3), (2, "rps", 30)):
        for _ in range(presses):
            box.press(CENTRE)
        box.move(0)
        while box.state == "move":
            box.move(1)
        box.wait_out_result()
        box.hold_centre()
        lines += box.read()
        assert (box.cabinet.game.rules.name, box.cabinet.game.target) == (play, rounds)
    assert audit(lines).verdict == "fair"


@pytest.mark.parametrize("request_", ["opponent seer", "language 1", "card 2", "reading on", "opponent x", "card x"])
def test_a_display_can_change_nothing_in_a_game(request_):
    box = displayed(languages=2)
    box.press(RIGHT)
    box.idle(15)
    logged = len(box.records())
    tell(box, request_)
    assert len(box.records()) == logged
    box.idle(16)
    assert box.fields("end")[0]["result"] == "abandoned"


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
    assert (box.lit("left"), box.lit("right"), status(box)["closing"]) == ([], [], "10")
    box.press(RIGHT)
    assert (box.moves(), box.frames[-1][1][ready]) == ("LR", green)
    assert box.lit({"L": "left", "R": "right"}[box.fields("open")[-1]["machine"]])


@pytest.mark.parametrize("stood_still", [0, 12])
@pytest.mark.parametrize("mode", MODES)
def test_holding_centre_ends_a_game_but_never_within_five_seconds_of_a_seal(mode, stood_still):
    box = Workbench(mode=mode)
    box.press(LEFT, CENTRE, LEFT, CENTRE)
    box.idle(stood_still)
    hold(box, CENTRE)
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
