"""The page's kinds of chart, each of which holds its own table. The templates draw them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import ClassVar, NamedTuple

from mindreader.portrait.pennies import messages
from mindreader.portrait.pennies.measures.rates import Rate

Cells = Sequence[str]


@dataclass(frozen=True)
class Gauges:
    """Rates on a scale of 0 to 100%, each with its interval, over the band where a coin falls."""

    kind: ClassVar[str] = "gauges"
    caption: str
    heading: str
    rates: Mapping[str, Rate]

    @property
    def columns(self) -> Cells:
        return self.heading, "Count", "Out of", "Rate", "95% interval", "A coin's count"

    @property
    def rows(self) -> list[Cells]:
        return [
            (
                name,
                f"{rate.hits:,}",
                f"{rate.trials:,}",
                messages.percent(rate),
                messages.interval(rate),
                messages.coin_range(rate),
            )
            for name, rate in self.rates.items()
            if rate.trials
        ]


class Bar(NamedTuple):
    label: str
    value: float | None
    coin: float
    margin: float = 0.0  # how far from that a coin strays, if it is to be shown


@dataclass(frozen=True)
class Bars:
    """The player's figures as bars, with the coin's marked across each."""

    kind: ClassVar[str] = "bars"
    caption: str
    bars: Sequence[Bar]
    columns: Cells
    rows: Sequence[Cells]

    @property
    def ticks(self) -> list[float]:
        """A few round numbers that take in zero and everything drawn."""
        reach = [edge for bar in self.bars for edge in (bar.value or 0, bar.coin - bar.margin, bar.coin + bar.margin)]
        low, high = min(0, *reach), max(reach) or 1
        unit = 10.0 ** floor(log10((high - low) / 4))
        step = next(unit * times for times in (1, 2, 5, 10) if (high - low) / (unit * times) <= 5)
        return [step * index for index in range(floor(low / step), ceil(high / step) + 1)]


@dataclass(frozen=True)
class Listing:
    """A table with no picture. `spans` are headings over its columns, each with the number that it covers."""

    kind: ClassVar[str] = "listing"
    caption: str
    columns: Cells
    rows: Sequence[Cells]
    spans: Sequence[tuple[str, int]] = ()


Chart = Gauges | Bars | Listing
