"""The lifetime tally from one boot to the next: the number on the museum's wall, and the only witness of unlogged play.

Nothing here accuses. A new image starts the boot counter again, so with boots missing from the log, two that seem
neighbours may not be.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from itertools import groupby
from typing import Any

from mindreader.audit.results import Details, Finding
from mindreader.logs.events import Booted, Event, Notice, Status
from mindreader.logs.games import LoggedGame
from mindreader_core.rules import MACHINE, PLAYER
from mindreader_core.settings import RANGES
from mindreader_core.store import TALLY_FILE

Scores = dict[str, list[int]]  # by machine, as in a Tally

_BY_A_COMPUTER = ("host", "interrupt")
_BOOTS_SAVED = 3
# A new image and a restored backup are two replacements. More, at over a tenth of all restarts, are a habit.
_FEW_REPLACEMENTS = 2
_RESTARTS_A_REPLACEMENT = 10


@dataclass
class BootTally:
    """What the log shows of the tally in one boot."""

    box: str
    boot: str
    sequence: int = 0  # of the last event taken in
    first_status: int = 0
    opening: Scores | None = None  # None until a status is seen
    closing: Scores = field(default_factory=dict)
    last_game: tuple[str, list[int], int] | None = None  # unless a status has confirmed it: machine, score and target
    last_game_ended: bool = False
    by_computer: bool = False
    damaged: bool = False
    unsaved: bool = False

    @property
    def counter(self) -> int:
        digits = self.boot.partition("-")[0]
        return int(digits) if digits.isdigit() else 0

    def leads_to(self, opening: Scores) -> bool:
        """Whether the next boot may open so. The power may have failed on either side of saving the last game."""
        change = _less(opening, self.closing)
        if not change or not self.last_game or len(change) > 1:
            return not change
        (machine, gain), (played, score, target) = next(iter(change.items())), self.last_game
        if self.last_game_ended:
            return (machine, gain) == (played, [-points for points in score])
        return played in (machine, "") and all(seen <= won <= target for seen, won in zip(score, gain, strict=True))


@dataclass
class Review:
    findings: list[Finding] = field(default_factory=list)
    restarts: int = 0  # across which the tally could be compared
    replacements: int = 0  # by a computer, a new image or a fault that the box reported
    unseen_boots: int = 0
    unlogged_rounds: int = 0
    earlier_rounds: int = 0  # in the tally when the log begins


class Lifetime:
    def __init__(self) -> None:
        self._boots: dict[str, BootTally] = {}

    def note(self, event: Event) -> None:
        """Takes an event from between rounds. One that is sent again is passed over."""
        record = event.record
        boot = self._boot(record.box, record.boot)
        if record.sequence <= boot.sequence:
            return
        boot.sequence = record.sequence
        boot.by_computer |= isinstance(event, (Booted, Status)) and event.reset in _BY_A_COMPUTER
        if isinstance(event, Notice) and event.subject == TALLY_FILE:
            boot.damaged |= event.kind == "damaged"
            boot.unsaved |= event.kind == "unsaved"
        elif isinstance(event, Status):
            if boot.opening is None:
                boot.opening, boot.first_status = _less(event.tally.scores, boot.closing), record.sequence
            boot.closing, boot.last_game = event.tally.scores, None

    def note_game(self, game: LoggedGame, end: int) -> None:
        """Takes a game when nothing more of it will come. `end` is the sequence number of its end, or 0."""
        boot = self._boot(game.box, game.boot)
        if 0 < end <= boot.sequence or (game.start_seen and not game.counted):
            return
        score = list(game.logged_score)
        boot.last_game = game.machine, score, game.target or RANGES["target"][1]
        boot.last_game_ended = game.start_seen and end > 0
        if boot.last_game_ended:
            boot.sequence, boot.closing = end, _less(boot.closing, {game.machine: [-points for points in score]})

    def review(self) -> Review:
        """Compares each boot's opening tally with the closing one of the boot before."""
        review = Review()
        counters = Counter(boot.counter for boot in self._boots.values())
        before: list[BootTally] = []
        since: list[BootTally] = []  # boots with no status
        last = None
        for group in self._by_counter():
            told = [boot for boot in group if boot.opening is not None]
            for last in told:
                if before:
                    _compare(before, [*since, last], counters, review)
            if told and not before:
                review.earlier_rounds = _rounds(told[0].opening or {})
                review.restarts = review.replacements = len(told) - 1
            before, since = (told, []) if told else (before, since + group)
        if last and review.replacements > max(_FEW_REPLACEMENTS, review.restarts // _RESTARTS_A_REPLACEMENT):
            details: Details = {"times": review.replacements, "restarts": review.restarts}
            review.findings.append(_finding(last, "lifetime", "tally_often_replaced", details))
        return review

    def fall_at(self, status: Status) -> list[Finding]:
        """For a live audit: an unexplained fall that this status shows. A rise may be games still to be collected."""
        record = status.record
        if self._boot(record.box, record.boot).first_status != record.sequence:
            return []
        return [found for found in self.review().findings if (found.reason, found.boot) == ("tally_fell", record.boot)]

    def state(self) -> list[dict[str, Any]]:
        """Only the latest boots, which is all that a live audit needs."""
        return [asdict(boot) for boot in list(self._boots.values())[-_BOOTS_SAVED:]]

    @staticmethod
    def from_state(state: list[dict[str, Any]]) -> "Lifetime":
        lifetime = Lifetime()
        lifetime._boots = {boot["boot"]: BootTally(**boot) for boot in state}
        return lifetime

    def _boot(self, box: str, boot: str) -> BootTally:
        return self._boots.setdefault(boot, BootTally(box, boot))

    def _by_counter(self) -> Iterator[list[BootTally]]:
        boots = sorted(self._boots.values(), key=lambda boot: (boot.counter, boot.boot))
        return (list(group) for _, group in groupby(boots, lambda boot: boot.counter))


def _compare(before: list[BootTally], since: list[BootTally], counters: Counter[int], review: Review) -> None:
    """`before` are the candidates for the last boot that gave its tally, and `since` ends with the one to explain."""
    boot, earlier = since[-1], before[0]
    opening = boot.opening or {}
    unseen = boot.counter - earlier.counter - len({each.counter for each in since})
    review.restarts += 1
    review.unseen_boots += unseen
    if any(each.leads_to(opening) for each in before):
        return
    change = _less(opening, earlier.closing)
    grew = min(min(score) for score in change.values()) >= 0
    new_image = len(before) > 1 or counters[boot.counter] > 1
    faulty = earlier.unsaved or (not opening and any(each.damaged for each in since))
    restored = any(each.by_computer for each in since) and not (grew and unseen)
    if new_image or faulty or restored:
        review.replacements += 1
    elif grew:
        player, machine = (sum(score[side] for score in change.values()) for side in (PLAYER, MACHINE))
        review.unlogged_rounds += player + machine
        details: Details = {"after": earlier.boot, "rounds": player + machine, "player": player, "machine": machine}
        review.findings.append(_finding(boot, "complete", "play_unlogged", details | {"boots": unseen}))
    else:
        details = {"after": earlier.boot, "logged": _spelled(opening), "expected": _spelled(earlier.closing)}
        review.findings.append(_finding(boot, "lifetime", "tally_fell", details))


def _finding(boot: BootTally, check: str, reason: str, details: Details) -> Finding:
    return Finding(check, reason, boot.box, boot.boot, boot.first_status, details=details)


def _less(scores: Scores, taken: Scores) -> Scores:
    """The difference, without the machines for which there is none."""
    pairs = {name: zip(scores.get(name, (0, 0)), taken.get(name, (0, 0)), strict=True) for name in scores | taken}
    differences = {name: [had - lost for had, lost in pair] for name, pair in pairs.items()}
    return {name: score for name, score in differences.items() if any(score)}


def _rounds(scores: Scores) -> int:
    return sum(map(sum, scores.values()))


def _spelled(scores: Scores) -> str:
    return ",".join(f"{name}:{player}-{machine}" for name, (player, machine) in sorted(scores.items()))
