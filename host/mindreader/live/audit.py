"""The follower with an archive round it: every line is kept, and the box is judged by all that the archive has."""

import time
from collections import Counter
from pathlib import Path
from typing import Self

from mindreader.archive.recorder import Recorder
from mindreader.archive.running import RunningAudit
from mindreader.archive.store import Archive, ArchiveError, archive_path
from mindreader.audit.follower import Follower, Update, judged_so_far
from mindreader.audit.results import Check, Finding
from mindreader.audit.together import Together
from mindreader.logs.lines import Line, Scanner

_AT_ONCE = 1000  # lines of the archive that are audited before the box is listened to again


class LiveAudit(Follower):
    """Archives at `path`, by default the user's archive. It never raises for the archive's sake: see `trouble`."""

    def __init__(self, path: Path | None = None) -> None:
        super().__init__()
        self.settled = True  # no earlier lines are expected, as from the box's journal
        self.caught_up = False  # all that is in the archive has been judged
        self._recorder = Recorder(path or archive_path())
        self._judged: tuple[list[Check], list[Finding]] = [], []
        self._judging: tuple[Archive, str] | None = None
        self._running: RunningAudit | None = None
        self._late: dict[str, int] = {}  # by boot, the first line archived that the running audit may have passed
        # The archive's other boxes: those judged, the one in hand, and those still to come.
        self._archived = Together()
        self._other: RunningAudit | None = None
        self._queue: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def trouble(self) -> ArchiveError | None:
        """Why lines are waiting in memory instead of the archive: a `cause`, and a message with the remedy."""
        return self._recorder.trouble

    @property
    def recording(self) -> bool:
        """Whether the archive is taking lines."""
        return self._recorder.writable

    def final_scores(self, machine: str, target: int | None = None) -> Counter[tuple[int, int]]:
        """How many counted games were played out to each (player, machine) score, one just reported included."""
        return self._recorder.read(lambda archive: archive.final_scores(machine, target)) or Counter()

    def feed(self, text: bytes, arrived: float | None = None) -> Update:
        return super().feed(text, time.time() if arrived is None else arrived)

    def tick(self, now: float | None = None) -> Update:
        """For when no line has come for a moment: it also tries the archive again, and goes on judging it."""
        self._recorder.flush()
        if self._auditor.box and not (self.caught_up or self._auditor.current):
            self._judge()
        elif self.settled:
            self._tell(self._judged[1])
        return super().tick(time.time() if now is None else now)

    def add_heartbeat(self, box: str, now: float) -> None:
        self._recorder.add_heartbeat(box, now)

    def missing(self, box: str, boot: str, first: int, last: int) -> int:
        """How many of these lines the archive lacks."""
        had = self._recorder.read(lambda archive: archive.count_between(box, boot, first, last))
        return last - first + 1 - (had or 0)

    def recover(self, box: str, texts: list[bytes]) -> list[Line]:
        """Archives lines from a box's journal, which are no steps of any update. Gives those that were new."""
        lines = Scanner().scan(b"\n".join(texts))
        new = [line for line in lines if line.box == box and self._add(line)]  # its flash may be a copy of another's
        self._recorder.flush()
        return new

    def close(self) -> str | None:
        """If lines are still waiting for the archive, says what became of them."""
        return self._recorder.close()

    def _keep(self, text: bytes, lines: list[Line], arrived: float | None) -> None:
        if [line.text for line in lines] != [text.strip()] and text.strip():
            self._recorder.add_chatter(text, arrived or 0)
        for line in lines:
            self._add(line)
        self._recorder.flush()

    def _add(self, line: Line) -> bool:
        if not self._recorder.add_line(line):
            return False
        if not (self._running and self._running.awaits(line.boot, line.sequence)):
            self._late[line.boot] = min(line.sequence, self._late.get(line.boot, line.sequence))
            self._running, self.caught_up = None, False
        return True

    def _judge(self) -> tuple[list[Check], list[Finding]]:
        self.caught_up = bool(self._recorder.drained and self._recorder.read(self._catch_up))
        checks, findings = self._judged
        if not self._recorder.drained:  # the archive lacks the latest lines, so what they show is added
            checks, own = judged_so_far(self._auditor, self._others)
            findings = findings + [finding for finding in own if finding not in findings]
        # A gap is not news while the journal may yet fill it.
        self._tell(finding for finding in findings if finding.accuses or self.settled)
        if self._recorder.drained and not self.caught_up:
            findings = [*findings, Finding("complete", "unread", self._auditor.box, self._auditor.state.boot, 0)]
        return checks, findings

    def _catch_up(self, archive: Archive) -> bool:
        box, running = self._auditor.box, self._running
        if self._judging != (archive, box):
            self._judging, self._archived, self._other, running = (archive, box), Together(), None, None
            self._queue = [other for other in archive.boxes() if other != box]
        if not running or running.checkpoint != archive.checkpoint_of(box):  # as after an import or a repair
            running = self._running = RunningAudit(archive, box, self._late)
            self._late = {}
        done = running.advance(_AT_ONCE, save=self.settled, until=self._auditor.place)
        while done and self._queue:
            other = self._other = self._other or RunningAudit(archive, self._queue[0])
            if done := other.advance(_AT_ONCE, save=True):
                other.auditor.finish()
                self._archived.add(other.auditor, other.auditor.report())
                self._queue, self._other = self._queue[1:], None
        self._judged = judged_so_far(running.auditor, self._archived)
        return done
