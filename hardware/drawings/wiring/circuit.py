"""The Pico's header, and wires between named terminals."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from mindreader_core.settings import Settings

from ..tables import as_csv

# Physical pins 1 to 40: from above, with USB at the top, down the left side and up the right.
HEADER = (
    *("GP0", "GP1", "GND", "GP2", "GP3", "GP4", "GP5", "GND", "GP6", "GP7"),
    *("GP8", "GP9", "GND", "GP10", "GP11", "GP12", "GP13", "GND", "GP14", "GP15"),
    *("GP16", "GP17", "GND", "GP18", "GP19", "GP20", "GP21", "GND", "GP22", "RUN"),
    *("GP26", "GP27", "AGND", "GP28", "VREF", "3V3", "3V3_EN", "GND", "VSYS", "VBUS"),
)
PICO = "Pico"
DATA_RESISTOR = "330 ohm"
DIODE = "1N4001"


class End(NamedTuple):
    part: str
    terminal: str = ""  # a bus or rail has none: any of its places will do


@dataclass(frozen=True)
class Wire:
    start: End
    end: End
    colour: str
    through: str = ""  # a two-legged part in the wire's path
    note: str = ""


# Wires by the step that fits them.
Circuit = dict[str, list[Wire]]


def pin(position: int) -> End:
    return End(PICO, f"pin {position} ({HEADER[position - 1]})")


def position_of(end: End) -> int:
    return int(end.terminal.split()[1])


def named(name: str) -> End:
    return pin(HEADER.index(name) + 1)


def gpio(number: int | None) -> End:
    return named(f"GP{number}")


def ground_near(end: End) -> End:
    """The nearest ground on the same side of the board."""
    here = position_of(end)
    grounds = [at for at, name in enumerate(HEADER, 1) if name == "GND" and (at > 20) == (here > 20)]
    return pin(min(grounds, key=lambda at: abs(at - here)))


def player_buttons() -> dict[str, End]:
    """From left to right."""
    numbers = {"Left": Settings.left_pin, "Centre": Settings.centre_pin, "Right": Settings.right_pin}
    return {f"{side} button": gpio(number) for side, number in numbers.items()}


def numbered(circuit: Circuit, steps: Iterable[str] | None = None) -> list[tuple[int, str, Wire]]:
    """(number, step, wire) for these steps or for all. Pictures and lists share the numbers."""
    wanted = set(circuit if steps is None else steps)
    wires = [(step, wire) for step in circuit for wire in circuit[step]]
    return [(number, step, wire) for number, (step, wire) in enumerate(wires, 1) if step in wanted]


def wire_list(circuit: Circuit) -> str:
    header = ("wire", "step", "from", "from terminal", "to", "to terminal", "through", "colour", "note")
    rows = [(n, step, *w.start, *w.end, w.through, w.colour, w.note) for n, step, w in numbered(circuit)]
    return as_csv(header, rows)
