"""A player can read every layout: each test works the game out from the lamps alone."""

import random

import pytest

from mindreader.box.lamp_places import lamp_places
from mindreader.box.virtual import VirtualBox
from mindreader_core.layout import CUSTOM, LAYOUT_NAMES
from mindreader_core.machines import ALL_NAMES
from mindreader_core.palette import BLINKING, STEADY
from mindreader_core.panel import Panel
from mindreader_core.power import USB_MA, frame_ma, load_of
from mindreader_core.rules import MACHINE, PLAYER
from mindreader_core.settings import Settings

BUILDS = [{"layout": name} for name in LAYOUT_NAMES if name != CUSTOM]
BUILDS += [{"layout": "leds", "led_pins": list(range(count))} for count in (4, 5, 10)]
BUILDS += [{"layout": CUSTOM, "chain": ["left2", "player-6", "skip", "ready", "machine6", "right2"]}]
each_build = pytest.mark.parametrize("build", BUILDS, ids=lambda build: "-".join(map(str, build.values()))[:20])


def light(layout, pixels, part):
    return sum(load_of(pixels[index]) for index in layout.parts[part])


def leader(layout, pixels):
    """1 for the player, -1 for the machine, and 0 if level."""
    if layout.plain:
        return {STEADY: 1, BLINKING: -1}.get(pixels[layout.parts["ready"][0]], 0)
    balls = [
        [max(pixels[index].to_bytes(3)) / full for index in layout.parts[part]]
        for part, full in (("player", 0x58), ("machine", 0x60))
    ]
    # The count comes first: dimmed colours are rounded, and over a tall column that adds up to a whole ball.
    player, machine = ((sum(map(bool, balls[each])), sum(balls[each])) for each in (PLAYER, MACHINE))
    return (player > machine) - (player < machine)


@each_build
def test_no_lamp_has_two_jobs_and_the_left_guess_is_on_the_left(build):
    layout = Settings(**build).lamps
    used = [index for part in layout.parts.values() for index in part]
    assert len(set(used)) == len(used)
    assert set(used) <= set(range(layout.size))
    if build["layout"] != "cabinet":  # whose chain winds about
        across = [x for x, _ in lamp_places(layout)]
        for left, right in (("left", "right"), ("player", "machine")):
            assert all(across[a] < across[b] for a in layout.parts[left] for b in layout.parts[right])
    mirrored = Settings(**build, mirrored="yes").lamps.parts
    assert (mirrored["left"], mirrored["machine"]) == (layout.parts["right"], layout.parts["player"])


@each_build
@pytest.mark.parametrize("seed", [1, 2])
def test_the_lamps_tell_the_guess_the_round_the_lead_and_the_winner(build, seed):
    settings = Settings(**build, centre_pin=None)
    box, rng, layout = VirtualBox(settings, seed=seed), random.Random(seed), settings.lamps
    box.make_ready()
    game, guesses = box.cabinet.game, {PLAYER: set(), MACHINE: set()}
    while True:
        assert light(layout, box.pixels, "ready")
        move, before = rng.getrandbits(1), game.score[MACHINE]
        box.press(move)
        if game.winner is not None:
            break
        sides = [light(layout, box.pixels, side) for side in ("left", "right")]
        caught = game.score[MACHINE] > before
        assert [bool(side) for side in sides] == [(side == move) == caught for side in (0, 1)]
        guesses[MACHINE if caught else PLAYER].add(sum(sides))
        lead = game.score[PLAYER] - game.score[MACHINE]
        if lead or layout.shows_lead:
            assert leader(layout, box.pixels) == (lead > 0) - (lead < 0)
        assert frame_ma(box.pixels) <= USB_MA
    if layout.shows_lead:
        assert min(guesses[MACHINE]) > 3 * max(guesses[PLAYER])
    assert leader(layout, box.pixels) == (1 if game.winner == PLAYER else -1)
    # No frame of a game in play has both guess LEDs lit, or the your-move pixel dark.
    ends = [bool(light(layout, box.pixels, part)) for part in ("left", "ready", "right")]
    assert all(ends) if layout.plain else not ends[1]


@pytest.mark.parametrize("layout", ["leds", "ring12", "matrix"])
def test_with_no_opponent_lamps_each_machine_waits_in_its_own_way(layout):
    panel, shown = Panel(Settings(layout=layout)), set()
    for name in ALL_NAMES:
        panel.opponent(name)
        panel.attract(1)
        shown.add(tuple(bool(light(panel.layout, panel.frame.pixels, part)) for part in ("left", "ready", "right")))
    assert len(shown - {(False,) * 3}) == len(ALL_NAMES)
