"""A class's blind tests: could they tell the learning machine from the coin?"""

from dataclasses import dataclass
from typing import Literal

from mindreader.logs.games import LoggedGame
from mindreader.portrait.chance import LEVEL
from mindreader.portrait.pennies.measures.rates import Rate, RateCounter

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


class BlindTotals:
    def __init__(self) -> None:
        self._answers = RateCounter()
        self._rounds = RateCounter()
        self._tests: set[tuple[str, str, int]] = set()

    def add(self, game: LoggedGame) -> None:
        if not game.block:
            return
        self._rounds.add("coin" if game.machine == "coin" else "reader", [played.machine_won for played in game.rounds])
        if game.answer:
            self._answers.add(game.answer.machine, [game.answer.answer == game.answer.reader])
        self._tests.add((game.box, game.boot, game.number - game.block))  # the same for both blocks

    def totals(self) -> BlindTests | None:
        if not self._tests:
            return None
        correct = self._answers.overall()
        verdict: BlindVerdict
        if correct.evidence.p <= LEVEL:
            verdict = "better" if correct.hits > correct.coin else "worse"
        else:
            verdict = "too_few" if correct.trials < ENOUGH_ANSWERS else "chance"
        return BlindTests(
            correct,
            verdict,
            by_machine=self._answers.rates(),
            unanswered=len(self._tests) - correct.trials,
            reader_wins=self._rounds.rate("reader"),
            coin_wins=self._rounds.rate("coin"),
        )
