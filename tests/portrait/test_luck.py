import json
import subprocess
import sys
from random import Random

import pytest

from mindreader.portrait.pennies.luck import luck_of_score, luck_of_tell
from mindreader.portrait.pennies.measures.habits import count_habits, find_tell
from mindreader.portrait.pennies.measures.history import History
from mindreader.portrait.pennies.measures.rates import rate_of
from testkit import tell_table
from testkit.tools import CHECKOUT


@pytest.mark.parametrize(
    ("score", "luck"),
    [
        ((24, 25), (50, "chance")),
        ((1, 8), (2, "hint")),
        ((8, 1), (2, "hint")),
        ((5, 25), (0, "found")),
        ((1, 3), (31, "too_few")),
    ],
)
def test_the_luck_of_a_score(score, luck):
    assert luck_of_score(score) == luck


def test_a_score_is_more_than_luck_just_when_the_report_says_so():
    for lost in range(25):
        assert (luck_of_score((lost, 25)).verdict == "found") == rate_of(25, 25 + lost).evidence.significant


def test_coin_players_have_tells_as_often_as_they_are_told():
    rng, told = Random(1), []
    for _ in range(600):
        right, lost = (bytes(rng.getrandbits(1) for _ in range(44)) for _ in range(2))
        if tell := find_tell(count_habits(History(right, lost, [44]))):
            told.append(luck_of_tell(tell, 44).in_100)
    for level in (5, 20, max(told)):
        assert 100 * sum(games <= level for games in told) / 600 == pytest.approx(level, abs=6)


@pytest.mark.slow
def test_the_table_of_tells_is_what_its_command_makes():
    table = json.loads(tell_table.TABLE.read_text())
    assert {play: list(map(int, rows)) for play, rows in table.items()} == tell_table.LENGTHS
    for play, rounds in [("pennies", 9), ("pennies", 44), ("pennies", 150), ("rps", 30)]:
        assert table[play][str(rounds)] == tell_table.row(play, rounds)
    assert all(rows["500"]["0"] > 0.998 * sum(rows["500"].values()) for rows in table.values())


def test_a_browser_with_no_numpy_can_portray_a_game():
    program = """
import sys
sys.modules["numpy"] = None
import mindreader.games
from mindreader.portrait.pennies import portray
from mindreader.portrait.pennies.luck import luck_of_tell
from mindreader.portrait.rps.dice import dice_with_a_tell
from testkit.made_games import game_of
print(luck_of_tell(portray([game_of("LR" * 20)]).tell, 40).verdict, 50 < dice_with_a_tell(30) < 100)
"""
    ran = subprocess.run([sys.executable, "-c", program], cwd=CHECKOUT, capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("found True\n", "")
