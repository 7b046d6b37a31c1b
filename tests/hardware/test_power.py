"""The printed budget, against what the firmware's own panel will light."""

import random

import pytest

from hardware.drawings.power import BUDGETS, FUSE_MA, GALLERY, WHITE
from mindreader_core.buttons import LEFT, RIGHT
from mindreader_core.frame import FULL
from mindreader_core.machines.shannon import DIFFERENT, REPEATED, Shannon
from mindreader_core.panel import Panel
from mindreader_core.power import RELAY_MA, frame_ma
from mindreader_core.rules import MACHINE, PLAYER
from mindreader_core.settings import MODES, Settings
from testkit.workbench import Workbench

every_budget = pytest.mark.parametrize("budget", BUDGETS, ids=lambda budget: budget.name)


def panel_for(budget, mode="normal"):
    return Panel(Settings(layout=budget.layout.name, supply_ma=budget.supply_ma, mode=mode))


@every_budget
def test_the_worst_frame_is_the_budgets_worst_case_and_the_source_can_give_it(budget):
    frame = panel_for(budget).frame
    frame.fill(range(budget.layout.size), WHITE)
    worst = frame_ma(frame.pixels) + RELAY_MA + budget.counter_ma
    assert worst == pytest.approx(sum(budget.loads.values()), abs=1)
    assert worst <= budget.source_ma < frame_ma([WHITE] * budget.layout.size)


@every_budget
def test_the_fullest_frame_of_a_game_fits_with_every_lamp_lit(budget):
    panel, machine = panel_for(budget, "glass"), Shannon()
    machine.recall(bytes([DIFFERENT | REPEATED] * 8))
    for score in range(1, Settings().target + 1):
        panel.point(PLAYER, score)
        panel.point(MACHINE, score)
    panel.guess(0)
    panel.opponent("shannon")
    panel.your_move(True)
    panel.cells(machine)
    assert frame_ma(panel.frame.pixels) + RELAY_MA <= budget.supply_ma
    lit = (pixel for part in ("player", "machine", "left", "ready", "cells") for pixel in budget.layout.parts[part])
    assert all(panel.frame.pixels[pixel] for pixel in lit)


@every_budget
def test_every_round_clicks_once_and_within_the_budget(budget):
    box, rng = Workbench(layout=budget.layout.name, supply_ma=budget.supply_ma), random.Random(3)
    while not box.records("end"):
        box.press(rng.choice([LEFT, RIGHT]))
    assert sum(output is not None for _, output in box.pulses) == sum(box.cabinet.game.score) >= 25
    assert max(frame_ma(pixels) for _, pixels in box.frames) + RELAY_MA <= budget.supply_ma


@pytest.mark.parametrize("mode", MODES)
def test_the_gallerys_setting_lights_every_lamp_fully(mode):
    assert panel_for(GALLERY, mode).level == FULL


def test_the_fuse_is_the_least_standard_size_that_carries_the_load():
    assert min(size for size in (1000, 1250, 1600, 2000, 2500, 3150) if 0.75 * size >= GALLERY.supply_ma) == FUSE_MA
