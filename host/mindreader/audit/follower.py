"""A box as it plays: lines in; events, games and findings out. It has no I/O, so it runs in a browser too."""

from collections import deque
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, field
from typing import NamedTuple

from mindreader.audit.auditor import Auditor
from mindreader.audit.game import GameAudit
from mindreader.audit.results import Check, Finding, GameReport, game_report
from mindreader.audit.together import Together
from mindreader.logs.events import Event, Status, parse_event
from mindreader.logs.games import LoggedGame
from mindreader.logs.lines import Line, Scanner
from mindreader.logs.sequencer import Released, Sequencer


class Step(NamedTuple):
    event: Event
    game: LoggedGame | None  # the one that it added to, which already has the later steps of its update


@dataclass
class Update:
    """What a line brought. Steps come once each and in the box's order, so an early one waits for those before it.

    A game that a power cut or lost lines ended is in `games` too, with no result.
    """

    steps: list[Step] = field(default_factory=list)
    games: list[GameReport] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    replay_wanted: bool = False  # lines are missing, and asking the box for a resend may bring them

    @property
    def events(self) -> list[Event]:
        return [step.event for step in self.steps]


def judged_so_far(auditor: Auditor, others: Together) -> tuple[list[Check], list[Finding]]:
    """The checks and findings that `audit` would give for a box now, beside these others."""
    report, together = auditor.report(), deepcopy(others) if others.boxes else Together()
    together.add(auditor, report)
    findings = [finding for finding in report.findings if finding.reason != "no_rounds"]
    return report.checks, [*findings, *together.doubts.values()]


class Follower:
    def __init__(self) -> None:
        self._scanner = Scanner()
        self._sequencer = Sequencer()
        self._closed: list[GameAudit] = []
        self._auditor = Auditor("")
        self._others = Together()  # the boxes that were on this port before
        self._update = Update()
        self._reported: deque[tuple[str, str, int]] = deque(maxlen=100)  # a resend may pass over a game again
        self._told: deque[tuple[str, str, int]] = deque(maxlen=1000)

    @property
    def newer_format(self) -> int | None:
        """The box's log format, if it is one that this version cannot read."""
        return self._scanner.newer_format

    def feed(self, text: bytes, arrived: float | None = None) -> Update:
        """Takes a line from the box, with or without its ending. It may be anything at all."""
        lines = list(self._scanner.scan(text, arrived))
        self._keep(text, lines, arrived)
        for line in lines:
            event = parse_event(line.text, arrived)
            if self._sequencer.contradicts(event):
                self._auditor.state.ledger.add(finding := Finding.at(event, "order", "two_versions"))
                self._tell([finding])
            self._follow(self._sequencer.add(event, arrived or 0))
        return self._finish(arrived or 0)

    def tick(self, now: float) -> Update:
        """For when no line has come for a moment: after long enough, it stops waiting for lost ones."""
        return self._finish(now)

    def _keep(self, text: bytes, lines: list[Line], arrived: float | None) -> None:
        """Is given all that comes, before it is followed."""

    def _judge(self) -> tuple[list[Check], list[Finding]]:
        """Tells what is new against the box, and gives all that there is."""
        checks, findings = judged_so_far(self._auditor, self._others)
        self._tell(findings)
        return checks, findings

    def _finish(self, now: float) -> Update:
        self._follow(self._sequencer.overdue(now))
        update, self._update = self._update, Update()
        update.replay_wanted = self._sequencer.take_request()
        return update

    def _follow(self, released: Iterable[Released]) -> None:
        for event, show, in_place in released:
            game = self._audit(event) if in_place else None
            if show:
                self._update.steps.append(Step(event, game))

    def _audit(self, event: Event) -> LoggedGame | None:
        if event.box != self._auditor.box:
            self._closed += filter(None, [self._auditor.current])
            self._auditor.finish()
            self._report_closed()
            self._others.add(self._auditor, self._auditor.report())
            self._auditor = Auditor(event.box, self._closed.append)
        game = self._auditor.feed(event)
        self._report_closed()
        if current := self._auditor.current:
            self._tell(current.ledger.findings)
        elif isinstance(event, Status):
            self._judge()
        return game

    def _report_closed(self) -> None:
        for audit in self._closed:
            game = audit.game
            self._tell(audit.ledger.findings)
            if game.start_seen and game.key not in self._reported:
                self._reported.append(game.key)
                self._update.games.append(game_report(game, audit.ledger, *self._judge()))
        self._closed.clear()

    def _tell(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            place = ("", 0) if finding.check == "together" else (finding.boot, finding.sequence)
            if (name := (finding.reason, *place)) not in self._told:
                self._told.append(name)
                self._update.findings.append(finding)
