import json

import pytest

from mindreader.archive.store import Archive, archive_path
from mindreader.box.install.firmware import firmware_files
from mindreader.logs.lines import Scanner
from mindreader_core.buttons import CENTRE, LEFT, SERVICE
from testkit.command import mindreader
from testkit.emulated_pico import PICO_W_HEAP
from testkit.hurry import HURRY, press_until
from testkit.serial_bridge import SerialBridge

pytestmark = pytest.mark.slow


def test_games_played_with_no_computer_outlast_a_power_cut(flashed):
    pico = flashed({"main.py": HURRY + firmware_files()["main.py"]}, PICO_W_HEAP, target=2)
    pico.boot()
    for game in range(3):
        while len(pico.records("end")) == game:
            press_until(pico, LEFT, b" seal ", b" end ")
        press_until(pico, SERVICE, b" state=waiting ")
        press_until(pico, CENTRE, b" seal ")
    press_until(pico, LEFT, b" seal ")
    sent = [line.text for line in Scanner().scan(bytes(pico.output))]
    finished = sent[: 1 + max(at for at, line in enumerate(sent) if b" end " in line)]
    pico.power_cycle()
    pico.boot()

    with SerialBridge(pico) as bridge:
        assert "Recovered 3 games" in bridge.command("log", "--collect")
    with Archive(archive_path()) as archive:
        assert [line.text for line in archive.lines() if line.arrived is None] == finished
    report = json.loads(mindreader("audit", "--json").stdout)
    assert (report["verdict"], report["games"]) == ("fair", 3)
