"""The whole box: button edges and time in; pixels, output pulses and log lines out.

Whoever drives it hands over every edge up to now, calls `tick`, sends `panel.frame` if it is due, passes on what it
can `receive` from a host, and carries away each `next_line`. The Pico and the virtual box are two such drivers.
"""

import binascii

from .buttons import CENTRE, LEFT, RIGHT, Press
from .console import (
    AT_ONCE,
    FOR_EVER,
    LATER,
    LEAVING,
    NEXT,
    QUESTION,
    SHOWING,
    WAITING,
    WRONG,
    Console,
    centre_confirms,
)
from .game import Game
from .journal import Journal
from .logbook import Logbook
from .machines import create, load
from .records import REPLAY_REQUEST
from .rounds import play_rounds
from .rules import rules_of
from .seal import SECRET_BYTES, Salts
from .settings import COUNTED_MODES, Settings
from .store import Store
from .ticks import MS, SECOND, Clock
from .transfer import JournalSender, read_transfer_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .console import Steps

ATTRACT_STEP = 400 * MS
LAST_ROUND_SHOWN = 1500 * MS  # before the result
RESULT_SHOWN = 10 * SECOND  # on the lamps of a box with no display, whatever is pressed
READING = 60 * SECOND  # with a display, a result stays for this long after the last sign of its reader
_CARDS = 60  # the count comes round here, which any number of cards up to six divides
_LONGEST_REQUEST = 64
_MOST_ASKED = 100  # statuses that a host can ask for from one game to the next: each takes room in the journal
_ANY_BUTTON = (LEFT, RIGHT, CENTRE)


class Cabinet:
    """`entropy(n)` gives n secret random bytes. They make salts and identities, and never a move."""

    def __init__(
        self,
        box: str,
        settings: Settings,
        store: Store,
        entropy: "Callable[[int], bytes]",
        now: int,
        reset: str = "power",
    ) -> None:
        self.settings = settings
        self._store = store
        self._entropy = entropy
        self._reset = store.take_stop() or reset
        clock = Clock(now)
        self.console = Console(settings, clock, self._log_status)
        self.panel = self.console.panel
        boot = f"{store.count_boot()}-{binascii.hexlify(entropy(4)).decode()}"
        journal = Journal(store.segments) if store.segments else None
        self.log = Logbook(box, boot, clock, settings, journal)
        self._sender = JournalSender(journal) if journal else None
        self._heard = b""
        self._asked = 0
        self.tally = store.load_tally()
        self._offered = settings.offered()
        self.opponent = self._offered[0]
        self.game: Game | None = None  # the latest
        self._games_played = 0
        self.log.booted(self._reset)
        self._life = self._live()

    def edge(self, button: int, closed: bool, at: int, sample: int | None) -> None:
        self.console.buttons.edge(button, closed, at, sample)

    def tick(self, now: int) -> bool:
        """Moves on to `now`, at least once in eight minutes. True means: send the frame and call again at once."""
        self.console.advance(now)
        if self.console.buttons.stuck_changed:
            self.console.buttons.stuck_changed = False
            self._log_status()
        return next(self._life)

    def receive(self, data: bytes) -> None:
        """Takes bytes from the host. They may be anything at all."""
        if REPLAY_REQUEST in data:
            self.replay()
        lines = (self._heard + data).split(b"\n")
        self._heard = lines.pop()[-_LONGEST_REQUEST:]
        for line in lines:
            try:
                tag, kind, words = read_transfer_line(line)
                if len(words) == 1:
                    self._obey_display(kind, words[0])
                elif self._sender:
                    self._sender.ask(tag, kind, words)
            except ValueError:
                pass

    def next_line(self) -> bytes | None:
        """The next line for the host. The log comes first, and the journal is sent only while nobody is playing."""
        line = self.log.next_line()
        if line is None and self._sender and self.console.state == WAITING:
            return self._sender.next_line()
        return line

    def replay(self) -> None:
        """Resends the previous and current game, then the box's status, for a host that came late."""
        self.log.replay()
        if self._asked < _MOST_ASKED:
            self._asked += 1
            self._log_status()

    def _obey_display(self, kind: str, word: str) -> None:
        """A display says how many languages it has, and passes on what a visitor touched. No request is a move."""
        console = self.console
        inviting = console.state == WAITING and not console.card
        before = console.languages, console.language, console.card, console.warned
        if kind == "languages":
            console.languages, console.language = max(1, int(word)), 0
        elif kind == "language" and console.languages and console.state == WAITING:
            console.language = int(word) % console.languages
        elif kind == "opponent" and inviting:
            self._choose(self._offered.index(word))
        elif kind == "card" and console.card:
            console.card = (int(word) - 1) % _CARDS + 1
        if console.state in (WAITING, NEXT, QUESTION):  # whatever it says, as with "reading on", someone is there
            self._renew()
        if before != (console.languages, console.language, console.card, console.warned):
            self._log_status()

    def _live(self) -> "Steps[None]":
        """One visit after another. A visit keeps its opponent and language, and the next has the defaults."""
        console = self.console
        while True:
            press: Press | None = yield from self._attract()
            while press:
                if self.settings.mode == "blind":
                    finished = yield from self._blind_test(press)
                else:
                    finished = yield from self._play(self.opponent, press)
                press = (yield from self._result()) if finished else None
            if console.languages or console.hint == LEAVING or not finished:  # the lamps' result ends no visit
                self._start_afresh()

    def _attract(self) -> "Steps[Press]":
        """Waits for left or right. Centre steps through the opponents, and left through a display's languages."""
        console, panel = self.console, self.panel
        panel.frame.clear()
        panel.attract(0)
        panel.opponent(self.opponent)
        yield from self._invite(WAITING)
        step, stepped_at, loaded = 0, console.clock.now, ""
        while True:
            press = console.buttons.take(console.clock.now)
            if press and press.button == CENTRE:
                self._choose(self._offered.index(self.opponent) + 1)
            elif press and press.button == LEFT and console.languages > 1:
                self._obey_display("language", str(console.language + 1))
            elif press:
                console.state = SHOWING
                return press
            elif console.buttons.centre_held or console.remaining() <= 0:
                console.buttons.centre_held = False
                self._start_afresh()
            elif console.clock.since(stepped_at) >= ATTRACT_STEP:
                step, stepped_at = step % panel.attract_steps + 1, console.clock.now
                panel.attract(step)
                panel.frame.present()
            yield from self._lull()
            if loaded != self.opponent:  # now that its lamp is lit, so that round 1 need not wait for its code
                loaded = load(self.opponent).name

    def _result(self) -> "Steps[Press | None]":
        """Leaves the result up, and gives the press that plays again, or None if nobody wants to."""
        self.console.card = 1
        self.panel.ready_again()
        press = yield from self._confirmation(WAITING)
        self.console.card = 0
        return press

    def _confirmation(self, state: str) -> "Steps[Press | None]":
        """Waits for something that no move can be: a press of centre or, where play uses that, a side held down.

        Other presses only turn the cards or pick an answer. None means that the player has left, or has held centre.
        """
        console, buttons = self.console, self.console.buttons
        by_centre = centre_confirms(console.button_count, rules_of(self.opponent), self.settings.mode)
        yield from self._invite(state)
        press = confirmed = None
        while console.remaining() > 0 and not (confirmed or console.hint == LEAVING):
            yield from self._lull()
            if taken := buttons.take(console.clock.now):
                press = taken
                if not (by_centre and press.button == CENTRE and (console.choice or state != QUESTION)):
                    self._browse(press.button)
            elif press:
                switch = buttons.switches[press.button]
                if switch.held and press.button == CENTRE:
                    console.hint = LEAVING
                elif by_centre and press.button == CENTRE:
                    confirmed = None if switch.down or console.hint == WRONG else press
                elif switch.held and not by_centre:
                    confirmed = press
            if console.warning_due() and (console.languages or not console.card):
                yield from console.warn(_ANY_BUTTON)
        console.state = SHOWING
        return confirmed

    def _browse(self, button: int) -> None:
        """A press that confirms nothing: it turns a card or picks an answer, and shows that the player is there."""
        console = self.console
        if console.card and not console.languages:
            return
        if console.card:
            console.card = (console.card - (2 if button == LEFT else 0)) % _CARDS + 1
        elif console.state == QUESTION and button != CENTRE:
            console.choice, console.hint = 1 + button, ""
            self.panel.blocks((console.choice,))
            self.panel.your_move(True)
        elif console.state == QUESTION:
            console.hint = WRONG
        self._renew()
        self._log_status()

    def _invite(self, state: str) -> "Steps[None]":
        self.console.hint = ""
        yield from self.console.show()
        yield from self.console.listen(state, _ANY_BUTTON)
        self._renew()
        self._log_problems()
        self._log_status()

    def _renew(self) -> None:
        """Starts a wait outside a game afresh, and takes back any warning."""
        console = self.console
        if console.warned or console.choice:
            self.panel.frame.present()
        reading = max(READING, console.idle) if console.languages else RESULT_SHOWN
        console.allow(reading if console.card else console.idle)

    def _lull(self) -> "Steps[None]":
        """A moment of waiting for a player, in which the journal catches up if it has fallen behind."""
        if self.log.worth_saving():
            yield AT_ONCE  # the frame first
            self.log.save()
            yield from self.console.listen(self.console.state, _ANY_BUTTON)  # afresh, since an erase masks IRQs
        yield LATER

    def _start_afresh(self) -> None:
        if self.console.language or self.opponent != self._offered[0]:
            self.console.language = 0
            self._choose(0)
        self._renew()

    def _choose(self, position: int) -> None:
        self.opponent = self._offered[position % len(self._offered)]
        self.panel.opponent(self.opponent)
        self.panel.frame.present()
        if self.console.state == WAITING:
            self._renew()
            self._log_status()

    def _play(self, opponent: str, first_press: Press, block: int = 0) -> "Steps[bool]":
        """One game. False means that the player left it unfinished."""
        console, panel, settings = self.console, self.panel, self.settings
        self.game = None  # so that the heap never holds two machines
        machine, memory = self._store.recall(opponent) if settings.memory == "carried" else (create(opponent), None)
        self._log_problems()
        self._games_played, self._asked = self._games_played + 1, 0
        target, fixed = settings.rounds or settings.target, settings.rounds > 0
        game = self.game = Game(self.log.box, self.log.boot, self._games_played, machine, target, fixed)
        salts = Salts(self._entropy(SECRET_BYTES))
        self.log.game(game, memory, block, salts.secret, 0 if console.idle == FOR_EVER else settings.idle)
        panel.frame.clear()
        panel.play(game.rules)
        panel.your_move(True)
        if not block:
            panel.opponent(opponent)
        yield from console.show()

        yield from play_rounds(game, first_press, settings.mode, console, self.log, salts.draw)

        # Flash is written only where no move is awaited: an erase masks IRQs. The journal is first, so that a power
        # cut never leaves the tally with rounds that no log can show. The `end` line is not sent until all are done.
        self.log.ended(game, console.hint == LEAVING)
        self.log.save()
        if settings.mode in COUNTED_MODES and any(game.score):
            self.tally.add(opponent, game.score)
            self._store.save_tally(self.tally)
        if memory:
            self._store.remember(machine, f"{self.log.boot}:{game.number}")
        if game.winner is None:
            return False
        panel.winner(game.winner)
        if not block:
            panel.memory(machine)
        yield from console.show()
        yield from console.pause(LAST_ROUND_SHOWN)
        return True

    def _blind_test(self, first_press: Press) -> "Steps[bool]":
        """Two games that look alike, one against the coin. The player then names the reader: left for the first."""
        console, panel = self.console, self.panel
        reader = 1 + self._entropy(1)[0] % 2
        first, second = (self.opponent, "coin") if reader == 1 else ("coin", self.opponent)
        if not (yield from self._play(first, first_press, 1)):
            return False
        panel.ready_again()
        press = yield from self._confirmation(NEXT)
        if not (press and (yield from self._play(second, press, 2))):
            return False

        panel.blocks((1, 2))
        panel.your_move(True)
        confirmed = yield from self._confirmation(QUESTION)
        answer, console.choice = console.choice, 0
        if not confirmed:
            return False
        self.log.answered(self._games_played - 1, self._games_played, reader, answer)
        panel.blocks((reader,))
        panel.opponent(self.opponent)
        yield from console.show()
        self.log.save()
        yield from console.pause(LAST_ROUND_SHOWN)
        return True

    def _log_status(self) -> None:
        self.log.status(self._reset, self.console, self.opponent, self._offered, self.tally)

    def _log_problems(self) -> None:
        while self._store.problems:
            self.log.notice(*self._store.problems.pop(0))
