"""The boards that a box can be built on. They have the same pins and the same USB identity."""

from dataclasses import dataclass

FLASH_START = 0x10000000
DOWNLOADS = "https://micropython.org/download/"


@dataclass(frozen=True)
class Chip:
    name: str
    drive: str  # what it shows up as while BOOTSEL is held
    families: tuple[int, ...]  # of the UF2 files that it takes


@dataclass(frozen=True)
class Board:
    name: str  # as MicroPython spells it
    build: str  # its page at micropython.org
    chip: Chip
    filesystem: range  # addresses, where every release so far has kept it


def _flash(start: int, stop: int) -> range:
    return range(FLASH_START + start, FLASH_START + stop)


RP2040 = Chip("RP2040", "RPI-RP2", (0xE48BFF56,))
RP2350 = Chip("RP2350", "RP2350", (0xE48BFF59, 0xE48BFF5A))  # for its Arm cores, and for its RISC-V ones

PICO = Board("Raspberry Pi Pico", "RPI_PICO", RP2040, _flash(0xA0000, 0x200000))
PICO_W = Board("Raspberry Pi Pico W", "RPI_PICO_W", RP2040, _flash(0x12C000, 0x200000))
PICO_2 = Board("Raspberry Pi Pico2", "RPI_PICO2", RP2350, _flash(0x100000, 0x400000))
PICO_2_W = Board("Raspberry Pi Pico 2 W", "RPI_PICO2_W", RP2350, _flash(0x180000, 0x400000))

BOARDS = (PICO, PICO_W, PICO_2, PICO_2_W)
FAMILIES = {family for board in BOARDS for family in board.chip.families}

# A board in BOOTSEL shows only its chip, and one with other firmware not even that.
_WHICH_FILE = ", or ".join(
    f"the UF2 of {' or '.join(board.build for board in BOARDS if board.chip is chip)} if the drive is {chip.drive}"
    for chip in (RP2040, RP2350)
)
PUT_MICROPYTHON_ON = (
    f"hold BOOTSEL as you plug it in, and copy MicroPython onto its drive from {DOWNLOADS}: {_WHICH_FILE} (W is for a "
    "board with a radio)"
)


def find_board(description: str) -> Board | None:
    """The board that MicroPython describes so, as in "Raspberry Pi Pico W with RP2040"."""
    return next((board for board in BOARDS if description.startswith(f"{board.name} with {board.chip.name}")), None)


def download_page(description: str) -> str:
    """Where to get MicroPython for the board that it describes so."""
    board = find_board(description)
    return f"{DOWNLOADS}{board.build}/" if board else DOWNLOADS
