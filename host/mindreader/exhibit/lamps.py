"""The panel as the page draws it, painted again from the log by the firmware's own painter.

A real box's pixels never reach the host.
"""

from mindreader.exhibit.box_state import BoxState
from mindreader.exhibit.in_play import GameOnShow
from mindreader_core.cabinet import ATTRACT_STEP
from mindreader_core.machines import ALL_NAMES
from mindreader_core.machines.shannon import Shannon
from mindreader_core.panel import Panel
from mindreader_core.rules import RESULTS
from mindreader_core.settings import RANGES, Settings
from mindreader_core.ticks import SECOND

LAST_GUESS_SECONDS = 1.0  # a lamp that stayed lit would read as the coming guess
_AMPLE_SUPPLY = RANGES["supply_ma"][1]  # a screen has no current to cap


def repaint(stage: BoxState, screen: str, now: float) -> dict[str, list[int]]:
    """Each part's pixels, as `VirtualBox.lamps` gives them."""
    settings, uptime = stage.settings, stage.uptime(now)
    panel = Panel(Settings(default=settings.default, target=settings.target, supply_ma=_AMPLE_SUPPLY))
    if stage.visit and screen == "after":
        _paint_game(panel, stage.visit.featured, uptime)
    elif stage.in_play is None:
        for step in range(2 + int(now * SECOND / ATTRACT_STEP) % panel.attract_steps):
            panel.attract(step)
    elif screen == "question":
        panel.blocks((1, 2))
    else:
        _paint_game(panel, stage.in_play, uptime)
    if screen != "waiting" and (stage.in_play is None or stage.in_play.ended_at is not None):
        panel.your_move(stage.patience.listening(uptime))
    if screen in ("playing", "question") and stage.patience.closing(uptime) is not None:
        panel.warning(sealed=False)
    if stage.opponent in ALL_NAMES:
        panel.opponent(stage.opponent)
    return {part: [panel.frame.pixels[index] for index in indices] for part, indices in panel.layout.parts.items()}


def _paint_game(panel: Panel, in_play: GameOnShow, uptime: float) -> None:
    game = in_play.game
    for contestant, score in enumerate(in_play.score):
        for point in range(1, score + 1):
            panel.point(contestant, point)
    panel.your_move(True)
    # The ritual's lamp shows a move that the log has yet to reveal, and the glass box names the coming guess.
    if in_play.last and game.counted and uptime - in_play.opened_at < LAST_GUESS_SECONDS:
        panel.guess(in_play.last.machine_move)
        panel.round_taken(in_play.last.winner, list(in_play.score), in_play.last.number)
    if game.logged_result in RESULTS:
        panel.winner(RESULTS.index(game.logged_result))
        if in_play.machine and not game.block:
            panel.memory(in_play.machine)
    elif game.mode == "glass" and isinstance(in_play.machine, Shannon):
        panel.cells(in_play.machine)
