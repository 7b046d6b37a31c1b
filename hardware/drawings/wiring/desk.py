"""The desk build's wires, and the breadboard hole that each end goes in. A diode's band is at its wire's end."""

from dataclasses import replace

from mindreader_core.settings import Settings

from .circuit import (
    DATA_RESISTOR,
    DIODE,
    PICO,
    Circuit,
    End,
    Wire,
    gpio,
    ground_near,
    named,
    pin,
    player_buttons,
    position_of,
)

RAIL, POWER_RAIL = End("Ground rail"), End("Power rail")
BOARD, STRIP, RELAY = "Breadboard", "Pixel strip", "Relay"
BUTTON_ROWS = {"Left button": 31, "Centre button": 39, "Right button": 47}  # and each one's other legs two rows on


def hole(end: End) -> tuple[str, int] | None:
    """The column and row of a terminal's hole, with the Pico's pin 1 in c1. Rails, strip and relay have none."""
    if end.part == PICO:
        position = position_of(end)
        return ("a", position) if position <= 20 else ("j", 41 - position)
    if end.part in BUTTON_ROWS:
        # Diagonally opposite legs are never joined inside, whichever way round the button sits.
        row = BUTTON_ROWS[end.part]
        return ("a", row) if end.terminal == "near leg" else ("j", row + 2)
    return (end.terminal[0], int(end.terminal[1:])) if end.part == BOARD else None


def _with_holes(wire: Wire) -> Wire:
    start, end = ("{}{}".format(*at) if (at := hole(e)) else " ".join(e).strip() for e in (wire.start, wire.end))
    return replace(wire, note=f"{start} to {end}" + (f"; band at {end}" if wire.through == DIODE else ""))


def circuit() -> Circuit:
    buttons = [Wire(pin(38), RAIL, "black")]
    for (button, signal), colour in zip(player_buttons().items(), ("blue", "yellow", "orange"), strict=True):
        buttons += [Wire(signal, End(button, "near leg"), colour), Wire(End(button, "far leg"), RAIL, "black")]
    steps = {
        "buttons": buttons,
        "strip": [
            # Two diode drops below 5 V, the strip's threshold is well under the Pico's 3.3 V data.
            Wire(named("VSYS"), POWER_RAIL, "grey", DIODE),
            Wire(POWER_RAIL, End(STRIP, "5V"), "red"),
            Wire(gpio(Settings.pixels_pin), End(BOARD, "j25"), "grey", DATA_RESISTOR),
            Wire(End(BOARD, "i25"), End(STRIP, "DIN"), "green"),
            Wire(RAIL, End(STRIP, "GND"), "black"),
        ],
        "self-test only": [Wire(gpio(Settings.service_pin), ground_near(gpio(Settings.service_pin)), "violet")],
        "relay option": [
            # Either output clicks the one relay, and the diodes keep a high one from driving the low one.
            Wire(gpio(Settings.player_win_pin), End(BOARD, "j54"), "brown"),
            Wire(gpio(Settings.machine_win_pin), End(BOARD, "j62"), "violet"),
            Wire(End(BOARD, "h54"), End(BOARD, "h58"), "grey", DIODE),
            Wire(End(BOARD, "f62"), End(BOARD, "f58"), "grey", DIODE),
            Wire(End(BOARD, "j58"), End(RELAY, "signal"), "white"),
            Wire(named("VBUS"), End(RELAY, "power"), "red"),
            Wire(RAIL, End(RELAY, "ground"), "black"),
        ],
    }
    return {step: [_with_holes(wire) for wire in wires] for step, wires in steps.items()}
