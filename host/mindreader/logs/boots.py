"""The order of a box's boots. Their counter gives it, but a new image starts the counter again."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from mindreader.logs.events import Event, Status


class _Facts(NamedTuple):
    opening: int | None  # the rounds on its tally, at its first status and its last
    closing: int | None
    date: float | None


def counter_of(boot: str) -> int:
    digits = boot.partition("-")[0]
    return int(digits) if digits.isdigit() and len(digits) < 10 else 0


def order_boots(boots: Sequence[str], statuses: Callable[[str], Sequence[Event]]) -> list[str]:
    """Takes boots as they were first logged, and gives them as they happened.

    Going up the counter, each boot joins the image that it fits best, or begins another if it fits none.
    """
    logged = {boot: place for place, boot in enumerate(boots)}

    @cache
    def facts(boot: str) -> _Facts:
        told = [event for event in statuses(boot) if isinstance(event, Status)]
        tallies: list[int | None] = [sum(map(sum, status.tally.scores.values())) for status in told] or [None]
        return _Facts(tallies[0], tallies[-1], next((status.arrived for status in told if status.arrived), None))

    def may_follow(boot: str, before: str) -> bool:
        """Yes, unless it was logged first, and its date or its tally says too that it came first."""
        if logged[before] < logged[boot]:
            return True
        this, that = facts(boot), facts(before)
        return not (_below(this.date, that.date) or _below(this.opening, that.closing))

    def misfit(pair: tuple[str, list[str]]) -> tuple[bool, bool, int]:
        boot, before = pair[0], pair[1][-1]
        distance = logged[boot] - logged[before]
        return facts(boot).opening != facts(before).closing, distance < 0, abs(distance)

    images: list[list[str]] = []
    for counter, group in groupby(sorted(boots, key=counter_of), counter_of):
        rivals = list(group)
        pairs = [(boot, image) for boot in rivals for image in images if may_follow(boot, image[-1])]
        for boot, image in sorted(pairs, key=misfit) if len(pairs) > 1 else pairs:
            if boot in rivals and counter_of(image[-1]) < counter:
                image.append(boot)
                rivals.remove(boot)
        images += ([boot] for boot in rivals)

    def date(image: list[str]) -> float:
        return next(filter(None, (facts(boot).date for boot in image)), 0)

    images.sort(key=lambda image: min(map(logged.__getitem__, image)))
    if len(images) > 1 and all(map(date, images)):
        images.sort(key=date)
    return [boot for image in images for boot in image]


def _below(first: float | None, second: float | None) -> bool:
    return first is not None and second is not None and first < second
