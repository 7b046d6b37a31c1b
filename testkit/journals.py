"""A journal's lines, read straight from its files; and collecting them as `log` does, with no port between."""

import json

from littlefs import LittleFS, UserContext

from mindreader.box.install.firmware import firmware_files
from mindreader.box.install.image import filesystem_with
from mindreader.box.install.uf2 import PAGE, SECTOR
from mindreader.box.link import Connected, Quiet, Received
from mindreader.live.monitor import Monitor
from mindreader.logs.journal import JournalReader
from mindreader_core.records import LINE_END, REPLAY_REQUEST
from testkit.logs import audit
from testkit.unix_port import run_on_micropython


def lines_in(segment):
    reader = JournalReader()
    lines = [line + LINE_END for line in reader.feed(segment)]
    assert reader.whole
    return lines


def journal_of(files):
    segments = files.segments()
    return [line for number in segments.numbers() for line in lines_in(segments.read(number, 0, segments.size(number)))]


def mounted(flash):
    """The littlefs that fills these bytes."""
    shape = {"block_size": SECTOR, "block_count": len(flash) // SECTOR, "prog_size": PAGE}
    filesystem = LittleFS(UserContext(buffer=bytearray(flash)), mount=False, **shape)
    filesystem.mount()
    return filesystem


def flash_of(board):
    """How many blocks its filesystem has, and how many of them today's firmware takes."""
    blocks = len(board.filesystem) // SECTOR
    return blocks, mounted(filesystem_with(firmware_files(), blocks)).used_block_count


def cut_the_power(cuts):
    """Gives how the cuts fell, having checked that the journal kept every game whose end was sent, and audits fair."""
    found = json.loads(run_on_micropython("power_cuts.py", cuts, heap="16M"))  # which checks the files at every cut
    lines = [line for segment in found["journal"] for line in lines_in(bytes.fromhex(segment))]
    assert {line.encode() for line in found["ends"]} <= set(lines)
    report = audit(lines)
    assert report.verdict == "fair", report.boxes[0].findings[:3]
    return found["outcomes"] | {"games": report.games, "segments_dropped": found["dropped"]}


class DirectLink:
    """A link to a virtual box that ends once the box has nothing more to say. `tamper` may alter or drop its lines."""

    def __init__(self, box, tamper=bytes):
        self.box = box
        self.sent = []
        self._tamper = tamper

    def send(self, data):
        self.sent.append(data)
        self.box.send(data)

    def __iter__(self):
        self.box.read()  # nobody was listening
        yield Connected("a cable")
        self.box.send(REPLAY_REQUEST)
        yield from self.drain()

    def drain(self):
        lulls = 0
        while lulls < 2:
            lines = self.box.read()
            lulls = 0 if lines else lulls + 1
            yield from (Received(self._tamper(line).rstrip(), 1e9) for line in lines)
            if not lines:
                yield Quiet()


def collect(box, live, tamper=bytes):
    """All the news of connecting to this box."""
    return list(Monitor(DirectLink(box, tamper), live))
