"""Cards to print and cut out: the desk build's face, and the overlay that renames both builds for a second game."""

from reportlab.lib.colors import HexColor, Whiter

from mindreader_core.layout import DESK
from mindreader_core.settings import Settings

from .enclosure.base import BEZEL, BUTTONS
from .legends import COLOURS, HEADINGS, PIXEL_NAMES
from .paper import BOLD, HEIGHT, WIDTH, Paper
from .wiring.desk import BUTTON_ROWS

HANDS = {"ROCK": "●", "PAPER": "❏", "SCISSORS": "✂"}  # from left to right, with their signs in ZapfDingbats
PLAYED = ("IT PLAYED ROCK", "BOTH LIT: PAPER", "IT PLAYED SCISSORS")
AGAIN = "To play again, hold ROCK or SCISSORS down"
Legends = dict[str, tuple[str, ...]]  # for each pixel of a part


def _lamp_face(paper: Paper, y: float, pitch: float, legends: Legends) -> float:
    """Draws a box for each group of lamps, in as many rows as it takes, and gives the height left below them."""
    canvas, x = paper.canvas, float(WIDTH)
    for part, _ in DESK.runs():
        pixels = DESK.parts[part]
        width = len(pixels) * pitch
        if x + width > WIDTH:
            x, y = 0, y - 50
        canvas.setFillColor(Whiter(HexColor(COLOURS[part]), 0.45))
        canvas.roundRect(x, y, width, 47, 1.5, fill=1)
        paper.write(x + width / 2, y + 41, HEADINGS.get(part, ""), 4.4, BOLD, centred=True)
        for lamp, pixel in enumerate(pixels):
            centre, legend = x + (pixel - min(pixels) + 0.5) * pitch, legends[part][lamp] if part in legends else ""
            canvas.setFillGray(1)
            canvas.circle(centre, y + 36, 3, fill=1)
            canvas.rotate(90)
            paper.write(y + 32 - canvas.stringWidth(legend, BOLD, 2.9), -centre - 1, legend, 2.9, BOLD)
            canvas.rotate(-90)
        x += width
    return y


def _desk_page(paper: Paper, buttons: list[str], legends: Legends) -> None:
    with paper.page() as canvas:
        y = HEIGHT + 1.0
        for density in (144, 60):
            paper.write(0, y - 6, f"Desk, {density} pixels a metre: a circle over each pixel, with DIN on the left.")
            y = _lamp_face(paper, y - 5, 1000 / density, {"ready": ("YOUR MOVE",), **legends})
        paper.write(0, y - 7, "Cut out the three holes, and lay this over the buttons.")
        xs = [11 + (row - min(BUTTON_ROWS.values())) * 2.54 for row in BUTTON_ROWS.values()]
        canvas.roundRect(0, y - 31, xs[-1] + 11, 22, 1.5)
        for x, name in zip(xs, buttons, strict=True):
            canvas.rect(x - 4, y - 24.5, 8, 9)
            paper.write(x, y - 29.2, name, 3.2, BOLD, centred=True)
            paper.write(x, y - 14, HANDS.get(name, ""), 4.5, "ZapfDingbats", centred=True)
        if "PAPER" in buttons:
            canvas.rect(90, y - 24, 62, 9)
            paper.write(121, y - 21.4, PLAYED[1], 5.4, BOLD, centred=True)
            canvas.rect(90, y - 34, 96, 9)
            paper.write(138, y - 31.2, AGAIN, 4.2, BOLD, centred=True)
        paper.ruler(y - 41)


def desk_face() -> bytes:
    paper, height = Paper("Desk card face"), len(DESK.parts["player"])
    scores = tuple(str((lamp + 1) * Settings().target // height) for lamp in range(height))
    legends: Legends = {"left": ("IT GUESSED LEFT",), "right": ("IT GUESSED RIGHT",)}
    _desk_page(paper, list(BUTTONS), legends | PIXEL_NAMES | {"player": scores, "machine": scores})
    return paper.finish()


def rps_overlay() -> bytes:
    paper = Paper("Rock-paper-scissors overlay")
    with paper.page() as canvas:
        paper.write(0, HEIGHT - 5, "Cabinet: a ring goes round each button, with its tab over the engraved word.")
        paper.write(90, 150, "Two cover ITS LAST GUESS. PAPER goes below the small lamp.")
        for place, (name, sign) in enumerate(HANDS.items()):
            x, y = 40 + place % 2 * 85, 212 - place // 2 * 92
            canvas.circle(x, y, BEZEL / 2 + 5)
            canvas.setFillGray(1)
            canvas.roundRect(x - 25, y - 46, 50, 14.5, 2, fill=1)
            canvas.circle(x, y, BEZEL / 2)
            paper.write(x - 23, y - 41.5, sign, 8, "ZapfDingbats")
            paper.write(x + 4.5, y - 41, name, 6.6, BOLD, centred=True)
            canvas.rect(90, 135 - place * 16, 62, 9)
            paper.write(121, 137.6 - place * 16, PLAYED[place], 5.4, BOLD, centred=True)
        canvas.rect(90, 80, 96, 9)
        paper.write(138, 82.8, AGAIN, 4.2, BOLD, centred=True)
        paper.ruler(50)
    _desk_page(paper, list(HANDS), {"left": PLAYED[:1], "right": PLAYED[2:]})
    return paper.finish()
