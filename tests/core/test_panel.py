import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindreader_core.buttons import CENTRE, LEFT, RIGHT
from mindreader_core.frame import Frame
from mindreader_core.palette import BEAT, plain_level
from mindreader_core.panel import Panel
from mindreader_core.power import frame_ma, load_budget, load_of
from mindreader_core.settings import MODES, Settings
from testkit.workbench import Workbench


@given(st.lists(st.tuples(st.integers(0, 77), st.integers(0, 0xFFFFFF))))
def test_no_painting_breaks_the_budget(strokes):
    frame = Frame(78, load_budget(250, 78))
    for index, colour in strokes:
        frame.paint(index, colour)
        assert frame_ma(frame.pixels) <= 250


@pytest.mark.parametrize("layout", ["cabinet", "desk", "matrix"])
@pytest.mark.parametrize("brightness", [10, 100])
@pytest.mark.parametrize("target", [1, 7, 25, 26, 50])
def test_every_point_shows_and_the_fullest_frame_needs_no_dimming(layout, brightness, target):
    panel = Panel(Settings(layout=layout, brightness=brightness, target=target, supply_ma=250))
    uncapped = Panel(Settings(layout=layout, brightness=brightness, target=target))
    uncapped.frame.budget = 10**6
    loads = []
    for each in (uncapped, panel):
        each.opponent("seer")
        each.your_move(True)
        loads.clear()
        for score in range(1, target + 1):
            each.point(0, score)
            each.point(1, score)
            loads.append(sum(map(load_of, each.frame.pixels)))
        each.guess(LEFT)
    assert panel.frame.pixels == uncapped.frame.pixels
    assert loads[0] > 0
    if brightness == 100:
        assert all(later > earlier for earlier, later in pairwise(loads))


def test_every_machine_has_lamps_of_its_own_however_many_there_are(monkeypatch):
    names = [f"machine {number}" for number in range(31)]
    monkeypatch.setattr("mindreader_core.panel.ALL_NAMES", names)
    panel, shown = Panel(Settings()), []
    for name in names:
        panel.opponent(name)
        pixels = [panel.frame.pixels[index] for index in panel.layout.parts["opponents"]]
        shown.append((tuple(place for place in range(5) if pixels[place]), sum(map(load_of, pixels))))
    assert [lit for lit, _ in shown[:6]] == [(0,), (1,), (2,), (3,), (4,), (0, 1)]
    assert len({lit for lit, _ in shown}) == len(names)
    assert all(0 < load <= shown[0][1] for _, load in shown)


@pytest.mark.parametrize(
    ("layout", "mode"),
    [("cabinet", mode) for mode in MODES]
    + [("desk", "glass"), ("leds", "blind"), ("ring12", "ritual"), ("matrix", "normal")],
)
def test_mashing_keeps_to_the_budget_and_to_three_flashes_a_second(mode, layout):
    box, rng = Workbench(mode=mode, layout=layout), random.Random(5)
    for press in range(1200):
        box.idle(2.5 * (press % 100 == 0))  # or no second game would begin
        box.press(rng.choice([LEFT, RIGHT, CENTRE]), hold_ms=4, period_ms=rng.choice([20, 57, 85, 170]))
    assert len(box.records("end")) > 1
    assert max(frame_ma(pixels) for _, pixels in box.frames) <= 250
    for index in range(box.cabinet.panel.layout.size):
        levels = [(at, load_of(pixels[index])) for at, pixels in box.frames]
        if layout == "leds":  # which blink between frames
            spans = pairwise([*box.frames, (box.us, None)])
            levels = [
                (at, plain_level(pixels[index], beats))
                for (start, pixels), (end, _) in spans
                for beats, at in enumerate(range(start, end, BEAT))
            ]
        assert_at_most_three_flashes_a_second(levels)


def assert_at_most_three_flashes_a_second(levels):
    """A flash is a pair of opposing changes (WCAG 2.3.1)."""
    changes = [(at, level > before) for (_, before), (at, level) in pairwise(levels) if level != before]
    onsets = [at for (_, was_rising), (at, rising) in pairwise([(0, False), *changes]) if rising and not was_rising]
    assert all(fourth - first >= 1_000_000 for first, fourth in zip(onsets, onsets[3:], strict=False))
