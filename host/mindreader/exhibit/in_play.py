"""One game, followed event by event, and what may be shown of it while it is played.

Only opened rounds go into it, so it cannot know a sealed move. It could work out a forecast, and shows one only in the
glass box. In a blind test it shows nothing that depends on which machine is playing.
"""

import contextlib
from collections import deque
from math import ceil

from mindreader.audit.results import GameReport
from mindreader.exhibit import machine_view
from mindreader.logs.events import Ended, Opened, Round, Sealed
from mindreader.logs.games import LoggedGame
from mindreader.players.advice import advise
from mindreader_core.machines.base import EVEN_ODDS, SAMPLES, Guess, Machine
from mindreader_core.machines.rps import RpsGuess
from mindreader_core.machines.shannon import Shannon
from mindreader_core.records import SIDES
from mindreader_core.rules import DRAW, RESULTS, RULES

ROUNDS_SHOWN = 12


class GameOnShow:
    """`game` is the tracker's, which has taken each event in before it is given here."""

    def __init__(self, game: LoggedGame) -> None:
        self.game = game
        self.rules = RULES[game.play]
        self.last: Round | None = None
        self.opened_at = 0.0  # when the last round was, by the box's clock
        self.ended_at: float | None = None
        self.report: GameReport | None = None
        self.machine: Machine | None = None  # None if its rules are unknown here, or once a round has been missed
        with contextlib.suppress(ValueError):
            self.machine = game.new_machine() if game.known else None
        self._seal: dict[str, object] | None = None
        self._recent: deque[dict[str, object]] = deque(maxlen=ROUNDS_SHOWN)

    @property
    def score(self) -> tuple[int, int]:
        player, machine = self.game.logged_score
        return min(player, self.game.target), min(machine, self.game.target)

    @property
    def whole(self) -> bool:
        return self.game.whole

    @property
    def over(self) -> bool:
        """True from the last round's opening, which comes a moment before the game's end is logged."""
        return self.game.target in self.score or bool(self.last and self.last.number == self.rules.rounds)

    def seal(self, event: Sealed) -> None:
        self._seal = {"round": event.round, "commit": event.commit}

    def open(self, event: Opened) -> None:
        played = event.played
        if self.game.loose_rounds:
            self.machine = None
        chosen_by, (player, machine) = self._replay(played), played.move_names
        self._recent.append(
            {
                "number": played.number,
                "player": player,
                "machine": machine,
                "winner": RESULTS[DRAW if played.winner is None else played.winner],
                "by": None if self.game.block else chosen_by,
            }
        )
        self.last, self.opened_at, self._seal = played, event.seconds, None

    def end(self, event: Ended) -> None:
        self.ended_at, self._seal = event.seconds, None
        if not self.whole:
            self.machine = None

    def view(self) -> dict[str, object]:
        view = {
            "block": self.game.block,
            "rounds": list(self._recent),
            "seal": self._seal,
            "over": self.over,
            "weights": None if self.game.block else machine_view.weights(self.machine),
        }
        if self.game.mode == "glass" and isinstance(self.machine, Shannon):
            view["advice"] = _advice(self.machine)
            view["cells"] = machine_view.cells(self.machine)
            view["situation"] = self.machine.situation
        return view

    def _replay(self, played: Round) -> str | None:
        """A move is a forecast if the odds favoured it. Otherwise the commutator chose it, perhaps against them."""
        if self.machine is None:
            return None
        guess = self.machine.guess(played.sample)
        self.machine.learn(guess, played.player_move)
        return "forecast" if _favoured(guess, played.machine_move) else "commutator"


def _favoured(guess: Guess, move: int) -> bool:
    if isinstance(guess, RpsGuess):
        return guess.shares[move] > ceil(SAMPLES / len(guess.shares))
    return guess.odds > EVEN_ODDS if move else guess.odds < EVEN_ODDS


def _advice(machine: Shannon) -> dict[str, object]:
    """The lesson's step and the side to press; what the cell in use `holds`; and the machine's `guess`, if sure."""
    step, side = advise(machine)
    cells = machine_view.cells(machine)
    return {
        "step": step,
        "side": None if side is None else SIDES[side],
        "holds": cells[machine.situation]["holds"] if cells and machine.situation is not None else None,
        "guess": SIDES[machine.guess(0).move] if step == "betray" else None,
    }
