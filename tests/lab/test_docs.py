"""The commands in the lab's guides print what the guides say."""

import re
from pathlib import Path

import pytest

from testkit.command import mindreader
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


def test_the_lessons_trial_run():
    Path("class.csv").write_text(blocks("lesson.md", "csv")[0])
    printed = " ".join(mindreader(*blocks("lesson.md", "sh")[0].split()[1:]).stdout.split())
    assert "80 rounds" in printed and "Instinct: The machine won" in printed
    assert Path("class-portrait.html").exists()
