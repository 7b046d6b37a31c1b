"""`flash`, `config` and the firmware's watchdog on each board. Stand-ins play the boards whose MicroPython CI lacks."""

import importlib
import json
import sys
from types import SimpleNamespace

import pytest

from mindreader.box.install import firmware
from testkit.command import assert_refused, mindreader
from testkit.stand_in_pico import StandInPico

# MicroPython's name for each board, and WATCHDOG_BASE from the SDK's addressmap.h.
BOARDS = {
    "Raspberry Pi Pico with RP2040": 0x40058000,
    "Raspberry Pi Pico W with RP2040": 0x40058000,
    "Raspberry Pi Pico2 with RP2350": 0x400D8000,
    "Raspberry Pi Pico2 with RP2350-RISCV": 0x400D8000,
    "Raspberry Pi Pico 2 W with RP2350": 0x400D8000,
}
UNKNOWN = ["ESP32 module with ESP32", "RP2040 lookalike with RP2999"]
FILES = dict.fromkeys(firmware.ENTRY_POINTS, b"from mindreader_pico import x")
FILES["mindreader_core/big.mpy"] = b"M\x06" + bytes(range(256)) * 9


@pytest.fixture
def small_firmware(monkeypatch):
    monkeypatch.setattr(firmware, "firmware_files", lambda: FILES)


@pytest.mark.slow
@pytest.mark.parametrize(("board", "watchdog"), BOARDS.items())
def test_flash_and_config_write_one_register_the_chips_own(tmp_path, small_firmware, board, watchdog):
    with StandInPico(tmp_path, board) as pico:
        flashed = mindreader("flash", "--port", pico.port)
        assert (flashed.exit_code, flashed.stderr, board in flashed.stdout) == (0, "", True)
        shown = mindreader("config", "--port", pico.port, "--set", "target=7", "--json")
    assert json.loads(shown.stdout)["settings"]["target"] == 7
    assert pico.registers == {watchdog + 0x3000: 1 << 30}
    assert {path: (pico.flash / path).read_bytes() for path in FILES} == FILES


@pytest.mark.parametrize("board", UNKNOWN)
def test_an_unknown_chip_is_refused_untouched(tmp_path, board):
    with StandInPico(tmp_path, board) as pico:
        assert_refused(mindreader("config", "--port", pico.port), board, "needs a Raspberry Pi Pico")
    assert (pico.registers, pico.opened) == ({}, [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("release", "bytecode", "status", "words"),
    [
        ((1, 31, 0), 6, 0, "has not been tested on MicroPython v1.31"),
        ((2, 0, 0), 7, 2, "bytecode of version 7 and not 6"),
        ((1, 22, 2), 6, 2, "from 1.25 to 1.29, from https://micropython.org/download/RPI_PICO2/"),
    ],
)
def test_a_release_is_judged_by_its_bytecode(tmp_path, small_firmware, release, bytecode, status, words):
    with StandInPico(tmp_path, "Raspberry Pi Pico2 with RP2350", release, bytecode) as pico:
        result = mindreader("flash", "--port", pico.port)
    assert (result.exit_code, (pico.flash / "main.py").exists()) == (status, not status)
    assert words in result.stderr


@pytest.mark.slow
def test_flash_neither_reads_nor_touches_the_data_folder(tmp_path, small_firmware):
    with StandInPico(tmp_path) as pico:
        kept = pico.flash / "data" / "anything" / "kept"
        kept.parent.mkdir()
        kept.write_bytes(b"games")
        assert mindreader("flash", "--port", pico.port).exit_code == 0
    assert kept.read_bytes() == b"games"
    assert {path for path in pico.opened if "data" in path} == {"/data/draft"}


@pytest.mark.slow
def test_a_full_flash_is_named_and_can_still_be_read(tmp_path, small_firmware):
    with StandInPico(tmp_path) as pico:
        pico.full = True
        assert_refused(mindreader("flash", "--port", pico.port), "is full", "mpremote rm")
        assert mindreader("config", "--port", pico.port).exit_code == 0


def test_without_its_compiler_flash_names_the_remedy(monkeypatch):
    monkeypatch.setitem(sys.modules, "mpy_cross", None)
    monkeypatch.setattr(firmware, "_compiled", firmware._compiled.__wrapped__)  # past what earlier tests compiled
    assert_refused(mindreader("flash"), "pip install mpy-cross", "x64")


@pytest.fixture
def restart(monkeypatch):
    def restart(board, registers):
        """As after a reset through the watchdog."""
        machine = SimpleNamespace(mem32=registers, WDT_RESET=3, reset_cause=lambda: 3)
        monkeypatch.setitem(sys.modules, "machine", machine)
        monkeypatch.setattr(sys.implementation, "_machine", board, raising=False)
        return importlib.reload(importlib.import_module("mindreader_pico.restarts")).Restarts()

    return restart


@pytest.mark.parametrize(("board", "base"), BOARDS.items())
def test_the_firmware_tells_a_timeout_from_a_reset_that_was_asked_for(restart, board, base):
    registers = {base + 0x0C: 2, base + 0x1C: 0x6AB73121}
    restarts = restart(board, registers)
    assert (restarts.timed_out, restarts.failed_starts, registers[base + 0x0C]) == (True, 2, 3)
    registers[base + 0x1C] = 0
    restarts = restart(board, registers)
    assert (restarts.timed_out, restarts.failed_starts, len(registers)) == (False, 0, 2)


@pytest.mark.parametrize("board", UNKNOWN)
def test_the_firmware_touches_no_register_of_an_unknown_chip(restart, board):
    assert restart(board, registers=None).failed_starts == 0
