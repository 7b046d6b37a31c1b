"""Result links, in a table or a list, as the logs that they hold. A row that cannot count is named and left out."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from mindreader.audit.auditor import Auditor
from mindreader.audit.game import GameAudit
from mindreader.audit.messages import describe_reason
from mindreader.audit.results import EXACT_CHECKS
from mindreader.errors import UserError
from mindreader.logs.events import parse_event
from mindreader.logs.games import HandedIn, LoggedGame
from mindreader.logs.result_link import MESSAGES, LinkError, is_link, read_link
from mindreader.tables.columns import Column
from mindreader.tables.options import TableOptions
from mindreader.tables.rows import read_sheets
from mindreader.tables.table import DoubtError, Table, header_among, table_of
from mindreader.text import counted, listed, printable
from mindreader_core.machines.base import Guess, Machine

_QUALTRICS = "ResponseId"  # in the first of its rows of headings; the second has the questions
_GROUP = re.compile(r"\b(condition|group)\b", re.IGNORECASE)


class Fault(NamedTuple):
    check: str  # of the audit's, the one that the row fails
    text: str


class Links:
    def __init__(self, options: TableOptions | None = None) -> None:
        self.rows: dict[tuple[str, str], HandedIn] = {}  # by box and boot
        self.faults: list[Fault] = []
        self.summaries: list[str] = []  # how each table was read
        self._replays: dict[tuple[str, str, int], tuple[Machine, list[Guess]]] = {}
        self._options = options or TableOptions()
        self._places: dict[tuple[str, str], str] = {}

    @property
    def notes(self) -> list[str]:
        return [*self.summaries, *(f"Left out {fault.text}" for fault in self.faults)]

    def read(self, path: Path) -> Iterator[list[bytes]]:
        """The log lines of each link that keeps the rules, and was not handed in before."""
        sheets = read_sheets(path, self._options.sheet)
        for title, rows in sheets.items():
            first = next((at for at, row in enumerate(rows) if any(map(is_link, row.cells))), None)
            if first is None:
                continue
            name = printable(path.name + f" ({title})" * (len(sheets) > 1))
            top = header_among(rows[:first], latest=_QUALTRICS in rows[0].cells)
            is_over_links = any(map(is_link, rows[first].cells[: len(rows[top].cells)]))
            table = table_of(name, rows, top if is_over_links else -1)
            try:
                yield from self._read_table(name, table, self._choose(table))
            except DoubtError as doubt:
                raise UserError("\n".join([f"{name} {doubt}", *table.listing()])) from None

    def complete(self, game: LoggedGame) -> None:
        """Gives a link's game its row, and the replay that checked it, which is most of the cost of a report."""
        if row := self.rows.get((game.box, game.boot)):
            machine, guesses = self._replays.pop(game.key, (None, []))
            game.handed_in = row
            game.replayed = (machine, guesses) if machine and len(guesses) == len(game.rounds) else None

    def _choose(self, table: Table) -> list[Column]:
        """Gives the columns of links, once those of names and conditions have their roles."""
        counts = {each: sum(map(is_link, each.cells)) for each in table.columns}
        links = [each for each, count in counts.items() if count >= min(max(counts.values()), len(each.values) / 2) > 0]
        table.choose("presses", links)
        table.choose("person", table.names())
        groups = [each for each in table.having(None, "question") if _GROUP.search(each.heading)]
        table.choose("condition", (table.having("condition") or groups)[:1])
        table.apply(self._options)
        return links

    def _read_table(self, file: str, table: Table, links: list[Column]) -> Iterator[list[bytes]]:
        before = len(self.rows)
        # Unless each row has one link, as from a form that branches, the columns are conditions that everyone meets.
        several = any(sum(map(bool, cells)) > 1 for cells in zip(*(each.cells for each in links), strict=True))
        for at, line in enumerate(table.lines):
            name, condition = (
                printable(" ".join(" ".join(each.cells[at] for each in table.having(role)).split()))
                for role in ("person", "condition")
            )
            filled = [each for each in links if each.cells[at]]
            for column in links if several else filled or links[:1]:
                heading = printable(column.heading) * (len(links) > 1)
                place = f"{file} line {line}" + f" ({name[:80]})" * bool(name) + f" under {heading}" * bool(heading)
                row = HandedIn(line, name, " / ".join(filter(None, [condition, heading * several])))
                if lines := self._take(column.cells[at], row, place):
                    yield lines
        read = f"{file}: read {counted(len(self.rows) - before, 'result link')} from"
        titles = listed([each.title for each in links])
        self.summaries.append(" ".join([read, table.described(titles, "person", "condition"), *table.notes]))

    def _take(self, cell: str, row: HandedIn, place: str) -> list[bytes] | None:
        try:
            lines = read_link(cell)
        except LinkError as error:
            said = str(error) if cell else "There is no link here: ask its player for it."
            return self._leave_out("complete", place, said)
        first, audits = parse_event(lines[0]), list[GameAudit]()
        if fault := _broken_rule(lines, Auditor(first.box, audits.append)):
            return self._leave_out(fault.check, place, fault.text)
        if (key := (first.box, first.boot)) in self.rows:
            return self._leave_out("complete", place, f"This is the same game as {self._places[key]}, and counts once.")
        self.rows[key], self._places[key] = row, place
        self._replays |= {each.game.key: (each.machine, each.guesses) for each in audits if each.machine}
        return lines

    def _leave_out(self, check: str, place: str, said: str) -> list[bytes] | None:
        self.faults.append(Fault(check, f"{place}. {said}"))
        return None


def _broken_rule(lines: list[bytes], auditor: Auditor) -> Fault | None:
    """Anyone can write a link, so each is audited alone before it can touch another's games."""
    events = list(map(parse_event, lines))
    for event in events:
        auditor.feed(event)
    auditor.finish()
    report = auditor.report()
    for finding in report.findings:
        if finding.check == "known":
            return Fault("known", MESSAGES["newer"])
        if finding.check in (*EXACT_CHECKS, "plausible"):
            where = f" in round {finding.round}" * bool(finding.round)
            return Fault(finding.check, f"This game breaks its machine's rules{where}: {describe_reason(finding)}.")
    is_whole = report.rounds and not report.partial_rounds and len({each.key[:2] for each in events}) == 1
    return None if is_whole else Fault("complete", MESSAGES["altered"])
