"""Chooses the columns that have the presses, by the options or the headings. Cells only confirm."""

import re
from collections import Counter
from itertools import combinations, permutations

from mindreader.tables.columns import Column, joined, with_series_joined
from mindreader.tables.headings import role_of, stem_of
from mindreader.tables.options import TableOptions
from mindreader.tables.symbols import SHORTEST, THROWS, words_of
from mindreader.tables.table import SHAPES, DoubtError, Offer, Table
from mindreader.text import listed, printable

_TWO_PARTS = re.compile(r"(.{1,80}?)(?:[\W_]{1,3}|(?=\d))([^\W_]{1,40})\)?")
_RESULT = re.compile("(IN)?CORRECT|WRONG|W|WIN|WON|LOSE|LOSS|LOST")
_MOST_FIELDS, _FEWEST_ROUNDS = 5, 10  # with more columns or fewer rows, three people might agree so by chance
_SHORTEST_GAME = 20  # two lists this long, alone on a line, are a person's and their opponent's


def choose_presses(table: Table, options: TableOptions, given: list[Column]) -> tuple[list[Column], bool]:
    """A column for each condition; or, if the answer's second part is true, for each person."""
    singles = [each for each in table.columns if any(each.cells) and not each.is_numbering]
    singles = [each for each in singles if each.role != "toss" or each.found]  # its count may end in a row of totals
    if options.one_each:
        people = [part for each in given for part in each.parts or [each]] or [each for each in singles if each.found]
        return people or singles or table.columns, True
    if given:
        return given, False
    could_be_people = (
        table.header_line and len(singles) > 1 and all(each.found and each.length == 1 for each in singles)
    )
    roles, stems = {each.role for each in singles}, {stem_of(each.heading) for each in singles}
    if could_be_people and roles <= {"person", "player"} and len(stems) == 1:
        return singles, True  # as in "Pupil 1,Pupil 2"
    if could_be_people and roles == {None}:
        whose = people_in(singles)
        are_apart = len({(name.casefold().partition(" ")[0], condition) for name, condition in whose}) == len(singles)
        if _are_one_game(table, singles):
            raise _no_heading(_offers(table, singles[:1]))
        if are_apart and len(singles) > 2 and table.columns[0].role == "toss":
            return singles, True  # as in "toss,Ann,Bo,Cy"
        offer: Offer = f"{_titles(singles)} are people's own presses", {"one_each": True}
        raise _no_heading([offer] * are_apart)
    known = _by_heading(table) if table.header_line else [_rest_of_line(table, options)]
    if not known:
        raise _no_heading(_offers(table, with_series_joined(table.having(None, "question"))))
    length = known[0].length
    is_short = length < SHORTEST or (length < 2 * SHORTEST and len(table.lines) > 3 * length)
    if is_short and known[0].found and (length > 1 or known[0].parts or not table.header_line):
        as_columns: list[Offer] = [("each column is a person", {"one_each": True})]
        offers = _offers(table, known) if table.having("person") else as_columns
        # An empty line, or one with no presses, may come between games.
        is_plain = not table.header_line and length == len(known[0].parts or known)
        is_plain &= table.lines[-1] - table.lines[0] < sum(map(bool, map(known[0].coding.pressed, known[0].cells)))
        raise DoubtError(f"has only {length} of a person's presses on a line", SHAPES, offers * is_plain)
    return known, False


def _are_one_game(table: Table, columns: list[Column]) -> bool:
    """Whether it takes just two of three columns to give the third, as with a move, a reply and who won."""
    trios = combinations(columns, 3) if len(columns) <= _MOST_FIELDS and len(table.lines) >= _FEWEST_ROUNDS else ()
    return any(
        all(table.repeats(two[:1]) > table.repeats(two) == table.repeats(trio) for two in permutations(trio, 2))
        for trio in trios
    )


def people_in(columns: list[Column]) -> list[tuple[str, str]]:
    """The name and the condition of each column that is a person's. "Ann coin" has both, if "Bo coin" is there too."""
    parts = [(found[1], found[2]) if (found := _TWO_PARTS.fullmatch(each.heading)) else ("", "") for each in columns]
    parts = [(last, first) if role_of(first) == "list" else (first, last) for first, last in parts]
    names, conditions = (Counter(map(str.casefold, each)) for each in zip(*parts, strict=True))
    if "" not in names and len(names) < len(columns) and min(conditions.values()) > 1:
        return parts
    return [(each.heading, "") for each in columns]


def _by_heading(table: Table) -> list[Column]:
    series = with_series_joined(table.columns)
    free = [each for each in series if each.role in (None, "presses", "list", "question", "player", "toss", "trial")]
    sure = [each for each in free if each.role in ("presses", "list", "toss") and each.found and not each.is_numbering]
    known = (
        [each for each in free if each in sure or (each.role and (each.is_list or each.is_lettered))]
        or [each for each in series if each.role == "outcome" and each.is_lettered]  # a coin's "result"
        or [each for each in free if each.role == "presses"][:1]  # whose cells are then refused
    )
    if lists := [each for each in known if each.is_list]:
        others = [each for each in free if each not in lists and each.is_list and 2 * each.length >= lists[0].length]
        if others := [each for each in others if each.is_lettered or not each.parts]:  # not other fields of each round
            raise _no_heading(_offers(table, sorted(lists + others, key=lambda each: each.number)))
        known = [each for each in known if each in lists or (each.role == "presses" and each.wavers)]
    elif known and known[0].role == "question":
        known += [each for each in free if each.role is None and each.is_lettered and each.wavers]
    known = [each for each in known if each.is_list or len(each.symbols) > 1] or known  # the rest only end a screen
    if len({each.heading for each in known}) < len(known) and not lists:
        raise DoubtError(f"has presses in {_titles(known)}", "give each column its own heading, as in Ann coin,Bo coin")
    if len(known) > 1 and known != lists and any(each.role != "list" for each in known):
        offers = [offer for each in known for offer in _offers(table, [each])]
        raise DoubtError(f"could have its presses in {_titles(known, 'or')}", "add --presses COLUMN", offers)
    return known


def _rest_of_line(table: Table, options: TableOptions) -> Column:
    """With no header each line is a person: perhaps a name, and then nothing but presses."""
    first, *rest = table.columns
    coding = joined(rest or [first]).coding
    read = sum(map(coding.reads, first.cells))
    if rest and first.role is None and read < len(first.cells) / (1 if first.is_numbering else 2):
        first.role = "person"
        if all(len(words := words_of(name)) > 1 and coding.reads(words[-1]) for name in first.values):
            raise DoubtError("has a press in the same cell as each name", "put a colon after each name")
    own, *others = line = table.having(None) or table.columns
    if len(others) == 1 and own.found and own.length == others[0].length >= SHORTEST:
        if own.length < _SHORTEST_GAME or first.role or options.opponent:
            raise DoubtError("has two lists on each line", "add a header, such as Name,Instinct,Coin or moves,opponent")
        others[0].role = "opponent"
        return own
    if len(line := with_series_joined(line)) > 1:
        raise _no_heading(_offers(table, line))
    return line[0]


def _no_heading(offers: list[Offer]) -> DoubtError:
    remedy = "add --presses COLUMN for each list of them, or --columns if each column is a person"
    return DoubtError("has no heading that says where all its presses are", remedy, offers)


def _offers(table: Table, columns: list[Column]) -> list[Offer]:
    """All the lists among these columns together, or else each that could have a press a row."""
    lists, singles = [each for each in columns if each.is_list], [each for each in columns if each.wavers]
    lists = [each for each in lists if each.is_lettered] or lists  # beside H and T, another list is of wins or the like
    choices = [lists] if lists else [[each] for each in [each for each in singles if each.is_lettered] or singles]
    return [
        (f"the presses are in {_titles(own)}", {"presses": [table.option_for([each]) for each in own]})
        for own in choices
    ]


def _titles(columns: list[Column], joiner: str = "and") -> str:
    return listed([each.title for each in columns], 5, joiner)


def check_symbols(options: TableOptions, presses: Column) -> None:
    """Which of two symbols is left hardly matters, but three may be two and a missed press, or in any order."""
    alphabet = presses.coding.alphabets[0]
    if not options.moves and any(map(_RESULT.fullmatch, alphabet)):
        remedy = "add --presses COLUMN for what people chose, or --moves A,B if these are their choices"
        raise DoubtError(f"seems to have results in {presses.title}, {printable(listed(alphabet))}", remedy)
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
