"""Reads a sheet as the game that it is of. Letters tell that, but three digits could be two and a missed press."""

from collections import Counter

from mindreader.errors import UserError
from mindreader.people.cells import TableFile, TooLargeError
from mindreader.people.people import Presses, TableOptions
from mindreader.people.reading import UnknownOrderError, read_table
from mindreader.people.roles import exported_plays, is_export
from mindreader.people.symbols import GLANCE, MOSTLY, usual_coding
from mindreader.people.table import PressTable, make_table
from mindreader_core.rules import PENNIES, RPS, RULES, Rules

_SAMPLED_ROWS = 300


def read_sheet(file: TableFile, sheet: str, options: TableOptions) -> list[Presses]:
    """One for each game in it. Only an export has two."""

    def table_as(rules: Rules) -> PressTable:
        usual = usual_coding(rules, tuple(options.moves), options.missed)
        return make_table(file.name, file.sheets(usual).get(sheet, []), usual)

    def read_as(rules: Rules) -> Presses:
        return read_table(table_as(rules), file.path, options)

    rules = options.rules or PENNIES
    if options.moves:
        return [read_as(rules)]
    top = _top(file, sheet, options)
    if top and is_export(top):
        plays = set(exported_plays(table_as(PENNIES)))
        return [read_as(each) for each in RULES.values() if each.name in plays] or [read_as(rules)]
    if top and _has_rps_letters(top, options):
        if options.rules is PENNIES:
            raise other_game(file.name, RPS)
        return [read_as(RPS)]
    try:
        return [read_as(rules)]
    except (TooLargeError, UnknownOrderError):
        raise
    except UserError as fault:
        try:
            read_as(RPS if rules is PENNIES else PENNIES)
        except UnknownOrderError:
            remedy = "add --moves with their symbols, in that order"
        except UserError:
            raise fault from None
        else:
            if rules is RPS:
                raise other_game(file.name, PENNIES) from None
            remedy = "add --play rps"
        raise UserError(f"{fault}\nIf its three symbols are rock, paper and scissors, {remedy}.") from None


def other_game(name: str, its: Rules) -> UserError:
    wanted, machine = (PENNIES, "rps-ensemble") if its is RPS else (RPS, "ensemble")
    return UserError(
        f"{name} has {its.title}, not {wanted.title}: choose a machine that plays it, as with --machine {machine}, "
        "and leave out any --play or --player of the other game."
    )


def _top(file: TableFile, sheet: str, options: TableOptions) -> PressTable | None:
    """The first rows, if they make a table."""
    lines = file.sheets(usual_coding(options.rules or PENNIES, missed=options.missed)).get(sheet, [])
    try:
        return make_table(file.name, lines[:_SAMPLED_ROWS], usual_coding(RPS, missed=options.missed))
    except UserError:
        return None


def _has_rps_letters(table: PressTable, options: TableOptions) -> bool:
    """Whether any columns are mostly rock, paper and scissors. R alone may be "right"."""
    try:
        chosen = [column for wanted in options.presses for column in table.find(wanted, "--presses")]
    except UserError:
        return False
    usual = table.usual
    thrown: Counter[str] = Counter()
    for column in chosen or table.columns:
        cells = [cell[:GLANCE] for cell in column.cells if usual.pressed([cell[:GLANCE]])]
        shares = {cell: usual.share([cell]) for cell in set(cells) if cell.casefold() != RPS.name}
        fits = {cell for cell, share in shares.items() if share == 1 or (share >= MOSTLY and usual.is_presses(cell))}
        if 2 * sum(cell in fits for cell in cells) > len(cells):
            thrown.update(usual.pressed(cell for cell in cells if cell in fits))
    return all(thrown[move] for move in "RPS") and 10 * (thrown["P"] + thrown["S"]) >= thrown.total() > 3
