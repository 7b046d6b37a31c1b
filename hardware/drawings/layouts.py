"""What each layout's lamps mean, painted by the firmware's own panel."""

from collections.abc import Callable

from mindreader.box.lamp_places import lamp_places
from mindreader_core.buttons import LEFT, RIGHT
from mindreader_core.palette import BLINKING, FLASHING, plain_level
from mindreader_core.panel import Panel
from mindreader_core.rules import MACHINE, PLAYER
from mindreader_core.settings import Settings

from . import svg

SHOWN = {
    "leds, with three": Settings(layout="leds"),
    "leds, with seven": Settings(layout="leds", led_pins=(2, 3, 4, 5, 6, 7, 8)),
    **{name: Settings(layout=name) for name in ("stick8", "ring12", "ring16", "ring24")},
    "matrix, matrix-zigzag": Settings(layout="matrix-zigzag"),
    "desk, its first 13": Settings(layout="desk"),
}
_CELL = 170
_LEFT = 180
_DARK = "#15181d"


def _played(rounds: str, guess: int = LEFT, then: Callable[[Panel], object] = bool) -> Callable[[Panel], None]:
    """A game in which these sides, P or M, took the rounds."""

    def paint(panel: Panel) -> None:
        panel.your_move(True)
        score = [0, 0]
        for winner in map("PM".index, rounds):
            panel.guess(guess)
            score[winner] += 1
            panel.round_taken(winner, score, sum(score))
        then(panel)

    return paint


def _waiting(panel: Panel) -> None:
    panel.attract(0)
    panel.attract(1)


STATES = {
    ("Waiting:", "press to start"): _waiting,
    ("Your move,", "at 0 to 0"): _played(""),
    ("Guessed left, and missed.", "You lead, 9 to 6"): _played("PM" * 6 + "PPP"),
    ("Guessed right, and hit.", "You lead, 9 to 8"): _played("PM" * 6 + "PPPMM", RIGHT),
    ("Guessed left, and hit.", "It leads, 9 to 13"): _played("PM" * 9 + "MMMM"),
    ("Still there?", "It is about to stop"): _played("PM" * 9 + "MMMM", then=lambda panel: panel.warning(True)),
    ("You won,", "25 to 20"): _played("PM" * 20 + "P" * 5, then=lambda panel: panel.winner(PLAYER)),
    ("It won,", "20 to 25"): _played("PM" * 20 + "M" * 5, then=lambda panel: panel.winner(MACHINE)),
}


def picture() -> str:
    out, y = [], 125.0
    for column, heading in enumerate(STATES):
        out += [svg.text(_LEFT + (column + 0.5) * _CELL, 95 + 17 * row, line, 12) for row, line in enumerate(heading)]
    for name, settings in SHOWN.items():
        places = lamp_places(settings.lamps)[:13] if settings.layout == "desk" else lamp_places(settings.lamps)
        width, height = (max(place[axis] for place in places) for axis in (0, 1))
        pitch = min(26.0, 150 / (width + 1))
        tall = (height + 1) * pitch + 24
        out.append(svg.text(24, y + tall / 2 + 4, name, 12, "start", font_weight="bold"))
        for column, paint in enumerate(STATES.values()):
            paint(panel := Panel(settings))
            x = _LEFT + column * _CELL
            out.append(svg.rect(x + 4, y, _CELL - 8, tall, _DARK, rx=8))
            for (across, down), colour in zip(places, panel.frame.pixels, strict=False):
                at = x + _CELL / 2 + (across - width / 2) * pitch, y + 12 + (down + 0.5) * pitch
                out += _lamp(*at, pitch * 0.36, colour, panel)
        y += tall + 8
    subtitle = "A dashed ring marks a plain LED that blinks slowly, and a solid ring one that flashes quickly."
    return svg.picture("What the lamps mean", subtitle, out, _LEFT + len(STATES) * _CELL + 20, y + 12)


def _lamp(x: float, y: float, radius: float, colour: int, panel: Panel) -> list[str]:
    out = [svg.circle(x, y, radius, "#2b3038")]
    if not colour:
        return out
    if not panel.layout.plain:
        channels = colour.to_bytes(3)
        vivid = bytes(channel * 255 // max(channels) for channel in channels).hex()
        return [*out, svg.circle(x, y, radius, f"#{vivid}", opacity=min(1, 0.2 + 2.5 * max(channels) / panel.level))]
    out.append(svg.circle(x, y, radius, "#ffd95e", opacity=0.1 + 0.9 * plain_level(colour, 0) / 255))
    if colour & (BLINKING | FLASHING):
        dashes = "3 2" if colour & BLINKING else "none"
        out.append(svg.circle(x, y, radius + 3, "none", stroke="#ffd95e", stroke_width=1.4, stroke_dasharray=dashes))
    return out
