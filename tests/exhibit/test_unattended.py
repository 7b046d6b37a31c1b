"""The real command, a box on a port and Chromium: whatever happens, the display says so and carries on."""

import resource
import sys
from random import Random

import pytest

from mindreader.archive.store import Archive, archive_path
from mindreader.box.virtual import VirtualBox
from mindreader_core.settings import Settings
from testkit.experiments.exhibit_growth import sizes
from testkit.experiments.exhibit_kills import kill_repeatedly
from testkit.gallery import Installation, until_shown

pytestmark = pytest.mark.slow
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux, to reach into another process")


@pytest.fixture
def exhibit(page, data_folder):
    with Installation(data_folder, VirtualBox(Settings(target=5), seed=1)) as exhibit:
        page.goto(exhibit.address)
        until_shown(page, "waiting")
        yield exhibit


def finish_game(exhibit, page):
    while max(exhibit.score) < 5:
        exhibit.move(0)
    exhibit.box.wait_out_result()
    exhibit.send()
    until_shown(page, "after", exhibit.score)


def assert_all_archived(exhibit):
    with Archive(archive_path()) as archive:
        kept = [line.text for line in archive.lines()]
    assert len(set(kept)) == len(kept)
    assert {line.rstrip() for line in exhibit.lines} <= set(kept)


def test_killed_mid_game(page, data_folder):
    assert kill_repeatedly(page, data_folder, kills=2) == 4


def test_unplugged_mid_line_and_then_fed_junk(exhibit, page):
    exhibit.move(0)
    exhibit.box.move(1)
    exhibit.cable.send(exhibit.unsent()[:70])
    exhibit.cable.unplug()
    until_shown(page, "absent")
    assert page.text_content("h1") == "The box is not connected"

    exhibit.plug_in()
    until_shown(page, "playing", exhibit.score)
    exhibit.cable.send(Random(0).randbytes(20_000) + b"\r\nMR1 <b>" + b"x" * 9000)
    finish_game(exhibit, page)
    assert page.text_content(".stamp") == "Checked: fair"
    assert_all_archived(exhibit)


@linux_only
def test_out_of_disk(exhibit, page):
    def allow_files_of(size):
        resource.prlimit(exhibit.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    allow_files_of(0)
    finish_game(exhibit, page)
    assert page.text_content(".stamp") == "Checked: fair"
    exhibit.box.wait(61_000_000)
    exhibit.send()
    page.wait_for_selector(".prompt :text('games are not being saved')")

    allow_files_of(resource.RLIM_INFINITY)
    page.wait_for_selector(".prompt :text('You will play')")
    assert_all_archived(exhibit)


@linux_only
def test_the_page_keeps_nothing_of_old_games(page, data_folder):
    page.set_viewport_size({"width": 480, "height": 270})
    early, late = sizes(page, data_folder, games=40, every=20)
    assert late.listeners == early.listeners
    assert abs(late.nodes - early.nodes) < 50  # one game's cards are some hundreds
