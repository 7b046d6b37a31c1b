"""The cards that follow a game, as numbers and ids. The page has the words."""

from collections.abc import Callable
from dataclasses import asdict
from fractions import Fraction

from mindreader.audit.results import (
    CHANCE_CHECKS,
    COVERAGE_CHECKS,
    EXACT_CHECKS,
    FAILED,
    INCOMPLETE,
    PASSED,
    TOO_FEW,
    WITNESS,
    worst,
)
from mindreader.exhibit import machine_view
from mindreader.exhibit.box_state import Visit
from mindreader.exhibit.in_play import GameOnShow
from mindreader.exhibit.rps_cards import rps_cards
from mindreader.exhibit.standing import Scores, standing
from mindreader.live.patience import READING_SECONDS
from mindreader.logs.opened_seals import opened_seals
from mindreader.portrait.chance import Evidence
from mindreader.portrait.pennies import Portrait, portray
from mindreader.portrait.pennies.luck import luck_of_score, luck_of_tell
from mindreader.stats import wilson
from mindreader_core.machines import ALL_NAMES
from mindreader_core.rules import RPS

# The audit's checks, gathered into the few claims that a visitor is told.
_CLAIMS = {
    "sealed": ("order", "seals"),
    "rules": ("replay",),
    "score": tuple(set(EXACT_CHECKS) - {"order", "seals", "replay"}),
    "chance": CHANCE_CHECKS,
}


def known(machine: str) -> str:
    """A newer box may have a machine that the words do not."""
    return machine if machine in ALL_NAMES else "unknown"


def summarise(visit: Visit, earlier_scores: Callable[[GameOnShow], Scores]) -> dict[str, object]:
    """Of a blind test, all but the reveal and the audit are about the featured game."""
    answer, played = visit.answer, visit.featured
    cards = rps_cards if played.rules is RPS else _pennies_cards
    return {
        "seconds": READING_SECONDS,
        "reveal": answer and {"scores": [block.score for block in visit.games], **answer._asdict()},
        **cards(played, known(played.game.machine), earlier_scores(played)),
        "audit": _audit(visit),
    }


def _pennies_cards(played: GameOnShow, machine: str, earlier: Scores) -> dict[str, object]:
    game, rounds = played.game, sum(played.score)
    low, high = wilson(played.score[1], rounds)
    portrait = portray([game]) if game.counted and game.rounds and played.whole else None
    return {
        "result": {
            "machine": machine,
            "mode": game.mode,
            "counted": game.counted,
            "winner": game.logged_result,
            "score": played.score,
            "rounds": rounds,
            "rate": played.score[1] / max(rounds, 1),
            "low": low,
            "high": high,
            "luck": luck_of_score(played.score)._asdict(),
        },
        "portrait": portrait and _portrait(portrait),
        "habit": portrait and _habit(portrait),
        "memory": played.machine
        and {
            "cells": machine_view.cells(played.machine),
            "weights": machine_view.weights(played.machine),
            "carried": game.memory is not None,
        },
        "earlier": standing(played.score, earlier, _share_won) if game.counted and rounds else None,
    }


def _share_won(score: tuple[int, int]) -> Fraction:
    return Fraction(score[0], max(sum(score), 1))


def _habit(portrait: Portrait) -> dict[str, object]:
    tell = portrait.tell
    return {
        "tell": tell and asdict(tell),
        "luck": tell and luck_of_tell(tell, portrait.rounds)._asdict(),
        "run": portrait.runs.longest,
        "coin_run": round(portrait.runs.coin_longest),
    }


def _portrait(portrait: Portrait) -> dict[str, object]:
    """Every measure, for other programs that read /events. The page leaves them to the report."""

    def measure(name: str, player: float | None, coin: float | None, found: Evidence, **more: object) -> object:
        return {"name": name, "player": player, "coin": coin, "verdict": found.verdict, **more}

    wins, switches, runs, entropy = portrait.machine_wins, portrait.switches, portrait.runs, portrait.entropy
    echo, pattern = portrait.correlation.strongest or portrait.correlation.lags[0], portrait.patterns.ranked[0]
    return {
        "tell": portrait.tell and asdict(portrait.tell),
        "measures": [
            measure("matched", wins.hits, wins.coin, wins.evidence, trials=wins.trials),
            measure("switches", switches.hits, switches.coin, switches.evidence, trials=switches.trials),
            measure("longest_run", runs.longest, round(runs.coin_longest, 1), runs.evidence),
            measure("pattern", pattern.count, round(pattern.coin, 1), portrait.patterns.evidence, moves=pattern.moves),
            measure("surprise", entropy.bits, entropy.coin, entropy.evidence),
            measure("echo", echo.r, echo.coin_limit, portrait.correlation.evidence, lag=echo.lag),
        ],
    }


def _audit(visit: Visit) -> dict[str, object]:
    verdict = worst(played.report.verdict if played.report else INCOMPLETE for played in visit.games)
    checks = [check for played in visit.games if played.report for check in played.report.checks]
    covered = verdict != INCOMPLETE and all(check.status != FAILED for check in checks if check.id in COVERAGE_CHECKS)
    chance_judged = all(check.status == PASSED for check in checks if check.id in CHANCE_CHECKS) and bool(checks)

    def status(claim: str) -> str:
        if any(check.status == FAILED for check in checks if check.id in _CLAIMS[claim]):
            return FAILED
        return PASSED if (chance_judged if claim == "chance" else covered) else TOO_FEW

    seals = [seal for played in visit.games for seal in opened_seals(played.game)]
    shown = next((seal for seal in seals if not seal.matches), seals[-1] if seals else None)
    return {
        "verdict": verdict,
        "seal": shown and shown._asdict(),
        "claims": {claim: status(claim) for claim in _CLAIMS},
        "rounds": sum(check.count for check in checks if check.id == "seals"),
        "witnessed": sum(check.hits or 0 for check in checks if check.id == WITNESS),
    }
