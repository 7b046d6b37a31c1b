"""A class at rock-paper-scissors: a portrait of each person, of each condition, and of them all."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from mindreader.audit.saved import Report
from mindreader.portrait.rps import RpsGame, RpsPortrait, RpsPortrayer


class RpsMember(NamedTuple):
    name: str
    condition: str
    portrait: RpsPortrait


@dataclass(frozen=True)
class RpsGroupPortrait:
    whole: RpsPortrait
    conditions: dict[str, RpsPortrait] = field(default_factory=dict)  # empty unless there are several
    members: list[RpsMember] = field(default_factory=list)  # likewise
    audit: Report | None = None  # of the logs, if there are any


class RpsGroupPortrayer:
    def __init__(self) -> None:
        self._whole = RpsPortrayer()
        self._conditions: defaultdict[str, RpsPortrayer] = defaultdict(RpsPortrayer)
        self._members: defaultdict[tuple[str, str], RpsPortrayer] = defaultdict(RpsPortrayer)
        self._names: dict[str, str] = {}

    def add(self, game: RpsGame, name: str, condition: str = "") -> None:
        name = self._names.setdefault(name.casefold(), name)
        for portrayer in (self._whole, self._conditions[condition], self._members[name, condition]):
            portrayer.add(game)

    def portrait(self) -> RpsGroupPortrait:
        if len(self._members) <= 1:
            return RpsGroupPortrait(self._whole.portrait())
        conditions = self._conditions if len(self._conditions) > 1 else {}
        return RpsGroupPortrait(
            self._whole.portrait(),
            {name: each.portrait() for name, each in conditions.items()},
            [RpsMember(*who, each.portrait()) for who, each in self._members.items()],
        )
