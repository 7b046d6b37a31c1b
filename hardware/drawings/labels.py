"""The exhibit's label, to print: a page on playing, and a page on what the machine does."""

from reportlab.lib.utils import simpleSplit

from mindreader_core.settings import Settings

from .paper import BOLD, HEIGHT, WIDTH, Paper

# The machine often loses a short game, so nothing here promises that it wins.
PAGES: dict[str, dict[str, tuple[str, ...]]] = {
    "Can you be unpredictable?": {
        "How to play": (
            "1.  Press RIGHT to wake the machine.",
            "2.  When YOUR MOVE is green, it has made its guess. Press LEFT or RIGHT, or push the lever.",
            "3.  A lamp shows what it had guessed. If that is your side, it scores a ball. If not, you do.",
            f"4.  The first to {Settings().target} wins. LEFT and RIGHT then turn the cards on any screen.",
        ),
        "The middle button": (
            "Before a game it chooses another opponent, and after one it plays again. Hold it down to start afresh.",
        ),
        "Still there?": ("YOUR MOVE turns red when the machine is about to stop waiting for you.",),
    },
    "It cannot read your mind": {
        "It looks for habits": (
            "Most people have some, however hard they try. Toss a coin for each move, and it can do no better than "
            "chance. In a short game, luck often decides.",
        ),
        "What did it learn?": (
            "After a game against SHANNON, the MEMORY lamps show all that it knows. Each is a situation: you Won or "
            "Lost, chose the Same side or a Different one, then Won or Lost. Green means that you next stayed, and "
            "violet that you switched. Bright means twice running, so it would bet on that. Dark means never seen.",
        ),
        "Does it peek?": (
            "It chooses before you press, and sends a sealed record of each guess down its cable, for a computer to "
            "check.",
        ),
    },
}


def exhibit_label() -> bytes:
    paper = Paper("Exhibit label")
    for title, sections in PAGES.items():
        with paper.page() as canvas:
            canvas.rect(0, 0, WIDTH, HEIGHT)
            paper.write(12, 238, title, 12.5, BOLD)
            paper.write(12, 225, "A Mind-Reading (?) Machine", 7.5, "Times-Italic")
            paper.write(12, 216, "After the one that Claude Shannon built at Bell Labs in 1953", 5.6, "Times-Roman")
            canvas.setLineWidth(0.6)
            canvas.line(12, 209, WIDTH - 12, 209)
            y = 209.0
            for heading, paragraphs in sections.items():
                paper.write(12, y - 18, heading, 7.5, BOLD)
                y -= 19.5
                for paragraph in paragraphs:
                    indent = 8.8 if paragraph[0].isdigit() else 0
                    for row, line in enumerate(simpleSplit(paragraph, "Helvetica", 6.4, WIDTH - 24 - indent)):
                        y -= 9.4
                        paper.write(12 + (indent - 1.7 if row and indent else 0), y, line, 6.4)
    return paper.finish()
