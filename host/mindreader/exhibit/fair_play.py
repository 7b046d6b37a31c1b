"""The audit of a visitor's games, gathered into the few claims that they are told."""

from dataclasses import dataclass

from mindreader.audit.results import CHANCE_CHECKS, EXACT_CHECKS, FAILED, INCOMPLETE, PASSED, TOO_FEW, WITNESS, worst
from mindreader.exhibit.shown_game import ShownGame
from mindreader.logs.opened_seals import opened_seals

_CLAIMS = {
    "sealed": ("order", "seals"),
    "rules": ("replay",),
    "score": tuple(set(EXACT_CHECKS) - {"order", "seals", "replay"}),
    "chance": CHANCE_CHECKS,
}


@dataclass(frozen=True)
class FairPlay:
    verdict: str
    doubt: str | None  # if these games were checked whole and it is still incomplete: what the box's others left open
    claims: dict[str, str]  # each one's status
    rounds: int  # whose seals were checked
    witnessed: int  # seals that this computer saw arrive before the press
    seal: dict[str, object] | None  # the last, or else the first that is broken


def fair_play(games: list[ShownGame]) -> FairPlay:
    verdict = worst(shown.report.verdict if shown.report else INCOMPLETE for shown in games)
    checks = [check for shown in games if shown.report for check in shown.report.checks]
    rounds = sum(check.count for check in checks if check.id == "seals")
    played = sum(shown.game.rounds_played for shown in games)
    covered = rounds == played and all(shown.game.whole and shown.game.known for shown in games)
    findings = (finding for shown in games if shown.report for finding in shown.report.findings)
    doubts = (finding.reason if finding.reason == "unread" else finding.check for finding in findings)
    chance_judged = all(check.status == PASSED for check in checks if check.id in CHANCE_CHECKS) and bool(checks)

    def status(claim: str) -> str:
        if any(check.status == FAILED for check in checks if check.id in _CLAIMS[claim]):
            return FAILED
        return PASSED if (chance_judged if claim == "chance" else covered) else TOO_FEW

    seals = [seal for shown in games for seal in opened_seals(shown.game)]
    specimen = next((seal for seal in seals if not seal.matches), seals[-1] if seals else None)
    return FairPlay(
        verdict,
        doubt=next(doubts, None) if covered and verdict == INCOMPLETE else None,
        claims={claim: status(claim) for claim in _CLAIMS},
        rounds=rounds,
        witnessed=sum(check.hits or 0 for check in checks if check.id == WITNESS),
        seal=specimen._asdict() if specimen else None,
    )
