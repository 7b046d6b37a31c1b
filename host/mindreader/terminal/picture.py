"""The game in characters, to fit 80 by 24. Lit and dark differ in shape as well as colour."""

import time
from math import ceil

from rich.align import Align
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from mindreader.box.virtual import VirtualBox
from mindreader.logs.games import LoggedGame
from mindreader.logs.opened_seals import opened_seals
from mindreader.terminal.glass import cells_and_lesson
from mindreader.terminal.lamps import draw_lamps
from mindreader.terminal.narrator import PlayNarrator, spoken
from mindreader_core.console import CALL, LEAVING, MOVE, NEXT, QUESTION, SHOWING, WAITING, WRONG
from mindreader_core.machines.shannon import Shannon
from mindreader_core.rules import Rules, rules_of

_WIDTH = 80
_MOST_BALLS = 50
_LAMP = ("▄██████▄\n▀██████▀", "╭──────╮\n╰──────╯")  # lit and dark
_ARROWS = "←→↓"  # by button
_PROMPTS = {
    WAITING: "Press ← or → to start a game. Space chooses the opponent.",
    CALL: "Say your side aloud, then press space.",
    SHOWING: "",
    NEXT: "That was the first game. Press Enter for the second.",
    QUESTION: "Which game was reading you? Pick with ← or →, then press Enter.",
}
_HINTS = {
    CALL: "Not yet: space comes first.",
    MOVE: "That was the centre button: press left or right.",
    QUESTION: "First pick a game.",
}


def draw(box: VirtualBox, narrator: PlayNarrator, show_seal: bool = False, own_lamps: bool = False) -> RenderableType:
    """With `own_lamps`, the box's lights are drawn as they are built, in place of the tubes and the guess lamps."""
    console, rules = box.cabinet.console, rules_of(box.cabinet.opponent)
    game = None if box.state == WAITING else narrator.game
    panel = box.cabinet.panel
    lamps: list[RenderableType] = []
    if own_lamps:
        lamps = [draw_lamps(panel.layout, box.pixels, panel.level, time.monotonic())]
    rows: list[RenderableType]
    if console.card:
        cards = {"Lamps": lamps[0], **_cards(narrator)} if lamps else _cards(narrator)
        rows = [Text(narrator.headline, "bold"), *_folder(cards, console.card)]
    elif box.state == QUESTION:
        rows = [*lamps, _lamps(["first game", "second game"], console.choice - 1, "your answer")]
    elif game and show_seal:
        rows = [_tubes(game), "", Text(narrator.last_round), *_seals(game)]
    elif game:
        rows = [*(lamps or [_tubes(game), ""]), *_in_play(box, game, own_lamps), Text(narrator.last_round)]
    else:
        rows = [*lamps]
    if not console.card:
        rows.append(Text(_opponent(box, hidden=bool(game and game.block))))
    rows += [Text(_prompt(box, rules), "bold"), Text(_warning(box), "bold red")]
    body = Group(*(Align.center(row or " ") for row in rows))  # an empty row would take no line
    subtitle = "   ".join([*key_captions(rules), "V seal", "N start afresh", "Q quit"])
    return Panel(body, title="A MIND-READING (?) MACHINE", subtitle=subtitle, width=_WIDTH, padding=(1, 1, 0, 1))


def key_captions(rules: Rules) -> list[str]:
    moves = zip(rules.moves, rules.buttons, strict=True)
    return [f"{_ARROWS[button]} {move[0].upper()} {spoken(move)}" for move, button in moves]


def _cards(narrator: PlayNarrator) -> dict[str, RenderableType]:
    return {title: Text("\n".join(sentences), overflow="fold") for title, sentences in narrator.cards.items()}


def _folder(cards: dict[str, RenderableType], count: int) -> list[RenderableType]:
    shown = list(cards)[(count - 1) % len(cards)]
    tabs = (Text(f"[{title}]", "reverse") if title == shown else Text(f" {title} ") for title in cards)
    return [Text(" ").join(tabs), "", cards[shown], ""]


def _in_play(box: VirtualBox, game: LoggedGame, own_lamps: bool) -> list[RenderableType]:
    machine = box.cabinet.game and box.cabinet.game.machine
    if game.mode == "glass" and isinstance(machine, Shannon):
        return cells_and_lesson(machine, awaited=box.state == MOVE)
    if own_lamps:
        return [""]
    names = [spoken(move) for move in game.rules.moves]
    if game.mode == "ritual":
        return [_lamps(names, box.side_lit(), "its guess"), ""]
    return [_lamps(names, game.rounds[-1].machine_move if game.rounds else None, "its last move"), ""]


def _seals(game: LoggedGame) -> list[RenderableType]:
    """The last round's seal, opened, and the next one's."""
    rows: list[RenderableType] = [""]
    for seal in opened_seals(game)[-1:]:
        rows += [Text("Its text was"), Text(seal.text), Text(f"Its hash, sent before you pressed: {seal.commit}"), ""]
    number = len(game.rounds) + 1
    sealed = f"is sealed: {game.commits[number]}" if number in game.commits else "is not sealed."
    return [*rows, Text(f"Round {number} {sealed}"), ""]


def _opponent(box: VirtualBox, hidden: bool) -> str:
    name = box.cabinet.opponent
    remembers = box.cabinet.settings.memory == "carried" and name != "coin"
    if hidden:
        return "Opponent: hidden" + (". One of the two keeps what it learns." if remembers else "")
    return f"Opponent: {name}" + (", which keeps what it learns" if remembers else "")


def _prompt(box: VirtualBox, rules: Rules) -> str:
    if box.cabinet.console.card:
        return "← and → turn the cards. Enter plays again."
    if box.state != MOVE:
        return _PROMPTS[box.state]
    if box.cabinet.settings.mode == "ritual":
        return "Now press the side that you said."
    *others, last = map(spoken, rules.moves)
    rounds = box.cabinet.settings.rounds or rules.rounds
    aim = f"Most wins in {rounds} rounds takes the game." if rounds else "It scores if it chose the same."
    return f"{', '.join(others).capitalize()} or {last}? {aim}"


def _warning(box: VirtualBox) -> str:
    console = box.cabinet.console
    if seconds := console.closing():
        cause = "Starting afresh" if console.hint == LEAVING else "Still there? This ends"
        return f"{cause} in {seconds} s, unless you go on."
    return _HINTS.get(box.state, "") if console.hint == WRONG else ""


def _tubes(game: LoggedGame) -> Table:
    tubes = Table.grid(padding=(0, 1))
    gap, room = " " if game.target <= 30 else "", min(game.target, _MOST_BALLS)
    for label, colour, points in zip(("You", "Machine"), ("#2f9fe0", "#f0a12e"), game.score, strict=True):
        lit = ceil(points * room / game.target)
        balls = [Text("●", colour)] * lit + [Text("·", "bright_black")] * (room - lit)
        tubes.add_row(label, Text(gap).join(balls), Text(f"{points:>2}", "bold"))
    return tubes


def _lamps(names: list[str], lit: int | None, meaning: str) -> Table:
    row = Table.grid(padding=(0, 4))
    for _ in names:
        row.add_column(justify="center", width=14)
    places = range(len(names))
    row.add_row(*(Text(_LAMP[at != lit], "#f2d9a6" if at == lit else "bright_black") for at in places))
    row.add_row(*(name.upper() for name in names))
    row.add_row(*(meaning if at == lit else "" for at in places))
    return row
