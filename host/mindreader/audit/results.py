"""What an audit finds, as stable ids and numbers. The words for them are in `messages`."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from mindreader.logs.events import Event, named_place
from mindreader.logs.games import LoggedGame

FAIR, UNFAIR, INCOMPLETE = "fair", "unfair", "incomplete"
PASSED, FAILED, TOO_FEW = "passed", "failed", "too_few"

EXACT_CHECKS = ("order", "seals", "replay", "score", "idle", "memory", "blind", "tally")
COMMUTATOR_CHECKS = ("uniform", "serial", "independence")
CHANCE_CHECKS = (*COMMUTATOR_CHECKS, "luck")
# Failing these accuses nobody. The last is for all the boxes in a log.
COVERAGE_CHECKS = ("endings", "lifetime", "complete", "known", "plausible", "untested", "together")
WITNESS = "witness"  # never fails

Details = dict[str, str | int | float]

ENOUGH_ROUNDS = 1000  # for a test of chance. With fewer, even 60:40 would usually go unseen
_FINDINGS_KEPT = 10  # for each check


@dataclass(frozen=True)
class Finding:
    """An offence, or a part of the log that could not be checked."""

    check: str
    reason: str
    box: str
    boot: str
    sequence: int
    game: int | None = None
    round: int | None = None
    details: Details = field(default_factory=dict)

    @property
    def accuses(self) -> bool:
        return self.check not in COVERAGE_CHECKS

    @staticmethod
    def at(event: Event, check: str, reason: str, details: Details | None = None, game: int | None = None) -> "Finding":
        """In the game and round that the event names, unless a `game` is given."""
        named_game, number = named_place(event)
        return Finding(check, reason, *event.key, named_game if game is None else game, number, details or {})


@dataclass(frozen=True)
class Check:
    id: str
    status: str
    count: int  # how many things it looked at: rounds, for most
    failures: int = 0
    hits: int | None = None  # for a chance check, how often its headline event came; for the witness, seals seen early
    expected: float | None = None  # the hits that a perfect commutator would give
    play: str | None = None  # the game that `luck` is for, since there is one for each that the box has played


@dataclass(frozen=True)
class GameReport:
    """The verdict and findings are the box's, up to this game. The exact checks count only this game's rounds."""

    game: LoggedGame
    verdict: str
    checks: list[Check]
    findings: list[Finding]


@dataclass(frozen=True)
class BoxReport:
    box: str
    verdict: str
    games: int
    rounds: int  # replayed by the rules
    partial_rounds: int  # in games whose start or rules are unknown, so that they could not be
    missing_lines: int
    dropped_lines: int  # by the box's own count, which may be of lines from before the log begins
    checks: list[Check]
    findings: list[Finding]  # the first few for each check
    unopened_games: int = 0  # that were abandoned or cut short
    unopened_near_win: int = 0  # those of them that the player was about to win
    unlogged_rounds: int = 0  # by the tally
    unseen_boots: int = 0
    earlier_rounds: int = 0  # in the tally when the log begins
    tally_replacements: int = 0
    uncounted_rounds: int = 0  # in ritual and glass games
    untraced_memories: int = 0  # games that start from a memory which the log does not show being made
    repaired: str | None = None  # the day on which its owner marked a repair, if only later play was judged


@dataclass(frozen=True)
class Report:
    """What an audit found. `verdict` is "fair", "unfair" or "incomplete"."""

    verdict: str
    rounds: int
    games: int
    boxes: list[BoxReport]
    findings: list[Finding] = field(default_factory=list)  # on all the boxes together, and on result links left out
    links: int = 0  # result links among the logs. Each shows a possible game, and not that it was honestly played


def combine(boxes: list[BoxReport], findings: list[Finding]) -> Report:
    """The verdict is the worst of the boxes', but for any that only sat idle beside one that played."""
    played = [box for box in boxes if box.partial_rounds or [each.reason for each in box.findings] != ["no_rounds"]]
    verdict = worst(
        [*(box.verdict for box in played or boxes), *(UNFAIR if each.accuses else INCOMPLETE for each in findings)]
    )
    return Report(verdict, sum(box.rounds for box in boxes), sum(box.games for box in boxes), boxes, findings)


def verdict_of(checks: Iterable[Check]) -> str:
    failed = {check.id for check in checks if check.status == FAILED}
    return UNFAIR if failed.difference(COVERAGE_CHECKS) else INCOMPLETE if failed else FAIR


def worst(verdicts: Iterable[str]) -> str:
    return max(verdicts, key=(FAIR, INCOMPLETE, UNFAIR).index, default=FAIR)


def chance_check(name: str, totals: list[float], failures: dict[str, int], play: str | None = None) -> Check:
    hits, trials, expected = totals
    status = FAILED if name in failures else PASSED if trials >= ENOUGH_ROUNDS else TOO_FEW
    return Check(name, status, int(trials), int(status == FAILED), int(hits), round(float(expected), 2), play)


@dataclass
class Ledger:
    """What has been looked at and found so far. Whatever is entered in a game's is entered in its `parent` too."""

    counts: dict[str, int] = field(default_factory=dict)  # by check, and other totals
    failures: dict[str, int] = field(default_factory=dict)  # by check
    findings: list[Finding] = field(default_factory=list)
    excused_at: dict[str, tuple[str, str, int]] = field(default_factory=dict)  # the last line for each kind of excuse
    parent: "Ledger | None" = None

    @property
    def box(self) -> "Ledger":
        return self.parent or self

    def count(self, **amounts: int) -> None:
        for name, amount in amounts.items():
            self.counts[name] = self.counts.get(name, 0) + amount
        if self.parent:
            self.parent.count(**amounts)

    def excuse(self, name: str, event: Event, amount: int = 1) -> None:
        """Counts something that an honest box does now and then."""
        self.count(**{name: amount})
        if amount:
            self.excused_at[name] = event.key

    def add(self, finding: Finding) -> None:
        self.failures[finding.check] = self.failures.get(finding.check, 0) + 1
        if self.failures[finding.check] <= _FINDINGS_KEPT:
            self.findings.append(finding)
        if self.parent:
            self.parent.add(finding)

    def add_once(self, finding: Finding) -> None:
        """For a test that stays failed."""
        if finding.check not in self.failures:
            self.add(finding)

    def checks(self, failures: dict[str, int], chance: list[Check], games: int = 0, unopened: int = 0) -> list[Check]:
        """Every check of one box, in the order in which they are shown."""

        def check(name: str) -> Check:
            count = games if name == "endings" else self.counts.get(name, 0)
            status = FAILED if name in failures else PASSED if count else TOO_FEW
            return Check(name, status, count, failures.get(name, 0), unopened if name == "endings" else None)

        witnessed = self.counts.get("witnessed", 0)
        witness = Check(WITNESS, PASSED if witnessed else TOO_FEW, self.counts.get(WITNESS, 0), hits=witnessed)
        return [*map(check, EXACT_CHECKS), *chance, *map(check, COVERAGE_CHECKS[:-1]), witness]


def game_report(game: LoggedGame, ledger: Ledger, box_checks: list[Check], box_findings: list[Finding]) -> GameReport:
    findings = ledger.findings + [finding for finding in box_findings if finding not in ledger.findings]
    failures = {finding.check: 1 for finding in findings} | ledger.failures
    chance = [check for check in box_checks if check.id in CHANCE_CHECKS and check.play in (None, game.play)]
    chance += [chance_check("luck", [0, 0, 0], failures, game.play)] * all(not check.play for check in chance)
    chance = [replace(check, status=FAILED) if check.id in failures else check for check in chance]
    verdict = worst(UNFAIR if finding.accuses else INCOMPLETE for finding in findings)
    return GameReport(game, verdict, ledger.checks(failures, chance), findings)
