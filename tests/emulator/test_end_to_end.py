import pytest

from testkit.emulated_pico import PICO_W_HEAP, TAKEN_BY_1_29, EmulatedPico
from testkit.installed import build_wheel, install
from testkit.main_job import flash_play_log_and_audit, play_beside_config_and_collect, play_log_and_audit
from testkit.serial_bridge import SerialBridge

pytestmark = pytest.mark.slow


def test_flash_play_log_and_audit(pico_image, tmp_path):
    flash_play_log_and_audit(EmulatedPico(pico_image), install(build_wheel(tmp_path), tmp_path / "site"))


def test_a_game_of_rock_paper_scissors_in_a_pico_ws_heap(flashed):
    pico = flashed(heap=PICO_W_HEAP - TAKEN_BY_1_29, default="rps-ensemble", memory="carried")
    with SerialBridge(pico) as bridge:
        assert play_log_and_audit(pico, bridge, "rps-ensemble")["rounds"] == 30


def test_config_waits_for_a_game_that_no_logger_hears(flashed):
    pico = flashed(target=3)
    with SerialBridge(pico) as bridge:
        play_beside_config_and_collect(pico, bridge)
