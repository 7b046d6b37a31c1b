"""From the text of cells to presses and outcomes, whichever symbols stand for them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from mindreader.tables.options import TableOptions
from mindreader_core.rules import DRAW, MACHINE, PLAYER, RULES, Rules

Unit = Literal["letter", "word", "cell"]  # what stands for one press
Alphabet = tuple[str, ...]  # the symbol for each move, from move 0

PAIRS: tuple[Alphabet, ...] = (("0", "1"), ("L", "R"), ("H", "T"), ("F", "D"))  # each person may use any
THROWS = ("R", "P", "S")
MISSED = ""
JOINT = "\x1f"  # between the cells of columns that were joined
MOSTLY = 0.7  # text with this much of one alphabet is presses with slips in them
SHORTEST = 4  # presses that make a list
MOMENT = re.compile(r"(?<!\d)(\d\d?:\d\d(?!\d)|\d{1,4}([-/.])\d\d?\2\d{1,4}(?!\d))")  # a time or a date
SHORTENED = re.compile(r"[1-3]([.,][0-3]*\d)?E\+?(0[4-9]|[1-9]\d)", re.IGNORECASE)  # as a spreadsheet shows 101101...

_SPELLED = re.compile(r"(?:ARROW)?(L(?=EFT$)|R(?=IGHT$|OCK$)|H(?=EADS?$)|T(?=AILS?$)|P(?=APER$)|S(?=CISSORS?$)).*")
_MISSING = re.compile(r"<?NA>?|NAN|NONE|NULL|MISS(ED|ING)?|TIMEOUT|ABSENT|SKIP(PED)?|-?999?|--")
_MARKS = frozenset("-?._*")
_NOT_AVAILABLE = re.compile(r"#?\bN/A\b|\bNO[ _]RESPONSE\b|\bTIMED?[ _]OUT\b")
_SEPARATORS = re.compile(r"""[\s,;|/\[\]()'"]+|(?<=[^\W_])-(?=[^\W_])|(?<=[A-Z])\.|(?<=\w)\.$""")
_WHOLE_NUMBER = re.compile(r"\+?(-?\d+)(?:\.0*|,0+)?(?:E[+-]?0+)?")
_NUMBER = re.compile(r"-\d+|-?\d+\.\d+(E.*)?|-?\d\d?,\d\d+")
_RESULTS = {
    word: result
    for result, words in {
        PLAYER: "W WIN WINS WON + Y YES TRUE PLAYER PERSON HUMAN PARTICIPANT USER",
        MACHINE: "L LOSE LOSS LOST - MACHINE COMPUTER BOT OPPONENT CPU AI",
        DRAW: "D DRAW DRAWN DREW T TIE TIED = N NO FALSE",  # in a game with no draws, these are losses
    }.items()
    for word in words.split()
}


@lru_cache(4096)
def words_of(cell: str) -> tuple[str, ...]:
    """In capitals, without punctuation. "Heads" is H, "1.0" is 1 and "NA" is MISSED."""
    text = _NOT_AVAILABLE.sub("NA", cell.upper())
    if SHORTENED.fullmatch(text):
        return ("10" * 10,)  # so that its column is still taken for presses, and the cell is refused
    is_whole = len(text) == 1 or _WHOLE_NUMBER.fullmatch(text) or _NUMBER.fullmatch(text)
    return tuple(map(_plain, [text] if is_whole else filter(None, _SEPARATORS.split(text)))) or (MISSED,)


@lru_cache(4096)
def _plain(word: str) -> str:
    known = _WHOLE_NUMBER.fullmatch(word) or _SPELLED.fullmatch(word)
    word = known[1] if known else word
    return MISSED if _MISSING.fullmatch(word) else word


@lru_cache(4096)
def _symbols(cell: str, unit: Unit, missed: frozenset[str]) -> tuple[str, ...]:
    found: list[str] = []
    for word in [" ".join(words_of(cell))] if unit == "cell" else words_of(cell):
        is_whole = len(word) < 2 or unit != "letter" or word in missed or _NUMBER.fullmatch(word)
        found += [word] if is_whole else word
    return tuple(MISSED if symbol in missed else symbol for symbol in found)


@dataclass(frozen=True)
class Coding:
    """How some columns write their presses."""

    alphabets: tuple[Alphabet, ...] = PAIRS
    unit: Unit = "letter"
    missed: frozenset[str] = _MARKS

    @property
    def rules(self) -> Rules:
        return next(each for each in RULES.values() if len(each.moves) == len(self.alphabets[0]))

    def symbols(self, text: str) -> list[str]:
        """One for each press, with MISSED in the place of an empty cell or a missed press."""
        return [symbol for cell in text.split(JOINT) for symbol in _symbols(cell, self.unit, self.missed)]

    def pressed(self, text: str) -> list[str]:
        return list(filter(None, self.symbols(text)))

    def alphabet(self, symbols: Sequence[str]) -> Alphabet:
        """The one that fits one person's presses best."""
        return max(self.alphabets, key=lambda alphabet: sum(map(symbols.count, alphabet)))

    def reads(self, cell: str) -> bool:
        symbols = set(self.pressed(cell))
        return bool(symbols) and any(symbols <= set(alphabet) for alphabet in self.alphabets)

    def count(self, cells: Counter[str]) -> Counter[str]:
        """The symbols in a sample of these cells."""
        counts: Counter[str] = Counter()
        for cell, times in cells.most_common(200):
            counts.update({symbol: times * each for symbol, each in Counter(self.pressed(cell[:1000])).items()})
        return counts

    def share(self, counts: Counter[str]) -> float:
        """The part of these symbols that can be read."""
        return sum(counts[symbol] for each in self.alphabets for symbol in each) / max(counts.total(), 1)


USUAL = Coding((*PAIRS, THROWS))


def given_coding(options: TableOptions) -> Coding:
    """With the user's own symbols, if any."""
    own = tuple(" ".join(words_of(move)) for move in options.moves)
    unit: Unit = "cell" if " " in "".join(own) else "word" if len("".join(own)) > len(own) else "letter"
    missed = (_MARKS - set(own)) | {word for each in options.missed for word in words_of(each)}
    return Coding((own,) if own else PAIRS, unit, missed)


def find_coding(cells: Counter[str], options: TableOptions) -> Coding | None:
    """The coding that reads these cells, if they are mostly two or three symbols."""
    given = given_coding(options)
    if options.moves:
        return given if given.share(given.count(cells)) >= MOSTLY else None
    found = {}
    for coding in (given, replace(given, unit="word"), replace(given, unit="cell")):
        counts = coding.count(cells)
        coding = replace(coding, alphabets=_alphabets(counts, options.rules))
        if (share := coding.share(counts)) >= MOSTLY and counts.total() > len(counts):
            # A list in a usual alphabet is not one symbol just because several rows have it.
            is_usual = coding.alphabets[0] in USUAL.alphabets and share > 0.85
            found[coding] = is_usual, share, -len(coding.alphabets[0])
    return max(found, key=found.__getitem__, default=None)


def _alphabets(counts: Counter[str], asked: Rules | None) -> tuple[Alphabet, ...]:
    top, total = dict(counts.most_common(3)), counts.total()
    wants_three = asked is not None and len(asked.moves) == 3
    if top.keys() == set(THROWS) or (wants_three and top.keys() <= set(THROWS)):
        return (THROWS,)
    is_usual = top.keys() <= {symbol for pair in PAIRS for symbol in pair}
    if len(top) == 3 and not is_usual and (wants_three or min(top.values()) >= max(2, total / 10)):
        return (tuple(sorted(top)),)
    two = dict(counts.most_common(2))
    is_own = len(two) == 2 and min(two.values()) > 1 and set(two) not in map(set, PAIRS)
    return (tuple(sorted(two)),) if is_own and not (is_usual and sum(two.values()) < 0.9 * total) else PAIRS


def is_list(cell: str) -> bool:
    """Whether a cell is a list of presses by its own look, and so no heading."""
    cell = cell[:1000]
    if MOMENT.search(cell):
        return False
    counts = [Counter(Coding(unit=unit).pressed(cell)) for unit in ("letter", "word")]
    return (USUAL.reads(cell) and counts[0].total() >= SHORTEST) or any(
        each.total() >= SHORTEST * kinds and sum(times for _, times in each.most_common(kinds)) >= 0.8 * each.total()
        for each in counts
        for kinds in (2, 3)  # three letters are most of a short name, such as "Anna Nagy"
    )


def results_in(cells: Iterable[str], rules: Rules) -> list[int | str]:
    """Who took each round: PLAYER, MACHINE or DRAW; MISSED; or else the text that cannot be read."""
    results: list[int | str] = []
    signed = (re.sub(r"^\(([\d.]+)\)$|^([\d.]+)-$", r"-\1\2", cell) for cell in JOINT.join(cells).split(JOINT))
    for word in (word for cell in signed for word in words_of(cell)):  # accountants write -1 as (1) or 1-
        for each in word if re.fullmatch(r"[01WL+?]{4,}|[WLDT=?+-]+", word) else [word]:
            if re.fullmatch(r"-?[0-9]{1,4}([.,][0-9]+)?", each):  # a number counts by its sign
                number = float(each.replace(",", "."))
                each = "W" if number > 0 else "L" if number < 0 else "D"
            results.append(_RESULTS.get(each, each.strip("?")))
    return results if rules.has_draws else [MACHINE if each == DRAW else each for each in results]
