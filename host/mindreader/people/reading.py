"""Reads the people out of a table whose layout is known, and gathers every slip on the way."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, repeat
from pathlib import Path
from statistics import median

from mindreader.errors import UserError
from mindreader.people.layout import Layout
from mindreader.people.people import Person, Presses, part_namesakes
from mindreader.people.presses import people_in
from mindreader.tables.columns import Column
from mindreader.tables.options import WHOLE_FILE, TableOptions
from mindreader.tables.rows import MAX_PRESSES, Number, too_large
from mindreader.tables.symbols import JOINT, MISSED, SHORTENED, Alphabet, results_in
from mindreader.tables.table import SHAPES, DoubtError, Table
from mindreader.text import counted, listed, printable
from mindreader_core.rules import DRAW

_LISTED_SLIPS = 500
_SIDES = {"L": "left", "R": "right"}
_TAKEN_FOR_A_NUMBER = "a spreadsheet took the presses for a number and lost some, as it does unless the cell is text"


@dataclass
class _Game:
    """Where one person's presses in one game or condition are."""

    column: Column
    name: str
    place: str
    condition: str = ""
    rows: list[int] = field(default_factory=list)

    @property
    def who(self) -> str:
        return " under ".join(filter(None, [self.name or self.place, self.condition]))

    def text(self, column: Column) -> str:
        return JOINT.join(column.cells[row] for row in self.rows)


def read_table(path: Path, layout: Layout, options: TableOptions) -> Presses:
    name, table, rules = printable(str(path)), layout.table, layout.presses[0].coding.rules
    if any(each.coding.rules is not rules for each in layout.presses):
        raise DoubtError("has presses of more than one game", "add --presses COLUMN for those of one")
    for column in layout.presses if not options.moves else ():
        _check_zeros(name, column)
    games = _games(layout, path.stem if options.person == WHOLE_FILE else "")
    people, absent, slips, alphabets, missed, total = [], [], [], {}, 0, 0
    for game in games:
        symbols = game.column.coding.symbols(game.text(game.column))
        if (total := total + len(symbols) - symbols.count(MISSED)) > MAX_PRESSES:
            raise too_large(name, f"{MAX_PRESSES:,} presses")
        if not any(symbols):
            absent.append(game.who)
            continue
        alphabet = game.column.coding.alphabet(symbols)
        alphabets[alphabet] = listed(
            [f"{own} is {_SIDES.get(move, move)}" for own, move in zip(alphabet, rules.moves, strict=True)]
        )
        moves = [alphabet.index(each) if each in alphabet else None for each in symbols]
        shown, faults = _shown(game, table, moves, alphabet)
        for row, fault in _slips(game, layout, alphabet) or [(game.rows[0], each) for each in faults]:
            slips.append(f"{name} line {table.lines[row]}{f' ({game.who})' * bool(game.name)}: {fault}")
        kept = [at for at, move in enumerate(moves) if move is not None and (not shown or shown[at] is not None)]
        missed += kept[-1] + 1 - len(kept) if kept else 0  # after the last press, a row is only shorter
        own, opponent = (tuple(each[at] or 0 for at in kept) if each else () for each in (moves, shown))
        people += [Person(own, opponent, game.name, game.condition, game.place)] if kept else []
    _raise_slips(name, slips)
    if not people or total < 2 * len(people):
        raise DoubtError("has no presses, or only one press for each person", SHAPES)
    table.notes += [f"Passed over {counted(missed, 'missed press', 'missed presses')}."] * bool(missed)
    table.notes += [f"Left out for having no presses: {listed(absent)}."] * bool(absent)
    table.notes += _odd_lengths(people)
    if layout.shape == "row is a person" and not (options.person or table.having("game", "block")):
        people = part_namesakes(people, table.notes)
    presses = f"{listed([each.title for each in layout.presses])} ({printable('; '.join(alphabets.values()))})"
    start = f"Line {table.header_line} is the header. " * bool(table.header_line) + f"Each {layout.shape}: presses from"
    said = table.described(f"{start} {presses}", "person", "condition", "game", "block", "trial", "outcome", "opponent")
    said += " The opponent won where their moves match." * bool(table.having("opponent") and not rules.has_draws)
    return Presses(printable(path.name), people, table.notes, said, rules.name)


def _games(layout: Layout, file_name: str) -> list[_Game]:
    table, rows = layout.table, list(range(len(layout.table.lines)))
    names = {each: printable(each.heading or each.above) or each.title for each in layout.presses}
    if layout.shape == "column is a person":
        whose = zip(layout.presses, people_in(layout.presses), strict=True)
        return [_Game(each, printable(name), names[each], printable(under), rows) for each, (name, under) in whose]

    found: dict[tuple[object, ...], _Game] = {}
    places: dict[tuple[str, ...], str] = {(): "all"}
    keys = map(table.keys, (table.having("person"), table.having("condition"), table.having("game")))
    for row, person, condition, game in zip(rows, *keys, strict=True):
        name = " ".join(" ".join(person).split()) or file_name
        place = places.setdefault(game, f"game {len(places)}")
        place = f"line {table.lines[row]}" if layout.shape == "row is a person" else place
        for column, heading in names.items():
            both = " / ".join(filter(None, [*condition, heading * (len(names) > 1)]))
            if (key := (name.casefold(), both.casefold(), place, column)) not in found:
                found[key] = _Game(column, printable(name), place, printable(both))
            found[key].rows.append(row)
    for trial in table.having("trial"):
        blocks = table.having("block") if table.repeats(table.having("person", "condition", "game", "trial")) else []
        for column in [trial, *reversed(blocks)]:  # blocks that are not numbered keep the order in which they come
            numbered = column is trial or all(map(str.isdecimal, column.cells))
            for each in found.values():
                cells = dict.fromkeys(column.cells[row] for row in each.rows)
                ranks = {cell: float(cell.replace(",", ".")) if numbered else at for at, cell in enumerate(cells)}
                each.rows.sort(key={row: ranks[column.cells[row]] for row in each.rows}.__getitem__)
    return list(found.values())


def _check_zeros(name: str, column: Column) -> None:
    """A spreadsheet takes 0110 for the number 110, and keeps only 15 digits of a longer one."""
    digits = [cell for cell in column.cells if cell.isdecimal() and len(cell) > 1 and "0" in column.symbols]
    longest, has_zeros = max(map(len, digits), default=0), any(cell.startswith("0") for cell in digits)
    is_rounded = len(digits) > 1 and all(re.fullmatch(r"1\d{14}0{5,}", cell) for cell in digits)
    if is_rounded or any(len(cell) < longest and (isinstance(cell, Number) or not has_zeros) for cell in digits):
        raise UserError(
            f"{name} seems to have lost digits from {column.title}, as when a spreadsheet takes 0110 for a number: "
            "type the presses again as letters, or add --moves with their digits, as in 0,1, if they are whole."
        )


def _slips(game: _Game, layout: Layout, alphabet: Alphabet) -> list[tuple[int, str]]:
    """Each row that cannot be read, and why."""
    press, slips, text = 0, [], game.text(game.column)
    symbols = game.column.coding.symbols(text)
    is_whole = layout.shape != "row is a press" or len(symbols) == len(game.rows)
    if is_whole and set(symbols) <= {MISSED, *alphabet} and not SHORTENED.search(text):
        return []
    for row in game.rows:
        cells, odd = game.column.cells[row].split(JOINT), []
        for cell in cells:
            symbols = game.column.coding.symbols(cell)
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
    game: _Game, table: Table, moves: list[int | None], alphabet: Alphabet
) -> tuple[list[int | None], list[str]]:
    """The opponent's move in each round, or nothing if this person had no opponent; and any fault in them."""
    coding, each_move = game.column.coding, range(len(alphabet))
    for column in (each for each in table.columns if each.role in ("opponent", "outcome")):
        said: Sequence[object] = coding.symbols(game.text(column))
        known: dict[object, int] = {(own, alphabet[other]): other for own in each_move for other in each_move}
        if column.role == "outcome":
            said = results_in([game.text(column)], coding.rules)
            winners = ((own, other, coding.rules.winner(other, own)) for own in each_move for other in each_move)
            known = {(own, DRAW if winner is None else winner): other for own, other, winner in winners}
        shown = [known.get((own or 0, each)) for own, each in zip(chain(moves, repeat(0)), said, strict=False)]
        if odd := dict.fromkeys(repr(each) for each in said if each != MISSED and (0, each) not in known):
            return [], [f"cannot read {listed(list(odd))} in {column.title}"]
        if any(each is not None for each in shown):
            if any(each is not None for each in moves[len(shown) :] + shown[len(moves) :]):
                return [], [f"{column.title} has {len(shown):,} rounds for {len(moves):,} presses"]
            return shown, []
    return [], []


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
