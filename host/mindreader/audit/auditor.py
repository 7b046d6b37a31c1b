"""The one checker. It takes a box's events in order, whether from saved logs or as the box plays."""

from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass, field, is_dataclass, replace
from functools import cache
from math import inf
from typing import Any

from mindreader.audit.bets import BLOCK
from mindreader.audit.commutator import CommutatorTests
from mindreader.audit.continuity import Continuity
from mindreader.audit.endings import Endings, Zones, count_zones
from mindreader.audit.game import LEAST_IDLE, GameAudit
from mindreader.audit.luck import LuckTests
from mindreader.audit.results import BoxReport, Details, Finding, Ledger, chance_check, verdict_of
from mindreader.logs.events import Answered, Booted, Ended, Event, Lost, Malformed, Opened, Sealed, Started, Status
from mindreader.logs.games import LoggedGame
from mindreader.logs.tracker import GameTracker
from mindreader_core.console import WAITING
from mindreader_core.rules import PENNIES, PLAYER, RULES, rules_of
from mindreader_core.settings import Settings

_IN_PLAY = (Sealed, Opened, Ended)
_GAME_KINDS = ("game", "seal", "open", "end")
_LEAST_ROUND = 0.15  # seconds, on average. The firmware takes no two presses within 170 ms
_MOST_HURRY = 1.0  # seconds by which rounds may be ahead of that, since a record may be written late


@dataclass
class Run:
    """What an unbroken run of one boot's lines has shown. Whatever it lacks, the box left out."""

    last_game: int | None = None  # None while this may still be the middle of a game
    settings: list[str] = field(default_factory=list)  # the last status's opponent, mode and memory
    last_two: list[Any] = field(default_factory=lambda: [None, None])  # games, as a blind test's answer needs them
    answered: bool = False  # since the last game
    pace: float = 0.0  # the uptime before which the next round cannot honestly come


@dataclass
class AuditState:
    """All that the audit of a box remembers between games. It is plain data, so that the archive can keep it."""

    boot: str = ""
    sequence: int = 0  # the highest seen in that boot
    ledger: Ledger = field(default_factory=Ledger)
    run: Run = field(default_factory=Run)
    continuity: Continuity = field(default_factory=Continuity)
    commutator: CommutatorTests = field(default_factory=CommutatorTests)
    luck: LuckTests = field(default_factory=LuckTests)
    uncounted_luck: LuckTests = field(default_factory=LuckTests)  # in ritual and glass games
    endings: Endings = field(default_factory=Endings)

    def restore(self, saved: dict[str, Any]) -> None:
        _fill(self, saved)
        self.ledger.findings = [Finding(**finding) for finding in saved["ledger"]["findings"]]


def _fill(blank: Any, saved: dict[str, Any]) -> None:
    for name, value in saved.items():
        if is_dataclass(getattr(blank, name)):
            _fill(getattr(blank, name), value)
        else:
            setattr(blank, name, value)


@cache
def _offered(machine: str, mode: str) -> bool:
    try:
        return machine in (*Settings(default=machine, mode=mode).offered(), "coin")
    except ValueError:
        return False


class Auditor:
    """`on_close` is given each game when it has ended, or has been cut short."""

    def __init__(self, box: str, on_close: Callable[[GameAudit], None] = lambda audit: None) -> None:
        self.box = box
        self.state = AuditState()
        self.current: GameAudit | None = None  # the game in progress
        self.unfinished: tuple[Zones, Zones] = {}, {}  # the ending of the game in which the log stops
        self._on_close = on_close
        self._tracker = GameTracker()
        self._last: Event | None = None
        self._next = 0  # the sequence number that would follow it
        self._reached: dict[str, int] = {}  # by boot
        self._lines = 0  # that are not yet in the ledger
        self._judged = 0  # in this boot, lines up to this one are in the state already, and are being sent again

    @property
    def place(self) -> tuple[str, int]:
        """The boot and the sequence number of the last event."""
        return self.state.boot, self._next - 1

    def feed(self, event: Event) -> LoggedGame | None:
        """Takes the next event, and gives the game that it added to, if any."""
        if event.sequence != self._next or event.boot != self.state.boot:
            self._break(event)
        self._last, self._next = event, event.sequence + 1
        self._lines += 1
        if not isinstance(event, _IN_PLAY):
            return self._begin(event) if event.kind == "game" else self._between_rounds(event)
        audit = self.current
        if self.state.run.last_game is None:
            game, audit = self._join(event), self.current
        elif audit and audit.game.number == event.game:
            game = self._tracker.feed(event)
        else:
            self._find("order", "outside_game", event, kind=event.kind)
            return None
        if not audit:
            return game
        if isinstance(event, Opened):
            audit.open(event)
        elif isinstance(event, Sealed):
            audit.seal(event)
        else:
            audit.end(event)
            self._close()
        return game

    def finish(self) -> None:
        """For the end of the log, which may be in the middle of a game."""
        self._close(over=False)

    def save(self) -> AuditState:
        """The state, up to the last line. It lacks a game that is in progress."""
        self.state.ledger.count(complete=self._lines)
        self.state.sequence, self._lines = max(self.state.sequence, self._next - 1), 0
        return self.state

    def report(self) -> BoxReport:
        """All that has been found in the games that are closed."""
        state = self.save()
        ledger, endings, count = state.ledger, state.endings, state.ledger.counts.get
        findings = [*ledger.findings, *state.continuity.habits(ledger)]
        if state.boot and not count("replay") and not findings:
            findings.append(Finding("complete", "no_rounds", self.box, state.boot, state.sequence))
        failures = {finding.check: 1 for finding in findings} | ledger.failures
        chance = [chance_check(name, totals, failures) for name, totals in state.commutator.totals().items()]
        for play, totals in (state.luck.totals or {PENNIES.name: [0, 0, 0]}).items():
            chance.append(chance_check("luck", totals, failures, play))
        checks = ledger.checks(failures, chance, endings.games, endings.unopened_games)
        return BoxReport(
            self.box,
            verdict_of(checks),
            games=count("games", 0),
            rounds=count("replay", 0),
            partial_rounds=count("order", 0) - count("replay", 0),
            missing_lines=count("missing", 0),
            dropped_lines=count("dropped", 0),
            checks=checks,
            findings=findings,
            unopened_games=endings.unopened_games,
            unopened_near_win=endings.unopened.get("near", 0),
            unlogged_rounds=count("unlogged", 0),
            unseen_boots=count("unseen_boots", 0),
            earlier_rounds=count("earlier", 0),
            tally_replacements=count("replacements", 0),
            uncounted_rounds=count("replay", 0) - state.commutator.accounts.rounds,
            untraced_memories=count("untraced_memories", 0),
        )

    def _break(self, event: Event) -> None:
        """For an event that does not follow the last: in a new boot, after a gap, or sent again."""
        state, last = self.save(), self._last
        before = last.sequence if last else state.sequence
        if event.boot != state.boot:
            self._close()
            self._reached[state.boot] = state.sequence  # in case its lines come round again
            state.boot, self._tracker = event.boot, GameTracker()
            state.sequence = self._judged = self._reached.get(event.boot, 0)
            state.ledger.count(unseen_boots=state.continuity.reckoning.begin_boot(event.boot))
        elif event.sequence == before + 1:  # it follows a state that was restored
            return
        elif event.sequence > before:
            lost = event.sequence - before - 1
            place = last or Event(self.box, state.boot, before, "", "", b"", None)
            self._ledger().add(Finding.at(place, "complete", "lines_missing", {"lines": lost}))
            state.ledger.count(missing=lost)
            if self.current:
                self.current.lose_track()
        else:  # the box is sending its lines again, and this game will come round
            if last and event.sequence == before and event.text != last.text:
                self._ledger().add(Finding.at(event, "order", "two_versions"))
            self._close(over=False)
            self._judged, self._tracker = state.sequence, GameTracker()
        state.run = Run()
        state.continuity.lose_track()

    def _between_rounds(self, event: Event) -> LoggedGame | None:
        game, state = self._tracker.feed(event), self.state
        if isinstance(event, Booted) and event.sequence == 1:
            state.run.last_game = 0
        elif isinstance(event, Lost):
            state.ledger.count(dropped=event.lines)
        elif isinstance(event, Malformed):
            self._malformed(event)
        elif isinstance(event, Answered):
            self._check_answer(event)
        elif isinstance(event, Status):
            state.run.settings = [event.opponent, event.mode, event.memory]
            if event.state == WAITING and self.current and not self.current.unbroken:
                self._close()  # its end was lost
        if event.sequence > self._judged:
            state.continuity.feed(event, state.ledger)
        return game

    def _begin(self, event: Event) -> LoggedGame | None:
        state = self.state
        if self.current and state.run.last_game is not None:
            self.current.find("order", "never_ended", event)
        self._close()
        last, state.run.last_game = state.run.last_game, None
        state.ledger.count(games=1)
        game = self._tracker.feed(event)
        if not (game and isinstance(event, Started)):
            self._lose_track()
            details: Details = {"play": game.play} if game else {"kind": "game"}
            self._find("known", "unknown_play" if game else "malformed", event, **details)
            return game
        audit = self.current = GameAudit(game, state.ledger)
        audit.idle, audit.timeout, state.run.last_game = event.idle, event.timeout or inf, game.number
        if last is not None and game.number != last + 1:
            audit.find("order", "game_out_of_turn", event, expected=last + 1)
        audit.ledger.count(known=1)
        if not audit.known:
            reason = "own_machine" if game.machine.startswith(("own-", f"{game.play}-own-")) else "unknown_rules"
            audit.find("known", reason, event, machine=game.machine, rules=game.version, mode=game.mode)
            return game
        if not LEAST_IDLE <= event.idle <= audit.timeout:
            audit.find("known", "malformed", event, kind="game")
        self._check_settings(audit, event)
        try:
            audit.machine = game.new_machine()
        except ValueError:
            audit.find("memory", "memory_impossible", event)
        if event.sequence > self._judged:
            state.continuity.begin(audit, event)
        return game

    def _join(self, event: Sealed | Opened | Ended) -> LoggedGame | None:
        """Takes up a game in its middle, and closes the one before if its end was lost."""
        game = self._tracker.feed(event)
        if self.current and self.current.game is not self._tracker.game:
            self._close()
        if game and game.play in RULES:
            if not self.current:
                self.current = GameAudit(game, self.state.ledger)
                self.current.lose_track()
            self.state.run.last_game = game.number
            return game
        self._close()
        if game and isinstance(event, Ended):
            self.state.continuity.reckoning.add_game(game)
        return game

    def _close(self, over: bool = True) -> None:
        """Closes the game in progress, as far as it got. Unless it is `over`, the log may have more of it."""
        audit, self.current, state = self.current, None, self.state
        if not audit:
            return
        game, run = audit.game, state.run
        self._check_pace(audit)
        audit.close()
        needs = audit.needs()
        self._test_chance(audit, needs)
        if self._next - 1 > self._judged:
            if audit.machine and audit.unbroken:
                self._test_ending(audit, needs, over)
            state.continuity.add_game(audit)
        whole = game.result and audit.machine
        described = [game.number, game.block, game.machine == "coin", game.finished]
        run.last_two, run.answered = [run.last_two[1], described] if whole else [None, None], False
        if over:
            self._on_close(audit)

    def _test_chance(self, audit: GameAudit, needs: list[tuple[int, int]]) -> None:
        """In the ritual a player sees the guess before pressing, so luck in uncounted games accuses nobody."""
        state, first = self.state, bisect(audit.replayed, self._judged, key=lambda opening: opening.sequence)
        for start in range(first, len(audit.replayed), BLOCK):
            openings = audit.replayed[start : start + BLOCK]
            odds = [guess.shares for guess in audit.guesses[start : start + BLOCK]]
            block, last = [opening.played for opening in openings], openings[-1]
            if audit.game.counted:
                found = [*state.commutator.add(block, last), *state.luck.add(block, odds, needs, last)]
            else:
                lucky = state.uncounted_luck.add(block, odds, needs, last)
                found = [replace(finding, check="untested", reason="wins_uncounted") for finding in lucky]
                state.ledger.count(untested=len(block))
            for finding in found:
                state.ledger.add_once(finding)

    def _test_ending(self, audit: GameAudit, needs: list[tuple[int, int]], over: bool) -> None:
        game, winner, endings = audit.game, audit.winner(), self.state.endings
        awaited = needs if winner is None else needs[:-1]
        # A restart just after the player's winning round keeps the game out of the tally, as one just before it does.
        dodged = winner is None or (winner == PLAYER and not game.logged_result)
        zones = count_zones(awaited[1:]), count_zones(awaited[-1:] if dodged else ())
        if not over:
            self.unfinished = zones
            return
        endings.add(*zones)
        if endings.near_wins_doubted() or endings.leads_doubted():
            reason = "ends_before_losing" if endings.near_wins_doubted() else "ends_when_ahead"
            place = game.box, game.boot, game.sequence, game.number, len(game.rounds) + 1
            self.state.ledger.add_once(Finding("endings", reason, *place, endings.details()))

    def _check_settings(self, audit: GameAudit, event: Started) -> None:
        """A game is played as the last status said. That says nothing of the other game, which a visitor may pick."""
        game, told = audit.game, self.state.run.settings
        played = [game.machine, game.mode, "fresh" if game.memory is None else "carried"]
        if not _offered(game.machine, game.mode):
            audit.find("plausible", "no_such_mode", event, mode=game.mode, machine=game.machine)
        elif told and rules_of(told[0]).name == game.play:
            audit.ledger.count(plausible=1)
            if told != played and not (game.block and ["coin", *told[1:]] == played):
                audit.find("plausible", "not_as_status", event, told=", ".join(told), played=", ".join(played))

    def _check_pace(self, audit: GameAudit) -> None:
        run = self.state.run
        for opening in audit.replayed if audit.unbroken else ():
            seconds = opening.seconds
            if not seconds >= run.pace - _MOST_HURRY:
                audit.find("plausible", "too_fast", opening)
                run.pace = 0
                return
            run.pace = (seconds if seconds > run.pace else run.pace) + _LEAST_ROUND

    def _check_answer(self, event: Answered) -> None:
        run, first, second, reader = self.state.run, event.first, event.second, event.reader
        repeated, run.answered = run.answered, True
        self.state.ledger.count(blind=run.last_two[1] is not None)
        due = [[first, 1, reader != 1, True], [second, 2, reader != 2, True]]
        if (
            repeated
            or second != first + 1
            or any(game not in (None, fit) for game, fit in zip(run.last_two, due, strict=True))
        ):
            details: Details = {"first": first, "second": second, "reader": reader}
            self.state.ledger.add(Finding.at(event, "blind", "answer_differs", details, run.last_game or None))

    def _malformed(self, event: Event) -> None:
        """Where the rules are not known to be ours, the record may be a newer box's."""
        self._lose_track()
        audit, game, of_a_game = self.current, self._tracker.game, event.kind in _GAME_KINDS
        if event.kind == "answer" or (of_a_game and audit and audit.known):
            self._find("order", "malformed", event, kind=event.kind)
            return
        if of_a_game:
            self.state.run.last_game = None
            if audit:
                audit.lose_track()
        if not (of_a_game and game and game.play not in (*RULES, "")):  # that was said at its start
            self._find("known", "malformed", event, kind=event.kind)

    def _lose_track(self) -> None:
        """For when something happened that this version cannot follow."""
        self.state.run.last_two, self.state.run.settings = [None, None], []
        self.state.continuity.lose_track()

    def _ledger(self) -> Ledger:
        return self.current.ledger if self.current else self.state.ledger

    def _find(self, check: str, reason: str, event: Event, **details: str | int | float) -> None:
        if self.current:
            self.current.find(check, reason, event, **details)
        else:
            self.state.ledger.add(Finding.at(event, check, reason, details))
