import csv
import io
import json
from datetime import datetime
from hashlib import sha256
from pathlib import Path

import pytest

from mindreader.archive.export import as_text, table_of, write_csv, write_json
from mindreader.logs.games import Answer
from testkit.logs import honest_log, record, where
from testkit.made_games import game_of
from testkit.museum import Museum

SAMPLES = Path(__file__).parents[1] / "samples"


def exported(write, rows, *games):
    file = io.StringIO(newline="")
    write(table_of(rows), games, file)
    return file.getvalue()


@pytest.mark.parametrize("rows", ["rounds", "games"])
def test_the_columns_are_as_released(rows):
    game = game_of("LRR", "LLR", mode="blind", box="12e4567", boot="3-4", number=2, block=2)
    game.result, game.answer, game.arrived = "abandoned", Answer("shannon", 2, 1), 1_800_000_000.2
    released = (SAMPLES / f"export-{rows}.csv").read_text().splitlines()
    for line, old in zip(exported(write_csv, rows, game).splitlines(), released, strict=True):
        assert line.startswith(old + ",")


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "12e4567", "3-4", "0012", "1/2", "50%", "TRUE", "dec-12", "feb2024"]
)
def test_text_stays_text(text):
    game = game_of("L", box=text, boot=text, mode=text)
    game.machine = text
    (row,) = csv.DictReader(io.StringIO(exported(write_csv, "rounds", game)))
    (exact,) = json.loads(exported(write_json, "rounds", game))
    for column in ("box", "boot", "machine", "mode"):
        assert (row[column], exact[column]) == ("'" + text, text)


def test_text_stays_text_where_a_semicolon_starts_a_cell():
    assert as_text("a;=1+1") == "'a;'=1+1"


@pytest.mark.parametrize("word", ["L", "shannon", "virtual-0123abc", "e6614c311b7a2f35"])
def test_plain_words_are_left_alone(word):
    assert as_text(word) == word


def test_an_uptime_that_is_no_time_is_left_empty():
    game = game_of("L")
    game.rounds[0] = game.rounds[0]._replace(uptime="=1+1")
    assert json.loads(exported(write_json, "rounds", game))[0]["uptime"] is None


def test_a_game_with_no_rounds_gives_an_empty_table():
    assert json.loads(exported(write_json, "rounds", game_of(""))) == []
    assert exported(write_csv, "rounds", game_of("")).count("\n") == 1


def test_the_command_writes_every_round_of_the_log(run):
    rounds = list(csv.DictReader(io.StringIO(run("export class.log").stdout)))
    games = json.loads(run("export class.log --rows games --json").stdout)
    assert len(rounds) == Path("class.log").read_text().count(" open ") == sum(game["rounds"] for game in games)
    assert [(game["game"], game["machine_score"], game["result"]) for game in games] == [
        (number, 25, "machine") for number in (1, 2, 3)
    ]


def test_the_name_chooses_the_format_and_an_earlier_export_is_replaced(run):
    run("export class.log -o out.json")
    assert "with 1 game." in run("export class.log -o out.json --rows games --game 2").stderr
    assert [game["game"] for game in json.loads(Path("out.json").read_text())] == [2]
    run("export class.log -o out.json --format csv")
    assert Path("out.json").read_text().startswith("box,boot,")


def test_the_rounds_of_a_game_that_lost_lines_are_all_given(run):
    whole = json.loads(run("export class.log --json").stdout)
    lines = Path("class.log").read_bytes().splitlines(keepends=True)
    del lines[where(lines, "open", game=2, round=4)]
    Path("class.log").write_bytes(b"".join(lines[where(lines, "seal", round=3) :]))
    result = run("export class.log --json")
    unknown = {"machine": None, "mode": None, "counted": None, "fixed_length": None}
    kept = [row for row in whole[2:] if (row["game"], row["round"]) != (2, 4)]
    assert json.loads(result.stdout) == [row | unknown if row["game"] == 1 else row for row in kept]
    assert "lacks the start or some rounds of 2 games" in result.stderr
    games = json.loads(run("export class.log --json --rows games").stdout)
    assert [(game["missing_rounds"], game["result"]) for game in games] == [
        (2, "machine"),
        (1, "machine"),
        (0, "machine"),
    ]
    assert "Left out 1 game whose start" in run("export class.log --machine shannon").stderr


@pytest.mark.parametrize(
    ("options", "added"),
    [
        ("games", "duration,began,missing_rounds,source,play,label,name,condition,row,fixed_length"),
        (
            "rounds --seals --odds",
            "source,play,odds_right,odds_rock,odds_paper,odds_scissors,commit,salt,"
            "label,name,condition,row,fixed_length,response_time",
        ),
    ],
)
def test_further_columns_come_after_the_released_ones(run, options, added):
    released = (SAMPLES / f"export-{options.split()[0]}.csv").read_text().splitlines()[0]
    assert run(f"export class.log --rows {options}").stdout.splitlines()[0] == f"{released},{added}"


def test_a_games_duration_stops_at_its_last_round_and_its_file_is_named(run):
    box = Museum()
    box.switch_on(datetime(2026, 3, 1))
    Path("left.log").write_bytes(b"\n".join(line.text for line in box.play(winners="M" * 25) + box.play(winners="PMP")))
    games = json.loads(run("export left.log class.log --json --rows games").stdout)
    assert [game["duration"] for game in games[:2]] == [50, 6]
    assert [game["source"] for game in games] == ["left.log"] * 2 + ["class.log"] * 3


def test_a_row_has_all_that_it_takes_to_check_its_seal_and_its_odds(run):
    rows = json.loads(run("export class.log --json --odds --seals").stdout)
    for row in rows:
        sealed = "{box} {boot} {game} {round} {machine_move} {sample} {salt}".format(**row)
        assert sha256(sealed.encode()).hexdigest()[:32] == row["commit"]
        assert {0: "L", 0.5: "LR"[row["sample"] >= 128], 1: "R"}[row["odds_right"]] == row["machine_move"]
    assert {row["odds_right"] for row in rows} == {0, 0.5, 1}
    run("export class.log --rows games --odds", status=2)


def test_rock_paper_scissors_has_its_moves_draws_and_odds_even_past_a_lost_line(run):
    lines = honest_log(1, default="rps-ensemble")
    del lines[where(lines, "open", round=20)]
    Path("rps.log").write_bytes(b"".join(lines))
    opened = [each.fields for each in map(record, lines) if each.kind == "open"]
    rows = json.loads(run("export rps.log --json --odds").stdout)
    assert [
        (row["player_move"], row["machine_move"], "{player_score}-{machine_score}".format(**row)) for row in rows
    ] == [(each["player"], each["machine"], each["score"]) for each in opened]
    assert all((row["winner"] == "draw") == (row["player_move"] == row["machine_move"]) for row in rows)
    assert {(row["play"], row["odds_right"]) for row in rows} == {("rps", None)}
    assert [256 * rows[0][f"odds_{move}"] for move in ("rock", "paper", "scissors")] == [86, 85, 85]
    (game,) = json.loads(run("export rps.log --json --rows games").stdout)
    assert (game["play"], game["rounds"], game["missing_rounds"]) == ("rps", 29, 1)
