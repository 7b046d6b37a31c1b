import json
import signal

import pytest

from mindreader.box.install.firmware import firmware_files
from mindreader.box.link import LEAVE_REPL
from mindreader_core.buttons import CENTRE, LEFT, RIGHT, SERVICE
from mindreader_core.layout import DESK
from mindreader_core.settings import Settings
from testkit.command import mindreader
from testkit.emulated_pico import EmulatedPico
from testkit.main_job import check_pixel_widths
from testkit.serial_bridge import SerialBridge

pytestmark = pytest.mark.slow

# The first two starts crash. After that, a press hangs the firmware unless the target is the default.
FAULTY_MAIN = b"""
import machine, sys
if machine.mem32[0x4005800C] < 2:
    class Loop:
        def run(*arguments):
            raise MemoryError("planted")
    sys.modules["mindreader_pico.loop"] = Loop
else:
    from mindreader_core.cabinet import Cabinet
    def edge(self, *arguments, edge=Cabinet.edge):
        while self.settings.target != 25:
            __import__("time").sleep(1)
        edge(self, *arguments)
    Cabinet.edge = edge
"""


def test_a_box_made_from_an_image_shrugs_off_ctrl_c_and_is_lent_to_config(pico_image, tmp_path):
    mindreader("image", "--micropython", pico_image, "--output", tmp_path / "box.uf2", "--layout", "desk")
    pico = EmulatedPico(tmp_path / "box.uf2")
    pico.finish_copying()
    pico.boot()
    pico.send(b"AT\r\nAT+GCAP\r\n~\x00x\xf0~")  # what ModemManager says to a new port
    pico.press(LEFT)
    pico.press(RIGHT)
    assert len(pico.frames[-1][1]) == DESK.size
    assert pico.fields("open")[0]["player"] == "R"

    pico.send(b"\x03")
    pico.run(100)
    assert not any(pico.frames[-1][1])
    pico.boot()
    assert [notice["kind"] for notice in pico.fields("notice")] == ["interrupt"]

    with SerialBridge(pico) as bridge:
        statuses = len(pico.records("status"))
        logger = bridge.start("log")
        try:
            bridge.run_while(lambda: len(pico.records("status")) == statuses, check_every_ms=10)
            process = bridge.start("config", "--set", "target=3")
            bridge.run_while(lambda: b"soft reboot" not in pico.output)
            pico.run(4200)  # a slow host: the watchdog must have been stopped
            shown = bridge.finish(process)
            bridge.run_while(lambda: pico.fields("status")[-1]["target"] != "3", check_every_ms=10)
            bridge.run(500)
            logger.send_signal(signal.SIGINT)
        finally:
            logged = bridge.finish(logger, limit_s=20)
    assert "target          3" in shown
    assert "layout          desk" in shown
    assert "reset: host" in logged
    assert list({boot.boot: boot.fields["reset"] for boot in pico.records("boot")}.values()) == [
        "power",
        "interrupt",
        "host",
    ]


def test_it_logs_why_it_crashed_or_hung_and_after_three_failed_starts_plays_by_default_settings(flashed):
    pico = flashed({"main.py": FAULTY_MAIN + firmware_files()["main.py"]}, target=50, layout="desk")
    pico.run(8000)
    pico.boot()
    pico.press(LEFT)
    pico.boot()
    assert [boot["reset"] for boot in pico.fields("boot")] == ["crash", "watchdog"]
    assert [(status["target"], status["layout"]) for status in pico.fields("status")] == [
        ("50", "desk"),
        ("25", "desk"),
    ]
    crash, defaults = pico.fields("notice")
    assert ("planted" in crash["subject"], "main.py" in crash["detail"]) == (True, True)
    assert defaults == {"kind": "defaults", "subject": "settings.json", "detail": "3_starts_in_a_row_failed"}

    assert pico.scratch[0] == 4
    pico.press(LEFT)
    pico.press(RIGHT)
    assert (pico.fields("open")[0]["player"], pico.scratch[0]) == ("R", 0)
    assert json.loads(pico.files()["data/settings.json"])["target"] == 50


def test_a_box_that_a_killed_host_left_at_the_repl_is_started_by_the_link(pico_image):
    pico = EmulatedPico(pico_image, {"main.py": b"import time; time.sleep_ms(60); print('started')"})
    pico.run_until(b"started")
    for left_at in (b"\x01", b"\x01\x05A\x01file.write(b'AAA", b"\x01import o", b"import o"):
        pico.send(b"\r\x03" + left_at)
        pico.run(20)
        pico.send(LEAVE_REPL)
        pico.run_until(b"started", start=len(pico.output))
        pico.run(100)


def test_the_service_button_at_power_on_tests_every_pixel_button_and_output(flashed):
    pico = flashed(layout="desk")
    pulses = [pico.watch_pulses(number) for number in (Settings.player_win_pin, Settings.machine_win_pin)]
    bits = pico.watch_pulses(Settings.pixels_pin)
    pico.set_pin(Settings.service_pin, high=False)
    pico.run_until(b"service button (GP13) pressed")
    pico.set_pin(Settings.service_pin, high=True)
    for button, part in ((LEFT, "left"), (RIGHT, "right"), (CENTRE, "ready"), (SERVICE, "opponents")):
        pico.set_button(button, down=True)
        pico.run(450)
        assert len(pico.lit(DESK, part)) == len(DESK.parts[part])
        pico.set_button(button, down=False)
    pico.run(3 * DESK.size * 180)

    assert [len(each) for each in pulses] == [1, 1]
    for index in range(DESK.size):
        assert {0x600000, 0x006000, 0x000060} <= {pixels[index] for _, pixels in pico.frames}
    assert pico.ms > 5000  # long enough for a watchdog to have shown itself
    assert not pico.records()
    check_pixel_widths(bits)
