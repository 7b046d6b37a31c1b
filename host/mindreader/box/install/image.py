"""One UF2 that holds MicroPython and a filesystem with the firmware in it."""

from dataclasses import dataclass, replace

from mindreader.box.install.boards import Board
from mindreader.box.install.firmware import check_release, folders_of
from mindreader.box.install.micropython import identify
from mindreader.box.install.uf2 import PAGE, SECTOR, Uf2
from mindreader.errors import UserError

_LEAST_BLOCKS = 128  # the firmware takes about half of these


@dataclass(frozen=True)
class Image:
    data: bytes
    board: Board
    warning: str | None


def filesystem_with(files: dict[str, bytes], blocks: int) -> bytes:
    try:
        from littlefs import LittleFS, UserContext  # not installed everywhere
    except ImportError as error:
        raise UserError(
            "Making an image needs littlefs-python: run `pip install littlefs-python`, which may need a C compiler "
            "after Python 3.14, or copy MicroPython onto the Pico and run `mindreader flash`."
        ) from error
    flash = UserContext(SECTOR * blocks)
    filesystem = LittleFS(flash, mount=False, block_size=SECTOR, block_count=blocks, prog_size=PAGE)
    filesystem.format()
    filesystem.mount()
    for folder in folders_of(files):
        filesystem.mkdir(folder)
    for path, data in files.items():
        with filesystem.open(path, "wb") as file:
            file.write(data)
    filesystem.unmount()
    return bytes(flash.buffer)


def make_image(micropython: bytes, files: dict[str, bytes]) -> Image:
    """MicroPython's UF2 with these files added. Raises ValueError, saying what it is instead, if it cannot run them."""
    stock = Uf2.decode(micropython)
    found = identify(stock)
    if max(stock.pages) >= found.filesystem.start:
        raise ValueError("already holds a filesystem")
    blocks = len(found.filesystem) // SECTOR
    if blocks < _LEAST_BLOCKS:
        raise ValueError("leaves too little room for files")
    try:
        warning = check_release(found.release, found.bytecode, files)
    except ValueError as error:
        raise ValueError(f"is {error}") from error
    # Empty blocks are written too: an older filesystem's leftovers could be taken for newer ones.
    filesystem = filesystem_with(files, blocks)
    pages = {found.filesystem[at]: filesystem[at : at + PAGE] for at in range(0, len(filesystem), PAGE)}
    return Image(replace(stock, pages=stock.pages | pages).encode(), found.board, warning)
