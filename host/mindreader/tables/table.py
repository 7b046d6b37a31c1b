"""From rows of cells to a table of columns: finds the header, and sets aside titles and totals."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from itertools import compress, pairwise, zip_longest
from typing import Any

from mindreader.errors import UserError
from mindreader.tables.columns import Column
from mindreader.tables.headings import Role, role_of
from mindreader.tables.options import EACH_GAME, EACH_LABEL, NO_COLUMN, WHOLE_FILE, TableOptions
from mindreader.tables.rows import MAX_CELLS, Row, tidy, too_large
from mindreader.tables.symbols import MOMENT, SHORTEST, USUAL, is_list, words_of
from mindreader.text import counted, listed, printable

SHAPES = (
    "write each person's presses on one line, as in Ann,HTTHTH or Ann,RPSSRP, or give each press a row under headings "
    "such as participant,trial,choice"
)

_LATEST_HEADER = 40  # rows from the top
_LISTED_COLUMNS = 40
_READ_AS: dict[Role, str] = {
    "person": "names",
    "condition": "conditions",
    "game": "games",
    "block": "blocks",
    "trial": "order",
    "outcome": "the person's wins",
    "opponent": "the opponent's moves",
}
_GIVEN_BY_A_FORM = re.compile(r".?.?$|response ?id|e-?mail|username", re.IGNORECASE)  # "id" may only number the rows
_TOTAL = re.compile(r"(class |grand )?(totals?|sum|mean|average|count)\b.{0,20}", re.IGNORECASE)
_NAMED = re.compile(r"([^:]{1,80}):\s*([^:]*)")
_ONE_LIST = re.compile(r"[^\[\]]*(\[[^\[\]]*\])?")

Offer = tuple[str, dict[str, Any]]  # what may be so, and the options that would then read the table


class DoubtError(UserError):
    """A table that its headings and the options do not settle. The message follows the file's name."""

    def __init__(self, fault: str, remedy: str, offers: Iterable[Offer] = ()) -> None:
        super().__init__(f"{fault}: {remedy}.")
        self.offers = list(offers)


@dataclass
class Table:
    lines: Sequence[int]  # where each row is in the file
    columns: list[Column]
    header_line: int = 0
    notes: list[str] = field(default_factory=list)

    def having(self, *roles: Role | None) -> list[Column]:
        return [column for column in self.columns if column.role in roles and any(column.cells)]

    def choose(self, role: Role, chosen: Sequence[Column]) -> None:
        """Gives a role to these columns, and to no others."""
        parts = {part for each in chosen for part in each.parts}
        self.columns = [each for each in dict.fromkeys([*self.columns, *chosen]) if each not in parts]
        for column in self.columns:
            column.role = role if column in chosen else "other" if column.role == role else column.role

    def keep(self, wanted: Sequence[bool], reason: str) -> None:
        if left_out := wanted.count(False):
            self.notes.append(f"Left out {counted(left_out, 'row')} {reason}.")
            self.lines = list(compress(self.lines, wanted))
            for column in self.columns:
                column.cells = list(compress(column.cells, wanted))

    def keys(self, columns: Sequence[Column]) -> list[tuple[str, ...]]:
        """For each row, its cells in these columns."""
        return list(zip(*(each.cells for each in columns), strict=True)) if columns else [()] * len(self.lines)

    def repeats(self, columns: Sequence[Column]) -> int:
        """How many rows are the same as an earlier one in these columns."""
        return len(self.lines) - len(set(self.keys(columns)))

    def changes(self, column: Column, games: Sequence[Column]) -> int:
        """How often a column's value changes within the games that these others tell apart."""
        by_game = sorted(zip(self.keys(games), column.cells, strict=True), key=lambda each: each[0])
        return sum(one[0] == other[0] and one != other for one, other in pairwise(by_game))

    def apply(self, options: TableOptions) -> None:
        """Keeps the rows that have one of the values given for each column, and gives columns the roles asked for."""
        wanted: dict[Column, list[str]] = {}
        for heading, mark, value in (each.partition("=") for each in options.where):
            if not mark:
                raise DoubtError(f"cannot be read by --where {heading}", "write it as --where COLUMN=VALUE")
            wanted.setdefault(self.find(heading)[0], []).append(value.strip())
        for column, values in wanted.items():
            kept = {cell for cell in set(column.cells) for each in values if cell == each or _matches(cell, each)}
            if not kept:
                raise DoubtError(f"has no row with {listed(values)} in {column.title}", "give a value that is there")
            self.keep([cell in kept for cell in column.cells], f"for its {column.title}")
            column.is_filtered = True
            if column.role in (None, "kind", "flag", "stimulus"):
                column.role = "other"  # the user has said which rows count
        roles: tuple[Role, ...] = ("person", "condition", "opponent", "outcome")
        for role, name in ((role, getattr(options, role)) for role in roles if getattr(options, role)):
            if options.one_each:
                raise DoubtError(f"has no {role} column if each column is a person", f"leave out --{role} or --columns")
            words = (NO_COLUMN, WHOLE_FILE, EACH_GAME, EACH_LABEL) if role == "person" else (NO_COLUMN,)
            is_heading = name in (WHOLE_FILE, EACH_LABEL) and any(each.heading == name for each in self.columns)
            self.choose(role, [] if name.casefold() in words and not is_heading else self.find(name))

    def names(self) -> list[Column]:
        """Where each row is a person, the columns that best say who: a name, a code, or else a first that differs."""
        headed, first = self.having("person", "player"), min(self.columns, key=lambda each: each.number)
        names = [each for each in headed if re.search("(?<!user)name|initials", each.heading, re.IGNORECASE)]
        headed.sort(key=lambda each: bool(_GIVEN_BY_A_FORM.match(each.heading)))
        is_label = first.role is None and len(first.values) == len(first.cells) and not MOMENT.search(first.cells[0])
        return names or headed[:1] or [first] * is_label

    def described(self, start: str, *roles: Role) -> str:
        """Says which columns were read for each of these roles, and which were not used."""
        read = [(_READ_AS[role], listed([each.title for each in self.having(role)])) for role in roles]
        parts = [start, *(f"{what} from {titles}" for what, titles in read if titles)]
        unused = [each.title for each in self.columns if any(each.cells) and each.role not in ("presses", *roles)]
        return f"{'; '.join(parts)}." + f" Not used: {listed(unused)}." * bool(unused)

    def listing(self) -> list[str]:
        """Its columns with a few of their values, a line each."""
        filled, lines = [column for column in self.columns if any(column.cells)], []
        for column in filled[: _LISTED_COLUMNS if self.header_line else 5]:
            values = [" ".join(each.split()) for each in column.values[:5]]
            some = ", ".join(each if len(each) <= 24 else f"{each[:21]}..." for each in values[:4])
            heading = f" {column.title}" if column.heading else ""
            lines.append(f"  {column.number}{heading}: {printable(some)}{', ...' * (len(values) > 4)}")
        return ["Its columns:", *lines, *[f"  and {len(filled) - len(lines):,} more"] * (len(filled) > len(lines))]

    def find(self, wanted: str) -> list[Column]:
        """The columns that an option means: a heading, a number, a heading with wildcards, FIRST..LAST, or A+B."""
        text = wanted.strip().casefold()
        found = (
            [each for each in self.columns if each.heading.casefold() == text]
            or [each for each in self.columns if text in (str(each.number), each.above.casefold())]
            or [each for each in self.columns if _matches(each.heading, text) or _matches(each.above, text)]
        )
        first, _, last = wanted.partition("..")
        if not found and first and last:
            found = self.columns[self.find(first)[0].number - 1 : self.find(last)[-1].number]
        if not found and "+" in wanted:
            found = [column for part in wanted.split("+") for column in self.find(part)]
        if not (found and text):
            raise DoubtError(f"has no column {wanted!r}", "give the heading or the number of one that it has")
        return found

    def option_for(self, columns: Sequence[Column]) -> str:
        """What to type for these columns, read together."""
        parts, headings = (
            [part for each in columns for part in each.parts or [each]],
            Counter(each.heading for each in self.columns),
        )
        is_plain = all(
            0 < len(each.heading) <= 40 and each.heading.isprintable() and headings[each.heading] == 1 for each in parts
        )
        names = [each.heading if is_plain else str(each.number) for each in parts]
        is_run = len(parts) > 2 and all(after.number == before.number + 1 for before, after in pairwise(parts))
        return f"{names[0]}..{names[-1]}" if is_run else "+".join(names)


def _matches(text: str, pattern: str) -> bool:
    return bool(pattern == "*" or text) and fnmatchcase(text.casefold(), pattern.casefold().replace("[", "[[]"))


def make_table(name: str, rows: list[Row]) -> Table:
    widths = {len(row.cells[0].split()) if len(row.cells) == 1 else 0 for row in rows}
    if len(widths) == 1 and 0 not in widths and ":" not in rows[0].cells[0]:  # columns with only spaces between them
        rows = [Row(number, list(map(tidy, cells[0].split()))) for number, cells in rows]
    head = [row.cells for row in rows[:_LATEST_HEADER]]
    first = next((at for at, cells in enumerate(head) if _has_presses(cells, head[at + 1 : at + 6])), None)
    top = header_among(rows[: len(head) if first is None else first], latest=first is not None)
    labels = Counter(row.cells[0] for row in rows)
    body = [row for row in rows[top + 1 :] if not _is_total(row.cells, labels)]
    if top < 0 or (len(head[top]) == 1 and any(len(row.cells) > 1 or ":" in row.cells[0] for row in body)):
        top, kept = -1, [Row(row.number, _line(row)) for row in body]  # one cell over wider rows is a title
    else:
        kept = rows[: top + 1] + body
    table = table_of(name, kept, top)
    read = {*table.lines, table.header_line}
    if passed := [str(row.number) for row in rows if row.number not in read]:
        table.notes.append(f"Passed over as titles or totals: line {listed(passed)}.")
    if not table.lines:
        raise DoubtError("has no presses", SHAPES)
    return table


def table_of(name: str, rows: list[Row], top: int) -> Table:
    """The rows below the header, which is `rows[top]`; or all of them, if that is -1."""
    header, above = (rows[at].cells if at >= 0 else [] for at in (top, top - 1))
    body = [row for row in rows[top + 1 :] if row.cells != header]
    cells = [above, header, *(row.cells for row in body)]
    if len(body) * max(map(len, cells)) > MAX_CELLS:
        raise too_large(name, f"{MAX_CELLS:,} cells")
    columns = [
        Column(number, heading, own, role_of(heading), upper)
        for number, (upper, heading, *own) in enumerate(zip_longest(*cells, fillvalue=""), 1)
    ]
    return Table([row.number for row in body], columns, rows[top].number if header else 0)


def header_among(rows: list[Row], latest: bool = False) -> int:
    """Of the rows of words, the one with the most headings, or else -1. Of equals, the first or the `latest`."""
    scores = [(0, 0, -len(rows), -1)]
    for at, (_, cells) in enumerate(rows[:_LATEST_HEADER]):
        if _counts(cells) or not any(map(str.isdecimal, cells)):
            roles = {role_of(cell) for cell in cells[:50] if not MOMENT.match(cell)} - {None, "other"}
            known = 2 if _counts(cells) else min(2, len(roles))
            scores.append((known, sum(map(bool, cells)), at if latest else -at, at))
    return max(scores)[-1]


def _has_presses(cells: list[str], below: list[list[str]]) -> bool:
    """A lone symbol is a press if its column goes on alike: "heads" over 0 and 1 is a heading."""
    cells = cells[:2000]
    if _counts(cells):
        return sum(map(USUAL.reads, filter(str.isalpha, cells))) >= SHORTEST
    parts = re.split("[: ]", cells[0][:1000]) if len(cells) == 1 else cells
    if any(map(is_list, [*cells, *parts])) or sum(map(USUAL.reads, parts)) >= SHORTEST:
        return True
    if len(cells) > 2 * SHORTEST and len(set(map(words_of, cells[1:]))) <= 3 and not any(map(role_of, cells)):
        return True
    pairs = (pair for row in below for pair in zip(cells, row, strict=False))
    alike = ((cell, lower) for cell, lower in pairs if (len(cell) > 1) == (len(lower) > 1) and USUAL.reads(lower))
    return any(len(USUAL.pressed(cell)) == 1 and USUAL.reads(f"{cell} {lower}") for cell, lower in alike)


def _counts(cells: Sequence[str]) -> bool:
    """Whether the numbers among these cells go 1, 2, 3 and so on, once or several times."""
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 7]
    in_step = all(after == before + 1 or (after == numbers[0] and before > 3) for before, after in pairwise(numbers))
    return in_step and numbers[:1] in ([0], [1]) and (len(numbers) > 3 or cells == ["", "0"])  # as pandas heads one


def _is_total(cells: list[str], labels: Counter[str]) -> bool:
    """A pupil may be called Sum, but then has presses."""
    if not _TOTAL.fullmatch(next(filter(None, cells))) or (cells[0] and labels[cells[0]] > 1):
        return False
    rest = " ".join(cells[1:]).replace("1", "0")  # totals of 0s and 1s may be 0s and 1s too
    return not (any(map(is_list, cells)) or (USUAL.reads(rest) and (cells[0].casefold() == "sum" or "0" not in rest)))


def _line(row: Row) -> list[str]:
    """A line with no header over it, parted at the colon after a name, and at spaces if there is nothing else."""
    if not _ONE_LIST.fullmatch("".join(row.cells)):
        raise DoubtError(f"line {row.number} is not one whole list in brackets", SHAPES)
    named = None if MOMENT.search(row.cells[0]) else _NAMED.fullmatch(row.cells[0])
    label, cells = ([named[1]], [*filter(None, [named[2]]), *row.cells[1:]]) if named else ([], row.cells)
    return [*label, *(cells[0].split() if len(cells) == 1 else cells)]
