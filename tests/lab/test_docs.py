"""The commands in the lab's guides print what the guides say."""

import csv
import re
import shlex
from pathlib import Path

import pytest

from testkit.command import mindreader
from testkit.site import play_link
from testkit.tools import CHECKOUT


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (CHECKOUT / "docs" / page).read_text(), re.DOTALL | re.MULTILINE)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", ["lab.md", "report.md"])
def test_a_guides_first_example(page):
    Path("class.csv").write_text("".join(blocks(page, "csv")))
    for command, promised in re.findall(r"^\$ mindreader (.*)\n([^$]*)", blocks(page, "console")[0], re.MULTILINE):
        printed = " ".join(mindreader(*command.split()).output.split())
        for part in promised.split("...\n"):
            assert " ".join(part.split()) in printed


def test_the_lesson_on_paper():
    Path("class.csv").write_text(blocks("lesson.md", "csv")[0])
    printed = " ".join(mindreader(*blocks("lesson.md", "sh")[0].split()[1:]).stdout.split())
    assert "80 rounds" in printed and "Instinct: The machine won" in printed
    assert Path("class-portrait.html").exists()


@pytest.mark.parametrize("results", ["study.csv", "study.log"])
def test_the_study_gives_the_columns_that_its_data_frame_uses(results):
    play, *analysis = "".join(blocks("lesson.md", "sh")[1:]).replace("study.csv", results).splitlines()
    mindreader(*play.replace("150", "9").split()[1:], stdin="LLR" * 3)
    Path("study.csv").write_text(f"Link\n{play_link([0, 0, 1], rounds=9, label='P017')}\n")
    assert [mindreader(*shlex.split(line, comments=True)[1:]).exit_code for line in analysis] == [0, 0, 0]
    rows = list(csv.DictReader(Path("rounds.csv").read_text().splitlines()))
    assert [(row["label"], row["player_move"]) for row in rows] == [("P017", move) for move in "LLR" * 3]
    assert all(row["round"] and row["winner"] and float(row["response_time"]) > 0 for row in rows)
