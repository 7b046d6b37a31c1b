import pytest

from mindreader.logs.games import Answer
from mindreader.logs.selection import Selection
from mindreader.portrait.pennies import messages, portray
from testkit.made_games import game_of


def blind_test(index, correct, machine="shannon"):
    """The learner wins both its rounds, and the coin one of two. It plays the first block and the second by turns."""
    reader = 1 + index % 2
    games = [
        game_of("LL", "LL" if block == reader else "LR", machine if block == reader else "coin", "blind", block=block)
        for block in (1, 2)
    ]
    for game in games:
        game.number = 2 * index + game.block
    if correct is not None:
        games[1].answer = Answer(machine, reader, reader if correct else 3 - reader)
    return games


def a_class(correct, tests):
    return [game for index in range(tests) for game in blind_test(index, index < correct)]


@pytest.mark.parametrize(
    ("correct", "tests", "verdict", "said"),
    [
        (5, 5, "too_few", "too few to tell"),
        (19, 30, "too_few", "19 of 30 blind tests (63%, 95% interval 46 to 78%)"),
        (21, 30, "better", "better than guessing"),
        (9, 30, "worse", "worse than guessing"),
        (26, 50, "chance", "could be guessing"),
    ],
)
def test_a_classs_verdict(correct, tests, verdict, said):
    blind = portray(a_class(correct, tests)).blind
    assert (blind.correct.hits, blind.correct.trials, blind.verdict, blind.unanswered) == (correct, tests, verdict, 0)
    assert (blind.reader_wins.rate, blind.coin_wins.rate) == (1, 0.5)
    assert said in messages.blind(blind, figures=True)


def test_unanswered_tests_are_counted_apart():
    blind = portray([*blind_test(0, True), *blind_test(1, None), blind_test(2, None)[0]]).blind
    assert (blind.correct.trials, blind.unanswered) == (1, 2)
    assert messages.blind(blind).endswith("2 tests had no answer.")


def test_other_games_have_no_totals():
    assert portray([game_of("LRL")]).blind is None


def test_choosing_a_machine_keeps_its_tests_whole():
    games = [*a_class(3, 4), *blind_test(4, True, "seer"), *blind_test(5, False, "seer")]
    assert {name: rate.hits for name, rate in portray(games).blind.by_machine.items()} == {"seer": 1, "shannon": 3}
    assert list(Selection(machine="seer").choose(games)) == games[-4:]
