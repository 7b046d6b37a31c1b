"""Reads the people out of a table whose layout is known, and gathers every slip on the way."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from mindreader.errors import UserError
from mindreader.people.cells import MAX_PRESSES, Number, too_large
from mindreader.people.groups import Group
from mindreader.people.layout import TableLayout
from mindreader.people.outcomes import steps_in
from mindreader.people.people import WHOLE_FILE, Person, Presses, TableOptions
from mindreader.people.roles import exported_plays, find_layout, is_export
from mindreader.people.symbols import GLANCE, MISSED, Alphabet, Coding, find_coding, is_shortened
from mindreader.people.table import NoPressesError, PressTable, how_to_write
from mindreader.text import counted, listed, printable
from mindreader_core.rules import PENNIES, RPS

_TAKEN_FOR_A_NUMBER = "a spreadsheet took the presses for a number and lost some, as it does unless the cell is text"
_SAMPLED_PEOPLE = 200
_SLIPS_A_LINE = 10
_LISTED_SLIPS = 500
_RPS_ORDERS = (("R", "P", "S"), ("0", "1", "2"), ("1", "2", "3"))


class UnknownOrderError(UserError):
    """A table has three symbols, and nothing says which beats which."""


@dataclass
class _Record:
    """Where one person's presses in one game or condition are."""

    group: Group
    name: str = ""
    place: str = ""
    condition: str = ""
    rows: list[int] = field(default_factory=list)

    def cells(self, group: Group | None = None) -> list[str]:
        return [cell for row in self.rows for cell in (group or self.group).cells(row)]


def read_table(table: PressTable, path: Path, given: TableOptions) -> Presses:
    layout = find_layout(table, given)
    records = _records(table, layout, given)
    if given.person == WHOLE_FILE and not layout.person:
        for record in records:
            record.name = printable(path.stem)
    if sum(len(cell) for group in layout.presses for each in group.columns for cell in each.cells) > 6 * MAX_PRESSES:
        raise too_large(table.name, f"{MAX_PRESSES:,} presses")  # even at "right," a press, so none need be read

    reader = _Reader(table, layout, records)
    people = [person for record in records if (person := reader.read(record))]
    reader.raise_slips()
    if not people:
        raise NoPressesError(f"{table.name} has no presses; {how_to_write(table.usual)}.")
    if table.usual.rules is RPS and not given.moves and not is_export(table):
        _check_rps(table, people, reader.alphabets)
    described = _described(table, layout, reader.alphabets)
    return Presses(printable(path.name), people, table.notes + reader.notes(), described, table.usual.rules.name)


def _check_rps(table: PressTable, people: list[Person], alphabets: dict[Alphabet, None]) -> None:
    """Which symbol is left hardly matters, but which beats which does."""
    if unknown := next((each for each in alphabets if each not in _RPS_ORDERS), None):
        raise UnknownOrderError(
            f"{table.name} has three symbols, {printable(listed(unknown))}; add --moves with those for rock, paper and "
            "scissors in that order, or --missed SYMBOL if one marks a missed press."
        )
    if len({move for person in people for move in person.moves + person.opponent}) < 3:
        raise UserError(f"{table.name} lacks one of rock, paper and scissors; add --moves R,P,S if it is of that game.")


def _records(table: PressTable, layout: TableLayout, given: TableOptions) -> list[_Record]:
    rows = list(range(len(table.lines)))
    if layout.shape == "column is a person":
        return [
            _Record(each, each.name if each.columns[0].heading else "", each.name, rows=rows) for each in layout.presses
        ]
    if is_export(table):
        rows = _exported_rows(table)

    records: dict[tuple[object, ...], _Record] = {}
    games: dict[tuple[str, ...], str] = {}
    for row in rows:
        name = printable(" ".join(word for column in layout.person for word in column.cells[row].rstrip(".").split()))
        condition = printable(layout.condition.cells[row]) if layout.condition else ""
        game = tuple(column.cells[row] for column in layout.games)
        if layout.shape == "row is a person":
            key, place = row, f"line {table.lines[row]}"
        else:
            key, place = 0, games.setdefault(game, f"game {len(games) + 1}") if game else "all"
        for group in layout.presses:
            both = " / ".join(filter(None, [condition, group.name if len(layout.presses) > 1 else ""]))
            record = _Record(group, name, place, both)
            records.setdefault((key, name.casefold(), both.casefold(), game, group), record).rows.append(row)

    if layout.trial:
        _put_in_order(list(records.values()), layout)
    if layout.shape == "row is a person" and not given.person:
        _part_namesakes(list(records.values()), table, layout)
    return list(records.values())


def _exported_rows(table: PressTable) -> list[int]:
    """Those of this game that count."""
    counts = table.find("counted", "")[0].cells
    own = [row for row, play in enumerate(exported_plays(table)) if play == table.usual.rules.name]
    rows = [row for row in own if counts[row] != "0"]
    if len(rows) < len(own):
        table.notes.append(f"Left out {len(own) - len(rows):,} rounds of ritual and glass games.")
    return rows


def _put_in_order(records: list[_Record], layout: TableLayout) -> None:
    """By block and then by trial. Blocks that are not numbered keep the order in which they first come."""
    columns = [*layout.blocks, *filter(None, [layout.trial])]
    for record in records:
        for column in reversed(columns):
            cells = [column.cells[row] for row in record.rows]
            numbered = column is layout.trial or all(map(str.isdecimal, cells))
            ranks = {cell: float(cell or 0) if numbered else at for at, cell in enumerate(dict.fromkeys(cells))}
            record.rows = [
                row for _, row in sorted(zip(cells, record.rows, strict=True), key=lambda each: ranks[each[0]])
            ]


def _part_namesakes(records: list[_Record], table: PressTable, layout: TableLayout) -> None:
    """Two rows for Sam are two pupils, unless the table gives most people several."""
    times = Counter((record.name.casefold(), record.condition) for record in records if record.name)
    twice = list(dict.fromkeys(each.name for each in records if times[each.name.casefold(), each.condition] > 1))
    if not twice:
        return
    if layout.games or layout.blocks or 2 * sum(each > 1 for each in times.values()) > len(times) > 1:
        table.notes.append("Rows with the same name were taken as one person's games.")
        return
    table.notes.append(
        f"{listed(twice)} came more than once, and each row was taken as another person; if not, add --person COLUMN."
    )
    seen: Counter[tuple[str, str]] = Counter()
    for record in records:
        key = record.name.casefold(), record.condition
        seen[key] += 1
        if record.name and seen[key] > 1:
            record.name += f" ({seen[key]})"


class _Reader:
    def __init__(self, table: PressTable, layout: TableLayout, records: list[_Record]) -> None:
        self._table, self._layout = table, layout
        self._codings: dict[Group, Coding] = {}
        by_group: dict[Group, list[_Record]] = {}
        for record in records:
            by_group.setdefault(record.group, []).append(record)
        for group, own in by_group.items():
            sample = own[:: 1 + len(own) // _SAMPLED_PEOPLE]
            self._codings[group] = find_coding(
                [[cell[:GLANCE] for cell in record.cells()[:GLANCE]] for record in sample], table.usual
            )
        self.alphabets: dict[Alphabet, None] = {}
        self._slips: list[str] = []
        self._absent: list[_Record] = []
        self._missed = self._presses = 0

    def read(self, record: _Record) -> Person | None:
        coding = self._codings[record.group]
        symbols = coding.symbols(record.cells())
        self._presses += len(symbols) - symbols.count(MISSED)
        if self._presses > MAX_PRESSES:
            raise too_large(self._table.name, f"{MAX_PRESSES:,} presses")
        if not any(symbols):
            self._absent.append(record)
            return None
        opposed = coding.symbols(record.cells(self._layout.opponent)) if self._layout.opponent else []
        alphabet = coding.alphabet(symbols + opposed)
        self.alphabets[alphabet] = None
        if not self._is_clean(record, alphabet):
            return None

        moves = [None if symbol == MISSED else alphabet.index(symbol) for symbol in symbols]
        shown = self._shown(record, moves, opposed, alphabet)
        kept = [at for at, move in enumerate(moves) if move is not None and (not shown or shown[at] is not None)]
        self._missed += kept[-1] + 1 - len(kept) if kept else 0  # after the last press, a row is only shorter
        pressed, opponent = (tuple(each[at] or 0 for at in kept) if each else () for each in (moves, shown))
        return Person(pressed, opponent, record.name, record.condition, record.place) if kept else None

    def _is_clean(self, record: _Record, alphabet: Alphabet) -> bool:
        coding, before, press = self._codings[record.group], len(self._slips), 0
        for row in record.rows:
            cells = record.group.cells(row)
            symbols = []
            for cell in cells:  # a remark is one slip, not one for each letter
                is_remark = len(cell) > 1 and coding.pressed([cell]) and coding.share([cell], alphabet) < 0.4
                symbols += [cell] if is_remark else coding.symbols([cell])
            slips = [
                f"{symbol[:20]!r} at press {press + at}"
                for at, symbol in enumerate(symbols, 1)
                if symbol != MISSED and symbol not in alphabet
            ]
            press += len(symbols)
            if any(map(is_shortened, cells)) or ("0" in alphabet and self._has_lost_zeros(record.group, cells)):
                self._slip(record, row, _TAKEN_FOR_A_NUMBER)
            elif slips:
                self._slip(record, row, f"cannot read {listed(slips, _SLIPS_A_LINE)}, among {listed(alphabet)}")
        return len(self._slips) == before

    def _has_lost_zeros(self, group: Group, cells: list[str]) -> bool:
        """Whether a workbook holds a sequence as a number, and a shorter one than others in its column."""
        return any(
            isinstance(cell, Number) and 1 < len(cell) < column.longest_number
            for column, cell in zip(group.columns, cells, strict=True)
        )

    def _shown(
        self, record: _Record, moves: list[int | None], opposed: list[str], alphabet: Alphabet
    ) -> list[int | None]:
        """The opponent's move in each round, or nothing if this person had no opponent."""
        group = self._layout.outcome or self._layout.opponent
        if group is None:
            return []
        shown: list[int | None]
        if self._layout.outcome:
            steps = steps_in(record.cells(group), self._table.usual.rules)
            slips = [each for each in steps if isinstance(each, str)]
            padded = [*moves, *[0] * len(steps)]
            shown = [
                (move + step) % len(alphabet) if move is not None and isinstance(step, int) else None
                for move, step in zip(padded, steps, strict=False)
            ]
        else:
            slips = [symbol for symbol in opposed if symbol != MISSED and symbol not in alphabet]
            shown = [alphabet.index(symbol) if symbol in alphabet else None for symbol in opposed]
        if slips:
            self._slip(
                record, record.rows[0], f"cannot read {listed(list(map(repr, dict.fromkeys(slips))))} in {group.title}"
            )
        elif all(each is None for each in shown):
            return []
        elif any(each is not None for each in moves[len(shown) :] + shown[len(moves) :]):
            self._slip(record, record.rows[0], f"{group.title} has {len(shown):,} rounds for {len(moves):,} presses")
        else:
            return shown
        return []

    def _who(self, record: _Record) -> str:
        return " under ".join(filter(None, [record.name, record.condition]))

    def _slip(self, record: _Record, row: int, fault: str) -> None:
        who = f" ({self._who(record)})" if self._who(record) else ""
        self._slips.append(f"{self._table.name} line {self._table.lines[row]}{who}: {fault}")

    def raise_slips(self) -> None:
        if not self._slips:
            return
        remedy = "add --missed SYMBOL for a symbol that marks a missed press"
        if len(self._slips) == 1:
            raise UserError(f"{self._slips[0]}; mend it, or {remedy}.")
        more = [f"and {len(self._slips) - _LISTED_SLIPS:,} more"] if len(self._slips) > _LISTED_SLIPS else []
        head = f"{self._table.name} has slips on {len(self._slips):,} lines; mend them, or {remedy}."
        raise UserError("\n  ".join([head, *self._slips[:_LISTED_SLIPS], *more]))

    def notes(self) -> list[str]:
        notes = []
        if self._missed:
            notes.append(f"Passed over {counted(self._missed, 'missed press', 'missed presses')}.")
        absent = [" under ".join(filter(None, [each.name or each.place, each.condition])) for each in self._absent]
        if absent:
            notes.append(f"Left out for having no presses: {listed(absent)}.")
        return notes


def _described(table: PressTable, layout: TableLayout, alphabets: dict[Alphabet, None]) -> str:
    """How the table was read, in a few sentences."""
    is_pennies = table.usual.rules is PENNIES
    key = "{} is left and {} right" if is_pennies else "{} is rock, {} paper and {} scissors"
    sides = "; ".join(printable(key.format(*alphabet)) for alphabet in alphabets)
    roles = {
        "names": layout.person,
        "conditions": [layout.condition] if layout.condition else [],
        "games": layout.games if layout.shape == "row is a press" else [],
        "order": [*layout.blocks, layout.trial] if layout.trial else [],
    }
    parts = [f"presses from {listed([group.title for group in layout.presses])} ({sides})"]
    parts += [f"{role} from {listed([each.title for each in columns])}" for role, columns in roles.items() if columns]
    if layout.outcome:
        parts.append(f"the person's wins from {layout.outcome.title}")
    elif layout.opponent:
        parts.append(f"the opponent's moves from {layout.opponent.title}" + ", which won where they match" * is_pennies)
    groups = [*layout.presses, *filter(None, [layout.outcome or layout.opponent])]
    used = {column for columns in [*roles.values(), *(group.columns for group in groups)] for column in columns}
    unused = [column.title for column in table.columns if column.values and column not in used]
    text = f"Line {table.header_line} is the header. " if table.header_line else ""
    text += f"Each {layout.shape}: {'; '.join(parts)}." + (f" Not used: {listed(unused)}." if unused else "")
    first = layout.presses[0]
    if (
        layout.shape == "row is a person"
        and not (layout.person or unused)
        and first.length <= len(first.columns) < len(table.lines)
    ):
        text += " If each column is a person, add --columns."
    return text
