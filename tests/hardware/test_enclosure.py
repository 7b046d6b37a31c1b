"""Whether the pieces would go together, and that the checks notice when they would not."""

from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pytest
import shapely

from hardware.drawings import paper
from hardware.drawings.enclosure import base, template, tower
from hardware.drawings.enclosure.checks import collisions, crowding, faults
from hardware.drawings.enclosure.design import design
from hardware.drawings.enclosure.dimensions import Dimensions
from hardware.drawings.enclosure.joints import RELIEF
from hardware.drawings.enclosure.lettering import extent
from hardware.drawings.enclosure.piece import Circle, Words
from hardware.drawings.enclosure.projection import moved
from mindreader_core.layout import CABINET

SIZES = {
    "default": Dimensions(),
    "thin": Dimensions(
        thickness=2.5,
        deck_thickness=4.5,
        lever_hole=0,
        clear_thickness=2,
        diffuser_thickness=0.1,
        play=0,
        button_hole=12,
    ),
    "thick": Dimensions(thickness=6, deck_thickness=8, diffuser_thickness=3.5, strip_width=16, screw_hole=4, play=0.4),
    "mixed": Dimensions(thickness=3.2, clear_thickness=5, button_hole=45, counter_width=50, counter_height=25),
}
BOXES = {
    ("floor", "deck"): ("front wall", "back wall", "left wall", "right wall"),
    ("deck", "cap"): ("tower face", "tower back", "tower left", "tower right"),
}


@pytest.fixture(
    scope="module", params=[pytest.param(name, marks=() if name == "default" else pytest.mark.slow) for name in SIZES]
)
def model(request, default):
    return default if request.param == "default" else design(SIZES[request.param])


@pytest.fixture(scope="module")
def default():
    return design(Dimensions())


def holds(piece, x, y, z):
    """For each of these points in space, whether it is in the piece's material."""
    at = dict(zip("xyz", np.broadcast_arrays(x, y, z), strict=True))
    u, v = (at.pop(axis) for axis in piece.plane)
    [depth] = at.values()
    return shapely.contains_xy(piece.shape, u, v) & (piece.low < depth) & (depth < piece.high)


def longest_gap(filled, step):
    return (np.diff(np.flatnonzero(np.r_[True, filled, True])).max() - 1) * step


def test_nothing_overlaps(model):
    assert faults([*model.pieces, *model.parts]) == []


@pytest.mark.parametrize("plates", BOXES)
def test_fingers_take_turns_to_fill_each_corner(model, plates):
    front, back, left, right = (model[name] for name in BOXES[plates])
    z = np.arange(model[plates[0]].high + 0.013, model[plates[1]].low, 0.05)
    for across, side in product((front, back), (left, right)):
        x, y = side.low + side.thickness / 2, across.low + across.thickness / 2
        a, b = holds(across, x, y, z), holds(side, x, y, z)
        assert not (a & b).any()
        assert min(a.mean(), b.mean()) > 0.3
        assert longest_gap(a | b, 0.05) <= model.sizes.play / 2 + 0.051


@pytest.mark.parametrize("plates", BOXES)
def test_each_tab_has_a_slot_that_is_larger_by_the_play_and_relieved_at_its_corners(model, plates):
    for wall, plate in product((model[name] for name in BOXES[plates]), (model[name] for name in plates)):
        level = shapely.LineString([(-999, plate.low + 0.1), (999, plate.low + 0.1)])
        tabs = [tab.bounds[::2] for tab in shapely.get_parts(wall.outline.intersection(level))]
        slots = [cutout for cutout in plate.cutouts if not isinstance(cutout, Circle)]
        assert tabs
        for start, end in tabs:
            section = (start, wall.low, end, wall.high) if wall.plane == "xz" else (wall.low, start, wall.high, end)
            wanted = np.add(section, np.array([-1, -1, 1, 1]) * (model.sizes.play / 2 + RELIEF))
            [slot] = (slot for slot in slots if np.allclose(slot.bounds, wanted))
            tab = shapely.box(*section)
            assert slot.exterior.distance(tab) == pytest.approx(model.sizes.play / 2, abs=1e-6)


def test_every_screw_has_a_clear_path_through_the_layers_that_touch_its_own(model):
    shapes = {piece: piece.shape for piece in model.pieces}
    for first, point in model.heads:
        stack = [first]
        for piece in stack:
            stack += [
                other
                for other in model.pieces
                if other not in stack
                and other.plane == piece.plane
                and other.outline.contains(shapely.Point(point))
                and min(abs(other.low - piece.high), abs(other.high - piece.low)) < 1e-6
            ]
        assert not any(shapes[piece].intersects(Circle(*point, 2.95).polygon) for piece in stack)


def test_each_tower_pixel_shines_through_its_own_window(model):
    foot = model["deck"].high
    for run in tower.runs():
        assert len(run.heights) == len(CABINET.parts[run.part])
        assert np.allclose(np.abs(np.diff(run.heights)), 1000 / 144)
        lamps, webs = foot + np.array(run.heights), [foot + (a + b) / 2 for a, b in pairwise(run.heights)]
        for name in ("tower face", "tower baffle"):
            assert not shapely.contains_xy(model[name].shape, run.x, lamps).any()
            assert shapely.contains_xy(model[name].shape, run.x, webs).all()
        for edge in (-1, 1):
            assert not shapely.contains_xy(
                model["tower channel"].shape, run.x + edge * model.sizes.strip_width / 2, lamps
            ).any()
        assert shapely.contains_xy(model["tower diffuser"].shape, run.x, lamps).all()


def test_each_tube_covers_its_column_and_is_caught_at_both_ends(model):
    face, tubes = model["tower face"], [part for part in model.parts if part.name == "tube"]
    for run, tube in zip(tower.runs()[:2], tubes, strict=True):
        left, _, right, back = tube.outline.bounds
        assert back == pytest.approx(face.low)
        for window in run.windows(model["deck"].high):
            assert left < window.x - window.diameter / 2 < window.x + window.diameter / 2 < right
            assert tube.low < window.y < tube.high
        assert not any(left < extent(words).bounds[2] and extent(words).bounds[0] < right for words in face.words)
        for shift in ({"y": -1}, {"x": 1}, {"x": -1}):
            collars = [piece for piece in model.pieces if piece.name == "collar"]
            assert len(list(collisions([moved(tube, **shift), *collars]))) == 2


@pytest.mark.parametrize("spacing", [35, 40, 45, 49])
def test_the_deck_takes_a_buttons_pegs_at_any_likely_spacing(default, spacing):
    for (x, y), side in product(base.BUTTONS.values(), (-1, 1)):
        assert not default["deck"].shape.intersects(Circle(x, y + side * spacing / 2, 4).polygon)


def test_each_panel_of_the_drill_template_fits_its_page(model):
    for name in template.PANELS:
        _, bottom, _, top = model[name].outline.bounds
        assert top - bottom < paper.HEIGHT - template.HEAD - template.FOOT


def test_counters_are_named_only_where_they_are_fitted(model):
    assert len(model["front wall"].words) == (2 if model.sizes.counter_width else 0)


def test_the_players_column_is_on_the_left_and_scores_climb():
    player, machine = (next(run for run in tower.runs() if run.part == part) for part in ("player", "machine"))
    assert player.x < 0 < machine.x
    assert player.heights == machine.heights == sorted(player.heights)
    assert (machine.data_enters, player.data_enters) == (min(machine.heights), max(player.heights))


@pytest.mark.parametrize(
    ("hole", "fault"),
    [
        (Circle(14, 53, 5), "too near each other"),
        (Circle(-119, 90, 5), "too near the edge"),
        (Circle(400, 0, 5), "edge"),
    ],
)
def test_a_misplaced_cut_out_is_caught(default, hole, fault):
    deck = default["deck"]
    assert any(fault in found for found in crowding(replace(deck, cutouts=[*deck.cutouts, hole])))


def test_a_word_over_a_hole_is_caught(default):
    assert list(crowding(replace(default["deck"], words=[Words("OOPS", 0, 53, 4)])))


@pytest.mark.parametrize(
    ("name", "shift", "other"),
    [
        ("front wall", {"x": 0.2}, "floor"),
        ("left wall", {"z": 0.2}, "front wall"),
        ("tower baffle", {"y": 0.2}, "tower channel"),
    ],
)
def test_a_joint_that_is_out_by_a_fifth_of_a_millimetre_is_caught(default, name, shift, other):
    assert list(collisions([moved(default[name], **shift), default[other]])) == [f"the {name} runs into the {other}"]
