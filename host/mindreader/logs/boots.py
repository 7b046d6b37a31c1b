"""The order of a box's boots. Their counter gives it, but a new image starts the counter again."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from mindreader.logs.events import Event, Status

_ONE_GAME = 100  # rounds, at most, of a game whose last lines a power cut took
_FIRST_LINES = 4  # among which a boot's first status is


class _Facts(NamedTuple):
    opening: int  # the rounds on its tally, at its first status and its last
    closing: int
    date: float | None
    from_start: bool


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
        tallies = [sum(map(sum, status.tally.scores.values())) for status in told] or [0]
        date = next((status.arrived for status in told if status.arrived), None)
        return _Facts(tallies[0], tallies[-1], date, bool(told) and told[0].sequence <= _FIRST_LINES)

    def may_follow(boot: str, image: list[str]) -> bool:
        """A boot that was logged before the image's last may yet be its next, unless there is a sign that it is not."""
        if logged[image[-1]] < logged[boot]:
            return True
        this, before = facts(boot), facts(image[-1])
        gain = this.opening - before.closing
        if this.date and before.date:
            return this.date >= before.date and gain >= 0
        if this.date or before.date or facts(image[0]).opening:
            return gain >= 0
        return counter_of(boot) == counter_of(image[-1]) + 1 and this.from_start and 0 <= gain <= _ONE_GAME

    def misfit(pair: tuple[str, list[str]]) -> tuple[bool, bool, int]:
        boot, before = pair[0], pair[1][-1]
        distance = logged[boot] - logged[before]
        return distance != 1, facts(boot).opening != facts(before).closing, abs(distance)

    images: list[list[str]] = []
    for counter, group in groupby(sorted(boots, key=counter_of), counter_of):
        rivals = list(group)
        pairs = [(boot, image) for boot in rivals for image in images if may_follow(boot, image)]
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
