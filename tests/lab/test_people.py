"""`evaluate` and `report` on a class: from a table, from logs and from an export."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from mindreader import Person, Presses, evaluate, read_games
from testkit.command import assert_refused, mindreader
from testkit.made_games import chain

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "<b>Flo</b>"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """With class.csv, whose pupils switch far too often by instinct."""
    monkeypatch.chdir(tmp_path)
    rows = [f"{name},{chain(50, 0.9, seed)},{chain(50, 0.5, 100 + seed)}" for seed, name in enumerate(NAMES)]
    Path("class.csv").write_text("\n".join(["Name,Instinct,Coin", *rows]))


def rows(*arguments):
    return json.loads(mindreader("evaluate", "--machine", "shannon", "--json", *arguments).stdout)["rows"]


def report(*arguments):
    return json.loads(mindreader("report", "--json", "--no-page", *arguments).stdout)


def said(*arguments):
    return " ".join(mindreader("report", *arguments).stdout.split())


def play(log, player="alternate", games=2, *options):
    mindreader("simulate", "--player", player, "--games", games, "--target", 10, "--log", log, *options)


def width(score):
    return score["interval"][1] - score["interval"][0]


def test_a_files_row_comes_first_and_holds_its_people():
    whole, instinct, coin = rows("class.csv")
    assert (whole["player"], whole["games"], whole["machines"]["shannon"]["rounds"]) == ("class.csv", 6, 600)
    assert [person["name"] for person in whole["people"]] == NAMES
    assert (instinct["condition"], coin["condition"], coin["games"]) == ("Instinct", "Coin", 6)
    wins = [[person["machines"]["shannon"]["wins"] for person in row["people"]] for row in (whole, instinct, coin)]
    assert wins[0] == pytest.approx([first + second for first, second in zip(*wins[1:], strict=True)], abs=1)
    assert sum(wins[1]) > 190 > 170 > sum(wins[2])


def test_the_text_sets_conditions_side_by_side():
    text = mindreader("evaluate", "class.csv", "--machine", "shannon").stdout
    rates = [f"{row['people'][1]['machines']['shannon']['rate']:.0%}" for row in rows("class.csv")[1:]]
    assert ["Bo", "50", rates[0], "50", rates[1]] in [line.split() for line in text.splitlines()]
    assert "Bo" not in mindreader("evaluate", "class.csv", "--machine", "coin", "--no-each").stdout


def test_meeting_the_same_people_again_hardly_narrows_the_interval():
    def group(names):
        rng = Random(0)
        moves = [tuple(at % 2 if kind % 2 else rng.getrandbits(1) for at in range(60)) for kind in range(12)]
        return Presses("", [Person(each, name=f"{names}{at}") for at, each in enumerate(moves)], [])

    once = width(evaluate("oracle", files=[group("a")])[0].first.as_json())
    again, others = (evaluate("oracle", files=[group("a"), group(names)])[-1].first.as_json() for names in "Ab")
    assert again["rounds"] == others["rounds"] == 1440
    assert width(again) == pytest.approx(once, rel=0.02)
    assert width(others) < 0.75 * once


def test_files_without_names_may_be_said_to_have_the_same_people():
    for name in ("a.txt", "b.txt"):
        Path(name).write_text("LRLRLR\nLLLLLL\nLRRLRR")
    assert len(rows("a.txt", "b.txt")[-1]["people"]) == 6
    assert len(rows("a.txt", "b.txt", "--same-people")[-1]["people"]) == 3


def test_a_log_the_archive_and_their_export_are_the_same_people():
    play("box.log", "win-stay", 3)
    play("box.log", "coin", 1, "--mode", "ritual")
    mindreader("import", "box.log")
    mindreader("export", "box.log", "--odds", "--seals", "--output", "rounds.csv")
    (logged,), (archived,), (exported,) = rows("box.log"), rows("--archive"), rows("rounds.csv")
    assert logged["games"] == 3
    happened = [game.score[1] for game in read_games(["box.log"]) if game.mode == "normal"]
    assert sorted(person["machines"]["shannon"]["wins"] for person in exported["people"]) == sorted(happened)
    assert report("rounds.csv")["machine_wins"]["hits"] == sum(happened)
    assert logged["people"] == archived["people"] == exported["people"]
    assert "1 game left out as played in ritual mode" in mindreader("evaluate", "box.log", "--machine", "coin").stderr
    mindreader("export", "box.log", "--rows", "games", "--output", "games.csv")
    assert_refused(mindreader("evaluate", "games.csv"), "--rows rounds")


def test_the_report_of_a_table_agrees_with_evaluate_and_keeps_people_apart():
    summary = report("class.csv", "--machine", "shannon")
    evaluated = rows("class.csv")[1:]
    for condition, row in zip(summary["conditions"], evaluated, strict=True):
        wins, score = condition["machine_wins"], row["machines"]["shannon"]
        assert (wins["hits"], [wins["low"], wins["high"]]) == (score["wins"], score["interval"])
    assert [(each["name"], each["condition"]) for each in summary["people"][:2]] == [
        ("Ann", "Instinct"),
        ("Ann", "Coin"),
    ]
    assert "switches" in summary["people"][0]["findings"]
    assert summary["change"] is None
    assert not any(each["support"] for each in summary["habits"] if "win" in each["condition"])  # nobody saw any


def test_a_classs_report_opens_in_plain_words():
    text = said("class.csv")
    opening = text.partition("The tests")[0]
    for words in ("matching pennies", "Instinct: The machine won", "switched sides too often", "Coin: The", *NAMES):
        assert words in opening
    assert "against Instinct for 6 of them" in opening
    assert not any(jargon in opening for jargon in ("p =", "p <", "interval", "entropy"))
    page = Path("class-portrait.html").read_text()
    assert "&lt;b&gt;Flo" in page and "L is left" in page
    assert_refused(mindreader("report", "class.csv", "--last", 1), "--last")


def test_each_log_is_a_person_and_is_not_said_to_change_into_the_next():
    play("ann.log", "alternate")
    play("bo.log", "one-sided")
    summary = report("ann.log", "bo.log")
    assert [(each["name"], each["switches"]["rate"]) for each in summary["people"]] == [("ann.log", 1), ("bo.log", 0)]
    assert summary["change"] is None and "changed" not in said("ann.log", "bo.log")
    assert len(report("ann.log", "--person", "game")["people"]) == 2
    for command in ("report", "evaluate"):
        assert_refused(mindreader(command, "ann.log", "--condition", "machine"), "--condition")


def test_a_repeated_log_is_dropped_and_named():
    play("ann.log")
    shutil.copy("ann.log", "copy.log")
    assert "Dropped 2 repeated games, in copy.log" in said("ann.log", "copy.log")
    summary = report("ann.log", "copy.log")
    assert (summary["games"], summary["repeated_games"]) == (2, {"copy.log": 2})
    assert "copy.log. 2 games came twice" in mindreader("evaluate", "ann.log", "copy.log", "--machine", "coin").stderr


@pytest.mark.slow
def test_names_reach_the_terminal_and_the_plot_as_plain_text():
    name = b"\x1b[2J\xff$x^$.csv".decode(errors="surrogateescape")
    Path(name).write_text(f"name,flips\n\x1b[2JAnn,{'HTTHTH' * 10}\nBo,{'TTHTHH' * 10}")
    for arguments in (("evaluate", name, "--machine", "coin", "--plot", "plot.svg"), ("report", name)):
        result = mindreader(*arguments)
        assert result.exit_code == 0 and r"\x1b[2J\xff" in result.output and r"\x1b[2JAnn" in result.stdout
    assert_refused(mindreader("report", f"{name}.log"), r"\x1b[2J\xff")
    assert r"\x1b[2J\xff$x^$.csv" in Path("plot.svg").read_text()
