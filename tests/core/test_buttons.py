"""Buttons as children use them, judged by the moves that reach the log."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindreader_core.buttons import CENTRE, LEFT, RIGHT, SERVICE
from mindreader_core.ticks import SECOND, TICK_MASK
from testkit.workbench import Workbench

bounces = st.lists(st.tuples(st.floats(0.02, 4), st.floats(0.02, 4)), max_size=3).map(lambda pairs: sum(pairs, ()))
presses = st.tuples(st.sampled_from([LEFT, RIGHT]), bounces, st.floats(5, 95), bounces, st.floats(170, 200))


def awake(**options):
    box = Workbench(**options)
    box.press(LEFT)
    return box


@pytest.mark.slow
@given(st.lists(presses, min_size=1, max_size=8), st.sampled_from([0, TICK_MASK - SECOND // 2]))
def test_every_bouncing_press_is_exactly_one_move(script, start):
    box = awake(start=start)
    for button, closing, hold, opening, period in script:
        contact = box.us
        box.chatter(button, True, closing)
        box.run(hold)
        box.chatter(button, False, opening)
        box.run(period - (box.us - contact) / 1000)
    assert box.moves() == "".join("LR"[button] for button, *_ in script)
    shown = [at for at, _ in box.frames[-len(script) :]]
    assert all(later - earlier >= 170_000 for earlier, later in pairwise(shown))


@pytest.mark.parametrize("width_ms", [0.01, 0.5, 0.999])
def test_glitches_neither_wake_nor_move(width_ms):
    for box in (Workbench(), awake()):
        before = len(box.records())
        for _ in range(40):
            box.chatter(LEFT, True, [width_ms])
            box.run(3)
        assert len(box.records()) == before


def test_a_press_in_the_midst_of_noise_counts():
    box = Workbench()
    box.edge(LEFT, True)
    for _ in range(40):  # from before the seal until well after it
        box.chatter(RIGHT, True, [0.1])
        box.run(5)
    box.press(RIGHT)
    assert box.moves() == "R"


def test_a_glitch_stretched_by_masked_irqs_does_not_wake():
    box = Workbench()
    box.edge(LEFT, True)
    box.us += 2500
    box.edge(LEFT, False, clean=False)
    box.run(50)
    assert box.state == "waiting"


@pytest.mark.parametrize("lag_ms", [0, 0.3, 5, 100])
def test_both_at_once_is_one_move_by_the_first(lag_ms):
    box = awake()
    box.edge(LEFT, True)
    box.run(lag_ms)
    box.edge(RIGHT, True)
    box.run(400)
    box.chatter(LEFT, False, [1, 2])
    box.chatter(RIGHT, False, [1, 2])
    box.run(400)
    assert box.moves() == "L"


def test_a_press_that_comes_too_soon_is_not_queued():
    box = awake()
    box.press(LEFT, period_ms=100)
    box.press(RIGHT, hold_ms=300, period_ms=1000)
    assert box.moves() == "L"


def test_a_contact_made_before_the_seal_never_counts():
    box = Workbench()
    box.edge(LEFT, True, clean=False)
    box.run(300)
    box.edge(RIGHT, True)  # this edge is the sample, so it must not also be the move
    box.run(300)
    assert len(box.records("seal")) == 1
    assert box.moves() == ""


def test_the_other_buttons_do_nothing_in_a_game():
    box = awake()
    box.press(CENTRE, SERVICE, period_ms=30)
    box.press(RIGHT)
    assert box.moves() == "R"
    assert box.cabinet.opponent == "shannon"


def test_a_stuck_button_is_one_move_and_is_reported_and_the_other_still_plays():
    box = awake(target=2)
    box.edge(LEFT, True)
    box.idle(11)
    assert box.fields("status")[-1]["stuck"] == "left"
    box.idle(25)
    assert box.fields("end")[-1]["result"] == "abandoned"
    box.press(RIGHT, RIGHT, RIGHT)
    box.chatter(LEFT, False, [2, 3])
    box.run(50)
    assert box.moves() == "LRR"
    assert box.fields("status")[-1]["stuck"] == ""


def test_the_sample_is_the_first_contact_of_the_previous_press():
    box = awake()
    contact = box.us
    box.chatter(LEFT, True, [0.3, 0.4])
    box.run(200)
    box.press(RIGHT)
    assert int(box.fields("open")[1]["sample"]) == contact & 0xFF


def test_a_masked_waking_edge_gives_way_to_the_next_clean_one():
    box = Workbench()
    box.edge(LEFT, True, clean=False)
    box.run(80.077)
    assert not box.records("seal")
    released = box.us
    box.edge(LEFT, False)
    box.run(100)
    box.press(RIGHT)
    assert int(box.fields("open")[0]["sample"]) == released & 0xFF


@pytest.mark.parametrize("minutes", [9, 17.8957, 18, 27])
def test_no_press_is_lost_to_the_wrap_of_the_ticks(minutes):
    box = Workbench()
    box.press(CENTRE, period_ms=30)
    box.run(minutes * 60_000, step_ms=5000)
    box.press(LEFT, RIGHT)
    assert box.moves() == "R"
