"""`evaluate`, `rematch` and `check_machine` at rock-paper-scissors."""

import json
from random import Random

import pytest

import mindreader
from mindreader.stats import clustered_lead
from testkit.command import assert_refused
from testkit.command import mindreader as command


class Paper(mindreader.Machine):
    name = "rps-paper"

    def guess(self, sample):
        return mindreader.RpsGuess(sample, shares=(0, 256, 0), forecast=0)

    def learn(self, guess, move):
        pass


class Scissors(Paper):
    name = "rps-scissors"

    def guess(self, sample):
        return mindreader.RpsGuess(sample, shares=(0, 0, 256), forecast=1)


@pytest.fixture
def both_games(tmp_path):
    for machine in ("shannon", "rps-votes"):
        command("simulate", "--machine", machine, "--games", 2, "--seed", 1, "--log", tmp_path / "box.log")
    return tmp_path / "box.log"


def test_the_score_is_wins_less_losses(tmp_path):
    (tmp_path / "class.csv").write_text("name,moves\nAnn,RRRRRRPPSS\nBo,RPSSSRPPPP")
    (row,) = mindreader.evaluate(Paper, files=[tmp_path / "class.csv"], check=False)
    score = row.scores["rps-paper"]
    assert (row.play, score.wins, score.losses, score.draws, score.lead) == ("rps", 8, 5, 7, 15)
    assert [person.scores["rps-paper"].lead for person in row.people] == [40, -10]


def test_a_replay_learns_from_the_opponent_that_was_seen():
    seen = []

    class Watcher(Paper):
        def learn(self, guess, move):
            seen.append((guess.move, move))

    table = mindreader.Presses("table", [mindreader.Person((0, 2), (2, 0))], [], play="rps")
    (row,) = mindreader.evaluate(Watcher, files=[table], check=False)
    assert (seen, row.scores["rps-paper"].wins) == ([(2, 0), (0, 2)], 1)


@pytest.mark.parametrize("choice", [("--play", "rps"), ("--machine", "rps-votes"), ("--player", "cycle")])
def test_any_of_these_chooses_the_game(choice):
    rows = json.loads(command("evaluate", *choice, "--games", 1, "--rounds", 30, "--json").stdout)["rows"]
    assert {row["play"] for row in rows} == {"rps"}
    assert next(row for row in rows if row["player"] == "cycle")["machines"]["rps-votes"]["lead"] > 50


@pytest.mark.parametrize(
    "arguments",
    [
        ("evaluate", "--machine", "rps-votes", "--machine", "seer"),
        ("evaluate", "--machine", "seer", "--player", "dice"),
        ("evaluate", "--play", "rps", "--player", "coin"),
        ("rematch", "seer", "rps-votes"),
    ],
)
def test_the_two_games_do_not_meet(arguments):
    assert_refused(command(*arguments), "keep to one game at a time")


def test_a_log_of_both_games_and_its_export_get_a_table_for_each(both_games):
    exported = both_games.with_name("rounds.csv")
    command("export", both_games, "--output", exported)
    for file in (both_games, exported):
        rows = mindreader.evaluate(files=[file])
        assert [(row.play, row.games, len(row.scores)) for row in rows] == [("pennies", 2, 5), ("rps", 2, 2)]
        assert [row.play for row in mindreader.evaluate("rps-ensemble", files=[file])] == ["rps"]
    printed = command("evaluate", both_games).stdout
    assert "Rounds won by each" in printed and "Wins less losses per 100 rounds by each" in printed


def test_false_shares_break_the_contract():
    class Boastful(Paper):
        def guess(self, sample):
            return mindreader.RpsGuess(255, shares=(128, 0, 128), forecast=0)  # always scissors

    with pytest.raises(mindreader.ContractError, match=r'"odds".*the samples gave \(0, 0, 256\)'):
        mindreader.check_machine(Boastful)


@pytest.mark.slow
def test_a_plot_is_of_one_game(both_games):
    plot = both_games.with_name("plot.svg")
    assert_refused(command("evaluate", both_games, "--plot", plot), "add --play")
    command("evaluate", both_games, "--plot", plot, "--play", "rps")
    assert "Wins less losses" in plot.read_text()


def test_a_rematch_counts_draws_for_neither():
    match = mindreader.rematch(Scissors, Paper, rounds=10, games=3, check=False)
    assert (match.score.lead, match.games_won, match.games_lost) == (100, 3, 0)
    match = mindreader.rematch(Paper, Paper, rounds=10, check=False)
    assert (match.score.draws, match.games_won, match.games_lost) == (10, 0, 0)


def test_each_side_of_a_rematch_sees_the_others_true_move():
    assert mindreader.rematch(Paper, "rps-ensemble", rounds=100, check=False).score.lead < -80
    assert mindreader.rematch("rps-ensemble", Paper, rounds=100, check=False).score.lead > 80
    assert command("rematch", "rps-votes", "--rounds", 10).stdout.startswith("rps-votes ")


@pytest.mark.slow
@pytest.mark.parametrize("machine", ["rps-ensemble", "rps-votes", Paper, Scissors])
def test_these_keep_the_contract(machine):
    assert mindreader.check_machine(machine) is None


@pytest.mark.parametrize(("name", "move"), [("scissors", 2), ("rps-spock", 3)])
def test_a_move_that_the_game_lacks_is_named(name, move):
    odd = type("Odd", (Paper,), {"name": name, "guess": lambda self, sample: mindreader.Guess(move, 0)})
    with pytest.raises(mindreader.ContractError, match=f"starts with rps-.*the move {move}"):
        mindreader.check_machine(odd)


@pytest.mark.parametrize("spread", [0, 0.25])
def test_the_interval_of_a_lead_holds_the_truth_19_times_in_20(spread):
    rng = Random(0)

    def person():
        edge = rng.uniform(-spread, spread)
        rounds = rng.choices("WLD", (1 / 3 + edge, 1 / 3 - edge, 1 / 3), k=30)
        return rounds.count("W"), rounds.count("L"), 30

    intervals = [clustered_lead([person() for _ in range(12)]) for _ in range(1000)]
    assert 930 <= sum(low <= 0 <= high for low, high in intervals) <= 990
