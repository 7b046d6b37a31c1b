"""Games that end with a round unopened. A box could restart, or ignore the press, rather than lose.

A visitor can leave at any score and the plug can be pulled, so this is never proof. It can only withhold `fair`.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import starmap
from math import comb, exp, log, sqrt

from mindreader.audit.luck import FARTHEST
from mindreader.audit.results import Details
from mindreader.logs.events import Points

Zones = dict[str, int]  # rounds, by each zone that their score is in

_DOUBT = log(1e6)  # so a box that keeps to what is allowed is doubted once in a million games at most

_NEARLY_SURE = 0.85
# The share of these zones' rounds that may always go unopened. Twice the box's share elsewhere may too.
_ALLOWED = {"near": 0.01, "match point": 0.02}
_MOST_ALLOWED = 0.2
_SUSPECTED = 4  # times what is allowed

_LEADS = ("any", "slight", "clear", "great")
_AHEAD_SUSPECTED = 0.93  # of the games that end unopened with such a lead for either side
_MEMORY = 2000  # rounds, over which it is learned how often players are ahead


@lru_cache(8192)
def zones_of(player_needs: int, machine_needs: int) -> frozenset[str]:
    lead, tosses = machine_needs - player_needs, player_needs + machine_needs - 1
    if not lead:
        return frozenset(["elsewhere"])
    size = _LEADS[1 + min(2, int(2 * abs(lead) / sqrt(max(tosses, 1))))]  # in halves of a standard deviation
    leads = (f"{name} {'ahead' if lead > 0 else 'behind'}" for name in ("any", size))
    if lead < 0 or machine_needs > FARTHEST:
        return frozenset(["elsewhere", *leads])
    if player_needs <= 1:
        return frozenset(["near", "match point", *leads])
    ways = sum(comb(tosses, wins) for wins in range(player_needs, tosses + 1))
    return frozenset(["near" if ways >= _NEARLY_SURE * (1 << tosses) else "elsewhere", *leads])


def count_zones(needs: Sequence[Points]) -> Zones:
    counts: Zones = {}
    for zones, rounds in Counter(starmap(zones_of, needs)).items():
        for zone in zones:
            counts[zone] = counts.get(zone, 0) + rounds
    return counts


def add_zones(totals: Zones, more: Zones) -> Zones:
    return {zone: totals.get(zone, 0) + more.get(zone, 0) for zone in totals | more}


@dataclass
class Endings:
    """Sums of evidence that start again whenever they fall to nothing, as in Page's test for a change."""

    games: int = 0
    rounds: Zones = field(default_factory=dict)  # that were awaited
    unopened: Zones = field(default_factory=dict)
    lately: dict[str, float] = field(default_factory=dict)  # as `rounds`, but fading
    doubts: dict[str, float] = field(default_factory=dict)

    @property
    def unopened_games(self) -> int:
        return self.unopened.get("elsewhere", 0) + self.unopened.get("near", 0)

    def details(self) -> Details:
        ahead, near = (self.unopened.get(zone, 0) for zone in ("any ahead", "near"))
        return {"games": self.games, "unopened": self.unopened_games, "ahead": ahead, "about_to_win": near}

    def add(self, rounds: Zones, unopened: Zones, games: int = 1) -> None:
        self._weigh_near_wins(rounds, unopened)
        self._weigh_leads(rounds, unopened)
        self.games += games
        self.rounds, self.unopened = add_zones(self.rounds, rounds), add_zones(self.unopened, unopened)

    def near_wins_doubted(self) -> bool:
        return any(self.doubts.get(zone, 0) >= _DOUBT for zone in _ALLOWED)

    def leads_doubted(self) -> bool:
        return any(self.doubts.get(lead, 0) >= _DOUBT for lead in _LEADS)

    def _weigh_near_wins(self, rounds: Zones, unopened: Zones) -> None:
        """Do rounds go unopened more often with the player near a win than elsewhere?"""
        usual = (self.unopened.get("elsewhere", 0) + 1) / (self.rounds.get("elsewhere", 0) + 20)
        for zone, least in _ALLOWED.items():
            allowed, left = min(max(least, 2 * usual), _MOST_ALLOWED), unopened.get(zone, 0)
            stayed = rounds.get(zone, 0) - left
            self._doubt(zone, left * log(_SUSPECTED) + stayed * log((1 - _SUSPECTED * allowed) / (1 - allowed)))

    def _weigh_leads(self, rounds: Zones, unopened: Zones) -> None:
        """Do they with the player ahead, more than twice as often as with the player as far behind?"""
        kept = exp(-(rounds.get("elsewhere", 0) + rounds.get("near", 0)) / _MEMORY)
        self.lately = {zone: kept * self.lately.get(zone, 0) + rounds.get(zone, 0) for zone in self.lately | rounds}
        for lead in _LEADS if unopened else ():
            ahead, behind = f"{lead} ahead", f"{lead} behind"
            odds = 2 * max(1, (self.lately.get(ahead, 0) + 1) / (self.lately.get(behind, 0) + 1))
            allowed = min(odds / (1 + odds), _AHEAD_SUSPECTED)
            against = unopened.get(ahead, 0) * log(_AHEAD_SUSPECTED / allowed)
            self._doubt(lead, against + unopened.get(behind, 0) * log((1 - _AHEAD_SUSPECTED) / (1 - allowed)))

    def _doubt(self, name: str, weight: float) -> None:
        self.doubts[name] = max(0, self.doubts.get(name, 0) + weight)
