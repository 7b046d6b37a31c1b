"""The journal: how many games it holds, on unix MicroPython, and collecting a day's from the emulated chip.

About ten minutes.
"""

import json
import math
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click

from mindreader.archive.auditing import audit_opened
from mindreader.archive.store import Archive
from mindreader.box.disk import FolderFiles
from mindreader.box.install.boards import PICO, PICO_W
from mindreader.box.install.firmware import firmware_files
from mindreader.box.link import Connected, Event, Quiet, Received
from mindreader.box.virtual import VirtualBox
from mindreader.live import collector
from mindreader.live.audit import LiveAudit
from mindreader.live.monitor import Monitor
from mindreader_core.buttons import CENTRE, LEFT, SERVICE
from mindreader_core.records import REPLAY_REQUEST
from mindreader_core.settings import Settings
from mindreader_core.store import Files
from mindreader_core.ticks import SECOND
from mindreader_core.transfer import transfer_line
from testkit.emulated_pico import PICO_W_HEAP, EmulatedPico
from testkit.hurry import HURRY, press_until
from testkit.journals import flash_of, journal_of
from testkit.logs import play
from testkit.tools import pico_image
from testkit.unix_port import run_on_micropython

LULL_MS = 200  # as on a real link


class EmulatedBox(VirtualBox):
    """Has the emulated chip's identity, and so makes the journal that would take the chip an hour of CPU."""

    def _identity(self, files: Files, label: str) -> str:
        pico = EmulatedPico(pico_image())
        pico.send(b"import machine; print('id', machine.unique_id().hex())\r")
        pico.run_until(b"\nid ")
        return bytes(pico.output).split(b"\nid ")[1].split()[0].decode()


class EmulatedLink:
    def __init__(self, pico: EmulatedPico) -> None:
        self._pico = pico
        self.send = pico.send

    def __iter__(self) -> Iterator[Event]:
        pico = self._pico
        read, heard_at = len(pico.output), pico.ms
        yield Connected("the emulated chip")
        self.send(REPLAY_REQUEST)
        while True:
            pico.run(5)
            while (end := pico.output.find(b"\r\n", read)) >= 0:
                line, read, heard_at = bytes(pico.output[read:end]), end + 2, pico.ms
                yield Received(line, pico.ms / 1000)
            if pico.ms - heard_at >= LULL_MS:
                heard_at = pico.ms
                yield Quiet()


def capacity() -> None:
    for board, memory, games_a_boot in ((PICO, "carried", 300), (PICO_W, "carried", 300), (PICO_W, "carried", 10)):
        found = json.loads(run_on_micropython("journal_capacity.py", *flash_of(board), memory, games_a_boot, heap="8M"))
        print(
            f"{board.name}, {games_a_boot} games a boot: at least {found['games']:,} games, "
            f"at {found['bytes_a_game']} bytes each",
            flush=True,
        )


def lamp_times(pico: EmulatedPico, sending: bool, visits: int) -> tuple[float, float]:
    """The longest from first contact to the your-move lamp on waking, and to the guess lamp in round 1."""
    rng = random.Random(1)
    waking: list[float] = []
    guess: list[float] = []
    for tag in range(visits):
        if sending:
            pico.send(transfer_line(tag, "read 1 0 99999"))
        pico.run(rng.uniform(30, 80))
        for times in (waking, guess):
            contact = pico.ms
            press_until(pico, LEFT, b" seal ")
            times.append(pico.frames[-1][0] - contact)
        press_until(pico, SERVICE, b" state=waiting ")
    return max(waking), max(guess)


def pico_after(games: int, folder: Path) -> EmulatedPico:
    """A chip that played so many games before it last started. `folder` gets a copy of its files."""
    box, rng = EmulatedBox(Settings(memory="carried"), seed=1, files=FolderFiles(folder / "data")), random.Random(1)
    for game in range(games):
        box.wait(90 * SECOND)
        for _ in range(rng.randrange(5)):
            box.press(CENTRE)
        play(box, seed=game)
    stored = {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    firmware = firmware_files()
    firmware["main.py"] = HURRY + firmware["main.py"]
    stored["data/settings.json"] = Settings(idle=5).encode()
    pico = EmulatedPico(pico_image(), firmware | stored, PICO_W_HEAP)
    pico.boot()
    return pico


def collecting(pico: EmulatedPico, folder: Path) -> None:
    collector.TIMEOUT = math.inf  # it goes by the wall clock
    path = folder / "archive.sqlite"
    for archived in ("an empty archive", "one that lacks nothing"):
        began = pico.ms
        with LiveAudit(path) as live:
            collections = (news.collection for news in Monitor(EmulatedLink(pico), live) if news.collection)
            done = next(each for each in collections if each.state != collector.COLLECTING)
        print(f"Into {archived}: {done.games} games, {done.state} in {(pico.ms - began) / 1000:.1f} s", flush=True)
    with Archive(path) as archive:
        kept = {line.rstrip() for line in journal_of(FolderFiles(folder / "data"))}
        assert kept <= {line.text for line in archive.lines()}
        print(f"The audit says {audit_opened(archive).verdict}.")


def lamps(pico: EmulatedPico, visits: int) -> None:
    for sending in (False, True):
        waking, guess = lamp_times(pico, sending, visits)
        print(
            f"{'While' if sending else 'Not'} sending, the longest of {visits}: "
            f"{waking:.1f} ms to the your-move lamp on waking, {guess:.1f} ms to the guess lamp",
            flush=True,
        )


@click.command(help=__doc__)
@click.option("--games", default=300, show_default=True)
@click.option("--visits", default=10, show_default=True, help="For the times to the lamps.")
def main(games: int, visits: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        pico = pico_after(games, Path(folder))
        collecting(pico, Path(folder))
    lamps(pico, visits)
    capacity()


if __name__ == "__main__":
    main()
