"""The exact checks on one game: the order of its records, its seals, its moves, its score and its ending."""

from hashlib import sha256
from math import inf

from mindreader.audit.results import Finding, Ledger
from mindreader.logs.events import Ended, Event, Opened, Points, Sealed
from mindreader.logs.games import LoggedGame
from mindreader_core.machines.base import Guess, Machine
from mindreader_core.rules import MACHINE, PLAYER, RESULTS
from mindreader_core.seal import sealed_text
from mindreader_core.settings import RANGES

WITNESS_SECONDS = 0.05  # rounds are at least 170 ms apart, and lines sent together arrive within a few
LEAST_IDLE = RANGES["idle"][0]
_CLOCKS_AGREE = 0.8  # at least, in their rates
_CLOCK_STEP = 0.033
_PRESS_TO_LOG = 1.0  # between rounds the box counts idle time from the press, which comes before its record


class GameAudit:
    """Checks each event of a game once the tracker has taken it in.

    Where the game's start was not seen, or its rules are unknown here, only what holds for any rules is checked.
    """

    def __init__(self, game: LoggedGame, ledger: Ledger) -> None:
        self.game = game
        self.ledger = Ledger(parent=ledger)
        self.known = game.known
        self.machine: Machine | None = None  # None once the game cannot be replayed
        self.replayed: list[Opened] = []
        self.guesses: list[Guess] = []  # the machine's, in each of those rounds
        self.idle = LEAST_IDLE  # until its `game` record says otherwise
        self.timeout: float = LEAST_IDLE
        self.unbroken = True  # no line of it has been lost
        self._rules, self._fixed = game.rules, game.fixed_length
        self._score: Points | None = (0, 0) if game.start_seen else None
        self._round: int | None = 0 if game.start_seen else None  # the last one opened
        self._seal: Sealed | None = None
        self._opening: Opened | None = None
        self._opened = self._checked = 0
        self._watched: list[tuple[float, float, float]] = []  # when a seal and its opening came, and the box's time

    def find(self, check: str, reason: str, event: Event, **details: str | int | float) -> None:
        """Enters a finding. Other rules may have another order and score, so those accuse only under known ones."""
        if not self.known and check in ("order", "score"):
            check, reason = "known", "not_like_ours"
        self.ledger.add(Finding.at(event, check, reason, details, self.game.number))

    def lose_track(self) -> None:
        """For when lines have been lost."""
        self._seal = self._opening = self._round = self._score = None
        self.unbroken = False

    def seal(self, event: Sealed) -> None:
        if self._seal:
            self.find("order", "resealed", event)
        elif self._round is not None and event.round != self._round + 1:
            self.find("order", "round_out_of_turn", event, expected=self._round + 1)
        elif event.round > self.game.target and self.winner() is not None:
            self.find("score", "played_on", event)
        self._seal, self._round = event, event.round - 1

    def open(self, event: Opened) -> None:
        number, move, logged, sample, _, rules = event.played
        seal, before, machine = self._seal, self._score, self.machine
        if seal and number == seal.round:
            text = sealed_text(event.box, event.boot, event.game, number, rules.moves[logged], sample, event.salt)
            if seal.commit != sha256(text.encode()).hexdigest()[:32]:
                self.find("seals", "seal_broken", event)
            if seal.arrived is not None and event.arrived is not None:
                self._watched.append((seal.arrived, event.arrived, event.seconds))
            self._checked += 1
        elif self._round is not None:
            self.find("order", "unsealed", event)
        self._seal, self._round, self._opening, self._score = None, number, event, event.score
        self._opened += 1

        if rules.name != self.game.play:
            self.find("order", "malformed", event, kind="open")
            self.machine = None
            return
        winner = rules.winner(logged, move)
        if before and event.score != (expected := (before[0] + (winner == PLAYER), before[1] + (winner == MACHINE))):
            self._miscounted(event, expected)

        if not machine or number != len(self.replayed) + 1:
            self.machine = None
        elif (guess := machine.guess(sample)).move != logged:
            self.find("replay", "other_move", event, expected=rules.moves[guess.move], machine=self.game.machine)
            self.machine = None  # its state from here on is anyone's guess
        else:
            self.replayed.append(event)
            self.guesses.append(guess)
            machine.learn(guess, move)

    def end(self, event: Ended) -> None:
        if self._score and event.score != self._score:
            self._miscounted(event, self._score)
        self._score = event.score
        if event.result == "abandoned" and (self.known or not self.game.start_seen):
            self._check_idle(event)
        if self.known and not (self._round is None and self._fixed):  # or its length is unknown
            winner = self.winner()
            if event.result != (expected := "abandoned" if winner is None else RESULTS[winner]):
                self.find("score", "wrong_result", event, logged=event.result, expected=expected)

    def close(self) -> None:
        """Enters its totals, when nothing more of it will come."""
        self.ledger.count(order=self._opened, score=self._opened, seals=self._checked, replay=len(self.replayed))
        self.ledger.count(witness=len(self._watched), witnessed=self._witnessed())

    def winner(self) -> int | None:
        """Who has won by the rules, if that is known."""
        if not (self.known and self._score):
            return None
        return self._rules.result(self._score, self._round or 0, self.game.target, self._fixed)

    def needs(self) -> list[Points]:
        """The rounds that the player and the machine must each still win: at the start, and after each replayed round.

        In a game of fixed length that is if none is drawn, and it is 0 or less for a side that cannot be caught.
        """
        target, scores = self.game.target, [(0, 0), *[opening.score for opening in self.replayed]]
        if not self._fixed:
            return [(target - player, target - machine) for player, machine in scores]
        leads = ((target - played, player - machine) for played, (player, machine) in enumerate(scores))
        return [((left - lead) // 2 + 1, (left + lead) // 2 + 1) for left, lead in leads]

    def _witnessed(self) -> int:
        """How many seals came before their press.

        An opening that came late may have been written long before, as in a resend. The later lines tell: it was
        written no later than the next one, less most of the time between them by the box's clock.
        """
        written, later, witnessed = inf, 0.0, 0
        for sealed, opened, uptime in reversed(self._watched):
            written, later = min(opened, written - _CLOCKS_AGREE * (later - uptime)), uptime
            witnessed += written - sealed >= WITNESS_SECONDS
        return witnessed

    def _miscounted(self, event: Opened | Ended, score: Points) -> None:
        logged, expected = ("{}-{}".format(*each) for each in (event.score, score))
        self.find("score", "miscounted", event, logged=logged, expected=expected)

    def _check_idle(self, event: Ended) -> None:
        since, slack = (self._seal, _CLOCK_STEP) if self._seal else (self._opening, _PRESS_TO_LOG)
        if since:
            self.ledger.count(idle=1)
            waited, idle = event.seconds - since.seconds, self.idle if event.by_hold else self.timeout
            if not waited >= idle - slack:
                self.find("idle", "abandoned_early", since, waited=f"{waited:.1f}", idle=idle)
