"""The desk build as it lies on the table."""

from mindreader_core.layout import DESK

from .. import svg
from ..legends import COLOURS, PIXEL_NAMES, TITLES
from ..svg import Point
from . import desk
from .circuit import PICO, End, Wire, numbered, position_of
from .strokes import BOARD_GREEN, GOLD, PAINT, badge, inline_part, stroke, symbols

PITCH = 18
ROWS = 63
COLUMNS = dict(zip("jihgfedcba", (0, 1, 2, 3, 4, 7, 8, 9, 10, 11), strict=True))
TOP = 390  # column j
RAILS: dict[End, float] = {desk.POWER_RAIL: TOP - 5 * PITCH, desk.RAIL: TOP - 4 * PITCH}
STRIP_X, STRIP_Y, PIXEL = 250, 145, 34
RELAY_X, RELAY_Y = 1260, 254
PADS = {End(desk.STRIP, pad): (STRIP_X, STRIP_Y + 16 * row) for row, pad in enumerate(("5V", "DIN", "GND"), -1)}
PADS |= {
    End(desk.RELAY, pad): (RELAY_X, RELAY_Y + 16 * row) for row, pad in enumerate(("power", "signal", "ground"), -1)
}
RAIL_ROWS = {"5V": 4, "GND": 7, "ground": ROWS}  # where each pad's wire meets its rail


def _at(column: str, row: int) -> Point:
    return 90 + row * PITCH, TOP + COLUMNS[column] * PITCH


def _board() -> list[str]:
    left, right = _at("a", 1)[0], _at("a", ROWS)[0]
    out = [
        svg.rect(left - 40, TOP - 6 * PITCH, right - left + 70, 355, "#efece3", rx=8, stroke="#c9c4b5"),
        svg.rect(left - 40, TOP + 5 * PITCH, right - left + 70, PITCH, "#ddd8ca"),
        svg.text(left + 135, RAILS[desk.RAIL] + 26, "power rail by the red line, ground by the blue", 12, "start"),
    ]
    for y, colour in ((RAILS[desk.POWER_RAIL] - 10, "red"), (RAILS[desk.RAIL] + 10, "blue")):
        out.append(svg.line([(left - 10, y), (right + 10, y)], PAINT[colour], 2))
    for y in (*RAILS.values(), *(_at(column, 1)[1] for column in COLUMNS)):
        out.append(svg.line([(left - 3, y), (right + 3, y)], "#b5b0a2", 6, stroke_dasharray=f"6 {PITCH - 6}"))
    out += [svg.text(right + 19, _at(column, 1)[1] + 4, column, 12) for column in COLUMNS]
    out += [svg.text(_at("a", row)[0], TOP + 12 * PITCH + 8, str(row), 11) for row in (1, 5, 10, *range(20, ROWS, 5))]
    return out


def _pico(used: set[End]) -> list[str]:
    (left, top), (right, bottom) = _at("h", 1), _at("c", 20)
    middle = (top + bottom) / 2
    out = [
        svg.rect(left - 12, top - 11, right - left + 24, bottom - top + 22, BOARD_GREEN, rx=5),
        svg.rect(left - 50, middle - 22, 42, 44, "#c5cad1", rx=3, stroke=svg.FAINT),
        svg.text(left - 29, middle + 4, "USB", 12),
        svg.text(left + 135, middle + 5, "Pico", 17, fill="#fff", font_weight="bold"),
        svg.text(left, bottom - 10, "1", 10, fill="#fff"),
    ]
    out += [svg.circle(*_at(column, row), 5, GOLD) for column in "ch" for row in range(1, 21)]
    for end in sorted(used):
        if end.part == PICO and (hole := desk.hole(end)):
            near = position_of(end) <= 20
            x, y = _at("a", hole[1])[0] + 3.5, bottom - 9 if near else top + 9
            words, turn = end.terminal.removeprefix("pin "), f"rotate(-90 {x} {y})"
            out.append(svg.text(x, y, words, 10, "start" if near else "end", fill="#fff", transform=turn))
    return out


def _buttons() -> list[str]:
    out = []
    for name, row in desk.BUTTON_ROWS.items():
        (left, top), (right, bottom) = _at("f", row), _at("e", row + 2)
        x, y = (left + right) / 2, (top + bottom) / 2
        out += [svg.line([(leg, top - 3), (leg, bottom + 3)], svg.FAINT, 6) for leg in (left, right)]
        out += [
            svg.rect(x - 23, y - 21, 46, 42, "#3a3f47", rx=4),
            svg.circle(x, y, 14, "#e9e9e9"),
            svg.rect(x - 56, bottom + 9, 112, 36, "#fff", rx=5, opacity=0.9),
            svg.text(x, bottom + 24, name, 12, font_weight="bold"),
            svg.text(x, bottom + 39, f"rows {row} and {row + 2}", 11),
        ]
    return out


def _strip_and_relay() -> list[str]:
    out = [svg.rect(STRIP_X - 10, STRIP_Y - 26, DESK.size * PIXEL + 66, 52, "#2b2f36", rx=3)]
    out += [
        svg.rect(RELAY_X - 10, RELAY_Y - 28, 90, 56, "#1f4e9c", rx=5),
        svg.text(RELAY_X + 35, 218, "Relay (option)"),
    ]
    out += [svg.text(x + 9, y + 4, pad.terminal, 11, "start", fill="#fff") for pad, (x, y) in PADS.items()]
    for part, _ in DESK.runs():
        pixels = DESK.parts[part]
        xs = [STRIP_X + 66 + pixel * PIXEL for pixel in pixels]
        for pixel, x in zip(pixels, xs, strict=True):
            out += [
                svg.rect(x - 12, STRIP_Y - 12, 24, 24, COLOURS[part], rx=3),
                svg.text(x, STRIP_Y + 4, str(pixel + 1), 11),
            ]
        for name, x in zip(PIXEL_NAMES.get(part, ()), xs, strict=False):
            out.append(svg.text(x + 4, STRIP_Y + 34, name, 11, "end", transform=f"rotate(-55 {x + 4} {STRIP_Y + 34})"))
        out.append(svg.line([(min(xs) - 13, STRIP_Y - 34), (max(xs) + 13, STRIP_Y - 34)], svg.INK, 2))
        for row, word in enumerate(reversed(TITLES[part].split())):
            out.append(svg.text((min(xs) + max(xs)) / 2, STRIP_Y - 42 - 15 * row, word, 12))
    return out


def _route(wire: Wire) -> tuple[list[Point], Point]:
    """A wire's corners, and the place for its number."""
    start, end = (_at(*hole) if (hole := desk.hole(each)) else None for each in (wire.start, wire.end))
    if pad := PADS.get(wire.end):
        x, y = start or (_at("j", RAIL_ROWS[wire.end.terminal])[0], RAILS[wire.start])
        bends = [(x + 27, y), (x + 27, 215), (189, 215), (189, pad[1])] if wire.end.terminal == "DIN" else [(x, pad[1])]
        return [(x, y), *bends, pad], (bends[-1][0], 190) if pad[0] == STRIP_X else (x, 275 if start else 285)
    assert start
    if not end:
        return [start, (start[0], RAILS[wire.end])], (start[0], RAILS[wire.end] + 18)
    if wire.through:
        return [start, end], ((start[0] + end[0]) / 2, start[1] + 18)
    # The further a wire goes, the wider it swings.
    reach = end[0] - start[0]
    swing = start[1] + 48 + reach / 7 if start[1] > TOP else TOP + 36 - reach / 13
    return [start, (start[0], swing), (end[0], swing), end], (max(end[0] - 40, start[0] + reach / 2), swing)


def picture() -> str:
    wires = numbered(desk.circuit())
    used = {end for *_, wire in wires for end in (wire.start, wire.end)}
    out, labels = [*_board(), *_pico(used), *_buttons(), *_strip_and_relay()], []
    for row, (number, step, wire) in enumerate(wires):
        points, label = _route(wire)
        out.append(stroke(points, wire.colour))
        if wire.through:
            (ax, ay), (bx, by) = points
            middle = ((ax + bx) / 2, (ay + by) / 2 + (9 if ax == bx else 0))
            turn = f"rotate({-90 if ax == bx else 0} {middle[0]} {middle[1]})"
            labels.append(svg.group([inline_part(middle, wire.through)], transform=turn))
        x, y = 50 + row // 7 * 440, 770 + row % 7 * 24
        note = (wire.through and f"{symbols(wire.through)}, ") + wire.note + (f" ({step})" if " " in step else "")
        labels += [badge(label, number), badge((x, y), number), svg.text(x + 16, y + 4, note, 12, "start")]
    subtitle = "Unplug USB first. Only a dot is a connection. The Pico's labels give the physical pin, then its name."
    return svg.picture("Desk build", subtitle, out + labels, 1360, 940)
