"""Refuses a table in which a column that is not read could well be the person, or a kind of row."""

import re
from collections import Counter
from itertools import groupby

from mindreader.tables.columns import Column
from mindreader.tables.headings import role_of
from mindreader.tables.options import NO_COLUMN, TableOptions
from mindreader.tables.symbols import MOMENT, USUAL
from mindreader.tables.table import DoubtError, Offer, Table
from mindreader.text import listed

_NOT_PLAY = re.compile(r"prac|training|warm.?up|tutorial|\b(demo|catch)\b|preview|instruct|consent|welcome", re.I)
_OUR_GAMES = re.compile(r"pennies|rock.?paper|\b(mp|rps)\b", re.I)
_NUMBER = re.compile(r"[-+.,0-9eE]*|NA|NaN")
_COUNT = re.compile(r"\D*\d\d?")  # as of a person's own sessions, unlike a date or a code
_MOST_KINDS = 30
_INITIALS = 3  # letters. Among initials, MP is somebody
_TELLING = 8  # rows with one and the same press, which are then no choices


def check_unused(table: Table, options: TableOptions, presses: Column, is_long: bool) -> None:
    nameless, rows, has_trials = not (table.having("person") or options.person), len(table.lines), table.having("trial")
    games = table.having("person", "game", "condition") + ([] if nameless else table.having("block"))
    trials = games + table.having("block", "trial")
    times = max(Counter(table.keys(trials)).values(), default=1) if has_trials else 1
    doubts: dict[Column, tuple[int, int]] = {}  # with how likely each is to be what tells games apart
    parts = [each for each in table.having("block", "game") if not each.is_filtered]
    mixed = [each for each in parts if _values_of_play(each, None) != list(dict.fromkeys(each.cells))]
    sittings = [each for each in table.having("game") if not all(map(_COUNT.fullmatch, each.values))]
    for column in sittings if is_long and not (options.person or options.condition) else ():
        _check_numbering(table, column)
    for column in [*table.having("flag", "kind"), *mixed, *table.having("stimulus", None)]:
        values, cells, is_kind = Counter(column.cells), column.cells, column.role in ("flag", "kind")
        is_few = len(values) <= rows / (3 if is_long else 1) and not MOMENT.search(max(cells[:20]))
        is_one_round = not is_long and any(map(str.isdigit, column.heading))  # as is "duel.3.player.screen"
        is_moves = is_long and not is_kind and column.is_lettered and column.wavers and USUAL.reads(cells[0])
        if is_one_round or is_moves or len(values) < 2 or not (is_few or is_kind):
            continue
        is_text, changes = not all(map(_NUMBER.fullmatch, values)), is_long and table.changes(column, games)
        play = _values_of_play(column, presses if is_long and (is_kind or (changes and is_text)) else None)
        if 0 < len(play) < len(values) and (is_kind or len(values) <= _MOST_KINDS):
            where = [*options.where, *(f"{table.option_for([column])}={each}" for each in play)]
            premise = f"the presses are the rows with {listed([repr(each[:40]) for each in play], 4, 'or')}"
            remedy = "add --where COLUMN=VALUE for the rows that are presses"
            raise DoubtError(f"has several kinds of row in {column.title}", remedy, [(premise, {"where": where})])

        turn, is_free = len(values), column.role is None and (nameless or not options.condition)
        takes_turns, counts = cells[: 4 * turn] == cells[turn : 5 * turn], set(map(str, range(1, turn))) <= set(values)
        if is_free and changes and not options.person:
            _check_numbering(table, column)
        if turn <= 2 * times > 2 and not table.repeats([*trials, column]):
            doubts[column] = 3, -turn  # it tells apart trials of one number
        elif is_free and (nameless or is_text) and 0 < 5 * changes < rows:
            doubts[column] = 2, 1 if counts else turn  # it comes in stretches; but 1, 2, 3 may be rounds
        elif is_free and nameless and changes and takes_turns and not (is_text or counts or has_trials):
            doubts[column] = 2, turn
        elif is_free and nameless and not is_long and 1 < min(values.values()) == max(values.values()) <= turn:
            doubts[column] = 2, turn  # as do people with two lists each
        elif is_free and nameless and times >= turn * max(Counter(table.keys([*trials, column])).values()):
            doubts[column] = 1, turn  # it shares them out evenly, as groups do
        elif is_kind:
            doubts[column] = 2 if 5 * changes < rows else 1, turn
        elif is_free and changes and ((is_text and takes_turns) or (nameless and not has_trials)):
            doubts[column] = int(is_text), turn
    if doubts and (nameless or options.condition != NO_COLUMN):
        column = max(doubts, key=doubts.__getitem__)
        raise _doubt(table, options, column, doubts[column][0], nameless and column.role is None)


def _check_numbering(table: Table, column: Column) -> None:
    """Refuses one that comes in stretches which each have a person 1 among others, as classes or laboratories may."""
    people, stretches = table.having("person"), sum(1 for _ in groupby(column.cells))
    met = set(table.keys([column, *people]))
    if len(met) > stretches > 1 and sum(key[1:] == ("1",) for key in met) == stretches:
        both, own = table.option_for([column, *people]), table.option_for([column])
        remedy = f"add --person {both} if those are other people, or --condition {own} if the same came again"
        raise DoubtError(f"numbers its people again for each {column.title}", remedy)


def _doubt(table: Table, options: TableOptions, column: Column, likelihood: int, is_person: bool) -> DoubtError:
    name = table.option_for([column])
    if is_person:
        offers: list[Offer] = [(f"{column.title} says who pressed", {"person": name})] * (likelihood > 0)
        remedy = "add --person COLUMN, or --person none if no column says who pressed"
        return DoubtError(f"may tell people apart by {column.title}", remedy, offers)
    offers = [(f"every row is a press, whatever its {column.title}", {"where": [*options.where, f"{name}=*"]})]
    if likelihood > 1 and not options.condition:
        offers = [(f"{column.title} has conditions, to be set side by side", {"condition": name})]
    if likelihood > 2 and len(own := [each for each in column.values if role_of(each) != "opponent"]) == 1:
        offers = [(f"the presses are the rows with {own[0][:40]!r}", {"where": [*options.where, f"{name}={own[0]}"]})]
    if likelihood > 2 and options.person and set(column.cells[:2]) == set(column.cells) == {"1", "2"}:
        offers = [(f"{column.title} is each player's seat", {"person": f"{options.person}+{name}"})]
    remedy = "add --where COLUMN=VALUE for the rows to read (* is any value), or --condition COLUMN to keep them apart"
    return DoubtError(f"may have several kinds of row in {column.title}", remedy, offers)


def _values_of_play(column: Column, presses: Column | None) -> list[str]:
    """Those that name no practice, other game or screen and, if each row has one of `presses`, go with choices."""
    values = list(dict.fromkeys(column.cells))
    if column.role == "flag":  # or a count of practice trials, which is empty in the others
        return [each for each in values if not each or (len(values) <= 3 and each.casefold() in ("0", "false", "no"))]
    play = [each for each in values if not _NOT_PLAY.search(each[:40])]
    if column.role == "kind":  # in any other column, this is a condition
        play = [each for each in play if "feedback" not in each.casefold()]
    if column.role == "kind" or presses or max(map(len, values)) > _INITIALS:
        play = [each for each in play if _OUR_GAMES.search(each[:40])] or play
    if presses is None or len(values) > _MOST_KINDS:
        return play
    cells = {each: Counter[str]() for each in values}
    for (value, cell), times in Counter(zip(column.cells, presses.cells, strict=True)).items():
        cells[value][cell] = times
    coding, fewest = presses.found or USUAL, 1 if column.role == "kind" else _TELLING
    play = [each for each in play if len(cells[each]) > 1 or cells[each].total() < fewest]
    readable = [each for each in play if 2 * sum(map(coding.reads, cells[each])) > len(cells[each])]
    return readable or play
