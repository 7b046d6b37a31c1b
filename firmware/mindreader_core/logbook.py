"""Every record that a box writes, a method each."""

from . import VERSION
from .console import LEAST_IDLE, Console
from .game import Game
from .journal import Journal
from .pages import Pages
from .records import LINE_END, as_value
from .rules import MACHINE, PLAYER, RESULTS, rules_of
from .seal import Seal
from .settings import Settings
from .store import JOURNAL_FOLDER, Memory
from .tally import Tally
from .ticks import Clock

_STATUS_BYTES = 512  # of `status` entries, which are not worth an erase until there are so many


class Logbook:
    def __init__(self, box: str, boot: str, clock: Clock, settings: Settings, journal: Journal | None = None) -> None:
        self.box = box
        self.boot = boot
        self.label = ""  # for each game, as a field's value
        self._settings = settings
        self._pages = Pages(box, boot, clock)
        self._journal = journal
        self._news = False  # something other than a status is unsaved
        self._failing = False

    def next_line(self) -> bytes | None:
        """The next line to send, with its ending. Call it when the port has taken the last."""
        line = self._pages.take()
        if self._pages.lost:
            lost, self._pages.lost = self._pages.lost, 0
            self._pages.add(f"lost lines={lost}")
        return line and line + LINE_END

    def replay(self) -> None:
        """Resends the previous and the current game."""
        self._pages.rewind()

    def worth_saving(self) -> bool:
        return self._journal is not None and (self._news or self._pages.added >= _STATUS_BYTES)

    def save(self) -> None:
        """Adds to the journal what it lacks. Never call it in a game: it masks IRQs, and saves the salts' secret."""
        journal, self._news = self._journal, False
        if not (journal and (pages := self._pages.close_after(journal.saved))):
            return
        try:
            journal.save(pages)
            self._failing = False
        except (OSError, MemoryError) as error:
            if not self._failing:
                self.notice("unsaved", JOURNAL_FOLDER, str(error))
            self._failing = True
        if journal.dropped:
            self._write(f"dropped games={journal.dropped} total={journal.dropped_ever}")
            journal.dropped = 0

    def booted(self, reset: str) -> None:
        self._write(f"boot firmware={VERSION} reset={reset}")

    def status(self, reset: str, console: Console, opponent: str, offered: tuple[str, ...], tally: Tally) -> None:
        settings = self._settings
        stuck, offers = ",".join(console.buttons.stuck()), ",".join(offered)
        entry = (
            f"status firmware={VERSION} reset={reset} state={console.state} opponent={opponent} mode={settings.mode}"
            f" memory={settings.memory} target={settings.target_at(rules_of(opponent))} layout={settings.layout}"
            f" buttons={console.button_count} offers={offers} stuck={stuck} tally={tally.encode()}"
        )
        if settings.rounds:
            entry += f" rounds={settings.rounds}"
        for name in ("languages", "language", "card", "choice", "hint"):
            if value := getattr(console, name):
                entry += f" {name}={value}"
        closing = console.closing()
        self._pages.add(f"{entry} closing={closing}" if closing else entry)

    def notice(self, kind: str, subject: str, detail: str) -> None:
        self._write(f"notice kind={kind} subject={as_value(subject)} detail={as_value(detail)}")

    def game(self, game: Game, memory: Memory | None, block: int, secret: bytes, timeout: int) -> None:
        """`memory` is None unless it is carried, `block` is 0 outside a blind test, and `secret` is its salts'."""
        length = "rounds" if game.fixed else "target"  # a reader that knows only a target must not judge by one
        entry = (
            f"game game={game.number} play={game.rules.name} machine={game.machine.name} rules={game.machine.version}"
            f" {length}={game.target} idle={LEAST_IDLE} timeout={timeout} mode={self._settings.mode}"
        )
        if self.label:
            entry += f" label={self.label}"
        if block:
            entry += f" block={block}"
        if memory:
            entry += f" follows={memory.follows} memory="
        self._pages.add_game(entry, game.number, secret, memory or Memory())

    def sealed(self, game: Game, seal: Seal) -> None:
        entry = f"seal game={game.number} round={seal.round} commit={seal.commit}"
        self._pages.add_seal(entry, seal.guess.move, seal.sample)

    def opened(self, game: Game, seal: Seal, move: int) -> None:
        names = game.rules.moves
        entry = (
            f"open game={game.number} round={seal.round} machine={names[seal.guess.move]} sample={seal.sample}"
            f" salt={seal.salt} player={names[move]} score={game.score[PLAYER]}-{game.score[MACHINE]}"
        )
        self._pages.add_open(entry, move, game.score)

    def ended(self, game: Game, by_hold: bool = False) -> None:
        result = "abandoned" if game.winner is None else RESULTS[game.winner]
        entry = f"end game={game.number} result={result} score={game.score[PLAYER]}-{game.score[MACHINE]}"
        self._write(entry + " by=hold" if by_hold else entry)

    def answered(self, first: int, second: int, reader: int, answer: int) -> None:
        """A blind test's games, the block in which a machine was learning, and the block that the player named."""
        self._write(f"answer first={first} second={second} reader={reader} answer={answer}")

    def _write(self, entry: str) -> None:
        self._pages.add(entry)
        self._news = True
