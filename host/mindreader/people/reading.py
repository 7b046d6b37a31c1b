"""Reads the people out of a table whose layout is known, and gathers every slip on the way."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import chain, repeat
from pathlib import Path
from statistics import median

from mindreader.errors import UserError
from mindreader.people.layout import Layout
from mindreader.people.people import WHOLE_FILE, Person, Presses, TableOptions
from mindreader.people.rows import MAX_PRESSES, Number, too_large
from mindreader.people.series import Series
from mindreader.people.symbols import MISSED, SHORTENED, Alphabet, results_in
from mindreader.people.table import SHAPES, Column, NoPressesError
from mindreader.people.unused import keys_of
from mindreader.text import counted, listed, printable
from mindreader_core.rules import DRAW

_LISTED_SLIPS = 500
_SIDES = {"L": "left", "R": "right"}
_TAKEN_FOR_A_NUMBER = "a spreadsheet took the presses for a number and lost some, as it does unless the cell is text"


@dataclass
class _Game:
    """Where one person's presses in one game or condition are."""

    series: Series
    name: str = ""
    place: str = ""
    condition: str = ""
    rows: list[int] = field(default_factory=list)

    @property
    def who(self) -> str:
        return " under ".join(filter(None, [self.name or self.place, self.condition]))

    def cells(self, series: Series) -> list[str]:
        return [column.cells[row] for row in self.rows for column in series.columns]


def read_table(path: Path, layout: Layout, options: TableOptions, machines: Column | None = None) -> Presses:
    """`machines` names the machine that really played each row."""
    name, notes = printable(str(path)), layout.table.notes
    if not options.moves:
        _check_zeros(name, layout)
    games = _games(layout, printable(path.stem) if options.person == WHOLE_FILE else "")
    if layout.shape == "row is a person" and not options.person:
        _part_namesakes(games, layout)
    people, absent, slips, alphabets, missed, total = [], [], [], {}, 0, 0
    for game in games:
        coding = game.series.coding
        symbols = coding.symbols(game.cells(game.series))
        if (total := total + len(symbols) - symbols.count(MISSED)) > MAX_PRESSES:
            raise too_large(name, f"{MAX_PRESSES:,} presses")
        if not any(symbols):
            absent.append(game.who)
            continue
        alphabet = coding.alphabet(symbols)
        alphabets[alphabet] = coding.rules
        moves = [alphabet.index(each) if each in alphabet else None for each in symbols]
        shown, faults = _shown(game, layout, moves, alphabet)
        for row, fault in _slips(game, layout, alphabet) or [(game.rows[0], each) for each in faults]:
            slips.append(f"{name} line {layout.table.lines[row]}{f' ({game.who})' * bool(game.name)}: {fault}")
        kept = [at for at, move in enumerate(moves) if move is not None and (not shown or shown[at] is not None)]
        missed += kept[-1] + 1 - len(kept) if kept else 0  # after the last press, a row is only shorter
        own, opponent = (tuple(each[at] or 0 for at in kept) if each else () for each in (moves, shown))
        machine = printable(machines.cells[game.rows[0]]) if machines and opponent else ""
        people += [Person(own, opponent, game.name, game.condition, game.place, machine)] if kept else []
    _raise_slips(name, slips)
    if not people:
        raise NoPressesError("has no presses", SHAPES)
    rules, *others = dict.fromkeys(alphabets.values())
    if others:
        raise UserError(f"{name} has {rules.title} and {others[0].title}: add --presses COLUMN for one of them.")

    notes += [f"Passed over {counted(missed, 'missed press', 'missed presses')}."] * bool(missed)
    notes += [f"Left out for having no presses: {listed(absent)}."] * bool(absent)
    notes += [] if machines else _odd_lengths(people)
    names = [_SIDES.get(move, move) for move in rules.moves]
    key = "; ".join(listed(list(map("{} is {}".format, alphabet, names))) for alphabet in alphabets)
    return Presses(printable(path.name), people, notes, _described(layout, printable(key)), rules.name)


def _games(layout: Layout, file_name: str) -> list[_Game]:
    table = layout.table
    rows = list(range(len(table.lines)))
    if layout.shape == "column is a person":
        return [_Game(each, each.name * bool(each.columns[0].heading), each.name, rows=rows) for each in layout.presses]

    found: dict[tuple[object, ...], _Game] = {}
    places: dict[tuple[str, ...], str] = {(): "all"}
    keys = (keys_of(table, columns) for columns in (layout.person, layout.condition, layout.games))
    for row, person, condition, game in zip(rows, *keys, strict=True):
        name = " ".join(" ".join(person).split()) or file_name
        place = places.setdefault(game, f"game {len(places)}")
        if layout.shape == "row is a person":
            place = f"line {table.lines[row]}"
        for series in layout.presses:
            both = " / ".join(filter(None, [*condition, series.name if len(layout.presses) > 1 else ""]))
            key = name.casefold(), both.casefold(), place, series
            if key not in found:
                found[key] = _Game(series, printable(name), place, printable(both))
            found[key].rows.append(row)
    for game in found.values() if layout.order else ():
        for column in reversed(layout.order):  # blocks that are not numbered keep the order in which they first come
            cells = dict.fromkeys(column.cells[row] for row in game.rows)
            numbered = column is layout.order[-1] or all(map(str.isdecimal, cells))
            ranks = {cell: float(cell.replace(",", ".")) if numbered else at for at, cell in enumerate(cells)}
            game.rows.sort(key={row: ranks[column.cells[row]] for row in game.rows}.__getitem__)
    return list(found.values())


def _part_namesakes(games: list[_Game], layout: Layout) -> None:
    """Two rows for Sam are two pupils, unless the table gives most people several."""
    times = Counter((game.name.casefold(), game.condition) for game in games if game.name)
    twice = list(dict.fromkeys(each.name for each in games if times[each.name.casefold(), each.condition] > 1))
    if twice and (layout.games or 2 * sum(each > 1 for each in times.values()) > len(times) > 1):
        layout.table.notes.append("Rows with the same name were taken as one person's games.")
    elif twice:
        remedy = "if not, add --person COLUMN"
        layout.table.notes.append(f"{listed(twice)} came more than once, and each row is another person; {remedy}.")
        times.clear()
        for game in games:
            times[key := (game.name.casefold(), game.condition)] += 1
            game.name += f" ({times[key]})" if game.name and times[key] > 1 else ""


def _check_zeros(name: str, layout: Layout) -> None:
    """A spreadsheet takes 0110 for the number 110, and keeps only 15 digits of a longer one."""
    for column in (each.columns[0] for each in layout.presses if each.length > 1 and "0" in each.symbols):
        digits = [cell for cell in column.cells if cell.isdecimal() and cell != "0"]
        longest = max(map(len, digits), default=0)
        shorter = [cell for cell in digits if len(cell) < longest]
        none_starts_with_0 = not any(cell.startswith("0") and cell != "0" for cell in column.cells)
        is_rounded = len(digits) > 1 and all(re.fullmatch(r"1\d{14}0{5,}", cell) for cell in digits)
        if is_rounded or (shorter and none_starts_with_0) or any(isinstance(cell, Number) for cell in shorter):
            raise UserError(
                f"{name} seems to have lost digits from {column.title}, as when a spreadsheet takes 0110 for a number: "
                "type the presses again as letters, or add --moves with their digits, as in 0,1, if they are whole."
            )


def _slips(game: _Game, layout: Layout, alphabet: Alphabet) -> list[tuple[int, str]]:
    """Each row that cannot be read, and why."""
    coding, press, slips = game.series.coding, 0, []
    for row in game.rows:
        cells, odd = game.series.cells(row), []
        for cell in cells:
            symbols = coding.symbols([cell])
            strange = [(at, each) for at, each in enumerate(symbols, press + 1) if each and each not in alphabet]
            if len(symbols) > 1 and (layout.shape == "row is a press" or 2 * len(strange) > len(symbols)):
                symbols, strange = [cell], [(press + 1, cell)]  # a remark is one slip, not one for each letter
            odd += [f"{each[:20]!r} at press {at}" for at, each in strange]
            press += len(symbols)
        if any(map(SHORTENED.fullmatch, cells)):
            slips.append((row, _TAKEN_FOR_A_NUMBER))
        elif odd:
            slips.append((row, f"cannot read {listed(odd)}, among {listed(alphabet)}"))
    return slips


def _shown(
    game: _Game, layout: Layout, moves: list[int | None], alphabet: Alphabet
) -> tuple[list[int | None], list[str]]:
    """The opponent's move in each round, or nothing if this person had no opponent; and any fault in them."""
    series, coding = layout.outcome or layout.opponent, game.series.coding
    if series is None:
        return [], []
    shown: list[int | None]
    if layout.outcome:
        results, rules, each_move = results_in(game.cells(series), coding.rules), coding.rules, range(len(alphabet))
        odd = [each for each in results if isinstance(each, str) and each != MISSED]
        winners = ((own, other, rules.winner(other, own)) for own in each_move for other in each_move)
        against: dict[object, int] = {
            (own, DRAW if winner is None else winner): other for own, other, winner in winners
        }
        shown = list(map(against.get, zip(chain(moves, repeat(0)), results, strict=False)))
    else:
        symbols = coding.symbols(game.cells(series))
        odd = [each for each in symbols if each != MISSED and each not in alphabet]
        shown = [alphabet.index(each) if each in alphabet else None for each in symbols]
    if odd:
        return [], [f"cannot read {listed(list(map(repr, dict.fromkeys(odd))))} in {series.title}"]
    if all(each is None for each in shown):
        return [], []
    if any(each is not None for each in moves[len(shown) :] + shown[len(moves) :]):
        return [], [f"{series.title} has {len(shown):,} rounds for {len(moves):,} presses"]
    return shown, []


def _raise_slips(name: str, slips: list[str]) -> None:
    remedy = "add --missed SYMBOL for one that marks a missed press, or --moves A,B for other symbols"
    if len(slips) == 1:
        raise UserError(f"{slips[0]}; mend it, or {remedy}.")
    if slips:
        more = [f"and {len(slips) - _LISTED_SLIPS:,} more"] * (len(slips) > _LISTED_SLIPS)
        head = f"{name} has slips on {len(slips):,} lines; mend them, or {remedy}."
        raise UserError("\n  ".join([head, *slips[:_LISTED_SLIPS], *more]))


def _odd_lengths(people: list[Person]) -> list[str]:
    """A list that is far shorter or longer than the rest may have been cut off, or typed twice."""
    lengths: dict[str, list[int]] = {}
    for person in people:
        lengths.setdefault(person.condition, []).append(len(person.moves))
    usual = {condition: median(each) for condition, each in lengths.items() if len(each) > 2}
    odd = [
        f"{' under '.join(filter(None, [each.label, each.condition]))} has {len(each.moves):,} (usually {length:,.0f})"
        for each in people
        if (length := usual.get(each.condition)) and not 2 / 3 <= len(each.moves) / length <= 3 / 2
    ]
    return [f"Far shorter or longer than the rest: {listed(odd)}."] * bool(odd)


def _described(layout: Layout, symbols: str) -> str:
    """How the table was read, in a few sentences."""
    table, shown = layout.table, layout.outcome or layout.opponent
    roles = {"names": layout.person, "conditions": layout.condition, "games": layout.games, "order": layout.order}
    parts = [f"presses from {listed([each.title for each in layout.presses])} ({symbols})"]
    parts += [f"{role} from {listed([each.title for each in columns])}" for role, columns in roles.items() if columns]
    if layout.outcome:
        parts.append(f"the person's wins from {layout.outcome.title}")
    elif layout.opponent:
        matching = not layout.presses[0].coding.rules.has_draws
        parts.append(f"the opponent's moves from {layout.opponent.title}" + ", which won where they match" * matching)
    read = [*roles.values(), *(each.columns for each in [*layout.presses, shown] if each)]
    used = {column for columns in read for column in columns}
    unused = [column.title for column in table.columns if any(column.cells) and column not in used]
    text = f"Line {table.header_line} is the header. " if table.header_line else ""
    return f"{text}Each {layout.shape}: {'; '.join(parts)}." + f" Not used: {listed(unused)}." * bool(unused)
