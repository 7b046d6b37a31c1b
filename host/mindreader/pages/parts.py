"""What a document is made of. `html` draws these, and `text` prints them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import ClassVar, NamedTuple


class Marked(str):
    """A table's cell that is to stand out."""


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    spans: Sequence[tuple[str, int]] = ()  # headings over the columns, each with the number that it covers


class Bar(NamedTuple):
    label: str  # under it, or empty
    value: float | None
    luck: float | None = None  # what a coin or dice would give
    margin: float = 0.0  # how far from that they stray, if it is to be shown
    title: str = ""  # for a pointer that rests on it
    silent: bool = False  # nothing was heard, which is not the same as nothing happening


@dataclass(frozen=True)
class Bars:
    kind: ClassVar[str] = "bars"
    bars: Sequence[Bar]
    height: int = 170

    @property
    def ticks(self) -> list[float]:
        """A few round numbers that take in zero and everything drawn."""
        reach = [bar.value or 0 for bar in self.bars]
        reach += [(bar.luck or 0) + side * bar.margin for bar in self.bars for side in (-1, 1)]
        low, high = min(0, *reach), max(reach) or 5
        whole = all(isinstance(bar.value, int) for bar in self.bars)  # counts have no use for a tick at 0.5
        unit = 10.0 ** floor(log10(max((high - low) / 4, whole)))
        step = next(unit * times for times in (1, 2, 5, 10) if (high - low) / (unit * times) <= 5)
        return [step * index for index in range(floor(low / step), ceil(high / step) + 1)]


class Count(NamedTuple):
    """So many hits in so many trials, where luck gives from `luck_low` to `luck_high`, 19 times in 20."""

    hits: int
    trials: int
    luck_low: float
    luck_high: float
    interval: tuple[float, float] | None = None  # of the rate, if it is to be shown

    @property
    def share(self) -> float:
        return self.hits / self.trials


@dataclass(frozen=True)
class Dots:
    """Rows of counts on a scale from never to always, each over the band where luck falls.

    A row has a count, or None, for each of the `series`.
    """

    kind: ClassVar[str] = "dots"
    rows: Sequence[tuple[str, Sequence[Count | None]]]
    series: Sequence[str] = ("",)
    luck: float = 0.5
    luck_name: str = "a coin"


class Figure(NamedTuple):
    """A terminal gets only a table that has no chart."""

    caption: str
    table: Table | None
    chart: Bars | Dots | None = None


class Section(NamedTuple):
    title: str
    statement: str = ""
    explanation: str = ""  # left out of a terminal
    figure: Figure | None = None
    verdict: str = ""


class Document(NamedTuple):
    title: str
    subject: str
    opening: list[str]  # paragraphs, in plain words
    sections: Sequence[Section] = ()
    picture: Section | None = None  # for a projector, before all else
    preface: str = ""  # to the tests
    tests: Sequence[Section] = ()
