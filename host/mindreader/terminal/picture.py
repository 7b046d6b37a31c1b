"""The panel in characters, from the firmware's own pixels. Lit and dark differ in shape as well as colour."""

from rich.align import Align
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from mindreader.box.virtual import VirtualBox
from mindreader.terminal.glass import cells_and_lesson
from mindreader.terminal.narrator import PlayNarrator
from mindreader_core.console import CALL, LEAVING, MOVE, NEXT, QUESTION, SHOWING, WAITING, WRONG
from mindreader_core.machines.shannon import Shannon
from mindreader_core.rules import CONTESTANTS, PENNIES, RPS

_WIDTH = 78
_LAMP = ("▄██████▄\n▀██████▀", "╭──────╮\n╰──────╯")  # lit and dark
_KEYS = {
    PENNIES: "← L D left   → R F right   space centre   N start afresh   Q quit",
    RPS: "← R rock   ↓ P paper   → S scissors   N start afresh   Q quit",
}
_PROMPTS = {
    WAITING: "Press left or right to start a game. Centre chooses the opponent.",
    CALL: "Say your side aloud, then press centre.",
    MOVE: "Left or right? The machine wins the round if it has chosen the same.",
    SHOWING: "Game over.",
    NEXT: "That was the first game. Press space for the second.",
    QUESTION: "Which game was reading you? Left for the first, right for the second, then space.",
}
_RPS_PROMPTS = {
    **_PROMPTS,
    WAITING: "Press R or S to start a game. For another opponent, press N and then P.",
    MOVE: "Rock, paper or scissors? Most wins in 30 rounds takes the game.",
}


def draw(box: VirtualBox, commentary: PlayNarrator) -> RenderableType:
    lamps, mode, game = box.lamps(), box.cabinet.settings.mode, box.cabinet.game
    rules = box.cabinet.settings.rules
    asking = rules is PENNIES and bool(lamps["left"][0] and lamps["right"][0])
    scored = game if commentary.score_up and not asking else None
    rows: list[RenderableType] = [_tubes(lamps, scored.score if scored else None), ""]
    opponent = Text(_opponent(box, named=any(lamps["opponents"])))
    if asking:
        rows += [_guess_lamps(lamps, ("first game", "second game")), ""]
    elif box.state not in (CALL, MOVE):  # kept short, so that what was said of the game stays in sight
        rows += [opponent, Text(commentary.last_round)] if scored else [opponent]
    elif mode == "glass" and game and isinstance(game.machine, Shannon):
        rows += [*cells_and_lesson(game.machine, awaited=True), opponent, *_rounds(commentary)]
    elif rules is RPS:
        rows += [_objects(lamps), opponent, "", *_rounds(commentary)]
    else:
        meaning = "its guess" if mode == "ritual" else "its last guess"
        rows += [_guess_lamps(lamps, (meaning, meaning)), opponent, "", *_rounds(commentary)]
    rows += [Text(_prompt(box), "bold"), Text(_warning(box, commentary), "bold red")]
    body = Group(*(Align.center(row or " ") for row in rows))  # an empty row would take no line
    return Panel(body, title="A MIND-READING (?) MACHINE", subtitle=_KEYS[rules], width=_WIDTH, padding=(1, 0, 0, 0))


def _rounds(commentary: PlayNarrator) -> list[RenderableType]:
    """The last round with its opened seal, and the next one's seal."""
    opened = commentary.opened
    return [
        Text(commentary.last_round),
        Text(f"Text: {opened.text}" if opened else "", "dim"),
        Text(f"Its hash, sent before you pressed: {opened.commit}" if opened else "", "dim"),
        "",
        Text(commentary.seal, "dim"),
    ]


def _opponent(box: VirtualBox, named: bool) -> str:
    name = box.cabinet.opponent
    remembers = box.cabinet.settings.memory == "carried" and name != "coin"
    if not named:
        return "Opponent: hidden" + (". One of the two remembers earlier games." if remembers else "")
    return f"Opponent: {name}" + (", which remembers earlier games" if remembers else "")


def _prompt(box: VirtualBox) -> str:
    if (box.cabinet.settings.mode, box.state) == ("ritual", MOVE):
        return "Now press the side that you said."
    return (_RPS_PROMPTS if box.cabinet.settings.rules is RPS else _PROMPTS)[box.state]


def _warning(box: VirtualBox, commentary: PlayNarrator) -> str:
    console = box.cabinet.console
    seconds = console.closing() or None
    if box.state in (WAITING, SHOWING):
        return ""
    if seconds is not None:
        cause = "Starting afresh" if console.hint == LEAVING else "Still there? This ends"
        return f"{cause} in {seconds} s, unless you play on."
    if console.hint == WRONG:
        return "Not yet: centre comes first." if box.state == CALL else "That was centre: press left or right."
    return ""


def _lamp(colour: int, lit: str = "●", dark: str = "○") -> Text:
    return Text.assemble((lit, f"#{colour:06x}") if colour else (dark, "bright_black"))


def _tubes(lamps: dict[str, list[int]], score: list[int] | None) -> Table:
    tubes = Table.grid(padding=(0, 2))
    for contestant, label in enumerate(("You", "Machine")):
        balls = Text(" ").join(_lamp(colour, dark="·") for colour in lamps[CONTESTANTS[contestant]])
        name, points = (label, score[contestant]) if score else ("", "")  # the attract pattern is not a score
        tubes.add_row(f"{name:<7}", balls, Text(f"{points:>2}", "bold"))
    return tubes


def _objects(lamps: dict[str, list[int]]) -> Table:
    """The machine's last move is lit. On the panel, paper is both lamps."""
    left, right = lamps["left"][0], lamps["right"][0]
    colours = (0 if right else left, left and right, 0 if left else right)
    row = Table.grid(padding=(0, 4))
    for _ in colours:
        row.add_column(justify="center", width=14)
    row.add_row(*(_lamp(colour, *_LAMP) for colour in colours))
    row.add_row(*(move.upper() for move in RPS.moves))
    row.add_row(*("its last move" if colour else "" for colour in colours))
    return row


def _guess_lamps(lamps: dict[str, list[int]], meanings: tuple[str, str]) -> Table:
    left, right = (_lamp(lamps[side][0], *_LAMP) for side in ("left", "right"))
    row = Table.grid(padding=(0, 4))
    for _ in range(3):
        row.add_column(justify="center", width=14)
    row.add_row(left, _lamp(lamps["ready"][0]) + "\nyour move", right)
    row.add_row("LEFT", "", "RIGHT")
    row.add_row(meanings[0] if lamps["left"][0] else "", "", meanings[1] if lamps["right"][0] else "")
    return row
