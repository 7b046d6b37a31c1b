"""The quickest build: a Pico, two buttons and three plain LEDs."""

from mindreader_core.settings import Settings

from .. import svg
from .bench import PITCH, Bench
from .circuit import Circuit, End, Wire, gpio, pin
from .strokes import PAINT

RAIL = End("Ground rail")
RESISTOR = "330 ohm"
LEDS = {"Left LED": "orange", "Middle LED": "green", "Right LED": "orange"}
BUTTONS = {"Left button": "blue", "Right button": "violet"}


def circuit() -> Circuit:
    steps: Circuit = {"ground": [Wire(pin(3), RAIL, "black")], "LEDs": [], "buttons": []}
    for (led, colour), number in zip(LEDS.items(), Settings.led_pins, strict=True):
        steps["LEDs"] += [Wire(gpio(number), End(led, "long leg"), colour, RESISTOR)]
        steps["LEDs"] += [Wire(End(led, "short leg"), RAIL, "black")]
    for (button, colour), number in zip(BUTTONS.items(), (Settings.left_pin, Settings.right_pin), strict=True):
        steps["buttons"] += [Wire(gpio(number), End(button, "near leg"), colour)]
        steps["buttons"] += [Wire(End(button, "far leg"), RAIL, "black")]
    return steps


def picture() -> str:
    wires = circuit()
    bench = Bench(wires, list(wires), leftwards=True)
    bench.pico(800, 110)
    bench.bus(RAIL, 50, 120, 700, "black")
    for row, (name, colour) in enumerate((LEDS | BUTTONS).items()):
        y, legs = 240 + row * 95, ("short leg", "long leg") if name in LEDS else ("far leg", "near leg")
        bench.part(name, 170, y, 230, legs[:1], legs[1:], "#3a3f47")
        bench.add(svg.circle(285, y + PITCH, 17, PAINT[colour] if name in LEDS else "#f4f4f4"))
        bench.detours["Pico", End(name, legs[1])] = [((620, 650, 680, 700, 730)[row], y + PITCH)]
    subtitle = "Unplug USB first. Circled numbers are rows of wires.csv. The Pico is seen from above."
    return svg.picture("Two buttons and three LEDs", subtitle, bench.finish(), 1050, 720)
