"""The cabinet's wires. A diode's band is at its wire's end."""

from itertools import pairwise

from mindreader_core.layout import CABINET
from mindreader_core.settings import Settings

from ..legends import TITLES
from ..power import FUSE_MA
from .circuit import DATA_RESISTOR, DIODE, Circuit, End, Wire, gpio, ground_near, named, pin, player_buttons

FIVE_VOLTS = End("5 V bus")
GROUND = End("Ground bus")
SHIFTER = "Level shifter"
SUPPLY = "5 V supply"
SERVICE = "Service button"
LEVER = "Lever"
ON_DECK = ("left", "ready", "right")  # the other lamps are in the tower

# Each of these is a mated pair: wires arrive at the half nearer the Pico, and leave from the other.
PLUGS = BUTTONS_PLUG, DECK_PLUG, TOWER_PLUG = "Buttons plug", "Deck plug", "Tower plug"
# The buses' only inlet is one socket, so the two sources can never be joined.
SOCKET, SUPPLY_PLUG, USB_PLUG = "Power socket", "Supply plug", "USB link plug"
LAMP_WAYS = (("1", "5V", "5V", "red"), ("2", "DIN", "DOUT", "green"), ("3", "GND", "GND", "black"))

KILOHM = "1 kohm"
BUTTON_CAPACITOR = "4.7 nF"  # against static. A larger one would stretch a glitch into a press
FUSE = f"{FUSE_MA / 1000:g} A fuse"
RESERVOIR = "1000 uF"
SCHOTTKY = "Schottky diode"


def winners() -> dict[str, End]:
    return {"Player": gpio(Settings.player_win_pin), "Machine": gpio(Settings.machine_win_pin)}


def lamp_groups() -> dict[str, list[str]]:
    """The lamps behind each plug, in chain order."""
    chain = [part for part, _ in CABINET.runs()]
    return {plug: [part for part in chain if (part in ON_DECK) == (plug == DECK_PLUG)] for plug in PLUGS[1:]}


def _power() -> list[Wire]:
    return [
        Wire(End(SOCKET, "+"), FIVE_VOLTS, "red"),
        Wire(End(SOCKET, "-"), GROUND, "black"),
        Wire(pin(38), GROUND, "black"),
        Wire(FIVE_VOLTS, named("VSYS"), "red", SCHOTTKY, "band towards the Pico"),
        Wire(FIVE_VOLTS, named("3V3_EN"), "orange", KILOHM, "the Pico is off whenever the lamps are"),
        Wire(FIVE_VOLTS, GROUND, "grey", KILOHM, "holds a dead bus at 0 V"),
        Wire(End(SUPPLY, "+"), End(SUPPLY_PLUG, "+"), "red", FUSE, "from the jack's + terminal"),
        Wire(End(SUPPLY, "-"), End(SUPPLY_PLUG, "-"), "black"),
        Wire(End(SUPPLY_PLUG, "+"), End(SUPPLY_PLUG, "-"), "grey", RESERVOIR, "after the fuse; striped leg to -"),
    ]


def _buttons() -> list[Wire]:
    buttons, ground, service = player_buttons(), ground_near(gpio(Settings.left_pin)), gpio(Settings.service_pin)
    common, left, right, centre = (End(BUTTONS_PLUG, way) for way in "1234")
    signals = list(zip(buttons.items(), (left, centre, right), ("blue", "yellow", "orange"), strict=True))
    commons = [common, *(End(button, "COM") for button in buttons), End(LEVER, "common")]
    return [
        Wire(ground, common, "black"),
        *(Wire(signal, way, colour, KILOHM, "resistor at the Pico's end") for (_, signal), way, colour in signals),
        *(Wire(each, ground, "grey", BUTTON_CAPACITOR, "on the carrier") for each in sorted(buttons.values())[::-1]),
        *(Wire(way, End(button, "NO"), colour) for (button, _), way, colour in signals),
        *(Wire(a, b, "black") for a, b in pairwise(commons)),
        Wire(left, End(LEVER, "left"), "blue", note="the lug that closes when the lever is pushed left"),
        Wire(right, End(LEVER, "right"), "orange"),
        Wire(service, End(SERVICE, "NO"), "violet"),
        Wire(ground_near(service), End(SERVICE, "COM"), "black"),
    ]


def _lamps() -> list[Wire]:
    last = TITLES[lamp_groups()[DECK_PLUG][-1]]
    wires = [
        Wire(pin(23), End(SHIFTER, "G"), "black", note="on the input side"),
        Wire(FIVE_VOLTS, End(SHIFTER, "V"), "red", note="so that it is off whenever the lamps are"),
        Wire(gpio(Settings.pixels_pin), End(SHIFTER, "DAT"), "green", KILOHM, "resistor at the shifter"),
        Wire(FIVE_VOLTS, End(DECK_PLUG, "1"), "red"),
        Wire(End(SHIFTER, "D5"), End(DECK_PLUG, "2"), "green", note="D5, not !D5"),
        Wire(GROUND, End(DECK_PLUG, "3"), "black"),
        # The tower's power and data share one plug, so neither can arrive without the other.
        Wire(End(DECK_PLUG, "1"), End(TOWER_PLUG, "1"), "red"),
        Wire(End(DECK_PLUG, "3"), End(TOWER_PLUG, "3"), "black"),
        Wire(End(last, "DOUT"), End(TOWER_PLUG, "2"), "green"),
        Wire(End(last, "GND"), End(TOWER_PLUG, "3"), "black", note="twisted with the data wire"),
    ]
    for plug, parts in lamp_groups().items():
        for way, inlet, outlet, colour in LAMP_WAYS:
            start = End(plug, way)
            for part in parts:
                through = DATA_RESISTOR if start == End(DECK_PLUG, "2") else ""
                wires.append(Wire(start, End(TITLES[part], inlet), colour, through, through and "resistor at the lamp"))
                start = End(TITLES[part], outlet)
    return wires


def circuit() -> Circuit:
    relays, counters = [], []
    for winner, signal in winners().items():
        relay, counter = f"{winner} relay", f"{winner} counter"
        relays += [
            Wire(signal, End(relay, "signal"), "white"),
            Wire(FIVE_VOLTS, End(relay, "power"), "red"),
            Wire(GROUND, End(relay, "ground"), "black"),
        ]
        counters += [
            Wire(FIVE_VOLTS, End(relay, "COM"), "red"),
            Wire(End(relay, "NO"), End(counter, "+"), "brown"),
            Wire(GROUND, End(counter, "-"), "black"),
            Wire(End(counter, "-"), End(counter, "+"), "grey", DIODE, "band towards +"),
        ]
    link = [Wire(named("VBUS"), End(USB_PLUG, "+"), "red", note="cut off and sleeve the plug's other lead")]
    standard = {"power": _power(), "buttons": _buttons(), "lamps": _lamps(), "relays": relays}
    return {**standard, "counters": counters, "USB link": link}
