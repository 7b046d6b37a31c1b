"""Gives each column its role, from the options or the headings, and refuses a table that they leave in doubt."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from mindreader.people.presses import check_symbols, choose_presses
from mindreader.people.unused import check_unused
from mindreader.tables.columns import Column, joined, with_series_joined
from mindreader.tables.headings import Role
from mindreader.tables.options import TableOptions
from mindreader.tables.symbols import MISSED, MOSTLY, results_in
from mindreader.tables.table import DoubtError, Table
from mindreader.text import listed
from mindreader_core.rules import DRAW, MACHINE, PLAYER

_COUNT = re.compile(r"[0-9]{1,9}([.,]0+)?")
_NOBODY = re.compile("blind(ed)?|anon(ymous)?|na", re.IGNORECASE)
_SEAT = re.compile(r"(p|player)?[ _]?[012ab]", re.IGNORECASE)


@dataclass
class Layout:
    """Its table has only the rows that are read, and a column there has a role only if it is read for it."""

    table: Table
    shape: Literal["row is a person", "row is a press", "column is a person"]
    presses: list[Column]  # several are conditions, unless each column is a person


def find_layout(whole: Table, options: TableOptions, guessed_person: bool = False) -> Layout:
    """With `guessed_person`, `options.person` is only a suggestion, which the trials must bear out."""
    table = replace(whole, columns=[replace(each, options=options) for each in whole.columns], notes=[*whole.notes])
    for column in table.having("game"):  # which may be the name of a game, and not its number
        if column.heading.casefold() == "game" and not any(map(str.isdigit, "".join(column.values))):
            column.role = "kind"
    table.apply(options)
    presses = [joined(table.find(wanted)) for wanted in options.presses]
    presses, in_columns = choose_presses(table, options, presses)
    parts = {part for each in presses for part in each.parts or [each]}
    table.columns = [*presses, *(each for each in table.columns if each not in parts)]
    table.choose("presses", presses)
    is_long = all(not each.parts and each.length <= 1 for each in presses)
    is_long |= not presses[0].found and max(presses[0].tally.values(), default=0) > 2  # several games' words, perhaps
    if is_long and not in_columns:
        _keep_presses(table, presses)
    if not in_columns:
        _choose_person(table, options, is_long)
        _choose_order(table, options, is_long)
        check_unused(table, options, presses[0], is_long)
        _check_trials(table, options, guessed_person)
    for each in presses:
        check_symbols(options, each)
    _choose_feedback(table, options, presses, is_long)
    return Layout(
        table, "column is a person" if in_columns else "row is a press" if is_long else "row is a person", presses
    )


def _keep_presses(table: Table, presses: list[Column]) -> None:
    for column in table.having("person"):
        name = ""
        column.cells = [name := cell or name for cell in column.cells]  # as a merged cell shows it
    pressed = {cell for each in presses for cell in each.tally if each.coding.pressed(cell)}
    table.keep([not pressed.isdisjoint(cells) for cells in table.keys(presses)], "for having no press")


def _choose_person(table: Table, options: TableOptions, is_long: bool) -> None:
    if options.person:
        return
    if not is_long:  # whichever names the rows, the presses are the same
        table.choose("person", table.names())
        return
    for column in table.having("player"):
        if column.wavers and set(column.values) <= set(table.having("presses")[0].values):
            column.role = None  # another player's moves
    headed = table.having("person", "player")
    names = [each for each in headed if re.search("name|initials", each.heading, re.IGNORECASE)]
    headed = [each for each in headed if not each.is_numbering and not all(map(_NOBODY.fullmatch, each.values))]
    if headed and headed != names:
        people = len(set(table.keys(headed)))
        finest = max(headed, key=lambda each: len(each.values) * (3 * len(each.values) < len(table.lines)))
        # Players 1 and 2 of many pairs are many people.
        pairs = [
            each
            for each in table.having("game", None)
            if 1 < table.changes(each, []) < len(each.values) < len(table.lines) / 4
        ]
        pairs = pairs[:1] if people == 2 and all(map(_SEAT.fullmatch, finest.values)) else []
        if pairs or any(len(each.values) != people for each in headed):
            wanted, titles = table.option_for([*pairs, finest]), listed([each.title for each in headed], 10, "or")
            offer = f"{wanted} says who pressed", {"person": wanted}
            raise DoubtError(f"may not tell people apart by {titles}", "add --person COLUMN", [offer])
        headed = (names or headed)[:1]
    if headed and not any(each.cells[0] for each in headed):
        raise DoubtError(f"line {table.lines[0]} has no name in {headed[0].title}", "fill it in")
    table.choose("person", headed)


def _choose_order(table: Table, options: TableOptions, is_long: bool) -> None:
    """The columns that part a person's games and, where a row is a press, put each game's rows in order."""
    games, condition = table.having("person", "game"), table.having("condition")[:1]
    counters = [each for each in table.having("trial", "toss") if all(map(_COUNT.fullmatch, set(each.cells)))]
    trial = sorted(counters, key=lambda each: table.repeats([*games, each]))[:is_long]
    if is_long and condition and not options.condition:
        # One that changes at every trial must not cut games up, unless it tells apart trials of one number.
        lasts = 5 * table.changes(condition[0], games) < len(table.lines)
        condition *= lasts or (
            bool(trial) and table.repeats([*games, *trial, *condition]) < table.repeats([*games, *trial])
        )
    table.choose("condition", condition)
    table.choose("trial", trial)


def _check_trials(table: Table, options: TableOptions, guessed_person: bool) -> None:
    """A trial may come twice in a game only if it is plain whose it is, and that the count started again."""
    keys = table.keys(table.having("person", "game", "condition", "block", "trial"))
    for trial in table.having("trial") if len(set(keys)) < len(keys) else ():
        if not (table.having("person") or options.person):
            remedy = "add a column of names, or --person file if the presses are all one person's"
            raise DoubtError(f"has the same {trial.title} more than once, so it may hold several people", remedy)
        if not options.condition and 3 * sum(one == other for one, other in pairwise(keys)) > len(keys):
            remedy = "add --where COLUMN=VALUE for the rows to read, or --condition none if all are presses, in order"
            raise DoubtError(f"has the same {trial.title} in a person's next row", remedy)
        if guessed_person:
            raise DoubtError(f"may have several people's {trial.title} under one name", "add a column of names")
        table.notes.append(f"A person has the same {trial.title} twice, so the rows were taken as they come.")
        trial.role = "other"


def _choose_feedback(table: Table, options: TableOptions, presses: list[Column], is_long: bool) -> None:
    """What people were shown. In a game with no draws a match may have been either side's win, so outcomes lead."""
    own, rules = presses[0], presses[0].coding.rules
    opponents, outcomes = table.having("opponent"), table.having("outcome")
    if options.outcome and outcomes:
        opponents, outcomes = [], [joined(outcomes)]
        if rules.has_draws and not {MACHINE, DRAW} <= set(results_in(outcomes[0].tally, rules)):
            remedy = "write win, draw and loss there, or 1, 0 and -1, or give --opponent COLUMN instead"
            raise DoubtError(f"does not show which rounds were drawn in {outcomes[0].title}", remedy)
    elif options.opponent and opponents:
        opponents, outcomes = [joined(opponents)], []
    elif options.opponent or options.outcome or len(presses) > 1:
        opponents, outcomes = [], []
    else:
        opponents = [each for each in with_series_joined(opponents) if 2 * each.length > own.length]
        opponents = [each for each in opponents if own.coding.share(own.coding.count(each.tally)) >= MOSTLY]
        outcomes = [each for each in with_series_joined(outcomes) if _are_outcomes(table, each, own, is_long)]
        outcomes = list({tuple(results_in(each.cells, rules)): each for each in reversed(outcomes)}.values())
        if opponents and outcomes and rules.has_draws:
            _check_order(own, opponents[0], outcomes.pop())
    role: Role = "opponent" if opponents and (rules.has_draws or not outcomes) else "outcome"
    found = opponents if role == "opponent" else outcomes
    if len(found) > 1:
        likeliest = [each for each in found if not re.search("payoff|reward", each.title, re.IGNORECASE)] or found
        offers = [(f"{each.title} has the {role}", {str(role): table.option_for([each])}) for each in likeliest]
        titles = listed([each.title for each in found], 10, "or")
        raise DoubtError(f"could have each round's {role} in {titles}", f"add --{role} COLUMN", offers)
    table.choose("outcome" if role == "opponent" else "opponent", [])
    table.choose(role, found)


def _are_outcomes(table: Table, column: Column, presses: Column, is_long: bool) -> bool:
    """Whether it has every result of a round, and a person's change. A total or a session's payoff does not."""
    rules = presses.coding.rules
    has_all = set(results_in(list(column.tally)[:200], rules)) >= {PLAYER, MACHINE, *[DRAW] * rules.has_draws}
    if is_long:
        return has_all and table.changes(column, table.having("person", "game")) > 0
    return has_all and 2 * len(results_in([max(column.cells, key=len)], rules)) > presses.length


def _check_order(presses: Column, opponent: Column, outcome: Column) -> None:
    """Not everyone numbers the moves in the game's own order, and the outcomes can show it."""
    coding, agreed = presses.coding, 0
    alphabet, rules = coding.alphabets[0], coding.rules
    for cells in zip(presses.cells[:200], opponent.cells, outcome.cells, strict=False):
        for own, other, result in zip(*map(coding.symbols, cells[:2]), results_in(cells[2:], rules), strict=False):
            if own != other and {own, other} <= set(alphabet) and result != MISSED and own.isdigit():
                agreed += 1 if rules.winner(alphabet.index(other), alphabet.index(own)) == result else -1
    if agreed < 0:
        remedy = f"add --moves A,B,C with the symbols for {listed(rules.moves)}, in that order"
        raise DoubtError(f"has outcomes in {outcome.title} that do not fit {', '.join(alphabet)}", remedy)
