"""From the text of a cell to presses, whichever symbols stand for them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from typing import Literal

from mindreader_core.rules import PENNIES, RPS, Rules

Unit = Literal["letter", "word", "cell"]
Alphabet = tuple[str, ...]  # the symbol for each move, from move 0

# Each person may use any of their game's. Other symbols must be the same for all, and are taken in order.
ALPHABETS: dict[Rules, tuple[Alphabet, ...]] = {
    PENNIES: (("0", "1"), ("L", "R"), ("H", "T"), ("F", "D")),
    RPS: (("R", "P", "S"),),
}

GLANCE = 1000  # characters of a cell that are enough to judge it by
MISSED = ""
MOSTLY = 0.7  # text with this much of one alphabet is presses with a slip in them, and never a heading or a name

_UNITS: tuple[Unit, ...] = ("letter", "word", "cell")
_SPELLED = {
    word: word[0]
    for word in ("LEFT", "RIGHT", "HEAD", "HEADS", "TAIL", "TAILS", "ROCK", "PAPER", "SCISSOR", "SCISSORS")
}
_MISSING = re.compile(r"<?NA>?|NAN|NONE|NULL|MISS(ED|ING)?|TIMEOUT|ABSENT|SKIP(PED)?|-?999?|--")
_MARKS = frozenset("-?._*")  # missed presses, unless there are too few symbols without them

_NOT_AVAILABLE = re.compile(r"#?\bN/A\b|\bNO[ _]RESPONSE\b|\bTIMED?[ _]OUT\b")
_SEPARATORS = re.compile(r"""[\s,;:|/\[\](){}'"]+|->|(?<=[^\W_])-(?=[^\W_])|(?<=[A-Z])\.|(?<=\w)\.$""")
_WHOLE_NUMBER = re.compile(r"\+?(-?\d+)\.0*|(-?\d)(?:\.0+)?E[+-]?0+|\+?(-?\d),0+|\+(\d)")
_NUMBER = re.compile(r"-\d+|-?\d+\.\d+|-?\d\d?,\d\d+|\d[.,]?\d*E[+-]?\d+")
_SHORTENED = re.compile(r"\d[.,]?\d*E\+0*([4-9]|[1-9]\d+)", re.IGNORECASE)
_HEADING = re.compile(r"[A-Za-z][a-z]{1,6}|[A-Za-z_]+ ?\d{1,4}")  # such as "Roll" and "X101"
_MOMENT = re.compile(r"(?<!\d)(\d\d?:\d\d(?!\d)|\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3\d{2,4}(?!\d))")


def is_moment(cell: str) -> bool:
    """Whether it has a date or a time of day."""
    return bool(_MOMENT.search(cell, 0, 60))


def is_shortened(cell: str) -> bool:
    """Whether a spreadsheet has taken it for a large number, as in 1.01101E+19."""
    return bool(_SHORTENED.fullmatch(cell))


@lru_cache(4096)
def words_of(cell: str) -> tuple[str, ...]:
    """In capitals, without punctuation. "Heads" is H, "1.0" is 1 and "NA" is MISSED."""
    text = _NOT_AVAILABLE.sub("NA", cell.upper())
    whole = len(text) == 1 or _WHOLE_NUMBER.fullmatch(text) or _NUMBER.fullmatch(text) or is_moment(text)
    return tuple(map(_plain, [text] if whole else filter(None, _SEPARATORS.split(text))))


@lru_cache(4096)
def _plain(word: str) -> str:
    if number := _WHOLE_NUMBER.fullmatch(word):
        word = "".join(number.groups(""))
    return MISSED if _MISSING.fullmatch(word) else _SPELLED.get(word, word)


@dataclass(frozen=True)
class Coding:
    """How some columns write their presses."""

    rules: Rules
    unit: Unit = "letter"  # what stands for one press
    own: Alphabet = ()  # their symbols, if not among ALPHABETS
    missed: frozenset[str] = _MARKS

    @property
    def moves(self) -> int:
        return len(self.rules.moves)

    def by(self, unit: Unit) -> "Coding":
        return replace(self, unit=unit)

    def symbols(self, cells: Iterable[str]) -> list[str]:
        """One for each press, with MISSED in the place of an empty cell or a missed press."""
        return list(chain.from_iterable(_symbols(cell, self.unit, self.missed) for cell in cells))

    def pressed(self, cells: Iterable[str]) -> list[str]:
        return list(filter(None, self.symbols(cells)))

    def alphabet(self, symbols: Sequence[str]) -> Alphabet:
        """The one that fits one person's presses best."""
        usual = [alphabet for alphabet in ALPHABETS[self.rules] if not set(alphabet) & set(self.own)]
        return max([self.own, *usual] if self.own else usual, key=lambda alphabet: sum(map(symbols.count, alphabet)))

    def share(self, cells: Iterable[str], alphabet: Alphabet = ()) -> float:
        """The part of one person's presses that can be read."""
        symbols = self.pressed(cells)
        return sum(map(symbols.count, alphabet or self.alphabet(symbols))) / max(len(symbols), 1)

    def is_presses(self, text: str) -> bool:
        """Whether a text is several presses by its own look, with no column to compare it with."""
        text = text[:GLANCE]
        symbols, share = self.pressed([text]), self.share([text])
        if share == 1:
            return len(symbols) > self.moves + text.isdigit()
        if _HEADING.fullmatch(text):
            return False
        if len(symbols) >= 2 * self.moves and share >= MOSTLY:
            return True
        long = (each for each in (symbols, self.by("word").pressed([text])) if len(each) >= 3 * self.moves)
        return is_shortened(text) or any(_commonest_share(Counter(each), self.moves) >= 0.85 for each in long)


@lru_cache(4096)
def _symbols(cell: str, unit: Unit, missed: frozenset[str]) -> tuple[str, ...]:
    found: list[str] = []
    for word in [" ".join(words_of(cell))] if unit == "cell" else words_of(cell) or [MISSED]:
        whole = len(word) < 2 or unit != "letter" or word in missed or _NUMBER.fullmatch(word) or is_moment(word)
        found += [word] if whole else word
    return tuple(MISSED if symbol in missed else symbol for symbol in found)


def usual_coding(rules: Rules, moves: Alphabet = (), missed: Iterable[str] = ()) -> Coding:
    """What a table of this game is expected to use, given any symbols that the user has named."""
    own = tuple(" ".join(words_of(move)) for move in moves)
    unit: Unit = "cell" if " " in "".join(own) else "word" if len("".join(own)) > len(own) else "letter"
    return Coding(rules, unit, own, (_MARKS - set(own)) | {word for each in missed for word in words_of(each)})


def find_coding(people: Sequence[Sequence[str]], usual: Coding) -> Coding:
    """The coding that reads the most of these people's cells."""
    if usual.own:
        return usual
    cells = [cell for person in people for cell in person]
    usual = other = usual.by(_unit(cells, usual))
    known = list(map(set, ALPHABETS[usual.rules]))
    counts = Counter(usual.pressed(cells))
    if len(counts) == 1 and not any(counts.keys() <= alphabet for alphabet in known):
        other = replace(usual, missed=usual.missed - _MARKS)  # as in + and -
        counts = Counter(other.pressed(cells))
    commonest = dict(counts.most_common(usual.moves))
    # A third symbol must be common, or it is a slip among two.
    fewest = min(3, counts.total() / 10) if usual.moves == 2 else max(2, counts.total() / 10)
    if (
        len(commonest) < usual.moves
        or _commonest_share(counts, usual.moves) < MOSTLY
        or min(commonest.values()) < fewest
        or set(commonest) in known
    ):
        return usual
    own = replace(other, own=tuple(sorted(commonest)))
    return max(usual, own, key=lambda coding: sum(_readable(coding, person) for person in people))


def _unit(cells: Sequence[str], usual: Coding) -> Unit:
    """The smallest by which the cells come nearest to having a symbol for each move, as with "red" or "Option A"."""

    def fit(unit: Unit) -> float:
        counts = Counter(usual.by(unit).pressed(cells))
        return _commonest_share(counts, usual.moves) if unit == "letter" or counts.total() >= 2 * len(counts) else 0

    unit = max(_UNITS, key=fit)
    if unit == "letter":
        return unit
    # Letters may only seem to fit worse, where one sequence is in many rows or people use different alphabets.
    filled = [cell for cell in cells if cell]
    return "letter" if 2 * sum(usual.share([cell]) >= MOSTLY for cell in filled) > len(filled) else unit


def _commonest_share(counts: Counter[str], moves: int) -> float:
    return sum(times for _, times in counts.most_common(moves)) / max(counts.total(), 1)


def _readable(coding: Coding, cells: Sequence[str]) -> int:
    symbols = coding.pressed(cells)
    return sum(map(symbols.count, coding.alphabet(symbols)))
