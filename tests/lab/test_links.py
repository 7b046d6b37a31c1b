"""Result links as a class hands them in, through every command that reads them."""

import csv
import io
import json
from pathlib import Path

import pytest
from openpyxl import Workbook

from mindreader import read_games, read_people
from mindreader.logs.result_link import read_link
from mindreader_core.machines.shannon import Shannon
from testkit.command import assert_refused, mindreader
from testkit.site import play_link

MOVES = {"Ann": [0, 0, 1] * 4, "Bo": [1, 0] * 6, "=Cy": [1, 1, 0, 0] * 3}


@pytest.fixture(scope="module")
def links():
    return [play_link(moves, seed, machine="shannon", rounds=12) for seed, moves in enumerate(MOVES.values())]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(*rows, name="form.csv"):
    if name.endswith(".xlsx"):
        book = Workbook()
        for row in rows:
            book.active.append([f" {cell}" for cell in row])
        book.save(name)
    else:
        with Path(name).open("w", newline="", encoding="utf-16" if "16" in name else "utf-8") as file:
            csv.writer(file).writerows(rows)
    return name


def reported(*arguments):
    people = json.loads(mindreader("report", "--json", "--no-page", *arguments).stdout)["people"]
    return [(each["name"], each["condition"]) for each in people]


def everywhere(name, *options):
    """Each person's name and condition, which `report` and `evaluate` must agree on, for a file and its export."""
    mindreader("export", name, "-o", "rounds.csv")
    people = reported(name, *options)
    assert reported("rounds.csv", *options) == people
    rows = (
        json.loads(mindreader("evaluate", each, "--json", *options).stdout)["rows"] for each in (name, "rounds.csv")
    )
    for whole, *parts in rows:
        found = [(each["name"], row.get("condition", "")) for row in parts or [whole] for each in row["people"]]
        assert sorted(found) == sorted(people)
    return people


@pytest.mark.parametrize("name", ["form.csv", "form.xlsx", "utf16.csv"])
@pytest.mark.parametrize(
    "header",
    [
        [["Timestamp", "Email Address", "What is your name?", "Which group are you in?", "Paste your result link"]],
        [
            ["StartDate", "ResponseId", "Q1", "condition", "Q2"],
            ["Start Date", "Response ID", "Please enter your participant code", "condition", "Your result"],
        ],
    ],
)
def test_a_form_gives_everyones_own_game(links, name, header):
    rows = zip(("R_1", "R_2", "R_3"), MOVES, "ABA", links, strict=True)
    (read,) = read_people([save(*header, *(["1/12/2026 10:00:11", *row] for row in rows), name=name)])
    assert [(each.name, each.condition, list(each.moves), each.machine) for each in read.people] == [
        (who, condition, moves, "shannon") for (who, moves), condition in zip(MOVES.items(), "ABA", strict=True)
    ]


def test_every_command_reads_a_form(links):
    save(["Name", "Condition", "Link"], *zip(MOVES, "ABA", links, strict=True))
    assert everywhere("form.csv") == [("Ann", "A"), ("Bo", "B"), ("=Cy", "A")]
    rounds = list(csv.DictReader(io.StringIO(mindreader("export", "form.csv", "--where", "Condition=A").stdout)))
    assert ["LR".index(row["player_move"]) for row in rounds] == MOVES["Ann"] + MOVES["=Cy"]
    assert {(row["name"], row["row"], row["fixed_length"]) for row in rounds} == {("Ann", "2", "1"), ("'=Cy", "4", "1")}
    assert all(0.48 <= float(row["response_time"]) <= 0.55 for row in rounds[1:12])  # play_link waits half a second
    Path("same.log").write_bytes(b"\n".join(line for link in links for line in read_link(link)))
    handed, logged = (json.loads(mindreader("report", each, "--json").stdout) for each in ("form.csv", "same.log"))
    assert handed["reading"] == logged["reading"] and handed["reading"]["forecasts"]
    audit = mindreader("audit", "form.csv")
    assert audit.exit_code == 0 and "not an honest one" in audit.stdout and "Box" not in audit.stdout
    assert_refused(mindreader("report", "form.csv", "--presses", "Link"), "--presses")
    assert '1 "Name": Ann' in mindreader("export", "form.csv", "--person", "Who").stderr


def test_a_plain_list_has_a_person_on_each_line(links):
    Path("links.txt").write_text("\n\n".join(links))
    assert everywhere("links.txt") == [("line 1", ""), ("line 3", ""), ("line 5", "")]
    assert len(list(read_games(["links.txt"]))) == 3


def test_a_row_that_cannot_count_is_named_and_the_rest_are_read(links, monkeypatch):
    with monkeypatch.context() as patch:  # Ann's own game, but against a machine that always says left
        guess = Shannon.guess
        patch.setattr(Shannon, "guess", lambda self, sample: guess(self, 0))
        forged = play_link(MOVES["Ann"], 0, machine="shannon", rounds=12)
    cells = {"Di": "", "Ed": forged, "Ann": links[0], "Flo": links[1][:-30], "Gus": links[0], "Sam": links[1]}
    save(["Name", "Link"], *cells.items(), ["Sam", links[2]])
    assert everywhere("form.csv") == [("Ann", ""), ("Sam", ""), ("Sam (2)", "")]
    for command in ("report", "evaluate", "export", "audit"):
        result = mindreader(command, "form.csv")
        assert result.exit_code == (command == "audit")
        for said in (
            "line 2 (Di). There is no link",
            "line 3 (Ed). This game breaks its machine's rules",
            "line 5 (Flo). This result link is cut off",
            "line 6 (Gus). This is the same game as form.csv line 4 (Ann)",
        ):
            assert said in result.output
    assert "line 5 (Flo)" in Path("form-portrait.html").read_text()
    assert mindreader("audit", save([links[0]], [links[1][:-30]])).exit_code == 3
    nobody = mindreader("report", save(["Ann"], ["Bo", links[1][:-30]]))
    assert nobody.exit_code == 2 and "line 1 (Ann). There is no" in nobody.stderr and "line 2 (Bo)" in nobody.stderr


@pytest.mark.parametrize(
    ("labels", "options", "people"),
    [
        (["P1", "<b>é", "=1+1"], [], [("P1", ""), ("<b>é", ""), ("=1+1", "")]),
        (["slow", "fast", "slow"], [], [("line 1", "slow"), ("line 2", "fast"), ("line 3", "slow")]),
        (["P1", "P2", "P1"], ["--person", "label"], [("P1", ""), ("P2", "")]),
    ],
)
def test_labels_are_people_unless_people_share_them(labels, options, people):
    save(*([play_link([0, 1], seed, machine="seer", rounds=10, label=each)] for seed, each in enumerate(labels)))
    assert everywhere("form.csv", *options) == people


def test_a_logs_games_are_grouped_by_label():
    for label in ("P1", "P2"):
        mindreader("simulate", "--games", 1, "--rounds", 10, "--label", label, "--log", "study.log")
    assert everywhere("study.log") == [("P1", ""), ("P2", "")]


def test_one_of_a_rows_two_links_keeps_its_condition_and_the_other_is_missed(links):
    form = save(["Name", "Instinct", "Coin"], ["Ann", links[0], links[1]], ["Bo", "", links[2]])
    assert everywhere(form) == [("Ann", "Instinct"), ("Ann", "Coin"), ("Bo", "Coin")]
    assert "line 3 (Bo) under Instinct. There is no link here" in mindreader("report", form, "--no-page").stderr
