"""The wire lists in hardware/, read as a builder would wire them and solved as direct-current circuits."""

import csv
import re
from pathlib import Path

import numpy as np

HARDWARE = Path(__file__).resolve().parent.parent / "hardware"
WIRE_LISTS = {"drawer": "drawer/wires.csv", "desk": "desk/wires.csv", "cabinet": "cabinet/wiring/wires.csv"}
OHMS = {"": 0.01, "1.6 A fuse": 0.05, "330 ohm": 330, "1 kohm": 1000, "4.7 nF": 1e12, "1000 uF": 1e12}
LEAK_OHMS = {"Schottky diode": 1e5, "1N4001": 1e7}


def rows(name):
    return list(csv.DictReader((HARDWARE / name).read_text(encoding="ascii").splitlines()))


def ends(wire):
    """A wire's two nodes: the Pico's pins by name alone, and a breadboard's holes by the row that joins them."""
    names = (f"{wire[end]} {wire[end + ' terminal']}".strip() for end in ("from", "to"))
    return [re.sub(r"Pico pin \d+ \((.*)\)", r"\1", re.sub(r"Breadboard [f-j]", "row ", name)) for name in names]


def parts_of(build):
    """(from, to, what it passes through) for each wire."""
    return [(*ends(wire), wire["through"]) for wire in rows(WIRE_LISTS[build])]


def solve(parts, sources, drops):
    """The volts at each node, and the amps that each source gives.

    A part is (from, to, a name or ohms), and a diode's band is at `to`. `sources` has volts by node, and `drops` each
    kind of diode's forward volts.
    """
    nodes = sorted({node for part in parts for node in part[:2]} | set(sources))
    index, conducting = {node: place for place, node in enumerate(nodes)}, set()
    for _ in range(20):
        siemens, amps = np.eye(len(nodes)) * 1e-9, np.zeros(len(nodes))
        for node, volts in {**sources, "GND": 0}.items():
            siemens[index[node], index[node]] += 100
            amps[index[node]] += 100 * volts
        for part in parts:
            pair, kind = [index[part[0]], index[part[1]]], part[2]
            ohms = 0.1 if part in conducting else (OHMS | LEAK_OHMS).get(kind, kind)
            siemens[np.ix_(pair, pair)] += np.array([[1, -1], [-1, 1]]) / ohms
            if part in conducting:
                amps[pair] += np.array([1, -1]) * drops[kind] / ohms
        volts = dict(zip(nodes, np.linalg.solve(siemens, amps), strict=True))
        forward = {part for part in parts if part[2] in drops and volts[part[0]] - volts[part[1]] > drops[part[2]]}
        if forward == conducting:
            return volts, {node: 100 * (sources[node] - volts[node]) for node in sources}
        conducting = forward
    raise AssertionError("the diodes do not settle")
