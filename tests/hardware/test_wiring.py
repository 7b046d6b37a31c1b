"""The wire lists that builders read, against the firmware's tables and the Pico's pinout."""

import math
import re
from collections import Counter
from itertools import groupby

import pytest

from hardware.drawings.enclosure import tower
from hardware.drawings.enclosure.dimensions import Dimensions
from hardware.drawings.enclosure.piece import MATERIALS
from hardware.drawings.legends import TITLES
from hardware.drawings.wiring.circuit import HEADER
from mindreader.box.install.wiring import HEADER_PINS
from mindreader_core.buttons import CONFIRM
from mindreader_core.layout import CABINET
from mindreader_core.settings import Settings
from testkit.netlist import HARDWARE, WIRE_LISTS, ends, rows

# The Pico's pinout, set down apart from the generator's: the positions of GP0 to GP22, and of the rest.
GPIO_POSITIONS = (1, 2, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 17, 19, 20, 21, 22, 24, 25, 26, 27, 29)
POSITIONS = {f"GP{number}": {position} for number, position in enumerate(GPIO_POSITIONS)}
POSITIONS |= {"GP26": {31}, "GP27": {32}, "GP28": {34}, "GND": {3, 8, 13, 18, 23, 28, 38}, "AGND": {33}}
POSITIONS |= {"RUN": {30}, "VREF": {35}, "3V3": {36}, "3V3_EN": {37}, "VSYS": {39}, "VBUS": {40}}

BUTTONS = {"Left button": Settings.left_pin, "Centre button": Settings.centre_pin, "Right button": Settings.right_pin}


def net(wires, start):
    """Every terminal that direct current reaches from here, through wires, plugs, resistors and fuses."""
    links = [set(ends(wire)) for wire in wires if not re.search("diode|1N4001|F$", wire["through"])]
    reached = {start}
    while more := [link for link in links if link & reached and link - reached]:
        reached = reached.union(*more)
    return {terminal for terminal in reached if " plug " not in terminal and not terminal.startswith("row ")}


def test_the_header_is_the_picos():
    assert {name: {at for at, other in enumerate(HEADER, 1) if other == name} for name in HEADER} == POSITIONS


@pytest.mark.parametrize("build", WIRE_LISTS)
def test_every_pin_is_at_its_header_position(build):
    found = re.findall(r"pin (\d+) \((\w+)\)", (HARDWARE / WIRE_LISTS[build]).read_text())
    assert len(found) >= 6
    assert all(int(position) in POSITIONS[name] for position, name in found)


def test_each_cabinet_pin_reaches_its_own_part_and_nothing_else():
    wires = rows(WIRE_LISTS["cabinet"])
    jobs = {f"{button} NO": number for button, number in {**BUTTONS, "Service button": Settings.service_pin}.items()}
    jobs |= {
        "Level shifter DAT": Settings.pixels_pin,
        "Player relay signal": Settings.player_win_pin,
        "Machine relay signal": Settings.machine_win_pin,
    }
    lever = {Settings.left_pin: {"Lever left"}, Settings.right_pin: {"Lever right"}}
    for terminal, number in jobs.items():
        assert net(wires, terminal) == {terminal, f"GP{number}", *lever.get(number, ())}
    ground = net([wire for wire in wires if not wire["through"]], "GND")
    assert {"Lever common", *(f"{title} GND" for title in TITLES.values())} <= ground
    assert {f"{button} COM" for button in (*BUTTONS, "Service button")} <= ground


def test_data_runs_through_the_lamps_in_the_firmwares_order():
    wires, output = rows(WIRE_LISTS["cabinet"]), "Level shifter D5"
    for part, _ in CABINET.runs():
        assert net(wires, output) == {output, f"{TITLES[part]} DIN"}
        output = f"{TITLES[part]} DOUT"


def test_the_drawers_leds_and_buttons_are_on_the_pins_that_its_layout_drives():
    wires, settings = rows(WIRE_LISTS["drawer"]), Settings(layout="leds", centre_pin=None)
    legs = {"Left button near leg": settings.left_pin, "Right button near leg": settings.right_pin}
    for led, part in {"Left": "left", "Middle": "ready", "Right": "right"}.items():
        legs[f"{led} LED long leg"] = settings.led_pins[settings.lamps.parts[part][0]]
    for leg, number in legs.items():
        assert net(wires, leg) == {leg, f"GP{number}"}
        assert leg.replace("near", "far").replace("long", "short") in net(wires, "GND")


def test_the_cabinets_capacitors_cannot_stretch_a_glitch_into_a_press():
    [farads] = {float(each["through"][:-3]) * 1e-9 for each in rows(WIRE_LISTS["cabinet"]) if "nF" in each["through"]}
    # The weakest pull-up of either chip, a capacitor 20% over its mark, and an input that reads high from 2 V.
    stretch = 86e3 * farads * 1.2 * math.log(3.3 / (3.3 - 2))
    assert 1e-3 + stretch < CONFIRM * 1e-6


def test_config_gives_each_gpio_its_place_on_the_header():
    assert {f"GP{number}": {position} for number, position in HEADER_PINS.items()} == {
        name: places for name, places in POSITIONS.items() if name.startswith("GP")
    }


def test_the_deck_and_the_tower_come_off_on_their_plugs():
    deck = {*BUTTONS, "Lever", "Left guess", "Your move", "Right guess"}
    above = set(TITLES.values()) - deck
    halves = {"Buttons plug": ("floor", "deck"), "Deck plug": ("floor", "deck"), "Tower plug": ("deck", "tower")}

    def mounted_on(part, half):
        return (
            halves[part][half] if part in halves else "deck" if part in deck else "tower" if part in above else "floor"
        )

    for wire in rows(WIRE_LISTS["cabinet"]):
        assert mounted_on(wire["from"], 1) == mounted_on(wire["to"], 0), wire


def test_each_bus_has_a_terminal_for_every_wire():
    terminals = [terminal for wire in rows(WIRE_LISTS["cabinet"]) for terminal in ends(wire)]
    assert 0 < terminals.count("Ground bus") <= terminals.count("5 V bus") <= 10


def test_the_desks_holes_lie_in_the_rows_of_their_pins_and_hold_one_wire_each():
    wires = rows(WIRE_LISTS["desk"])
    holes = [hole for wire in wires for hole in re.findall(r"\b[a-j]\d+", wire["note"].split(";")[0])]
    assert len(holes) == len(set(holes))
    for wire in wires:
        if wire["from"] == "Pico":
            column, row = re.search(r"\b([a-j])(\d+)", wire["note"]).groups()
            assert (int(row) if column < "f" else 41 - int(row)) in POSITIONS[ends(wire)[0]]
    for button, number in BUTTONS.items():
        assert net(wires, f"GP{number}") == {f"GP{number}", f"{button} near leg"}
        assert f"{button} far leg" in net(wires, "GND")
    assert net(wires, f"GP{Settings.pixels_pin}") == {f"GP{Settings.pixels_pin}", "Pixel strip DIN"}


@pytest.mark.parametrize("build", WIRE_LISTS)
def test_the_parts_list_is_complete_and_has_everything_that_a_wire_passes_through(build):
    parts = rows(f"{build}/parts.csv")
    for part in parts:
        assert None not in part
        assert all(value for column, value in part.items() if column != "maker's number")
        assert bool(part["maker's number"]) != ("by rating" in part["number checked in"])
    needed = [wire["through"] for wire in rows(WIRE_LISTS[build]) if wire["through"]]
    for item in set(needed):
        assert sum(int(part["quantity"]) for part in parts if item.lower() in part["part"].lower()) >= needed.count(
            item
        )


@pytest.mark.parametrize(("build", "column"), [("drawer", 2), ("desk", 3), ("cabinet", 4)])
def test_the_quoted_prices_are_the_parts_lists_to_the_dollar(build, column):
    totals = Counter()
    for part in rows(f"{build}/parts.csv"):
        totals[part["optional"]] += float(part["price (USD for the row)"])
    [row] = (line for line in (HARDWARE / "README.md").read_text().splitlines() if line.startswith("| Parts"))
    assert re.findall(r"\$(\d+)", row.split("|")[column]) == [f"{total:.0f}" for total in totals.values()]


def test_the_parts_list_buys_a_sheet_for_each_cut_file_and_a_strip_that_fits():
    parts = {part["part"]: part for part in rows("cabinet/parts.csv")}
    for material in MATERIALS:
        files = list(HARDWARE.glob(f"cabinet/cut/{material}-*.dxf"))
        assert int(parts[f"{material.title()} sheet"]["quantity"]) == len(files)
    assert f"up to {Dimensions().strip_width:g} mm wide" in parts["Pixel strip"]["rating or alternative"]
    assert f"cut to {tower.HEIGHT - 1} mm" in parts["Score tube"]["rating or alternative"]


@pytest.mark.parametrize("build", WIRE_LISTS)
def test_the_guide_names_each_steps_wires_by_their_numbers(build):
    guide = " ".join((HARDWARE / build / "README.md").read_text().lower().split())
    for _, step in groupby(rows(WIRE_LISTS[build]), lambda wire: wire["step"]):
        first, *rest = (wire["wire"] for wire in step)
        assert (f"wires {first} to {rest[-1]}" if rest else f"wire {first} ") in guide


@pytest.mark.parametrize(
    ("build", "pictures"),
    [("drawer", ["wiring"]), ("desk", ["wiring"]), ("cabinet", ["power", "buttons", "lamps", "relays"])],
)
def test_every_wire_is_in_a_picture_by_its_number(build, pictures):
    drawn = "".join(
        (HARDWARE / WIRE_LISTS[build]).with_name(f"{name}.svg").read_text(encoding="utf-8") for name in pictures
    )
    assert set(re.findall(r'"bold">(\d+)</text>', drawn)) == {wire["wire"] for wire in rows(WIRE_LISTS[build])}


def test_the_schematic_uses_the_same_pins_as_the_wire_list():
    def used(name):
        return set(re.findall(r"pin \d+ \((?!GND)\w+\)", (HARDWARE / name).read_text(encoding="utf-8")))

    assert used("cabinet/wiring/schematic.svg") == used(WIRE_LISTS["cabinet"]) != set()
