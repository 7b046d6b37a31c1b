from pathlib import Path

import pytest

from mindreader_core.buttons import LEFT
from mindreader_core.checksum import protect
from mindreader_core.store import Files, Store
from testkit.workbench import Workbench

RELEASED = Path(__file__).parents[1] / "samples" / "box-1"


@pytest.fixture
def files():
    """The data folder of a box that ran the first release."""
    files = Files()
    for path in RELEASED.iterdir():
        files.write(path.name, path.read_bytes())
    return files


def test_the_first_releases_files_open_whole(files):
    store = Store(files)
    settings = store.load_settings()
    assert (settings.opponents, settings.default, settings.target) == (("shannon", "seer"), "seer", 15)
    assert store.load_tally().scores == {"seer": [20, 25], "shannon": [3507, 5010]}
    assert store.count_boot() == 42
    machine, memory = store.recall("shannon")
    assert (list(machine.cells), memory.follows) == ([0, 1, 2, 5, 6, 1, 2, 5], "41-9f3a21c4:7")
    assert store.take_stop() == "host"
    assert store.take_stop() is None
    assert store.problems == []


@pytest.mark.parametrize("name", ["tally.txt", "memory-shannon.txt", "boots.txt", "stop.txt"])
@pytest.mark.parametrize("damage", [b"", b"\xff\xfe junk", protect("tally9 rounds=new"), protect("memory1 rules=1")])
def test_a_damaged_file_is_kept_and_logged_and_spares_the_others(files, name, damage):
    files.write(name, damage)
    box = Workbench(files, memory="carried")
    box.press(LEFT)
    assert [(notice["kind"], notice["subject"]) for notice in box.fields("notice")] == [("damaged", name)]
    assert files.read(name + ".damaged") == (damage or None)
    assert bool(box.cabinet.tally.scores) == (name != "tally.txt")
    assert bool(box.fields("game")[0]["memory"]) == (name != "memory-shannon.txt")


def test_a_full_flash_is_logged_and_play_goes_on():
    class Full(Files):
        def write(self, name, data):
            raise OSError(28)

    box = Workbench(Full(), target=1)
    box.press(LEFT, LEFT)
    box.idle(3)
    assert [notice["subject"] for notice in box.fields("notice")] == ["boots.txt", "tally.txt"]
    assert box.state == "waiting"


def test_the_next_boot_logs_why_the_last_one_stopped():
    files = Files()
    Store(files).note_stop("crash", "ValueError('no good')", 'File "x.py", line 3')
    box = Workbench(files)
    assert box.fields("boot")[0]["reset"] == "crash"
    assert box.fields("notice") == [
        {"kind": "crash", "subject": "ValueError('no_good')", "detail": 'File_"x.py",_line_3'}
    ]
    assert Workbench(files).fields("boot")[0]["reset"] == "power"
