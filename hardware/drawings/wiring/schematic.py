"""The cabinet's schematic, by schemdraw. Nets of the same name are joined."""

# Many of schemdraw's constructors have no annotations.
# mypy: allow-untyped-calls

import re

import schemdraw
import schemdraw.elements as elm
from schemdraw.elements import Element

from mindreader_core.layout import CABINET
from mindreader_core.settings import Settings

from .. import svg
from ..legends import TITLES
from . import cabinet
from .circuit import DATA_RESISTOR, End, gpio, named, pin, player_buttons
from .strokes import symbols


class _Sheet:
    """Places things by coordinates, so that nothing depends on where the last one ended."""

    def __init__(self) -> None:
        self.drawing = schemdraw.Drawing(canvas="svg", show=False, fontsize=11, lw=1.4, bgcolor="white", margin=0.6)

    def between(self, part: elm.Element2Term, start: svg.Point, end: svg.Point, label: str = "") -> None:
        self.drawing.add(part.endpoints(start, end).label(symbols(label), ofst=0.2))

    def wire(self, start: svg.Point, end: svg.Point) -> None:
        self.between(elm.Line(), start, end)

    def put(self, part: Element, at: svg.Point) -> None:
        self.drawing.add(part.theta(0).at(at))

    def words(self, words: str, at: svg.Point, size: int = 11) -> None:
        self.put(elm.Label().label(words, fontsize=size, halign="left", valign="center"), at)

    def pico(self, end: End, at: svg.Point) -> None:
        self.put(elm.Dot(open=True).label(f"Pico {end.terminal}", loc="left"), at)

    def rail(self, at: svg.Point) -> None:
        self.put(elm.Vdd().label("+5V"), at)

    def block(self, name: str, at: svg.Point, width: float, inlet: str, outlet: str) -> None:
        """A module with its signal passing through at `at`, power from above and ground below."""
        x, y = at
        self.put(elm.Rect(corner1=(0, -1), corner2=(width, 1)), at)
        self.put(elm.Label().label(name, valign="center"), (x + width / 2, y + 0.5))
        self.words(inlet, (x + 0.1, y - 0.2), 9)
        self.put(elm.Label().label(outlet, fontsize=9, halign="right", valign="center"), (x + width - 0.3, y - 0.2))
        self.put(elm.Ground(), (x + width / 2, y - 1))
        self.rail((x + width / 2, y + 1))


def _buttons(sheet: _Sheet, y: float) -> None:
    sheet.words("Buttons (the firmware turns on the pull-ups)", (-3, y + 1.6), 14)
    for name, signal in {**player_buttons(), cabinet.SERVICE: gpio(Settings.service_pin)}.items():
        sheet.pico(signal, (1, y))
        if name == cabinet.SERVICE:
            sheet.wire((1, y), (6, y))
        else:
            sheet.wire((1, y), (3, y))
            sheet.put(elm.Dot(), (3, y))
            sheet.between(elm.Capacitor(), (3, y), (3, y - 1.2), cabinet.BUTTON_CAPACITOR)
            sheet.put(elm.Ground(), (3, y - 1.2))
            sheet.between(elm.Resistor(), (3, y), (6, y), cabinet.KILOHM)
        sheet.between(elm.Button(), (6, y), (9, y), name)
        sheet.put(elm.Ground(), (9, y))
        y -= 2.8
    sheet.words("The lever's two contacts lie across the left and right buttons.", (-3, y + 1.7))


def _power(sheet: _Sheet, x: float, y: float) -> None:
    sheet.words("Power: the socket takes one plug or the other", (x - 4, y + 1.6), 14)
    sheet.pico(named("VBUS"), (x, y))
    sheet.between(elm.Arrow(), (x, y), (x + 5, y), cabinet.USB_PLUG)
    y -= 2.2
    sheet.between(elm.SourceV(), (x - 2, y - 2.4), (x - 2, y), cabinet.SUPPLY)
    sheet.between(elm.Fuse(), (x - 2, y), (x + 2, y), cabinet.FUSE)
    sheet.between(elm.Capacitor2(polar=True), (x + 2, y), (x + 2, y - 2.4), cabinet.RESERVOIR)
    sheet.between(elm.Arrow(), (x + 2, y), (x + 5, y), cabinet.SUPPLY_PLUG)
    sheet.between(elm.Arrow(), (x + 8.5, y), (x + 5.3, y), cabinet.SOCKET)
    sheet.rail((x + 8.5, y))
    feeds = ((2, elm.Schottky(), cabinet.SCHOTTKY, "VSYS"), (4, elm.Resistor(), cabinet.KILOHM, "3V3_EN"))
    for below, part, value, name in feeds:
        sheet.put(elm.Dot(), (x + 8.5, y - below))
        sheet.between(part, (x + 8.5, y - below), (x + 12, y - below), value)
        sheet.put(elm.Dot(open=True).label(f"Pico {named(name).terminal}", loc="right"), (x + 12, y - below))
    sheet.wire((x + 8.5, y), (x + 8.5, y - 4))
    sheet.between(elm.Resistor(), (x + 8.5, y - 4), (x + 8.5, y - 6.5), cabinet.KILOHM)
    sheet.pico(pin(38), (x + 2, y - 6.5))
    for foot in ((x - 2, y - 2.4), (x + 2, y - 2.4), (x + 2, y - 6.5), (x + 8.5, y - 6.5)):
        sheet.put(elm.Ground(), foot)


def _lamps(sheet: _Sheet, y: float) -> None:
    sheet.words("Lamps (WS2812B)", (-3, y + 2.4), 14)
    sheet.pico(gpio(Settings.pixels_pin), (0, y))
    sheet.between(elm.Resistor(), (0, y), (2, y), cabinet.KILOHM)
    sheet.block(cabinet.SHIFTER, (2, y), 3.4, "DAT", "D5")
    sheet.between(elm.Resistor(), (5.4, y), (8.5, y), DATA_RESISTOR)
    x = 8.5
    for index, (part, count) in enumerate(CABINET.runs()):
        if x > 24:
            for start, end in (((x, y), (x, y - 2.3)), ((x, y - 2.3), (7.5, y - 2.3)), ((7.5, y - 2.3), (7.5, y - 5))):
                sheet.wire(start, end)
            x, y = 8.5, y - 5
            sheet.wire((7.5, y), (x, y))
        sheet.block(f"{TITLES[part]} ({abs(count)})", (x, y), 3.9, "DIN", "DOUT")
        if index < len(CABINET.runs()) - 1:
            sheet.wire((x + 3.9, y), (x + 4.6, y))
        x += 4.6


def _counters(sheet: _Sheet, y: float) -> None:
    sheet.words("Relays, and optional counters", (-3, y + 2.8), 14)
    for column, (winner, signal) in enumerate(cabinet.winners().items()):
        x = 1 + column * 15.5
        sheet.pico(signal, (x, y))
        sheet.wire((x, y), (x + 0.6, y))
        sheet.block(f"{winner} relay", (x + 0.6, y), 3.2, "signal", "coil")
        sheet.between(elm.Line(ls=":"), (x + 3.8, y), (x + 6.4, y))
        sheet.rail((x + 6.8, y + 1))
        sheet.between(elm.Switch(), (x + 6.8, y + 1), (x + 6.8, y - 1))
        sheet.words("COM", (x + 5.6, y + 0.7), 9)
        sheet.words("NO", (x + 5.9, y - 0.7), 9)
        sheet.between(elm.Inductor2(loops=3), (x + 6.8, y - 1), (x + 6.8, y - 3.5), f"{winner} counter")
        sheet.between(elm.Diode(), (x + 8.6, y - 3.5), (x + 8.6, y - 1))
        for level in (y - 1, y - 3.5):
            sheet.wire((x + 6.8, level), (x + 8.6, level))
            sheet.put(elm.Dot(), (x + 6.8, level))
        sheet.put(elm.Ground(), (x + 6.8, y - 3.5))


def schematic() -> str:
    schemdraw.svgconfig.text = "text"  # otherwise it depends on whether ziamath is installed
    sheet = _Sheet()
    _buttons(sheet, 0)
    _power(sheet, 16.5, 0)
    _lamps(sheet, -13)
    _counters(sheet, -23.5)
    drawn = sheet.drawing.get_imagedata("svg").decode()
    # Long fractions differ in their last digits from one maths library to the next.
    drawn = re.sub(r"-?\d+\.\d{4,}(e-\d+)?", lambda long: svg.number(float(long[0])), drawn)
    return drawn.replace("><", ">\n<").replace(">\n<tspan", "><tspan").replace("</tspan>\n", "</tspan>")
