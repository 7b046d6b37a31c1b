"""A class's blind tests: could they tell the learning machine from the coin?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from mindreader.logs.games import Answer
from mindreader.portrait.chance import LEVEL
from mindreader.portrait.pennies.measures.rates import Rate, machine_wins, rate_of
from mindreader.portrait.played import Played

ENOUGH_ANSWERS = 49  # the fewest that would show, four times in five, a class that is right 70% of the time

BlindVerdict = Literal["better", "worse", "chance", "too_few"]


@dataclass(frozen=True)
class BlindTests:
    """This is a question of its own, so its `verdict` has the whole level to itself."""

    correct: Rate
    verdict: BlindVerdict
    by_machine: dict[str, Rate]  # correct answers, by the learning machine
    unanswered: int
    reader_wins: Rate  # rounds that the learning machines won in their blocks
    coin_wins: Rate


def total_blind_tests(games: Sequence[Played]) -> BlindTests | None:
    blocks = [game for game in games if game.blind_test]
    if not blocks:
        return None
    answers = [game.answer for game in blocks if game.answer]
    correct = _correct(answers)
    verdict: BlindVerdict
    if correct.evidence.p <= LEVEL:
        verdict = "better" if correct.hits > correct.coin else "worse"
    else:
        verdict = "too_few" if correct.trials < ENOUGH_ANSWERS else "chance"
    machines = sorted({each.machine for each in answers})
    return BlindTests(
        correct,
        verdict,
        by_machine={name: _correct([each for each in answers if each.machine == name]) for name in machines},
        unanswered=len({game.blind_test for game in blocks}) - correct.trials,
        reader_wins=machine_wins([game for game in blocks if not game.is_control]),
        coin_wins=machine_wins([game for game in blocks if game.is_control]),
    )


def _correct(answers: Sequence[Answer]) -> Rate:
    return rate_of(sum(each.answer == each.reader for each in answers), len(answers))
