"""Chooses the columns that have the presses, by the options or the headings. Cells only confirm."""

from mindreader.people.people import TableOptions
from mindreader.people.series import Series, find_series
from mindreader.people.symbols import SHORTEST, THROWS, words_of
from mindreader.people.table import SHAPES, DoubtError, NoPressesError, Offer, Table
from mindreader.text import listed, printable

_SHORTEST_GAME = 20  # two lists this long, alone on a line, are a person's and their opponent's
_NO_HEADING = (
    "has no heading that says where all its presses are",
    "add --presses COLUMN for each list of them, or --columns if each column is a person",
)


def choose_presses(table: Table, options: TableOptions) -> tuple[list[Series], bool]:
    """One series for each condition; or, if the answer's second part is true, for each person."""
    given = [Series(table.find(wanted), options) for wanted in options.presses]
    singles = [each for each in Series(table.columns, options).apart() if not each.columns[0].is_numbering]
    if options.one_each:
        people = [part for each in given for part in each.apart()] or [each for each in singles if each.found]
        return people or singles, True
    if given or not table.header_line:
        return given or [_line_of_presses(table, options)], False

    series = find_series(table.columns, options)
    free = [each for each in series if each.role in (None, "presses", "list", "question", "player", "toss", "trial")]
    known = (
        [each for each in free if _is_headed_as_presses(each)]
        or [each for each in series if each.role == "outcome" and each.is_lettered]  # a coin's "result"
        or [each for each in free if each.role == "presses"][:1]  # whose cells are then refused
    )
    if not known:
        return _a_column_each(table, singles, free), True
    if lists := [each for each in known if each.is_list]:
        alike = [each for each in free if each in lists or _is_like(each, lists[0])]
        if alike != lists:
            raise _unknown(table, alike)
        known = [each for each in known if each in lists or (each.role == "presses" and each.wavers)]
    elif known[0].role == "question":
        known += [each for each in free if each.role is None and each.is_lettered and each.wavers]
    known = [each for each in known if each.is_list or len(each.symbols) > 1] or known  # the rest only end a screen
    if len(known) > 1 and known != lists and any(each.role != "list" for each in known):
        titles = listed([each.title for each in known], 10, "or")
        raise DoubtError(f"could have its presses in {titles}", "add --presses COLUMN", _each_alone(table, known))
    return known, False


def _is_headed_as_presses(series: Series) -> bool:
    if series.role in ("presses", "list", "toss"):
        return series.found is not None and not series.columns[0].is_numbering
    return series.role is not None and (series.is_list or series.is_lettered)


def _is_like(series: Series, known: Series) -> bool:
    """Whether it could be another list of presses. Other fields of each round are rarely written as presses are."""
    is_written_so = series.is_lettered or len(series.columns) == 1
    return series.is_list and 2 * series.length >= known.length and is_written_so


def _a_column_each(table: Table, singles: list[Series], free: list[Series]) -> list[Series]:
    """As in "Pupil 1,Pupil 2" and "toss,Ann,Bo,Cy". Any other table with no heading for its presses is refused."""
    roles = {each.role for each in singles}
    if len(singles) > 1 and all(each.found and each.length == 1 for each in singles):
        if roles <= {"person", "player"} or (roles == {None} and len(singles) > 2 and table.columns[0].role == "toss"):
            return singles
        if roles == {None}:
            offer = f"each of {listed([each.title for each in singles], 4)} is a person", {"one_each": True}
            raise DoubtError(*_NO_HEADING, [offer])
    raise _unknown(table, [each for each in free if each.is_list or each.wavers])


def _unknown(table: Table, likely: list[Series]) -> DoubtError:
    if lists := [each for each in likely if each.is_list]:
        premise = f"the presses are in {listed([each.title for each in lists])}"
        return DoubtError(*_NO_HEADING, [(premise, {"presses": [each.option(table) for each in lists]})])
    offers = _each_alone(table, [each for each in likely if each.is_lettered] or likely)
    return (DoubtError if likely else NoPressesError)(*_NO_HEADING, offers)


def _each_alone(table: Table, likely: list[Series]) -> list[Offer]:
    return [(f"the presses are in {each.title}", {"presses": [each.option(table)]}) for each in likely]


def _line_of_presses(table: Table, options: TableOptions) -> Series:
    """With no header each line is a person: perhaps a name, and then nothing but presses."""
    first, *rest = table.columns
    coding = Series(rest, options).coding
    read = sum(map(coding.reads, first.cells))
    if rest and first.role is None and read < len(first.cells) / (1 if first.is_numbering else 2):
        first.role = "person"
        if all(len(words := words_of(name)) > 1 and coding.reads(words[-1]) for name in first.values):
            raise DoubtError("has a press in the same cell as each name", "put a colon after each name")
    line = Series(table.having(None) or table.columns, options)
    own, *others = line.apart()
    if len(others) == 1 and line.found and own.length == others[0].length >= SHORTEST:
        if own.length < _SHORTEST_GAME or first.role or options.opponent:
            raise DoubtError("has two lists on each line", "add a header, such as Name,Instinct,Coin or moves,opponent")
        others[0].columns[0].role = "opponent"
        return own
    if len(parts := line.split_up()) > 1:
        raise _unknown(table, [each for each in parts if each.is_list or each.wavers])
    return line


def check_length(table: Table, presses: Series) -> None:
    """Refuses rows that are too short to be people, in a table that was not said to have a press in each."""
    length = presses.length
    if presses.found and (length < SHORTEST or (length < 2 * SHORTEST and len(table.lines) > 3 * length)):
        offers: list[Offer] = [("each column is a person", {"one_each": True})]
        if table.having("person"):
            offers = _each_alone(table, [presses] * (length == 1))
        is_plain = not table.header_line and length == len(presses.columns)
        raise DoubtError(f"has only {length} of a person's presses on a line", SHAPES, offers if is_plain else [])


def check_symbols(options: TableOptions, presses: Series) -> None:
    """Which of two symbols is left hardly matters, but three may be two and a missed press, or in any order."""
    alphabet = presses.coding.alphabets[0]
    is_digits = alphabet in (("0", "1", "2"), ("1", "2", "3"))
    asked = options.rules is presses.coding.rules
    if len(alphabet) < 3 or alphabet == THROWS or options.moves or (is_digits and asked):
        return
    rarest = min(alphabet, key=presses.symbols.__getitem__)
    offers: list[Offer] = []
    if rarest.startswith("-") or presses.symbols[rarest] < presses.symbols.total() / 6:
        offers = [(f"{rarest} marks a missed press", {"missed": [*options.missed, rarest]})]
    elif is_digits and not options.play:
        offers = [(f"{listed(alphabet)} are rock, paper and scissors", {"play": presses.coding.rules.name})]
    remedy = "--play rps if they are" if is_digits and not options.play else "--moves A,B,C with those for"
    raise DoubtError(
        f"has three symbols in {presses.title}, {printable(listed(alphabet))}",
        f"add {remedy} rock, paper and scissors in that order, or --missed SYMBOL if one marks a missed press",
        offers,
    )
