"""A class: a portrait of each person, of each condition, and of them all."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from mindreader.portrait.pennies import Portrait, Portrayer
from mindreader.portrait.pennies.measures.rates import Rate
from mindreader.stats import clustered


class Member(NamedTuple):
    name: str
    portraits: dict[str, Portrait]  # by condition; "" is the only one where there are none


@dataclass(frozen=True)
class GroupPortrait:
    """The intervals of the machine's wins and of switching are by person."""

    whole: Portrait
    conditions: dict[str, Portrait]  # empty unless there are several
    members: list[Member]  # likewise


class GroupPortrayer:
    def __init__(self) -> None:
        self._whole = Portrayer()
        self._conditions: defaultdict[str, Portrayer] = defaultdict(Portrayer)
        self._members: dict[str, tuple[str, defaultdict[str, Portrayer]]] = {}

    def portrayers(self, name: str, condition: str = "") -> list[Portrayer]:
        """Those that a game of this person's is to be added to."""
        _, own = self._members.setdefault(name.casefold(), (name, defaultdict(Portrayer)))
        return [self._whole, self._conditions[condition], own[condition]]

    def portrait(self) -> GroupPortrait:
        if len(self._members) <= 1 and len(self._conditions) <= 1:
            return GroupPortrait(self._whole.portrait(), {}, [])
        members = [
            Member(name, {condition: each.portrait() for condition, each in own.items()})
            for name, own in self._members.values()
        ]
        conditions = {
            condition: _by_person(each, [[own[condition]] for _, own in members if condition in own])
            for condition, each in self._conditions.items()
            if len(self._conditions) > 1
        }
        return GroupPortrait(_by_person(self._whole, [list(own.values()) for _, own in members]), conditions, members)


def _by_person(portrayer: Portrayer, people: Sequence[Sequence[Portrait]]) -> Portrait:
    portrait = portrayer.portrait(one_player=False)
    wins = _widened(portrait.machine_wins, [[each.machine_wins for each in own] for own in people])
    switches = _widened(portrait.switches, [[each.switches for each in own] for own in people])
    by_machine = {name: wins if rate == portrait.machine_wins else rate for name, rate in portrait.by_machine.items()}
    return replace(portrait, machine_wins=wins, by_machine=by_machine, switches=switches)


def _widened(rate: Rate, people: Sequence[Sequence[Rate]]) -> Rate:
    totals = [(sum(each.hits for each in own), sum(each.trials for each in own)) for own in people]
    if not rate.trials:
        return rate
    low, high = clustered([total for total in totals if total[1]])
    return replace(rate, low=low, high=high)
