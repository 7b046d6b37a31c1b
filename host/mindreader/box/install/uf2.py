"""The UF2 format, as a Pico's boot ROM reads it: 512-byte blocks that each carry a 256-byte page of flash."""

import struct
from dataclasses import dataclass

from mindreader.box.install.boards import FAMILIES, FLASH_START, RP2040

RP2040_FAMILY = RP2040.families[0]
PAGE = 256
SECTOR = 4096
FLASH = range(FLASH_START, FLASH_START + 16 * 1024 * 1024)  # the most that either chip maps

_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_HAS_FAMILY = 0x2000
_ABSOLUTE_FAMILY = 0xE48BFF57


@dataclass(frozen=True)
class Uf2:
    pages: dict[int, bytes]  # by address
    family: int = RP2040_FAMILY
    preamble: bytes = b""  # a block that is numbered on its own and must come first (erratum RP2350-E10)

    @staticmethod
    def decode(data: bytes) -> "Uf2":
        """Raises ValueError, saying what the file is instead, unless it is a whole UF2 for one Pico's flash."""
        if not data.startswith(struct.pack("<2I", *_MAGIC[:2])):
            raise ValueError("is not a UF2 file")
        if len(data) % _BLOCK.size:
            raise ValueError("is cut short")
        preamble = data[: _BLOCK.size] if _BLOCK.unpack_from(data)[7] == _ABSOLUTE_FAMILY else b""
        blocks = list(_BLOCK.iter_unpack(data[len(preamble) :]))
        if not blocks:
            raise ValueError("is cut short")
        pages = {}
        for first, second, flags, address, size, _, count, family, payload, last in blocks:
            if (first, second, last) != _MAGIC:
                raise ValueError("is damaged")
            if not flags & _HAS_FAMILY or family not in FAMILIES or family != blocks[0][7]:
                raise ValueError("is for another chip than the RP2040 or the RP2350")
            if size != PAGE or address % PAGE or address not in FLASH:
                raise ValueError("is damaged")
            if count > len(blocks):
                raise ValueError("is cut short")
            pages[address] = payload[:PAGE]
        return Uf2(pages, family, preamble)

    def encode(self) -> bytes:
        """The file. Each sector that it touches is filled, or the boot ROM may skip it (erratum RP2040-E14)."""
        sectors = sorted({address - address % SECTOR for address in self.pages})
        addresses = [address for sector in sectors for address in range(sector, sector + SECTOR, PAGE)]
        blocks = [self.preamble]
        for number, address in enumerate(addresses):
            header = (*_MAGIC[:2], _HAS_FAMILY, address, PAGE, number, len(addresses), self.family)
            blocks.append(_BLOCK.pack(*header, self._page(address), _MAGIC[2]))
        return b"".join(blocks)

    def flash(self) -> bytes:
        """What flash holds once the file has been copied, up to its last page."""
        return b"".join(map(self._page, range(FLASH_START, max(self.pages) + PAGE, PAGE)))

    def _page(self, address: int) -> bytes:
        return self.pages.get(address, b"\xff" * PAGE)
