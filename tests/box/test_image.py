import json
import struct
import sys

import pytest

from mindreader.box.install import uf2
from mindreader.box.install.boards import FLASH_START, PICO
from mindreader.box.install.firmware import firmware_files
from mindreader.box.install.micropython import MicroPython, identify
from mindreader_core.settings import Settings
from testkit.command import assert_refused, mindreader
from testkit.emulated_pico import EmulatedPico, files_in

RP2040, ARM, RISC_V = 0xE48BFF56, 0xE48BFF59, 0xE48BFF5A


def block(flags, address, number, count, family, payload):
    header = struct.pack("<8I", 0x0A324655, 0x9E5D5157, flags, address, 256, number, count, family)
    return header + payload.ljust(476, b"\0") + struct.pack("<I", 0x0AB16F30)


# As picotool opens every UF2 for an RP2350.
PREAMBLE = block(0xA000, 0x10FFFF00, 0, 2, 0xE48BFF57, b"\xef" * 256 + struct.pack("<I", 0x9957E304))


def uf2_of(program, family=RP2040):
    starts = range(0, len(program), 256)
    blocks = [block(0x2000, FLASH_START + at, at // 256, len(starts), family, program[at : at + 256]) for at in starts]
    return (b"" if family == RP2040 else PREAMBLE) + b"".join(blocks)


def stock_uf2(banner=b"MicroPython v1.26.1 on 2025-09-11\0; Raspberry Pi Pico with RP2040\0", family=RP2040):
    """Three pages, so that the sector is not full, with the banner across two of them."""
    return uf2_of((bytes(240) + banner).ljust(3 * 256, b"\0"), family)


def make_image(folder, data, *options):
    (folder / "in.uf2").write_bytes(data)
    return mindreader("image", "--micropython", folder / "in.uf2", "--output", folder / "out.uf2", *options)


def files_from(image, offset):
    return files_in(uf2.Uf2.decode(image).flash()[offset:])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "family", "drive", "offset", "blocks"),
    [
        ("Raspberry Pi Pico with RP2040", RP2040, "RPI-RP2", 0xA0000, 352),
        ("Raspberry Pi Pico W with RP2040", RP2040, "RPI-RP2", 0x12C000, 212),
        ("Raspberry Pi Pico2 with RP2350", ARM, "RP2350", 0x100000, 768),
        ("Raspberry Pi Pico2 with RP2350-RISCV", RISC_V, "RP2350", 0x100000, 768),
        ("Raspberry Pi Pico 2 W with RP2350", ARM, "RP2350", 0x180000, 640),
    ],
)
def test_an_image_holds_micropython_and_the_firmware_in_whole_sectors(tmp_path, board, family, drive, offset, blocks):
    stock = stock_uf2(f"MicroPython v1.28.0\0; {board}\0".encode(), family)
    result = make_image(tmp_path, stock, "--layout", "desk")
    assert (result.exit_code, result.stderr, f"drive {drive}." in result.stdout) == (0, "", True)
    image = (tmp_path / "out.uf2").read_bytes()
    pages = uf2.Uf2.decode(image).pages
    assert uf2.Uf2.decode(stock).pages.items() <= pages.items()
    assert all(address - address % 4096 + 256 * page in pages for address in pages for page in range(16))
    assert image.startswith(PREAMBLE) == (family != RP2040)
    numbering = [struct.unpack_from("<3I", image, at + 20) for at in range(512 * (family != RP2040), len(image), 512)]
    assert numbering == [(number, len(pages), family) for number in range(len(pages))]
    assert max(pages) + 256 == FLASH_START + offset + 4096 * blocks
    settings = {"data/settings.json": Settings(layout="desk").encode()}
    assert files_from(image, offset) == {**firmware_files(), **settings}

    assert_refused(make_image(tmp_path, image), "already holds a filesystem")


@pytest.fixture
def altered(pico_image):
    """Makes real MicroPython into a release that does not exist yet."""
    program = uf2.Uf2.decode(pico_image.read_bytes()).flash()

    def altered(old=b"", new=b""):
        assert old in program
        return uf2_of(program.replace(old, new).replace(b"MicroPython v1.2", b"MicroPython v1.4"))

    return altered


def test_real_micropython_says_what_it_is(pico_image):
    found = identify(uf2.Uf2.decode(pico_image.read_bytes()))
    assert found == MicroPython(PICO, found.release, 6, range(0x100A0000, 0x10200000))


def test_a_later_release_gets_a_warning_and_its_filesystem_where_it_wants_it(tmp_path, altered):
    moved = altered(struct.pack("<2I", 0x100A0000, 0x160000), struct.pack("<2I", 0x100C0000, 0x140000))
    result = make_image(tmp_path, moved)
    assert (result.exit_code, "has not been tested on MicroPython v1.4" in result.stderr) == (0, True)
    assert files_from((tmp_path / "out.uf2").read_bytes(), 0xC0000) == firmware_files()


def test_a_later_release_with_other_bytecode_or_another_filesystem_is_refused(tmp_path, altered):
    six, seven = (struct.pack("<I", mpy << 1 | 1) for mpy in (0x1306, 0x1307))
    assert_refused(make_image(tmp_path, altered(six, seven)), "bytecode of version 7 and not 6")
    assert_refused(make_image(tmp_path, altered(b"littlefs", b"biggerfs")), "another filesystem")
    roomy, cramped = (struct.pack("<2I", 0x100A0000, size) for size in (0x160000, 0x4000))
    assert_refused(make_image(tmp_path, altered(roomy, cramped)), "too little room")


def test_without_littlefs_it_names_the_remedy(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "littlefs", None)
    assert_refused(make_image(tmp_path, stock_uf2()), "pip install littlefs-python", "mindreader flash")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (stock_uf2(b"MicroPython v1.26.1\0; Pimoroni Tiny 2040 with RP2040\0"), "board (Pimoroni Tiny 2040 with"),
        (stock_uf2(family=ARM), "another chip"),
        (stock_uf2(family=0x68ED2B88), "another chip"),
        (PREAMBLE, "cut short"),
        (stock_uf2(b"Adafruit CircuitPython 9.2.1; Raspberry Pi Pico with rp2040"), "not MicroPython"),
        (stock_uf2(b"MicroPython v1.22.0\0; Raspberry Pi Pico with RP2040\0"), "is MicroPython v1.22"),
        (stock_uf2()[:1024], "cut short"),
        (stock_uf2()[:1000], "cut short"),
        (stock_uf2()[:-1] + b"x", "damaged"),
        (b"<html>404</html>", "not a UF2"),
        (b"", "not a UF2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_any_other_file_is_refused_and_nothing_is_written(tmp_path, data, cause):
    assert_refused(make_image(tmp_path, data), cause, "micropython.org")
    assert not (tmp_path / "out.uf2").exists()


def test_the_input_is_never_overwritten(tmp_path):
    (tmp_path / "in.uf2").write_bytes(stock_uf2())
    assert_refused(mindreader("image", "--micropython", tmp_path / "in.uf2", "--output", tmp_path / "in.uf2"), "input")
    assert (tmp_path / "in.uf2").read_bytes() == stock_uf2()


@pytest.mark.slow
def test_one_command_makes_a_ready_image_for_each_board_and_layout(tmp_path, pico_image):
    downloads, output = tmp_path / "downloads", tmp_path / "ready"
    downloads.mkdir()
    assert_refused(mindreader("images", downloads, output), "no UF2")
    for name in ("a.uf2", "b.UF2"):
        (downloads / name).write_bytes(pico_image.read_bytes())
    assert_refused(mindreader("images", downloads, output), "both for a Raspberry Pi Pico")
    assert not output.exists()

    (downloads / "b.UF2").unlink()
    assert mindreader("images", downloads, output).exit_code == 0
    assert len(list(output.iterdir())) == 9
    stored = json.loads(EmulatedPico(output / "ring12-RPI_PICO.uf2").files()["data/settings.json"])
    assert (stored["layout"], stored["centre_pin"]) == ("ring12", None)


@pytest.mark.slow
def test_an_image_takes_any_settings_and_refuses_a_clash(tmp_path, pico_image):
    command = ("image", "--micropython", pico_image, "--output", tmp_path / "box.uf2", "--set", "left_pin=0")
    assert_refused(mindreader(*command, "--set", "pixels_pin=0"), "left_pin and pixels_pin are both GP0")
    assert mindreader(*command, "--layout", "leds").exit_code == 0
    stored = json.loads(EmulatedPico(tmp_path / "box.uf2").files()["data/settings.json"])
    assert (stored["layout"], stored["left_pin"]) == ("leds", 0)
