import json
import sys

import pytest

from mindreader.players.pennies import PLAYERS
from mindreader_core.machines import NAMES
from testkit.command import assert_refused, mindreader


def rows_of(*arguments):
    return {row["player"]: row for row in json.loads(mindreader("evaluate", "--json", *arguments).stdout)["rows"]}


@pytest.fixture
def presses(tmp_path):
    path = tmp_path / "class.csv"
    path.write_text(f"name,presses\nAnn,{'L' * 50}\nBo,{'HT' * 15}\n")
    return path


def test_every_machine_meets_every_player():
    rows = rows_of("--games", 2, "--rounds", 30)
    assert tuple(rows) == tuple(PLAYERS)
    assert all(tuple(row["machines"]) == NAMES for row in rows.values())
    assert rows["one-sided"]["machines"]["oracle"]["wins"] >= 56


def test_a_score_depends_on_the_seed_and_not_on_what_else_was_asked():
    def seer(*arguments):
        return rows_of("--games", 20, "--player", "loop", "--machine", "seer", *arguments)["loop"]["machines"]["seer"]

    assert seer() == seer("--machine", "oracle", "--player", "coin") != seer("--seed", 1)


def test_replays_all_of_a_file_or_its_first_rounds(presses):
    (row,) = rows_of(presses).values()
    assert (row["player"], row["games"], row["machines"]["oracle"]["rounds"]) == ("class.csv", 2, 80)
    assert row["machines"]["oracle"]["wins"] >= 73
    assert rows_of(presses, "--rounds", 40)["class.csv"]["machines"]["coin"]["rounds"] == 70


def test_several_files_are_also_pooled(presses):
    presses.with_name("more.txt").write_text("0110")
    total = rows_of(presses.parent)["all files"]
    assert (total["games"], total["machines"]["seer"]["rounds"]) == (3, 84)


def test_the_table_has_counts_rates_and_intervals(presses):
    result = mindreader("evaluate", presses, "--machine", "oracle")
    score = rows_of(presses)["class.csv"]["machines"]["oracle"]
    rates, intervals = (line.split() for line in result.stdout.splitlines()[-2:])
    assert rates == ["class.csv", "2", "80", f"{score['rate']:.1%}"]
    assert [float(end) / 100 for end in intervals[0].split("-")] == pytest.approx(score["interval"], abs=0.001)
    assert "header" in result.stderr


def test_a_plain_install_says_what_a_plot_needs(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert_refused(mindreader("evaluate", "--plot", tmp_path / "plot.png"), "pip install matplotlib")


@pytest.mark.slow
def test_draws_a_plot(presses, tmp_path):
    plot = tmp_path / "plot.svg"
    assert mindreader("evaluate", presses, "--plot", plot).exit_code == 0
    assert all(word in plot.read_text() for word in ("class.csv", *NAMES))


def test_refuses_before_doing_any_harm(presses, tmp_path):
    assert_refused(mindreader("evaluate", presses, "--plot", presses), ".png")
    assert_refused(mindreader("evaluate", "--plot", tmp_path / "missing" / "plot.png"), "no folder")
    assert_refused(mindreader("evaluate", presses, "--games", 5), "--games")
    misnamed = presses.rename(tmp_path / "class.png")
    assert_refused(mindreader("evaluate", misnamed, "--plot", misnamed), "overwrite")
    misnamed.write_text("LRLR\nLRLQ\n")
    assert_refused(mindreader("evaluate", misnamed), "class.png line 2", "'Q'")


@pytest.mark.parametrize("command", ["evaluate", "rematch"])
def test_absurd_lengths_are_refused(command):
    assert_refused(mindreader(command, "--rounds", 10**12), "--rounds")
    assert_refused(mindreader(command, "--rounds", 10**6, "--games", 10**5), "--games")
