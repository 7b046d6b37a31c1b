import json
import re

import pytest

from mindreader.box.install.firmware import firmware_files
from mindreader_core.buttons import CENTRE, LEFT, RIGHT, SERVICE
from mindreader_core.machines import NAMES, RPS_NAMES, create
from mindreader_core.store import Files, Store, memory_file
from testkit.command import mindreader
from testkit.emulated_pico import PICO_W_HEAP, TAKEN_BY_1_29
from testkit.hurry import HURRY, press_until

pytestmark = pytest.mark.slow

# As each game ends, with its machine and its page still held, this prints the free heap.
PROBE = b"""
import gc
from mindreader_core.logbook import Logbook
def ended(*arguments, log=Logbook.ended):
    log(*arguments)
    gc.collect()
    bytearray(8 * 1024)  # more than the longest game needs in one piece
    gc.collect()
    print("free", gc.mem_free())
Logbook.ended = ended
"""


@pytest.mark.parametrize("names", [NAMES, RPS_NAMES], ids=["pennies", "rps"])
def test_the_hungriest_settings_leave_40_kb_of_a_pico_w_free(flashed, names):
    stored = Files()
    for name in names:
        Store(stored).remember(create(name), "0-00000000:1")
    files = {f"data/{memory_file(name)}": stored.read(memory_file(name)) for name in names}
    files["main.py"] = HURRY + PROBE + firmware_files()["main.py"]
    pico = flashed(files, PICO_W_HEAP - TAKEN_BY_1_29, default=names[0], target=50, memory="carried", idle=5)
    pico.boot()
    for position in range(len(names)):  # by the last, the log's pages have taken all the room that they may
        for _ in range(position):
            press_until(pico, CENTRE, b" status ")
        for button in (LEFT, RIGHT, LEFT):
            press_until(pico, button, b" seal ")
        press_until(pico, SERVICE, b" state=waiting ")

    assert [game["machine"] for game in pico.fields("game")] == list(names)
    assert len(pico.records("open")) == 2 * len(names)
    assert not pico.records("notice")
    free = [int(count) for count in re.findall(rb"free (\d+)", pico.output)]
    assert len(free) == len(names)
    assert min(free) >= 40 * 1024, free
    assert json.loads(mindreader("audit", "-", "--json", stdin=bytes(pico.output)).stdout)["verdict"] == "fair"
