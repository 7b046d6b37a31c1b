"""Auditing logs at rest: files, or an archive. All of each box's play, that since its repair, or that since a day."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from itertools import chain

from mindreader.archive.logs import Logs, Progress, Repair, Row, with_progress
from mindreader.archive.sources import Name, open_logs
from mindreader.audit.auditor import Auditor
from mindreader.audit.results import BoxReport, Finding, Report, combine
from mindreader.audit.together import Together
from mindreader.errors import UserError
from mindreader.logs.clock import BootClock
from mindreader.logs.events import Ended, named_place, parse_event
from mindreader.text import counted


@dataclass
class Period:
    """The time from a local day on, and the games that it leaves out. As text, a sentence that says so."""

    since: str
    earlier_games: int = 0
    undated_games: int = 0

    def __str__(self) -> str:
        undated = f", and {counted(self.undated_games, 'game')} with no date" if self.undated_games else ""
        return f"Not audited: {counted(self.earlier_games, 'game')} dated before {self.since}{undated}."

    def rows(self, logs: Logs, box: str, boots: list[str], after: int) -> Iterator[Row]:
        """An unbroken stretch of these boots, from the period's first line to the end of its last boot.

        Whatever lies between is in it, dated or not, so the cut makes no gap.
        """
        latest = [max(logs.clock(box, boot).arrivals, default=None) for boot in boots]
        within = [at for at, time in enumerate(latest) if self._holds(time)]
        for at, (boot, time) in enumerate(zip(boots, latest, strict=True)):
            rows = logs.rows(box, boot, -1 if at else after)
            if within and within[0] <= at <= within[-1]:
                yield from rows if at > within[0] else self._from_first_day(rows, logs.clock(box, boot))
                continue
            games = sum(event.kind == "game" for event in logs.outline(box, boot))
            self.undated_games += games * (time is None)
            self.earlier_games += games * (time is not None)

    def _from_first_day(self, rows: Iterator[Row], clock: BootClock) -> Iterator[Row]:
        """A game goes whole with the day on which it began."""
        playing = None
        for row in rows:
            game, _ = named_place(event := parse_event(*row))
            mid_game = playing is not None and game in (None, playing)
            if not mid_game and self._holds(clock.date(event.uptime, event.arrived)):
                return chain([row], rows)
            self.earlier_games += event.kind == "game"
            playing = None if isinstance(event, Ended) else game or playing
        return iter(())

    def _holds(self, time: float | None) -> bool:
        return time is not None and datetime.fromtimestamp(time) >= datetime.fromisoformat(self.since)


def audit_logs(logs: Sequence[Name] = ()) -> Report:
    """Checks that every box in the logs played fair. `logs` are files' paths; with none, the archive is read."""
    with open_logs(logs) as opened:
        return audit_opened(opened)


def audit_opened(
    logs: Logs, progress: Progress | None = None, period: Period | None = None, whole: bool = False
) -> Report:
    """Each box is judged since its repair, if one is marked, unless the `whole` is wanted."""
    reports, together, repairs = [], Together(), {} if whole else logs.repairs()
    for box in logs.boxes():
        boots, after = since_repair(logs.boots(box), repairs.get(box))
        stretches = (logs.rows(box, boot, -1 if at else after) for at, boot in enumerate(boots))
        rows = period.rows(logs, box, boots, after) if period else chain.from_iterable(stretches)
        auditor = Auditor(box)
        for text, arrived in with_progress(rows, progress, "Auditing", partial(logs.count, box)):
            auditor.feed(parse_event(text, arrived))
        auditor.finish()
        if auditor.state.boot or not period:
            reports.append(report_since(auditor, repairs.get(box)))
            together.add(auditor, reports[-1])
    if not reports:
        raise UserError(f"Nothing was logged live in that time: leave out --since. {period}")
    left_out = [Finding(check, "link", "", "", 0, details={"row": text}) for check, text in logs.links.faults]
    return replace(combine(reports, [*together.doubts.values(), *left_out]), links=len(logs.links.rows))


def since_repair(boots: list[str], repair: Repair | None) -> tuple[list[str], int]:
    """The boots to judge, and the sequence number after which to start in the first."""
    return (boots[boots.index(repair.boot) :], repair.sequence) if repair and repair.boot in boots else (boots, -1)


def report_since(auditor: Auditor, repair: Repair | None) -> BoxReport:
    day = datetime.fromtimestamp(repair.marked).date().isoformat() if repair else None
    return replace(auditor.report(), repaired=day)
