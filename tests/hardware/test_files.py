"""The committed files, and the command that makes them."""

import os
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from hardware.drawings import __main__ as cli
from hardware.drawings.__main__ import HARDWARE, command
from hardware.drawings.catalogue import drawings, is_current
from hardware.drawings.enclosure.dimensions import Dimensions
from hardware.drawings.wiring.harness import GET_GRAPHVIZ, looms
from mindreader_core.layout import CABINET, Layout
from mindreader_core.settings import Settings

pytestmark = pytest.mark.slow

WRITTEN = {"README.md", "first-run.md"}
WRITTEN |= {f"{build}/{name}" for build in ("drawer", "desk", "cabinet") for name in ("README.md", "parts.csv")}


def stale(wanted):
    return {name for name, drawing in wanted.items() if not is_current(HARDWARE / name, drawing)}


def test_no_drawing_is_stale():
    # In another process with its own hash seed, so that nothing may depend on the order of a set.
    done = subprocess.run(
        [sys.executable, "-m", "hardware.drawings", "--check"],
        cwd=HARDWARE.parent,
        env={**os.environ, "PYTHONHASHSEED": "1953"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, f"{done.stdout}{done.stderr}Run `make drawings`."


def test_every_file_is_generated_or_known_to_be_written(generated):
    found = {path.relative_to(HARDWARE).as_posix() for path in HARDWARE.rglob("[!.]*.*") if path.is_file()}
    assert {name for name in found if not name.startswith("drawings/")} == set(generated) | WRITTEN


def test_moving_a_pin_makes_exactly_its_drawings_stale(monkeypatch):
    monkeypatch.setattr(Settings, "left_pin", 9)
    cabinet = {f"cabinet/wiring/{name}" for name in ("wires.csv", "buttons.svg", "looms.svg", "schematic.svg")}
    assert stale(drawings(Dimensions())) == cabinet | {
        f"{build}/{name}" for build in ("desk", "drawer") for name in ("wiring.svg", "wires.csv")
    }


def test_reversing_a_strip_makes_its_picture_and_engraving_stale(monkeypatch):
    turned = Layout("cabinet", CABINET.shape, CABINET.plan.replace("-", ""))
    monkeypatch.setattr(CABINET, "parts", turned.parts)
    changed = stale(drawings(Dimensions()))
    assert "cabinet/steps/tower-strips.svg" in changed
    assert any(name.endswith(".dxf") for name in changed)


@pytest.mark.skipif(not shutil.which("dot"), reason=GET_GRAPHVIZ)
def test_the_looms_say_the_same_whichever_graphviz_draws_them():
    def words(drawing):
        return sorted(" ".join(label.text for label in ElementTree.fromstring(drawing).iterfind(".//{*}text")).split())

    fresh = words(looms().render())
    assert "(GP10)" in fresh
    assert fresh == words((HARDWARE / "cabinet/wiring/looms.svg").read_bytes())


def test_every_picture_is_well_formed():
    pictures = list(HARDWARE.rglob("*.svg"))
    assert pictures
    assert all(ElementTree.parse(path).getroot().tag.endswith("svg") for path in pictures)


def test_the_guides_link_to_every_drawing_and_to_nothing_missing(generated):
    linked = set()
    for guide in HARDWARE.rglob("*.md"):
        for link, source in re.findall(r'\]\(([^)#]+)|src="([^"]+)"', guide.read_text(encoding="utf-8")):
            linked.add((guide.parent / (link or source)).resolve())
    assert [path for path in linked if not path.exists()] == []
    assert [name for name in generated if HARDWARE / name not in linked and "/cut/" not in name] == []


def test_own_sizes_go_to_their_own_folder_without_graphviz_and_leave_no_old_sheet(tmp_path, monkeypatch):
    monkeypatch.setattr(cli, "CUSTOM", tmp_path)
    monkeypatch.setenv("PATH", "")
    cut = tmp_path / "cabinet/cut"
    cut.mkdir(parents=True)
    for name in ("opaque-9.dxf", "mine.dxf"):
        (cut / name).write_text("old")
    result = CliRunner().invoke(command, ["--thickness", "4"])
    assert result.exit_code == 0
    assert GET_GRAPHVIZ in result.output
    assert (cut / "opaque-1.dxf").read_bytes() != (HARDWARE / "cabinet/cut/opaque-1.dxf").read_bytes()
    assert (cut / "mine.dxf").exists()
    assert not (cut / "opaque-9.dxf").exists()


def test_check_reports_missing_files_and_writes_none(tmp_path):
    result = CliRunner().invoke(command, ["--check", "--output", str(tmp_path)])
    assert result.exit_code == 1
    assert "assembled.svg" in result.output
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--thickness 0.125", "--thickness must be from 2.5 to 6 mm"),
        ("--kerf nan", "--kerf must be from"),
        ("--clear-thickness 1", "at least 2 mm"),
        ("--counter-width 30", "both"),
        ("--service-hole 30", "service shelf"),
    ],
)
def test_bad_sizes_are_refused_with_the_reason(options, reason, tmp_path):
    result = CliRunner().invoke(command, [*options.split(), "--output", str(tmp_path)])
    assert result.exit_code == 2
    assert reason in result.output
    assert not list(tmp_path.iterdir())
